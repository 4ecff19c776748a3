"""A plan of a gaming table, as plain data. Lengths are in the table's own unit, from its top left corner."""

from typing import Literal, NamedTuple

from hexmap.scene import Banner

Spot = tuple[float, float]


class Zone(NamedTuple):
    """Where a side deploys."""

    corners: tuple[Spot, ...]
    label: str
    banner: Banner | None = None
    detail: str = ""


class Feature(NamedTuple):
    """Something round. A `ring` is only an outline, such as a distance that troops must keep."""

    centre: Spot
    radius: float
    label: str = ""
    kind: Literal["hill", "ring"] = "hill"


class Stroke(NamedTuple):
    """A `measure` has a tick at each end, an `arrow` has a head, and a `divider` is dashed."""

    start: Spot
    end: Spot
    label: str = ""
    kind: Literal["measure", "arrow", "divider"] = "measure"


class Diagram(NamedTuple):
    width: float
    depth: float
    description: str
    """The same in words, for a terminal or a screen reader."""
    zones: tuple[Zone, ...] = ()
    features: tuple[Feature, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    captions: tuple[tuple[Spot, str], ...] = ()


def rectangle(left: float, top: float, right: float, bottom: float) -> tuple[Spot, ...]:
    return (left, top), (right, top), (right, bottom), (left, bottom)
