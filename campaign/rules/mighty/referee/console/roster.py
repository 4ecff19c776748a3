"""Both armies, as keys to tap."""

from collections.abc import Iterator

from campaign.engine.refereeing import Camp, Key, Pad, Picks
from campaign.engine.state import View
from campaign.rules.mighty.referee.console.picking import Picked
from campaign.rules.mighty.referee.field import bodies, divisions, fallen, fray, names, pieces, points, standing
from campaign.rules.mighty.referee.records import SEATS, STRONGHOLD, Piece
from campaign.rules.mighty.referee.scores import fighting, rank_items
from campaign.rules.mighty.referee.shooting import reach
from campaign.rules.mighty.referee.steps import PLAYING
from campaign.rules.mighty.referee.victory import breaking_point

_DEEDS = {"moved": "moved", "shot": "shot", "fought": "fought", "failed": "order failed"}
_AWAY = {"unsummoned": "To summon", "hidden": "Hidden", "delayed": "Delayed"}


def camp(picked: Picked, side: int, *, listed: bool) -> Camp:
    view = picked.view
    lost, armies = fallen(view, side), divisions(view, side)
    active = side == fray(view).active and view.clock.phase in PLAYING and not view.clock.finished
    facts = [f"{' + '.join(str(each.mp) for each in armies)} MP"] * (active and view.clock.phase == "move")
    facts += ["To play"] * (active and not facts)
    facts += [f"Lost {len(lost)}/{breaking_point(view, side)} · {points(lost)} AP"]
    facts += [f"{n} {what}" for what in ("research", "favour") if (n := sum(getattr(each, what) for each in armies))]
    facts += ["Shielded"] * (side in fray(view).shielded)
    return Camp(SEATS[side], facts, active, list(_pads(picked, side)) if listed else [])


def _pads(picked: Picked, side: int) -> Iterator[Pad]:
    view = picked.view
    for army in (armies := divisions(view, side)):
        if len(armies) > 1:
            yield Pad(army.name, f"{army.mp} MP" * bool(army.mp))
        for mates in bodies(each for each in standing(view, side) if each.division == army.id):
            keys = [_key(picked, each) for each in mates]
            score = sum(amount for _, amount in rank_items(view, mates))
            yield Pad(f"Group · Fighting {score}", keys=keys, shape="group") if len(keys) > 1 else Pad(keys=keys)
    for where, heading in _AWAY.items():
        if away := [each for each in pieces(view, side) if each.where == where]:
            yield Pad(heading, keys=[_key(picked, each) for each in away])
    if lost := fallen(view, side):
        yield Pad("Destroyed", names(lost))


def _key(picked: Picked, piece: Piece) -> Key:
    view, unit = picked.view, piece.unit
    detail = (
        f"F{fighting(view, piece)} · S{unit.support} · {unit.speed}″" + f" · shoots {reach(view, piece)}″" * unit.shoots
    )
    on = piece.id in picked.chosen if picked.mode == "group" else piece == picked.unit
    return Key(piece.name, detail, picks=_on_tap(picked, piece), on=on or None, tags=tuple(tags(view, piece)))


def _on_tap(picked: Picked, piece: Piece) -> Picks | None:
    view, first = picked.view, picked.unit
    if view.clock.finished or view.clock.phase in ("muster", "score"):
        return None
    if picked.mode == "group":
        return picked.toggling(piece.id) if piece.where == "table" else None
    if first == piece:
        return {}
    if first and view.turn and first.where == piece.where == "table":
        if first.side != piece.side:
            ours, theirs = (first, piece) if first.side == fray(view).active else (piece, first)
            return {"unit": ours.id, "other": theirs.id, "mode": picked.mode}
        if picked.mode == "cast":
            return picked.but(other=piece.id)
    return {"unit": piece.id}


def tags(view: View, piece: Piece) -> Iterator[str]:
    states = (
        (piece.id == STRONGHOLD, f"damage die {fray(view).damage}"),
        (piece.has("general"), "general"),
        (piece.has("spellcaster") or piece.has("initiate"), "caster"),
        (piece.back, "supports"),
        (bool(piece.melee), "engaged"),
        (piece.bound, "bound"),
        (piece.still, "lies still"),
        (piece.warded, "shielded"),
        (piece.rallied >= fray(view).beat, "rallied"),
        (bool(piece.possessed), piece.possessed),
        (bool(piece.frenzy), "frenzy"),
        (piece.has("self-sacrifice"), f"fuse {piece.fuse or 'unlit'}"),
        (any(deed.startswith("enhanced") for deed in piece.did), "enhanced"),
    )
    yield from (word for applies, word in states if applies)
    yield from (word for deed, word in _DEEDS.items() if deed in piece.did)
