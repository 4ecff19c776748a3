"""A combat's odds, in words."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from campaign.engine.refereeing import Key, Pad, Tone
from campaign.engine.state import View
from campaign.rules.mighty.referee.combat import biters, last_stand_of
from campaign.rules.mighty.referee.console.picking import chance
from campaign.rules.mighty.referee.field import (
    favour_of,
)
from campaign.rules.mighty.referee.prospects import Outcome, combat_prospects, unharmed
from campaign.rules.mighty.referee.records import STRONGHOLD
from campaign.rules.mighty.referee.retreats import no_way_back, stands_firm
from campaign.rules.mighty.referee.scores import Score

_TONES: dict[int, Tone] = {2: "best", 1: "good", 0: "even", -1: "bad", -2: "worst"}


def forecast(view: View, scores: tuple[Score, Score], ticks: Sequence[Key], *, bite: bool = True) -> list[Pad]:
    odds, chances = combat_prospects(view, scores, bite=bite), []
    for lead in _TONES:
        usual = Outcome(lead, loss=bool(lead) and sum(p for p, _ in unharmed(view, scores, lead)) < 1)
        possible = [each for each in (Outcome(lead, loss=True), Outcome(lead)) if odds.get(each)]
        for each in possible or [usual]:
            label = _fate(view, scores[lead > 0], each) if lead else "A draw: both stay locked"
            tone = _TONES[lead if each.loss else max(-1, min(1, lead))]
            chances.append(chance(label, odds.get(each, Fraction(0)), tone))
    notes = list(_assumptions(view, scores, bite=bite))
    return [Pad(chances=chances, keys=ticks, notes=notes), Pad(tallies=[each.tally() for each in scores])]


def _assumptions(view: View, scores: tuple[Score, Score], *, bite: bool) -> Iterator[str]:
    if any(each.hand.rerolls for each in scores):
        yield "The odds have a general re-roll when it is losing, and could do better."
    yield from favour_note(view)
    if bite and biters([each.units for each in scores]):
        yield "The odds count a win by the mounts, which attack first. Any enemy that is left in place then fights on."
    if any(last_stand_of(view, piece) for each in scores for piece in each.units):
        yield "A unit that falls by Death or glory counts as a loss. It may take an enemy with it."


def favour_note(view: View) -> list[str]:
    return ["The odds have favour spent whenever it helps."] * any(favour_of(view, side) for side in (0, 1))


def _fate(view: View, loser: Score, outcome: Outcome) -> str:
    units, doubled = loser.units, abs(outcome.lead) == 2
    walls, beaten = any(each.id == STRONGHOLD for each in units), "doubled" if doubled else "beaten"
    loose = [each for each in units if not stands_firm(view, each)]
    if not outcome.loss:
        fate = ("driven back" if loose else "stands firm") + ", with no loss" * (doubled or len(units) > 1)
    elif doubled and len(units) > 1:
        fate = "d6 losses"
    elif walls:
        fate = "damaged"
    elif not doubled and any(no_way_back(each, trapped=loser.trapped) for each in loose):
        fate = "no way back"
    else:
        fate = "destroyed" if len(units) == 1 else "loses a unit"
    return f"{'Stronghold' if walls else loser.title} {beaten}: {fate}"
