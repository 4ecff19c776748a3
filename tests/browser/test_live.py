"""Open pages follow the campaign, and lose nothing that is being typed."""

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.hands import board_is_up, press
from tests.table import ANN, DESK, end_turn, give
from tests.web import border_war


def test_a_watchers_pins_move_and_the_terrain_is_not_sent_again(war, open_page):
    page = open_page("public", "/")
    board_is_up(page)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    army, target = border_war.first_army(war, ANN), border_war.open_ground(war, ANN)[0]
    border_war.give_order(war, ANN, target)
    end_turn(war)
    expect(page.locator(f'.pin[data-force="{army.force}"]')).to_have_attribute("data-hex", target.hex.label())
    expect(page.locator(".moment")).to_contain_text(f"Turn {war.view().turn} ")
    assert not [url for url in asked if "terrain" in url]


def test_typing_and_a_refusal_outlive_a_change_to_the_page(war, open_page):
    page = open_page("organiser", "/settings", LAPTOP)
    name = page.get_by_label("Name", exact=True)
    name.fill("Bo")
    page.get_by_label("Emblem").select_option("key")
    press(page, "Add the seat")
    expect(page.get_by_role("alert")).to_contain_text("already a seat called Bo")
    name.press("End")
    page.keyboard.type("ud")

    give(war, DESK, "settings", title="A New Name")
    expect(page.locator(".campaign-title")).to_have_text("A New Name")
    expect(page.get_by_label("Title")).to_have_value("A New Name")
    expect(page.get_by_role("alert")).to_be_visible()
    page.keyboard.type("ica\n")
    expect(page.locator("#notices")).to_contain_text("Boudica takes a seat")
    expect(name).to_have_value("")
    assert war.view().seats[-1].emblem == "key"


def test_a_form_keeps_its_typing_and_focus_when_the_turn_ends(war, open_page):
    page = open_page("s1", "/page/settlements")
    page.get_by_text("Rename").first.click()
    page.get_by_role("textbox").first.fill("Newca")
    end_turn(war)
    expect(page.locator(".moment")).to_contain_text(f"Turn {war.view().turn} ")
    page.keyboard.type("stle\n")
    expect(page.get_by_role("heading", name="Newcastle")).to_be_visible()


def test_sending_again_after_a_lost_answer_counts_once(war, open_page):
    page = open_page("organiser", "/settings")

    def lose_the_answer(route):
        if route.request.method != "POST":
            return route.fallback()
        route.fetch()
        return route.abort()

    page.route("**/settings", lose_the_answer)
    page.get_by_label("Name", exact=True).fill("Cy")
    press(page, "Add the seat")
    expect(page.get_by_role("alert")).to_contain_text("No answer came")
    page.unroute_all(behavior="wait")
    press(page, "Add the seat")
    expect(page.locator("#notices")).to_contain_text("Cy takes a seat")
    assert [seat.name for seat in war.view().seats] == ["Ann", "Bo", "Cy"]
