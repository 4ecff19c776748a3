"""The turn's campaign points: four rolls, and what is added to each."""

from typing import Literal

from campaign.engine.game import Game
from campaign.engine.records import EVERYONE
from campaign.engine.state import World
from campaign.rules.mighty.empires.campaign_traits import PointsBonus, PointsDice, Portal
from campaign.rules.mighty.engagement import Item
from campaign.rules.mighty.records import Purse, enjoys, host, realm
from campaign.rules.mighty.tables import tables
from campaign.rules.mighty.terms import Category, Task, titled

Pool = Category | Literal["fate"]
POOLS: tuple[Pool, ...] = ("maneuver", "tactical", "resource", "fate")


def purse(world: World, seat: str) -> Purse:
    return world.one(Purse, world.key("purse", seat))


def total(items: list[Item] | tuple[Item, ...]) -> int:
    return sum(item.amount for item in items)


def itemised(items: list[Item] | tuple[Item, ...]) -> str:
    return ", ".join(f"{item.amount:+} {item.why}" for item in items)


def bonuses(world: World, seat: str, pool: Pool) -> list[Item]:
    rules, empire = tables(world), realm(world, seat)
    items = [Item(each.name, each.bonus) for each in empire.every(PointsBonus) if each.category == pool]
    if pool == "maneuver":
        items.append(Item("tactician", rules.points.tactician * len(host(world, seat).army.having("tactician"))))
    if pool == "resource":
        items.append(Item("port", rules.locations.port_resource * enjoys(world, seat, "port")))
        items.append(Item("town", rules.locations.town_resource * enjoys(world, seat, "town")))
    return [item for item in items if item.amount]


def earmarked(world: World, seat: str, task: Task) -> int:
    """Resource points that come free, and can be spent on nothing else."""
    if task == "arm":
        return tables(world).locations.castle_arm * enjoys(world, seat, "castle")
    portal = realm(world, seat).trait(Portal)
    return portal.points if portal and task == "hire" else 0


def roll_points(game: Game, seat: str) -> None:
    rolled = dict(zip(POOLS, game.together(lambda pool: _roll(game, seat, pool), POOLS), strict=True))
    maneuver, tactical, resource, fate = rolled.values()
    id = game.key("purse", seat)
    game.put(
        Purse(id=id, turn=game.turn, seat=seat, maneuver=maneuver, tactical=tactical, resource=resource, fate=fate)
    )
    added = {pool: f" ({itemised(items)})" for pool in POOLS if (items := bonuses(game, seat, pool))}
    words = ", ".join(f"{points} {titled(pool)}{added.get(pool, '')}" for pool, points in rolled.items())
    game.say("points", f"{game.name(seat)} has {words}.", EVERYONE)


def _roll(game: Game, seat: str, pool: Pool) -> int:
    own = (each.dice for each in realm(game, seat).every(PointsDice) if each.category == pool)
    if not (dice := next(own, tables(game).points.dice)):
        return 0
    reason = f"{game.name(seat)}'s {titled(pool)} points"
    face = game.roll(f"{dice}d6", f"{pool}-points", seat, reason=reason, audience=EVERYONE)
    return max(1, face + total(bonuses(game, seat, pool)))
