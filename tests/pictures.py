"""Small pictures to upload."""

import io

from PIL import Image

RED, BLUE = (200, 30, 30), (30, 30, 200)


def halves(format: str = "PNG", **options: object) -> bytes:
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", (120, 80), RED)
    image.paste(BLUE, (60, 0, 120, 80))
    return saved(image, format, **options)


def saved(image: Image.Image, format: str = "PNG", **options: object) -> bytes:
    image.save(out := io.BytesIO(), format, **options)
    return out.getvalue()


def opened(data: bytes) -> Image.Image:
    return Image.open(io.BytesIO(data))


def is_near(pixel: tuple[int, ...], colour: tuple[int, ...]) -> bool:
    return all(abs(a - b) < 16 for a, b in zip(pixel, colour, strict=False))
