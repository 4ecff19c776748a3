"""The battle's one page, as display data."""

from campaign.rules.mighty.referee.console.page import console

__all__ = ["console"]
