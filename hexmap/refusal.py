"""The one error that is meant for people."""

from collections.abc import Iterable


class Refusal(Exception):
    """Bad input. The message names the cause and the way out, and nothing has been changed."""


def listed(words: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    """Words as a sentence lists them, "a, b and c", cut short after `most`."""
    items = list(words)
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}"
