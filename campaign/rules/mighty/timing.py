"""When a command is open."""

from campaign.engine.commands import Closed, while_playing
from campaign.engine.state import View


def during(*phases: str, otherwise: str) -> Closed:
    def closed(view: View) -> str | None:
        is_open = view.clock.phase in phases and not view.clock.running
        return while_playing(view) or (None if is_open else otherwise)

    return closed
