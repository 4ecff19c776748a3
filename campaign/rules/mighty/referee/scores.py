"""What each side adds to its die in close combat, item by item."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaign.engine.refereeing import Tally
from campaign.engine.state import World
from campaign.rules.mighty.empires.table_traits import Haughty, Spiders, Tethered
from campaign.rules.mighty.referee.field import empire_of, fighting_with, title, trait
from campaign.rules.mighty.referee.odds import Hand
from campaign.rules.mighty.referee.records import STRONGHOLD, Division, Piece
from campaign.rules.mighty.referee.tables import numbers

Item = tuple[str, int]


class Ticks(NamedTuple):
    """What the players say of a combat, as the side whose turn it is sees it."""

    charged: bool = False
    terrain: bool = False
    spiders: bool = False
    flank: bool = False
    rear: bool = False
    flanked: bool = False
    surprised: bool = False


class Score(NamedTuple):
    units: Sequence[Piece]
    items: Sequence[Item]
    hand: Hand
    trapped: bool = False
    """An enemy is at its rear, so it cannot fall back."""
    mounts: bool = False
    """It is the separate attack of a unit's mounts."""

    @property
    def title(self) -> str:
        return "The bite of " * self.mounts + title(self.units)

    def tally(self, face: int = 0, favour: int = 0, *, ahead: bool = False) -> Tally:
        dice = "d6" if self.hand.dice == 1 else f"best of {self.hand.dice} dice"
        items = [(why, f"{amount:+}".replace("-", "−")) for why, amount in self.items]
        items += [(dice.capitalize().replace("D6", "Die"), f"+{face}")] if face else []
        items += [("Favour", "+1")] * favour + [("Bound", "÷2")] * self.hand.halved
        total = f"{self.hand.score} + {dice.removesuffix(' dice')}{', halved' * self.hand.halved}"
        return Tally(self.title, tuple(items), str(self.hand.total(face + favour)) if face else total, ahead)


def spider_rule(world: World) -> Spiders | None:
    return next(filter(None, (empire_of(world, each).trait(Spiders) for each in world.all(Division))), None)


def fighting_items(world: World, piece: Piece, *, shot_at: bool = False) -> Iterator[Item]:
    if piece.still and (rule := trait(world, piece, Tethered)):
        yield f"{piece.name}, lying still", rule.against_shots if shot_at else rule.fighting
        return
    yield piece.name, piece.unit.fighting
    if piece.frenzy:
        yield f"{piece.name}: frenzy", piece.frenzy
    if "enhanced-fighting" in piece.did:
        yield f"{piece.name}: enhanced", 1
    if piece.possessed == "weak" and piece.unit.fighting > 1:
        yield f"{piece.name}: weak", -1


def fighting(world: World, piece: Piece, *, shot_at: bool = False) -> int:
    return sum(amount for _, amount in fighting_items(world, piece, shot_at=shot_at))


def rank_items(world: World, units: Sequence[Piece]) -> Iterator[Item]:
    for piece in units:
        if not piece.back:
            yield from fighting_items(world, piece)
        elif not piece.still:
            yield f"{piece.name} supports", piece.unit.support
            yield from _haughtiness(world, piece, units)


def has_no_flanks(units: Sequence[Piece]) -> bool:
    return all(each.has("monstrous") or each.group == STRONGHOLD for each in units)


def recorded_ticks(world: World, unit: Piece, foe: Piece) -> Ticks:
    """What applies as far as the referee has been told. Units that moved and are newly in contact have charged."""
    return ticks_of(fighting_with(world, unit), fighting_with(world, foe))


def ticks_of(ours: Sequence[Piece], theirs: Sequence[Piece]) -> Ticks:
    did = {deed for each in ours for deed in each.did}
    struck, striking = {each.striking for each in theirs}, {each.striking for each in ours}
    charged = "charged" in did or (not ours[0].melee and "moved" in did and "reformed" not in did)
    return Ticks(
        charged, "terrain" in did, "spiders" in did, "flank" in striking, "rear" in striking, "flank" in struck,
        "rear" in struck,
    )  # fmt: skip


def match_up(world: World, ours: Sequence[Piece], theirs: Sequence[Piece], ticks: Ticks) -> tuple[Score, Score]:
    extras: list[Item] = []
    chargers = [each for each in ours if "charged" in each.did] or ours
    if ticks.charged:
        extras.append(("Charged", max((each.unit.charge for each in chargers if not each.back), default=1)))
    waders = [each for each in ours if "terrain" in each.did] or ours
    if ticks.terrain and not all(each.has("mobile") for each in waders):
        extras.append(("Difficult ground", numbers(world).combat.terrain))
    if ticks.spiders and (spiders := spider_rule(world)):
        extras.append(("Through spiders", -spiders.charge_penalty))
    return (
        _score(world, ours, extras, flanked=ticks.flanked, surprised=ticks.surprised),
        _score(world, theirs, [], flanked=ticks.flank, surprised=ticks.rear),
    )


def _score(world: World, units: Sequence[Piece], extras: Sequence[Item], *, flanked: bool, surprised: bool) -> Score:
    table, exposed = numbers(world).combat, not has_no_flanks(units)
    items = [*rank_items(world, units), *extras]
    items += [("Flanked", table.flank)] * (flanked and exposed) + [("Surprised", table.rear)] * (surprised and exposed)
    front = [each for each in units if not (each.back or each.still)]
    dice = max((table.swarm if p.has("swarm") else table.horde if p.has("horde") else 1 for p in front), default=1)
    hand = Hand(
        sum(amount for _, amount in items), dice, any(each.bound for each in units),
        any(each.has("general") for each in front),
    )  # fmt: skip
    return Score(units, items, hand, surprised and exposed)


def _haughtiness(world: World, piece: Piece, units: Sequence[Piece]) -> Iterator[Item]:
    rule = trait(world, piece, Haughty)
    ahead = next((p for p in units if p.body == piece.body and not p.back and p.file == piece.file), None)
    if rule and ahead and rule.kind in piece.unit.kinds:
        if rule.kind in ahead.unit.kinds:
            yield f"{piece.name}: behind its like", rule.bonus
        elif ahead.unit.is_any(rule.scorns):
            yield f"{piece.name}: behind its lessers", -rule.penalty
