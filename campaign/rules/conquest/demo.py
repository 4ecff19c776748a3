"""Who plays in Conquest's demo, and what their armies are called."""

from collections.abc import Iterator

from campaign.engine.commands import Call, call
from campaign.engine.ruleset import Demo
from campaign.engine.state import View

_ARMIES = {
    ("Marshal Ysolde", "Border Knights"): ("Dawn Lances", "Grey Company", "Oathbound"),
    ("Thane Orrik", "dwarves"): ("Anvil Guard", "Deep Delvers", "Cinderbeards"),
    ("Warden Sael", "wood-elves"): ("Thornwatch", "Long Bows", "Autumn Host"),
    ("Grub the Tall", "night-goblins"): ("Toadstool Mob", "Ankle Biters", "Grub's Own"),
}


def _name_armies(view: View) -> Iterator[Call]:
    names = next(names for (player, _), names in _ARMIES.items() if player == view.name(view.seat or ""))
    for ordinal, name in zip(("First", "Second", "Third"), names, strict=True):
        yield call("name-army", army=f"{ordinal} Army", name=name)


DEMO = Demo("The War of the Four Winds", tuple(_ARMIES), "four-winds", 3, range(5, 12), 3, _name_armies)
