"""A map, and the one graph that is built from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from hexmap.hexes import Grid, Hex, parse_hex
from hexmap.refusal import Refusal
from hexmap.terrain import STANDARD_TERRAINS, Terrain

if TYPE_CHECKING:
    import networkx as nx

    from hexmap.background import Background

MOST_HEXES_A_SIDE = 500
LONGEST_NAME = 200

SiteKind = Literal["gate", "ruin", "temple", "chasm", "village", "town", "city", "capital", "start", "label"]
BorderKind = Literal["cliff", "river", "road"]


class Site(NamedTuple):
    hex: Hex
    kind: SiteKind
    name: str = ""


class Border(NamedTuple):
    """Something between two neighbours. A cliff or river runs along their shared side, and a road crosses it."""

    a: Hex
    b: Hex
    kind: BorderKind


@dataclass(frozen=True, eq=False)
class HexMap:
    """Never changed once made, so it is shared between threads, and hashed by identity to key caches."""

    name: str
    grid: Grid
    columns: int
    rows: int
    cells: Mapping[Hex, str]
    """Each hex's terrain. A place that is missing is a hole."""
    terrains: Mapping[str, Terrain] = field(default_factory=lambda: STANDARD_TERRAINS)
    sites: tuple[Site, ...] = ()
    borders: tuple[Border, ...] = ()
    sources: Mapping[Hex, str] = field(default_factory=dict)
    """The file's own word for each hex, when the map was read from one."""
    background: "Background | None" = None

    @property
    def digits(self) -> int:
        return 3 if max(self.columns, self.rows) > 99 else 2

    def label(self, hex: Hex) -> str:
        return hex.label(self.digits)

    def find(self, text: str) -> Hex:
        """The hex that someone wrote, which must be on this map."""
        hex = parse_hex(text)
        if hex in self.cells:
            return hex
        if 1 <= hex.column <= self.columns and 1 <= hex.row <= self.rows:
            raise Refusal(f"There is no hex {self.label(hex)} on this map, which has a gap there. Choose another.")
        raise Refusal(
            f"There is no hex {self.label(hex)} on this map. Choose one of its hexes, which run from "
            f"{self.label(Hex(1, 1))} to {self.label(Hex(self.columns, self.rows))}."
        )

    def terrain(self, hex: Hex) -> Terrain:
        return self.terrains[self.cells[hex]]

    def neighbours(self, hex: Hex) -> list[Hex]:
        """The hexes beside this one, clockwise from north."""
        return [near for near in self.grid.around(hex) if near in self.cells]

    def ways_out(self, hex: Hex) -> list[Hex]:
        """The neighbours that can be stepped to on foot."""
        return [near for near in self.neighbours(hex) if self.terrain(near).cost and (hex, near) not in self.cliffs]

    def sites_at(self, hex: Hex) -> tuple[Site, ...]:
        return self._sites_by_hex.get(hex, ())

    def hexes_with(self, kind: SiteKind) -> frozenset[Hex]:
        return self._hexes_by_site.get(kind, frozenset())

    @cached_property
    def graph(self) -> "nx.Graph[Hex]":
        """Nodes hold `terrain`, `cost`, `support` and `sites`; edges hold `cliff`, `river` and `road` where true."""
        import networkx as nx

        graph: nx.Graph[Hex] = nx.Graph()
        # networkx breaks ties by insertion order, so the order is fixed here.
        hexes = sorted(self.cells)
        for hex in hexes:
            land = self.terrain(hex)
            graph.add_node(hex, terrain=self.cells[hex], cost=land.cost, support=land.support, sites=self.sites_at(hex))
        graph.add_edges_from((hex, near) for hex in hexes for near in self.neighbours(hex) if near > hex)
        for border in self.borders:
            graph.edges[border.a, border.b][border.kind] = True
        nx.freeze(graph)
        return graph

    @cached_property
    def cliffs(self) -> frozenset[tuple[Hex, Hex]]:
        """Each step that crosses one, both ways."""
        return frozenset(step for a, b, kind in self.borders if kind == "cliff" for step in ((a, b), (b, a)))

    @cached_property
    def _sites_by_hex(self) -> dict[Hex, tuple[Site, ...]]:
        found: dict[Hex, tuple[Site, ...]] = {}
        for site in self.sites:
            found[site.hex] = (*found.get(site.hex, ()), site)
        return found

    @cached_property
    def _hexes_by_site(self) -> dict[SiteKind, frozenset[Hex]]:
        kinds = {site.kind for site in self.sites}
        return {kind: frozenset(site.hex for site in self.sites if site.kind == kind) for kind in kinds}
