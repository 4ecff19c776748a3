"""Non-interference: two copies of a campaign differ in a secret, and every byte sent to anyone else is the same."""

import random
from contextlib import ExitStack, contextmanager, suppress

from campaign.club.seating import sheet_codes
from campaign.club.shelf import Shelf
from campaign.club.sitting import Sitting
from campaign.club.snapshots import snapshot
from campaign.club.summary import log_summary
from campaign.club.upkeep import backup
from campaign.engine.battles import Battle
from campaign.engine.commands import ORGANISER, call
from hexmap.refusal import Refusal
from tests.harness import monkey
from tests.web.conftest import Site

_PATHS = (
    "", "/board", "/state.json", "/state.json?turn=0", "/board.svg", "/pins.svg", "/chronicle", "/rules", "/gazette",
    "/fixtures", "/files", "/standings.csv", "/battles.csv",
)  # fmt: skip


@contextmanager
def served_twice(campaign):
    """Closes the campaign, and gives two sites that each serve a copy of it."""
    with campaign:
        # A sheet's codes are drawn when first wanted, and the twins must have the same ones.
        for battle in campaign.view().all(Battle):
            sheet_codes.tokens_for(campaign, ORGANISER, battle)
        backup(campaign, twin := campaign.file.path.with_name("twin.hexmarch"))
    with ExitStack() as shelves:
        yield [Site(shelves.enter_context(Shelf([path]))) for path in (campaign.file.path, twin)]


@contextmanager
def tampering(campaign, actor):
    """A game whose records may be changed as no command would."""
    with campaign.batch() as state:
        yield (game := Sitting(campaign, state))
        campaign.store(game, actor, [call("hold")])


def scheme(campaign, actor, secret, times):
    """Give many secret commands at random, and then an order for every force."""
    rng = random.Random(1)
    with campaign.batch():
        view = campaign.view(actor.seat)
        for _ in range(times):
            if given := monkey.any_call(view, actor, rng, secret):
                with suppress(Refusal):
                    campaign.do(actor, given)
        for action in list(monkey.board_moves(view, rng)):
            with suppress(Refusal):
                campaign.do(actor, monkey.press(action, view, actor, rng))


def assert_pages_agree(twins, keeper, others):
    """`others` are seats' ids, and None for the public and the desk."""
    assert len({_known_to(site.campaign, keeper) for site in twins}) == 2, "no secret differs, so this shows nothing"
    for seat in others:
        plain, changed = (_everything_sent(site, seat, keeper) for site in twins)
        assert [name for name in plain | changed if plain.get(name) != changed.get(name)] == []


def assert_replies_agree(twins, actor, times, among=None):
    """Refusals too. It stops if the phase ends, which may rightly reveal something."""
    plain, changed = (list(_replies(site.campaign, actor, times, among)) for site in twins)
    assert plain == changed
    assert sum(isinstance(reply, str) for _, reply in plain) > times // 25


def _known_to(campaign, seat):
    view = campaign.view(seat)
    return repr([view.all(kind) for kind in view.rules.records])


def _everything_sent(site, seat, keeper):
    """Pages are asked for as an open page polls them, which leaves out each form's random key."""
    view = site.campaign.view(seat)
    sent = {"log": log_summary(site.campaign.log(seat)), "json": snapshot(view, ".json"), "svg": snapshot(view, ".svg")}
    paths = list(_paths(view, keeper))
    for link in [seat] if seat else ["public", "organiser"]:
        for path in [*paths, *["/corrections"] * (link == "organiser")]:
            reply = site.client.get(site.links[link] + path, headers={"Hexmarch-Live": "1"})
            assert reply.status_code == 200, (link, path)
            sent[link, path] = reply.headers.get("ETag"), reply.data
    return sent


def _paths(view, keeper):
    screens = view.rules.screens
    yield from (*_PATHS, f"/gazette/{view.turn}", *(f"/battle/{battle.id}" for battle in view.all(Battle)))
    if view.seat and screens.books(view):
        yield "/ledger.csv"
    for page in screens.pages:
        if view.seat or not page.seats_only:
            yield f"/page/{page.name}"
            yield from (f"/page/{page.name}/{entry.value}" for entry in page.entries(view)[:1])
    scene = screens.scene(view)
    if view.settings.map:
        yield f"/board.svg?region={view.label(min(view.map.cells))}-{view.label(max(view.map.cells))}&save-ink=yes"
    for hex in sorted({each.hex for each in (*scene.pins, *scene.settlements, *scene.tiles[:4])}):
        cards = screens.inspect(view, hex)
        if scene.tiles or any(card.seat == keeper for card in cards):
            yield f"/board?hex={view.label(hex)}"
        yield from (f"/board?hex={view.label(hex)}&force={card.force}" for card in cards if card.force)


def _replies(campaign, actor, times, among):
    rng, clock = random.Random(2), campaign.state().clock
    with campaign.batch() as state:
        for _ in range(times):
            given = monkey.any_call(campaign.view(actor.seat), actor, rng, among)
            if state.clock != clock:
                return
            # With none of them open, even being told so must give nothing away.
            given = given or call(rng.choice(sorted(among)))
            try:
                yield given, campaign.do(actor, given)
            except Refusal as refusal:
                yield given, str(refusal)
