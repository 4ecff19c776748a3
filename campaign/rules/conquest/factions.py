"""Factions as people spell them. The army books say Dwarfs, the rulebook says Dwarves, and a player may say Dwarf."""

from campaign.engine.decisions import Option
from campaign.engine.state import World
from campaign.engine.tables import slug
from campaign.rules.common.naming import faction_option
from campaign.rules.conquest.tables import tables

_ENDINGS = {
    "dwarves": ("dwarfs", "dwarf"),
    "elves": ("elfs", "elf"),
    "goblins": ("goblin",),
    "lizardmen": ("lizard-men", "lizardman"),
}


def usual_spelling(world: World, name: str) -> str:
    """A name as the factions table would key it. A row of its own makes any spelling a faction of its own."""
    key = slug(name)
    if key in tables(world).factions:
        return key
    usual = (key.removesuffix(end) + to for to, ends in _ENDINGS.items() for end in ends if key.endswith(end))
    return next(usual, key)


def faction_options(world: World) -> list[Option]:
    rows = tables(world).factions

    def others(id: str) -> str:
        names = (id.removesuffix(usual) + end for usual, ends in _ENDINGS.items() if id.endswith(usual) for end in ends)
        return ", ".join(name for name in names if name not in rows)

    return [faction_option(id, others(id)) for id in rows]
