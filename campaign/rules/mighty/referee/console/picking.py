"""What has been tapped so far, and keys that tap a little more."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from campaign.engine.refereeing import Chance, Key, Picks, Tone
from campaign.engine.state import View
from campaign.rules.mighty.referee.records import Piece
from hexmap.refusal import Refusal

CANCEL = Key("Back", picks={})


class Picked:
    """Picks come from an address, so any that make no sense are as if they were not there."""

    def __init__(self, view: View, picks: Picks) -> None:
        self.view, self.picks = view, picks
        self.unit, self.other = self._piece(picks.get("unit", "")), self._piece(picks.get("other", ""))
        self.mode = picks.get("mode", "")
        self.chosen: list[str] = list(dict.fromkeys(picks.get("chosen", "").split()))

    def but(self, **changes: str) -> Picks:
        return {**self.picks, **changes}

    def ticked(self, name: str, usual: bool = False) -> bool:
        return self.picks[name] == "yes" if self.picks.get(name) else usual

    def tick(self, name: str, label: str, usual: bool = False) -> Key:
        on = self.ticked(name, usual)
        return Key(label, picks=self.but(**{name: "no" if on else "yes"}), on=on)

    def one_of(self, name: str, values: Sequence[str]) -> str:
        """The first is the default."""
        return self.picks[name] if self.picks.get(name) in values else values[0]

    def toggling(self, id: str) -> Picks:
        chosen = [each for each in self.chosen if each != id] if id in self.chosen else [*self.chosen, id]
        return self.but(chosen=" ".join(chosen))

    def _piece(self, id: str) -> Piece | None:
        piece = self.view.get(Piece, id)
        return piece if piece and piece.where != "destroyed" else None


def objection(check: Callable[[], object]) -> str:
    """Why the rules would refuse something, or nothing."""
    try:
        check()
    except Refusal as refusal:
        return str(refusal)
    return ""


def chance(label: str, share: Fraction, tone: Tone) -> Chance:
    return Chance(label, float(share), str(share), tone)
