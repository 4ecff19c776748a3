"""Each scenario's table, drawn from its row of the chart."""

import math

from campaign.engine.records import Seat
from campaign.engine.state import View
from campaign.rules.territories.fixing import QUARTERS
from campaign.rules.territories.records import Match
from campaign.rules.territories.scoring import scenario_of
from campaign.rules.territories.tables import Scenario, spoken
from hexmap.diagram import Diagram, Feature, Spot, Stroke, Zone, rectangle

WIDTH, DEPTH = 72, 48
_HILL = 3
_ARC = 12
_SIGNS = ((-1, -1), (1, -1), (1, 1), (-1, 1))


def deployment(view: View, match: Match) -> Diagram:
    """Each side stands in its own territory, the one that the other has claimed, with the new one between them."""
    scenario = scenario_of(view, match)
    seats = [view.one(Seat, seat) for seat in match.seats]
    zones = [Zone((), seat.name, seat.banner, spoken(match.stakes[1 - side])) for side, seat in enumerate(seats)]
    return _quarters(scenario, match, zones) if scenario.scoring == "hill" else _lines(scenario, match, zones)


def _lines(scenario: Scenario, match: Match, zones: list[Zone]) -> Diagram:
    deep, margin = scenario.depth, scenario.margin
    near = zones[0]._replace(corners=rectangle(margin, DEPTH - deep, WIDTH - margin, DEPTH))
    far = zones[1]._replace(corners=rectangle(margin, 0, WIDTH - margin, deep))
    x = WIDTH - margin - 5
    strokes = [Stroke((x, 0), (x, deep), f"{deep}″"), Stroke((x, DEPTH - deep), (x, DEPTH), f"{deep}″")]
    strokes += [Stroke((0, y), (margin, y), f"{margin}″") for y in (deep / 2, DEPTH - deep / 2) if margin]
    if scenario.scoring == "breakthrough":
        strokes += [Stroke((7, DEPTH - deep), (7, 1), kind="arrow"), Stroke((14, deep), (14, DEPTH - 1), kind="arrow")]
    words = f"Each side deploys up to {deep} inches from its own long edge"
    words += f", and at least {margin} inches from the sides." if margin else "."
    middle = ((WIDTH / 2, DEPTH / 2), f"the new {spoken(match.land)}")
    return Diagram(WIDTH, DEPTH, words, (near, far), strokes=tuple(strokes), captions=(middle,))


def _quarters(scenario: Scenario, match: Match, zones: list[Zone]) -> Diagram:
    x, y, reach = WIDTH / 2, DEPTH / 2, _HILL + scenario.depth
    away, home = match.quarter, (match.quarter + 2) % 4
    words = (
        f"{zones[0].label}, the away player, rolled the {QUARTERS[away]} quarter, and {zones[1].label} deploys "
        f"diagonally opposite. No unit deploys within {scenario.depth} inches of the hill in the middle."
    )
    across, down = _SIGNS[(away + 1) % 4]
    dividers = Stroke((x, 0), (x, DEPTH), kind="divider"), Stroke((0, y), (WIDTH, y), kind="divider")
    slant = math.sqrt(0.5)
    ends = [(x + across * length * slant, y + down * length * slant) for length in (_HILL, reach)]
    return Diagram(
        WIDTH,
        DEPTH,
        words,
        (zones[0]._replace(corners=_quarter(away, reach)), zones[1]._replace(corners=_quarter(home, reach))),
        (Feature((x, y), reach, kind="ring"), Feature((x, y), _HILL, "hill")),
        (*dividers, Stroke(ends[0], ends[1], f"{scenario.depth}″")),
        (((x - across * 19, y - down * 18), f"the new {spoken(match.land)}"),),
    )


def _quarter(number: int, reach: float) -> tuple[Spot, ...]:
    """A quarter of the table, less the ground that is too near the hill."""
    (across, down), x, y = _SIGNS[number], WIDTH / 2, DEPTH / 2
    angles = (math.pi / 2 * step / _ARC for step in range(_ARC + 1))
    arc = [(reach * math.cos(angle), reach * math.sin(angle)) for angle in angles]
    return tuple((x + across * a, y + down * b) for a, b in (*arc, (0, y), (x, y), (x, 0)))
