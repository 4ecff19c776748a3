"""The standings at each turn's end, from one walk along the journal."""

from collections.abc import Mapping
from weakref import WeakKeyDictionary

from campaign.club.campaign import Campaign
from campaign.engine.display import Standing
from campaign.engine.state import State, View

Table = Mapping[str, Standing]
"""Each seat's standing, by its id."""

# Entries never change, so a table that is keyed by its entry holds through any undo.
_KNOWN: WeakKeyDictionary[Campaign, dict[int, Table]] = WeakKeyDictionary()


def table_of(view: View) -> Table:
    return {standing.seat: standing for standing in view.rules.screens.standings(view)}


def tables_before(campaign: Campaign, turn: int) -> list[Table]:
    """The public standings as they were at the end of set-up, and of each turn before this one."""
    known, journal = _KNOWN.setdefault(campaign, {}), campaign.journal
    entries = [journal.moment(each, "end") for each in range(turn)]
    state, reached = State(campaign.rules, campaign.maps), 0
    for entry in sorted(entry for entry in entries if entry and entry not in known):
        for id, record in journal.between(reached, entry).items():
            state.set(id, record)
        known[entry], reached = table_of(View(state)), entry
    # A campaign that was entered in mid-course has no end for its earlier turns.
    return [known[entry] if entry else {} for entry in entries]
