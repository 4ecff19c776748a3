"""A tile layer's numbers, from any of the encodings that Tiled saves."""

import base64
import struct
import zlib
from collections.abc import Iterator, Sequence
from io import BytesIO

from hexmap.formats.limits import DEEPEST, NESTS_TOO_DEEP, SAVE_AGAIN, SIZE_LIMIT
from hexmap.formats.tiled.document import Chunk, Layer
from hexmap.refusal import Refusal
from hexmap.wording import quoted

# Three bits flip a tile, and on a hexagonal map a fourth turns it.
GID_BITS = 0x0FFFFFFF


def flattened(layers: list[Layer], group: Layer | None = None, depth: int = 0) -> Iterator[Layer]:
    """Every layer from the bottom up, each given its groups' offset and visibility."""
    if depth > DEEPEST:
        raise Refusal(NESTS_TOO_DEEP)
    for layer in layers:
        if group is not None:
            layer.visible &= group.visible
            layer.offsetx += group.offsetx
            layer.offsety += group.offsety
        if layer.type == "group":
            yield from flattened(layer.layers, layer, depth + 1)
        else:
            yield layer


def area(layer: Layer) -> int:
    return sum(chunk.width * chunk.height for chunk in _chunks(layer))


def tiles(layer: Layer) -> dict[tuple[int, int], int]:
    """The gid at each of Tiled's own coordinates that has one."""
    found = {}
    for chunk in _chunks(layer):
        for index, number in enumerate(_numbers(layer, chunk)):
            if gid := number & GID_BITS:
                found[chunk.x + index % chunk.width, chunk.y + index // chunk.width] = gid
    return found


def _chunks(layer: Layer) -> Sequence[Chunk]:
    # An empty layer of an infinite map declares a size, and has neither chunks nor data.
    is_empty = isinstance(layer.data, str) and not layer.data.strip()
    return layer.chunks if layer.chunks or is_empty else [layer]


def _numbers(layer: Layer, chunk: Chunk) -> Sequence[int]:
    count, called = chunk.width * chunk.height, f"The layer {quoted(layer.name)}"
    try:
        if isinstance(chunk.data, list):
            numbers: Sequence[int] = chunk.data
        elif layer.encoding == "csv":
            numbers = [int(number) for number in chunk.data.replace(",", " ").split(maxsplit=count + 1)[: count + 1]]
        elif layer.encoding == "base64":
            packed = _unpacked(base64.b64decode(chunk.data), layer.compression, 4 * count + 4)
            numbers = struct.unpack(f"<{len(packed) // 4}I", packed)
        else:
            raise Refusal(f"{called} is encoded as {quoted(layer.encoding)}. Save it from Tiled as CSV or Base64.")
    except (ValueError, zlib.error, struct.error):
        raise Refusal(f"{called} cannot be read. {SAVE_AGAIN}") from None
    if len(numbers) > count:
        raise Refusal(
            f"{called} holds more than the {chunk.width} x {chunk.height} tiles that it declares, and may unpack past "
            f"{SIZE_LIMIT}. Save it again from Tiled."
        )
    if len(numbers) < count:
        raise Refusal(f"{called} holds {len(numbers)} of its {chunk.width} x {chunk.height} tiles. {SAVE_AGAIN}")
    if min(numbers, default=0) < -(2**31) or max(numbers, default=0) >= 2**32:
        raise Refusal(f"{called} holds a number that is no tile's. {SAVE_AGAIN}")
    return numbers


def _unpacked(data: bytes, compression: str, most: int) -> bytes:
    if not compression:
        return data[:most]
    if compression in ("zlib", "gzip"):
        stream = zlib.decompressobj(wbits=zlib.MAX_WBITS | 32)
        unpacked = stream.decompress(data, most)
        if len(unpacked) < most and not stream.eof:
            raise ValueError("no checksum")
        return unpacked
    if compression == "zstd":
        import zstandard

        try:
            return zstandard.ZstdDecompressor().stream_reader(BytesIO(data)).read(most)
        except zstandard.ZstdError as error:
            raise ValueError from error
    raise Refusal(f"A layer is packed with {quoted(compression)}. Save it from Tiled with zlib, gzip or Zstandard.")
