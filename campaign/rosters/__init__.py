"""Army lists from other programs, one module a format. It knows no rule set."""

from campaign.rosters.categories import family
from campaign.rosters.lines import parse_lines, write_lines
from campaign.rosters.model import Roster, Unit
from campaign.rosters.reading import open_roster, read_roster

__all__ = ["Roster", "Unit", "family", "open_roster", "parse_lines", "read_roster", "write_lines"]
