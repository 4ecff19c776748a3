"""What a list brings to the table that the opponent must be told of. The rest of a roster stays its owner's."""

from collections.abc import Sequence

from campaign.engine.state import World
from campaign.rules.conquest.armies.spawn import GIFTS, spawn_in
from campaign.rules.conquest.records import Army
from campaign.rules.conquest.tables import tables
from hexmap.refusal import listed


def elite_in_words(world: World, armies: Sequence[Army]) -> list[str]:
    names = [unit.name for army in armies for unit in army.units if unit.elite]
    names += ["any unit that captured a standard in its last battle"] * any(army.elite for army in armies)
    bonus = tables(world).armies.elite_bonus
    return [f"Elite for one battle, with +{bonus} to combat resolution: {listed(names)}."] * bool(names)


def on_parade(world: World, armies: Sequence[Army]) -> list[str]:
    spawn = sum(len(spawn_in(army)) for army in armies)
    daemons = sum(unit.daemon for army in armies for unit in army.units)
    return [
        *elite_in_words(world, armies),
        *[f"Spawn: {spawn}."] * bool(spawn),
        *[f"Daemons that were once spawn: {daemons}. For each, {GIFTS}."] * bool(daemons),
    ]
