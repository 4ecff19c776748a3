"""A campaign in progress, for someone who wants to look around before starting their own."""

from pathlib import Path

from campaign.club.campaign import Campaign
from campaign.club.founding import Plan, Player, found, whole_file
from campaign.club.maps import load_map
from campaign.club.stand_ins import play_turn
from campaign.engine.turn import holding_up

PLAYERS = (
    Player("Marshal Ysolde", "Border Knights"),
    Player("Thane Orrik", "dwarves"),
    Player("Warden Sael", "wood-elves"),
    Player("Grub the Tall", "night-goblins"),
)
_SEED = 1
_QUIET_TURNS = 4
_LATEST_TURN = 12


def make_demo(path: Path) -> None:
    """Stand-ins play until the campaign rests in Combat, as a club's does for most of the week."""
    plan = Plan(PLAYERS, "The War of the Four Winds", map=load_map("four-winds"), seed=_SEED, auto_setup=True)
    with whole_file(path, force=False) as draft:
        found(draft, plan)
        with Campaign(draft) as campaign:
            for _ in range(_QUIET_TURNS):
                play_turn(campaign)
            # Searching, in place of naming a turn, keeps the demo lively when a rule or a stand-in changes.
            while campaign.state().turn <= _LATEST_TURN:
                play_turn(campaign, "battles")
                if len(holding_up(campaign.state())) >= (1 if campaign.state().turn >= _LATEST_TURN else 2):
                    return
                if holding_up(campaign.state()):
                    play_turn(campaign)
