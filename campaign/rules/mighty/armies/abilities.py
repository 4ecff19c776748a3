"""What each ability is called, and what it does in one line, for unit cards and the battle sheet."""

from campaign.rules.mighty.armies.units import USUAL_ARMOUR, Unit
from campaign.rules.mighty.terms import RANKS, Ability

_HITS = ("3+, 4+, 5+", "5+, 6+, never", "4+, 5+, 6+", "3+, 4+, 5+", "2+, 3+, 4+")
"""By rank, with Artillery I in place of none."""

WORDING: dict[Ability, str] = {
    "general": "May re-roll in the front rank, saves shots on 5+, and for 2 MP makes its group Fearless this turn and "
    "next. Without it the army has 1 MP less a turn.",
    "spellcaster": "Casts any spell for 1 MP, summons, and saves shots on 5+.",
    "monstrous": "Sees all round and has no flank or rear. Saves on 5+ when shot or picked as a loss, unless doubled.",
    "chariot": "Sees all round, and adds 2 when it charges.",
    "artillery": "Shoots 12 inches, but not in a turn when it moves.",
    "shooting-1": "Shoots 5 inches.",
    "shooting-2": "Shoots more surely. It needs Shooting I first.",
    "long-ranged": "If it stands still, shoots 8 inches and over friends that touch its front.",
    "mobile": "Terrain neither slows it nor hinders it in combat.",
    "disciplined": "Falls back facing the enemy, pushing friends along in place of dying against them.",
    "tactician": "Adds 1 to initiative rolls. In a campaign it gives a Maneuver point instead.",
    "scout": "Deploys last, anywhere over 8 inches from the enemy, and saves shots on 5+.",
    "fearless": "Is never driven back.",
    "horde": "Takes the best of two dice in the front rank, and saves shots on 5+.",
    "swarm": "Takes the best of three dice in the front rank, and saves shots on 5+.",
    "magic-resistant": "A spell aimed at it or its group fails on 5+.",
    "rampager": "Must chase an enemy that it drives back.",
    "summoned": "Starts off the table. A spellcaster brings it on for 1 MP, or 2 MP if it costs 3 points or more.",
    "lord-and-master": "Once this general falls, each unit vanishes on a 1 at the start of every turn.",
    "initiate": "Casts short-range Shield, Bind, Enhance and Fireball, for 1 MP each.",
    "bloodlust": "Always goes at full speed for the nearest enemy.",
    "loner": "Cannot join a group.",
    "hide": "Its place is written down in secret before deployment. 1 MP reveals it there, facing any way.",
    "self-sacrifice": "Explodes at the end of a turn chosen before the battle, destroying its opponent, or d6 units of "
    "a group, and d6 of its own group. Unengaged, it hits all within 3 inches with Shooting II.",
}
_NAMES: dict[Ability, str] = {
    "shooting-1": "Shooting I",
    "shooting-2": "Shooting II",
    "long-ranged": "Long-Ranged",
    "magic-resistant": "Magic Resistant",
    "lord-and-master": "Lord and Master",
    "self-sacrifice": "Self-Sacrifice",
}


def ability_name(ability: Ability) -> str:
    return _NAMES.get(ability, ability.capitalize())


def described(unit: Unit) -> list[tuple[str, str]]:
    """Each thing that a unit can do: its name, and its line."""
    lines = [(ability_name(ability), WORDING[ability]) for ability in unit.abilities]
    if unit.shoots:
        words = f"Range {unit.range} inches. Kills Fighting 0–2, 3–4 and 5 or more on {_HITS[unit.shooting]}."
        if unit.has("artillery"):
            lines = [line for line in lines if line[0] != "Artillery"]
            words += " It cannot both move and shoot."
        lines.append((RANKS[unit.shooting], words))
    if unit.armour != USUAL_ARMOUR:
        lines.append((f"Armour {unit.armour}+", f"Its Monstrous save is {unit.armour}+."))
    if unit.summoning:
        lines.append((f"Summoning +{unit.summoning}", f"Costs {unit.summoning} MP more to summon."))
    return lines


def in_brief(unit: Unit) -> str:
    return ", ".join(name for name, _ in described(unit))
