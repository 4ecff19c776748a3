"""How one version of a map differs from another."""

from collections import Counter

from hexmap.hexes import Hex
from hexmap.model import BorderKind, HexMap

_Patch = tuple[str | None, ...]


def repainted(old: HexMap, new: HexMap) -> set[Hex]:
    """The hexes that were added, removed or given another terrain."""
    return {hex for hex, _ in old.cells.items() ^ new.cells.items()}


def described(old: HexMap, new: HexMap) -> list[str]:
    """Each kind of change, in a few words. Empty if the two are the same map."""
    both = old.cells.keys() & new.cells.keys()
    counts = (
        (len(repainted(old, new) & both), "hex repainted", "hexes repainted"),
        (len(new.cells) - len(both), "hex added", "hexes added"),
        (len(old.cells) - len(both), "hex removed", "hexes removed"),
        (len({site.hex for site in set(old.sites) ^ set(new.sites)}), "site changed", "sites changed"),
        (len(_sides(old) ^ _sides(new)), "side of a river, road or cliff", "sides of rivers, roads or cliffs"),
    )
    others = (
        ((old.columns, old.rows) != (new.columns, new.rows), f"a size of {new.columns} x {new.rows}"),
        (old.grid != new.grid, "a new layout"),
        (old.terrains != new.terrains, "new terrain values"),
        (old.background != new.background, "a changed background"),
        (old.name != new.name, f"the name {new.name}"),
    )
    return [
        *(f"{count} {one if count == 1 else many}" for count, one, many in counts if count),
        *(words for differs, words in others if differs),
    ]


def drift(old: HexMap, new: HexMap) -> tuple[int, int]:
    """The columns and rows by which the old land has moved, as when hexes are added at the left or top.

    A file does not say how it was resized, so each patch of land that occurs once in both maps votes for an offset.
    """
    before, after = _landmarks(old), _landmarks(new)
    pairs = ((hex, after[patch]) for patch, hex in before.items() if patch in after)
    votes = Counter((to.column - hex.column, to.row - hex.row) for hex, to in pairs)
    for offset, count in votes.most_common(1):
        if count >= max(3, min(len(before), len(after)) / 4, 2 * votes[0, 0]):
            return offset
    return 0, 0


def _sides(hexmap: HexMap) -> set[tuple[frozenset[Hex], BorderKind]]:
    return {(frozenset((a, b)), kind) for a, b, kind in hexmap.borders}


def _landmarks(hexmap: HexMap) -> dict[_Patch, Hex]:
    """The patches of three hexes by three that occur only once, and where."""
    words: dict[tuple[int, int], str] = {(column, row): name for (column, row), name in hexmap.cells.items()}
    for site in hexmap.sites:
        words[site.hex] += f" {site.kind} {site.name}"
    found: dict[_Patch, Hex | None] = {}
    for hex in hexmap.cells:
        patch = tuple(words.get((hex.column + right, hex.row + down)) for right in range(3) for down in range(3))
        # The map's edge moves whenever it grows, so a patch that touches it says nothing.
        if None not in patch:
            found[patch] = None if patch in found else hex
    return {patch: hex for patch, hex in found.items() if hex}
