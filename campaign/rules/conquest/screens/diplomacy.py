"""The Diplomacy page: alliances and offers."""

from campaign.engine.commands import texts
from campaign.engine.display import Action, Card, Section
from campaign.engine.state import View
from campaign.rules.conquest.alliances import shared_with
from campaign.rules.conquest.choices import at_rest
from campaign.rules.conquest.records import Alliance
from campaign.rules.conquest.turn_records import Proposal


def offer_cards(view: View, seat: str) -> list[Card]:
    """What other seats have offered this one."""
    return [
        Card(
            f"{view.name(offer.seat)} offers an alliance",
            seat=offer.seat,
            notes=("If you do nothing, the offer ends with the turn.",),
            actions=(Action("ally", "Accept", {"with": offer.seat}),),
        )
        for offer in view.current(Proposal)
        if offer.to == seat and not at_rest(view)
    ]


def page(view: View) -> list[Section]:
    seat = view.seat or ""
    cards = [_alliance_card(view, seat, alliance) for alliance in view.all(Alliance)]
    cards += [
        Card(f"You have offered {view.name(each.to)} an alliance", seat=each.to)
        for each in view.current(Proposal)
        if each.seat == seat
    ]
    text = "Allies cannot charge each other, may settle closer together, and may trade. Everyone knows who is allied."
    offer = () if at_rest(view) else (Action("ally", "Offer an alliance"),)
    return [Section("Alliances", text, (*offer_cards(view, seat), *cards), actions=offer)]


def _alliance_card(view: View, seat: str, alliance: Alliance) -> Card:
    names, notes = (
        " and ".join(map(view.name, alliance.seats)),
        ["It ends with this turn."] * (alliance.ends is not None),
    )
    if seat not in alliance.seats or at_rest(view):
        return Card(names, "Allied", notes=tuple(notes))
    (other,) = set(alliance.seats) - {seat}
    shown = other in shared_with(view, seat)
    notes.append(f"{view.name(other)} {'sees' if shown else 'does not see'} your armies' points.")
    actions = [
        Action("share", "Hide my armies" if shown else "Show my armies", {"with": other} | texts(share=not shown))
    ]
    actions += [Action("end-alliance", "End the alliance", {"with": other})] * (alliance.ends is None)
    return Card(names, "Allied", other, notes=tuple(notes), actions=tuple(actions))
