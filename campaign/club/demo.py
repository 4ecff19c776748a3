"""A campaign in progress, for someone who wants to look around before starting their own."""

from pathlib import Path

from campaign.club.campaign import Campaign
from campaign.club.founding import Plan, Player, found, whole_file
from campaign.club.maps import load_map
from campaign.club.stand_ins import play_turn
from campaign.engine.commands import Actor, call
from campaign.engine.turn import holding_up

_ARMIES = {
    Player("Marshal Ysolde", "Border Knights"): ("Dawn Lances", "Grey Company", "Oathbound"),
    Player("Thane Orrik", "dwarves"): ("Anvil Guard", "Deep Delvers", "Cinderbeards"),
    Player("Warden Sael", "wood-elves"): ("Thornwatch", "Long Bows", "Autumn Host"),
    Player("Grub the Tall", "night-goblins"): ("Toadstool Mob", "Ankle Biters", "Grub's Own"),
}
_SEED = 3
_FIRST_TURN, _LAST_TURN = 5, 12
_BATTLES = 3


def make_demo(path: Path) -> None:
    """Stand-ins play until the campaign rests in Combat, as a club's does for most of the week."""
    plan = Plan(list(_ARMIES), "The War of the Four Winds", map=load_map("four-winds"), seed=_SEED, auto_setup=True)
    with whole_file(path, force=False) as draft:
        found(draft, plan)
        with Campaign(draft) as campaign:
            _name_armies(campaign)
            # Searching, in place of naming a turn, keeps the demo lively when a rule or a stand-in changes.
            for turn in range(1, _LAST_TURN):
                play_turn(campaign, "battles")
                if turn >= _FIRST_TURN and len(holding_up(campaign.state())) >= _BATTLES:
                    return
                if campaign.state().turn == turn:
                    play_turn(campaign)
            play_turn(campaign, "battles")


def _name_armies(campaign: Campaign) -> None:
    for seat, names in zip(campaign.state().seats, _ARMIES.values(), strict=True):
        armies = (f"{ordinal} Army" for ordinal in ("First", "Second", "Third"))
        renamings = (call("name-army", army=army, name=name) for army, name in zip(armies, names, strict=True))
        campaign.do(Actor(seat.id), *renamings)
