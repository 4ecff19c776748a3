"""Something that a rule set offers with no campaign, such as an army builder."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from campaign.engine.commands import Command
from campaign.engine.display import Section
from campaign.engine.game import Game
from campaign.engine.state import View


class Tool(Struct, frozen=True):
    """It works on one text, which the user keeps. That is laid out as one seat's records in the first phase of set-up,
    so a tool can share its commands and screens with the campaign."""

    name: str
    title: str
    about: str
    commands: tuple[Command, ...]
    load: Callable[[Game, str, str], None]
    """For a seat and a text. An empty text starts afresh."""
    save: Callable[[View], str]
    sections: Callable[[View], Sequence[Section]]
    summary: Callable[[View], Mapping[str, object]]
