"""The `hexmarch` command. Each command imports what it needs when it runs, so that the quick ones start quickly."""

from campaign.cli.root import main

__all__ = ["main"]
