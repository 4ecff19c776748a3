"""The `[background]` table of a map file.

A file carries its picture in base64, last of all, so that it stays one file and a change to the land is a short diff.
A campaign keeps pictures apart from its maps' text, which then names one by hash.
"""

import base64
from collections.abc import Callable, Iterator

from hexmap.background import FURTHEST, Background, Picture, read_picture
from hexmap.formats.toml_document import Value
from hexmap.refusal import Refusal

Pictures = Callable[[str], Picture]
"""Finds a picture by its hash."""

_BY_HASH = "sha256:"


def read_background(table: Value, pictures: Pictures | None) -> Background | None:
    if table.raw is None:
        return None
    table.only("left", "top", "width", "height", "opacity", "picture")
    return Background(
        left=_number(table["left"], -FURTHEST, FURTHEST, 0),
        top=_number(table["top"], -FURTHEST, FURTHEST, 0),
        width=_number(table["width"], 1, FURTHEST),
        height=_number(table["height"], 1, FURTHEST),
        opacity=_number(table["opacity"], 0, 1, 1),
        picture=_picture(table["picture"], pictures),
    )


def background_lines(background: Background, by_hash: bool) -> Iterator[str]:
    yield "\n[background]"
    for key in ("left", "top", "width", "height", "opacity"):
        yield f"{key} = {round(float(getattr(background, key)), 3)}"
    if by_hash:
        yield f'picture = "{_BY_HASH}{background.picture.hash}"'
    else:
        yield f"picture = '''\n{base64.encodebytes(background.picture.jpeg).decode()}'''"


def _number(value: Value, least: float, most: float, default: float | None = None) -> float:
    number = default if value.raw is None else value.raw
    if isinstance(number, bool) or not isinstance(number, int | float) or not least <= number <= most:
        raise value.wrong(f"a number from {least} to {most}, without quotes")
    return float(number)


def _picture(value: Value, pictures: Pictures | None) -> Picture:
    wanted = "a PNG, JPEG or WebP picture in base64, as the map editor does"
    text = value.text(wanted)
    if pictures and text.startswith(_BY_HASH):
        return pictures(text.removeprefix(_BY_HASH))
    try:
        return read_picture(base64.b64decode("".join(text.split()), validate=True), "The background")
    except ValueError:
        raise value.wrong(wanted) from None
    except Refusal as refusal:
        raise value.refusal(str(refusal)) from None
