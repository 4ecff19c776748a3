"""What the marks, the ruler, the gazette and the projector leave to scripts."""

from playwright.sync_api import expect

from campaign.club.gazette import gazette_text
from hexmap.hexes import Hex
from tests.browser.conftest import LAPTOP
from tests.browser.hands import board_is_up, press, where
from tests.table import ANN, DESK, give


def test_every_kind_of_link_opens_on_the_hex_in_its_address(war, open_page):
    give(war, DESK, "act-for", seat="s1")
    for holder, path in (("public", ""), ("organiser", ""), ("s1", "/"), ("organiser", "/as/s1")):
        page = open_page(holder, f"{path}#1108")
        expect(page.locator("#panel")).to_contain_text("1108")
        assert ("/as/s1" in page.url) == ("as" in path)


def test_a_finger_measures_and_pins_an_arrow(war, open_page):
    page = open_page("s1", "/board?ruler=1&hex=1108")
    board_is_up(page)
    press(page, "Start again")
    for hex, words in ((Hex(11, 7), "Measure from 1107"), (Hex(13, 8), "1107 to 1308: 2 hexes")):
        expect(page.locator("#measure")).not_to_contain_text("1108")
        page.touchscreen.tap(*where(page, war, hex))
        expect(page.locator("#measure")).to_have_text(words)
    page.get_by_text("Pin it as an arrow").first.click()
    press(page, "Pin it as an arrow")
    expect(page.locator(".world .thread")).to_have_count(1)


def test_the_keyboard_measures(war, open_page):
    page = open_page("public", "/board?hex=1108", LAPTOP)
    board_is_up(page)
    page.locator("#viewport").press("r")
    expect(page.locator("#measure")).to_have_text("Measure from 1108")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#board-voice")).to_contain_text("1108 to 1110: 2 hexes")


def test_the_gazette_is_copied_whole_even_over_plain_http(war, open_page):
    page = open_page("public", "/gazette/1")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("window.board = navigator.clipboard; Object.defineProperty(navigator, 'clipboard', {}); 0")
    press(page, "Copy for the chat")
    assert page.evaluate("window.board.readText()").strip() == gazette_text(war, 1)


def test_the_projector_follows_the_campaign(war, open_page):
    page = open_page("organiser", "/projector", LAPTOP)
    expect(page.locator("#awaited")).to_contain_text("Ann")
    give(war, ANN, "mark", hex="1108", note="Tea is up", for_="everyone")
    give(war, ANN, "ready")
    expect(page.locator("#wall .note")).to_contain_text("Tea is up")
    expect(page.locator("#awaited")).not_to_contain_text("Ann")
