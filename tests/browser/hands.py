"""What a person does to a page: press what it says, and touch the board."""

from playwright.sync_api import Page

from campaign.club.campaign import Campaign
from hexmap import draw
from hexmap.hexes import Hex

Point = tuple[float, float]


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def board_is_up(page: Page) -> None:
    page.wait_for_selector("#viewport[data-ready]")


def where(page: Page, campaign: Campaign, hex: Hex) -> Point:
    """Where a hex is on the screen, by the drawing's own arithmetic and not the page's."""
    board_is_up(page)
    hexmap, box = campaign.view().map, page.locator(".world").bounding_box()
    scale = draw.SIZE * box["width"] / draw.extent(hexmap)[0]
    x, y = hexmap.grid.centre(hex)
    return box["x"] + x * scale, box["y"] + y * scale


def swipe(page: Page, *fingers: tuple[Point, Point], and_back: bool = False) -> None:
    """Move each finger from its first point to its second, and lift them."""
    session = page.context.new_cdp_session(page)
    shares = [step / 5 for step in (*range(6), *(range(4, -1, -1) if and_back else ()))]
    for step, share in enumerate(shares):
        points = [{"x": a[0] + (b[0] - a[0]) * share, "y": a[1] + (b[1] - a[1]) * share} for a, b in fingers]
        session.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
