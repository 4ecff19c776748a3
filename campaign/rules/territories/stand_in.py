"""A stand-in: it fills its places, takes what it is offered, and challenges the rival that it has met least."""

from collections.abc import Iterator

from campaign.engine.commands import Call, call
from campaign.engine.decisions import Decision
from campaign.engine.ruleset import Luck
from campaign.engine.state import View
from campaign.rules.territories import allies, items, picks
from campaign.rules.territories.challenges import challenge_by, challenges_to, why_not_free
from campaign.rules.territories.characters import bearers, vacancies
from campaign.rules.territories.land import held
from campaign.rules.territories.phases import CHALLENGES, order
from campaign.rules.territories.records import Match, Sale, engagement, is_reported, realm
from campaign.rules.territories.tables import tables

_MAKES = ("Ember", "Winter", "Raven", "Pilgrim's", "Thunder", "Briar", "Salt")
_THINGS = ("Sword", "Mail", "Charm", "Horn", "Buckler")


def orders(view: View, luck: Luck) -> Iterator[Call]:
    assert view.seat is not None
    seat = view.seat
    if not realm(view, seat).mustered:
        yield call("muster")
    yield from _choose(view, seat, luck)
    force = engagement(view, seat)
    if view.clock.phase != CHALLENGES.name or (force and is_reported(view, view.one(Match, force.match))):
        return
    for post, number in vacancies(view, seat).items():
        yield from [call("recruit", post=post)] * number
    yield from _equip(view, seat, luck)
    yield from _find_a_battle(view, seat, luck)
    yield from _find_an_ally(view, seat, luck)


def answer(view: View, decision: Decision, luck: Luck) -> str:
    return decision.default


def _choose(view: View, seat: str, luck: Luck) -> Iterator[Call]:
    for pick in picks.picks_of(view, seat):
        # Using the temple up settles the other injuries.
        if pick in picks.picks_of(view, seat) and (options := picks.options(view, pick)):
            choice = picks.AGAIN if pick.kind == "injury" else options[luck(pick.id, len(options)) - 1].value
            yield call("choose", choice=choice if options[1:] else options[0].value, for_=pick.id)


def _equip(view: View, seat: str, luck: Luck) -> Iterator[Call]:
    rules = tables(view)
    most = (rules.allies if realm(view, seat).ally_only else rules.army).item
    for free in (False, True):
        if most and items.room_for(view, seat, free=free):
            name = f"{_MAKES[luck(f'make {free}', len(_MAKES)) - 1]} {_THINGS[luck(f'thing {free}', len(_THINGS)) - 1]}"
            yield call("item", name=name, points=most, common=luck(f"common {free}", 2) == 1, free=free)
    for sale in items.sales_to(view, seat):
        if not engagement(view, sale.seat):
            yield call("buy", item=sale.item, agree=not sale.territory)
    bearer = next((each.id for each in bearers(view, seat)), None)
    for item in items.items_of(view, seat):
        if item.owner != seat and not item.common:
            if view.get(Sale, f"sale-{item.id}") is None:
                yield call("sell", item=item.id, price="a fair ransom")
        elif bearer and not item.bearer:
            yield call("carry", item=item.id, by=bearer)


def _prize(view: View, rival: str, luck: Luck) -> str:
    lands = held(view, rival)
    useful = [each for each in lands if tables(view).territories[each.kind].gives != "note"] or lands
    return useful[luck(f"prize {rival}", len(useful)) - 1].kind


def _still_to_act(view: View, seat: str) -> list[str]:
    """Only they can answer before the challenges close."""
    seats = order(view)
    return seats[seats.index(seat) + 1 :] if seat in seats else []


def _find_a_battle(view: View, seat: str, luck: Luck) -> Iterator[Call]:
    free = not why_not_free(view, seat)
    for match in challenges_to(view, seat):
        if free and not why_not_free(view, rival := match.seats[0]):
            yield call("accept", rival=rival, prize=_prize(view, rival, luck))
            return
    for force in allies.invitations(view, seat):
        yield call("ally", with_=allies.host(view, force))
        return
    rivals = [rival for rival in _still_to_act(view, seat) if not why_not_free(view, rival)]
    rivals = [rival for rival in rivals if not challenges_to(view, rival)]
    if free and rivals and not challenge_by(view, seat):
        rival = min(rivals, key=lambda rival: (realm(view, seat).met.count(rival), luck(f"rival {rival}", 100)))
        yield call("challenge", rival=rival, prize=_prize(view, rival, luck))


def _find_an_ally(view: View, seat: str, luck: Luck) -> Iterator[Call]:
    """It asks a seat that would otherwise have no game: an ally by trade, or the odd one out."""
    force = engagement(view, seat)
    if force is None or force.ally or allies.ally_of(view, force):
        return
    idle = [other for other in _still_to_act(view, seat) if not (challenges_to(view, other) or engagement(view, other))]
    armies = [other for other in idle if not realm(view, other).ally_only]
    for other in idle:
        spare = other not in armies or (len(armies) == 1 and luck("ally", 2) == 1)
        if spare and not allies.why_no_ally(view, seat, other) and not allies.invitations(view, other):
            yield call("invite", ally=other)
            return
