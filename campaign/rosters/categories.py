"""The words that games sort their units by, in families. A rule set says what each family counts as."""

import re

from hexmap.wording import folded

_FAMILIES = {
    "core": "regiments?|core|troops?|infantry|cavalry|battle ?line",
    "elite": "elites?( regiments?)?|special|rare|fast attack|retinue",
    "machines": "(war[ -]?)?(machines?|engines?)|artillery|chariots?|vehicles?|heavy support|(dedicated )?transports?"
    "|fl[yi]ers?|aircraft|armou?r|lords? of war|fortifications?",
    "monsters": "monsters?|(lesser )?da?emons?|behemoths?|beasts?",
    "characters": "((special|named) )?characters?|(epic )?hero(es)?|lords?|generals?|champions?|hq|leaders?"
    "|(high )?command|warlords?|primarchs?",
    "wizards": "wizards?|mages?|sorcerers?|psykers?|greater da?emons?",
    "allies": "allies|ally|allied|mercenar(y|ies)|regiments? of renown",
}


def family(word: str) -> str:
    """One of core, elite, machines, monsters, characters, wizards and allies, or nothing for an unknown word."""
    plain = re.sub(r" (units?|choices?)$", "", folded(re.sub(r"[_+:#*]|(?<!\w)-|-(?!\w)", " ", word[:80])))
    return next((name for name, pattern in _FAMILIES.items() if re.fullmatch(pattern, plain)), "")
