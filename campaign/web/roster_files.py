"""A file that was sent for a roster field. It becomes the field's lines, so the entry holds all that a replay needs."""

from flask import request

from campaign.rosters import read_roster, write_lines
from hexmap.wording import tidy

_PREFIX = "file."


def uploaded_rosters() -> dict[str, str]:
    """By field. A file takes the place of whatever is in the box, which starts out holding the old list."""
    return {
        name.removeprefix(_PREFIX): "\n".join(write_lines(read_roster(file.read(), tidy(file.filename[-100:]))))
        for name, file in request.files.items()
        if name.startswith(_PREFIX) and file.filename
    }
