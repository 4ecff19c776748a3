"""The forms that are offered on more than one screen."""

from collections.abc import Iterator

from campaign.engine.commands import texts
from campaign.engine.display import Action
from campaign.engine.fields import other_seats
from campaign.engine.state import View
from campaign.rules.territories import allies, items
from campaign.rules.territories.challenges import usual_prize, why_not_free
from campaign.rules.territories.characters import POSTS, bearers, company, fielded, vacancies, why_absent
from campaign.rules.territories.choices import character_options
from campaign.rules.territories.records import Force, Match, is_reported
from campaign.rules.territories.screens.cards import kinds_held
from campaign.rules.territories.tables import faction_of


def challenge_form(view: View, rival: str, prize: str = "") -> Action | None:
    if not (view.seat and rival) or why_not_free(view, view.seat) or why_not_free(view, rival):
        return None
    filled = texts(prize=prize or usual_prize(view, rival).kind)
    label = f"Challenge {view.name(rival)}" + " for it" * bool(prize)
    return Action("challenge", label, {"rival": rival}, filled, options={"prize": kinds_held(view, rival)})


def lend_form(view: View, kind: str = "") -> Action:
    fixed = texts(territory=kind or None)
    return Action(
        "lend",
        "Lend it" if kind else "Lend a territory",
        fixed,
        options={"territory": kinds_held(view, view.seat or "")},
    )


def preparations(view: View, force: Force) -> Iterator[Action]:
    """Choosing characters and asking for an ally, until the battle is reported."""
    if is_reported(view, view.one(Match, force.match)):
        return
    fit = [each for each in company(view, force.seat) if not why_absent(view, each, ally=force.ally)]
    if fit[1:]:
        filled = texts(characters=[each.id for each in fielded(view, force)])
        yield Action("field", "Choose who fights", filled=filled, options={"characters": character_options(fit)})
    ally = allies.ally_of(view, force)
    free = [each for each in other_seats(view) if not allies.why_no_ally(view, force.seat, each.value)]
    if free and (ally is None or ally.invited):
        yield Action("invite", "Ask for an ally", options={"ally": free, "lend": kinds_held(view, force.seat)})


def recruit_forms(view: View, seat: str) -> list[Action]:
    trade = ("trade",) * faction_of(view, seat).powers
    asked = {"general": ("calling", "race", *trade), "peasant": (), "mage": ("race",), "tower-mage": ("race",)}
    return [
        Action(
            "recruit",
            f"Recruit a {POSTS[post]}",
            {"post": post},
            shown=("name", *asked.get(post, ("calling", "race")), "missile"),
        )
        for post in vacancies(view, seat)
    ]


def item_forms(view: View, seat: str) -> list[Action]:
    able = character_options(bearers(view, seat))
    return [
        Action("item", label, texts(free=free), options={"bearer": able})
        for label, free in (("Bring my magic item", False), ("Take the item from the ruins", True))
        if items.room_for(view, seat, free=free)
    ]
