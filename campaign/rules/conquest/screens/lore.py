"""The lost list, which everyone can read."""

from campaign.engine.display import Grid, Section
from campaign.engine.state import View
from campaign.rules.conquest.adventure import lost_list


def page(view: View) -> list[Section]:
    rows = tuple((item.name, str(item.points or "—"), item.lost_by or "—") for item in lost_list(view))
    text = (
        "Winning armies, ruins and temples draw from it at random."
        if rows
        else "It is empty, so there is nothing to find."
    )
    return [Section("Waiting to be found", text, grid=Grid(("Item", "Points", "Lost by"), rows) if rows else None)]
