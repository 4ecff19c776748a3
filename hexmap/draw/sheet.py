"""One SVG document being drawn, through svgwrite."""

import re
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple
from xml.etree.ElementTree import tostring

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


class _Part(NamedTuple):
    text: str
    symbols: dict[str, Iterable[Shape]]


class Memory:
    """The parts of the last drawing, so that the next one draws only what has changed. Give each viewer their own."""

    def __init__(self) -> None:
        self.parts: dict[Hashable, _Part] = {}


# Text and attributes have their "<" escaped, so nothing that a user wrote can pass for one.
_GAP = re.compile(r'<g data-gap="(\d+)" />')


class Sheet:
    """Every id starts with `prefix`, so that sheets of different kinds can be inlined in one page."""

    def __init__(self, prefix: str, memory: Memory | None = None) -> None:
        self.svg: Element = svgwrite.Drawing(debug=False)
        self.root = self.group(self.svg, font_family=FAMILY, stroke_linejoin="round", stroke_linecap="round")
        self._prefix = prefix
        self._defined: set[str] = set()
        self._memory, self._parts = memory, dict[Hashable, _Part]()
        self._gaps: dict[Element, list[str]] = {}
        self._wanted: dict[str, Iterable[Shape]] | None = None

    def part(self, parent: Element, key: Hashable, draw: Callable[..., None], *arguments: object) -> None:
        """Call `draw(parent, *arguments)`, or repeat what it last drew for `key`, which holds all that it reads."""
        if self._memory is None:
            draw(parent, *arguments)
            return
        if (part := self._memory.parts.get(key)) is None:
            holder, self._wanted = self.svg.g(), {}
            draw(holder, *arguments)
            part = _Part(_text(holder)[len("<g>") : -len("</g>")], self._wanted)
            self._wanted = None
        self._parts[key] = part
        for name, shapes in part.symbols.items():
            if name not in self._defined:
                self._define_symbol(name, shapes)
        if part.text:
            if not parent.elements or parent.elements[-1] not in self._gaps:
                self._gaps[self.group(parent, data_gap=str(len(self._gaps)))] = []
            self._gaps[parent.elements[-1]].append(part.text)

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
        if self._wanted is not None:
            self._wanted.setdefault(name, tuple(shapes))
        elif name not in self._defined:
            self._define_symbol(name, shapes)
        self.use(parent, f"#{self._prefix}{name}", **attributes)

    def _define_symbol(self, name: str, shapes: Iterable[Shape]) -> None:
        def draw(parent: Element) -> None:
            self.shapes(self.group(parent, id=self._prefix + name), shapes)

        self._defined.add(name)
        self.part(self.svg.defs, ("symbol", name, shapes := tuple(shapes)), draw)

    def finish(self, width: float, height: float, scale: float = 1, **attributes: Attribute) -> str:
        """The document. `scale` gives its natural size in pixels."""
        self.svg.update({"width": round(width * scale, 2), "height": round(height * scale, 2), **attributes})
        self.svg["viewBox"] = f"0 0 {round(width, 2):g} {round(height, 2):g}"
        if self._memory is None:
            return _text(self.svg)
        self._memory.parts, gaps = self._parts, list(self._gaps.values())
        return _GAP.sub(lambda gap: "".join(gaps[int(gap[1])]), _text(self.svg))


def _text(element: Element) -> str:
    """svgwrite's own `tostring` encodes every tag and attribute, only to decode the whole again."""
    return tostring(element.get_xml(), encoding="unicode")
