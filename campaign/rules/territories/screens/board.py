"""The board: each seat's territories under its banner, and the new ones that are being fought over."""

from campaign.engine.display import Card, Target
from campaign.engine.records import Seat
from campaign.engine.state import View
from campaign.rules.territories.land import allows_sentence, held, staked_in
from campaign.rules.territories.records import Territory, match_title, realm
from campaign.rules.territories.screens.forms import challenge_form, lend_form
from campaign.rules.territories.tables import title
from hexmap.clusters import Cluster, clustered
from hexmap.hexes import Hex
from hexmap.scene import Scene, Tile


def scene(view: View) -> Scene:
    clusters = [Cluster(seat.name, _fortunes(view, seat.id), seat.banner, _tiles(view, seat.id)) for seat in view.seats]
    if contested := _tiles(view, ""):
        clusters.append(Cluster("To be won", f"New in {view.when()}", None, contested))
    return clustered(clusters)


def _fortunes(view: View, seat: str) -> str:
    own, count = realm(view, seat), len(held(view, seat))
    if own.ally_only or not count:
        return "Fights as an ally" if own.ally_only else "Yet to muster"
    return f"{count} {'territory' if count == 1 else 'territories'} · {own.won} won"


def _tiles(view: View, seat: str) -> list[Tile]:
    tiles = []
    for each in held(view, seat):
        fresh = bool(view.turn and seat) and each.since == view.turn
        was = view.one(Seat, each.was).banner if fresh and each.was else None
        tiles.append(Tile(each.id, title(each.kind), each.kind, bool(staked_in(view, each)), fresh, was))
    return tiles


def inspect(view: View, hex: Hex) -> list[Card]:
    return [_card(view, view.one(Territory, tile.id)) for tile in scene(view).tiles if tile.hex == hex]


def _card(view: View, territory: Territory) -> Card:
    notes = [allows_sentence(view, territory.kind)]
    if territory.was:
        notes.append(f"Taken from {view.name(territory.was)} in {view.when(territory.since)}.")
    if territory.borrower:
        notes.append(f"{view.name(territory.borrower)} has the use of it for a battle.")
    if match := staked_in(view, territory):
        notes.append(f"At stake in {match_title(view, match)}.")
    own = territory.seat == view.seat
    form = lend_form(view, territory.kind) if own else challenge_form(view, territory.seat, territory.kind)
    return Card(
        title(territory.kind),
        f"Held by {view.name(territory.seat)}" if territory.seat else "Held by nobody yet",
        territory.seat,
        notes=tuple(notes),
        actions=(form,) if form else (),
        battle=match.battle if match and match.scenario else "",
    )


def targets(view: View, force: str) -> list[Target]:
    """Nothing marches here."""
    return []
