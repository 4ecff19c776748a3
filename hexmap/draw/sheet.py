"""One SVG document being drawn, through svgwrite."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import svgwrite

from hexmap.draw.lettering import FAMILY, clean
from hexmap.draw.palette import INK

# svgwrite has no type annotations.
Element = Any
Attribute = str | float | None


class Shape(NamedTuple):
    """One path of a symbol. A fill of None is taken from whatever uses the symbol."""

    d: str
    fill: str | None = "none"
    stroke: str | None = None
    width: float | None = None
    opacity: float | None = None


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def place(x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    """A transform that puts a symbol, drawn round its own origin, at a point."""
    rotated = f" rotate({number(turn)})" if turn else ""
    scaled = f" scale({scale:.5g})" if scale != 1 else ""
    return f"translate({number(x)} {number(y)}){rotated}{scaled}"


def circle(x: float, y: float, radius: float) -> str:
    arc = f"a{radius:g} {radius:g} 0 1 0"
    return f"M{x - radius:g} {y:g}{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0z"


def box(x: float, y: float, width: float, height: float) -> str:
    return f"M{number(x)} {number(y)}h{number(width)}v{number(height)}h{number(-width)}z"


class Sheet:
    """Every id starts with `prefix`, so that sheets of different kinds can be inlined in one page."""

    def __init__(self, prefix: str) -> None:
        self.svg: Element = svgwrite.Drawing(debug=False)
        self.root = self.group(self.svg, font_family=FAMILY, stroke_linejoin="round", stroke_linecap="round")
        self._prefix = prefix
        self._defined: set[str] = set()

    def group(self, parent: Element, title: str = "", **attributes: Attribute) -> Element:
        group = parent.add(self.svg.g(**attributes))
        if title:
            group.set_desc(title=clean(title))
        return group

    def path(self, parent: Element, d: str, fill: str | None = "none", **attributes: Attribute) -> None:
        if d:
            parent.add(self.svg.path(d, fill=fill, **attributes))

    def shapes(self, parent: Element, shapes: Iterable[Shape]) -> None:
        for d, fill, stroke, width, opacity in shapes:
            self.path(parent, d, fill, stroke=stroke, stroke_width=width, opacity=opacity)

    def text(
        self, parent: Element, text: str, x: float, y: float, size: float, fill: str = INK, **attributes: Attribute
    ) -> None:
        if text:
            element = self.svg.text(clean(text), font_size=number(size), fill=fill, **attributes)
            element["x"], element["y"] = number(x), number(y)
            parent.add(element)

    def define(self, name: str, element: Element) -> str:
        """Keep an element in the definitions, and return the reference to it."""
        element["id"] = self._prefix + name
        self.svg.defs.add(element)
        self._defined.add(name)
        return f"#{self._prefix}{name}"

    def use(self, parent: Element, reference: str, **attributes: Attribute) -> None:
        parent.add(self.svg.use(reference, **attributes))

    def symbol(self, parent: Element, name: str, shapes: Iterable[Shape], **attributes: Attribute) -> None:
        """Draw a symbol, whose shapes are written only the first time."""
        if name not in self._defined:
            group = self.svg.g()
            self.shapes(group, shapes)
            self.define(name, group)
        self.use(parent, f"#{self._prefix}{name}", **attributes)

    def finish(self, width: float, height: float, scale: float = 1, **attributes: Attribute) -> str:
        """The document. `scale` gives its natural size in pixels."""
        self.svg.update({"width": round(width * scale, 2), "height": round(height * scale, 2), **attributes})
        self.svg["viewBox"] = f"0 0 {round(width, 2):g} {round(height, 2):g}"
        return str(self.svg.tostring())
