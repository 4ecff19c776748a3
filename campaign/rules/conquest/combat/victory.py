"""Who has won, from the points fielded and the victory points scored."""

from typing import NamedTuple

from campaign.rules.conquest.tables import Battles, shipped_tables


class Verdict(NamedTuple):
    winner: int | None
    """0 or 1, or None for a draw."""
    needs: tuple[int, int]


def lead_needed(points: int, against: int, rules: Battles) -> int:
    """The lead in victory points that a side needs. A negative one is how far it may trail and still win."""
    rounded = (points + rules.rounding // 2) // rules.rounding * rules.rounding
    base = max(1, -(-rounded // rules.lead_per))
    gap = abs(points - against)
    handicap = -(-gap // rules.handicap_per)
    if gap < rules.even:
        return base
    return base + handicap if points > against else -handicap


def judge(points_a: int, points_b: int, score_a: int, score_b: int, rules: Battles | None = None) -> Verdict:
    rules = rules or shipped_tables().battles
    needs = lead_needed(points_a, points_b, rules), lead_needed(points_b, points_a, rules)
    if not score_a or not score_b:
        return Verdict(0 if score_a else 1 if score_b else None, needs)
    if score_a - score_b >= needs[0]:
        return Verdict(0, needs)
    return Verdict(1 if score_b - score_a >= needs[1] else None, needs)


def target_in_words(lead: int) -> str:
    return f"Lead by {lead} or more" if lead > 0 else f"Trail by no more than {-lead}"
