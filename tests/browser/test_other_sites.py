"""What a real browser sends over plain HTTP, which is how phones reach a club's laptop."""

from playwright.sync_api import expect

from campaign.engine.seats import is_ready
from tests.browser.hands import board_is_up, press


def test_our_own_forms_pass_and_no_referrer_holds_a_token(war, open_page):
    page, asked = open_page("s1"), []
    token, link = war.link_tokens()["s1"], page.url.replace("127.0.0.1", "club.test")
    page.on("request", lambda request: asked.append(request) if "club.test" in request.url else None)
    page.goto(link)
    press(page, "Ready")
    expect(page.locator("#ready")).to_contain_text("You are ready")
    with page.expect_navigation():
        page.locator("#ready form").evaluate("form => form.submit()")
    expect(page.locator("#ready")).to_contain_text("Saved orders count")
    page.get_by_role("link", name="Board", exact=True).click()
    board_is_up(page)
    posts = [request.all_headers() for request in asked if request.method == "POST"]
    assert [(each["origin"], each.get("sec-fetch-site")) for each in posts] == [(link.partition("/c/")[0], None)] * 2
    assert len(asked) > 20
    assert not [request.url for request in asked if token in request.headers.get("referer", "")]


def test_a_page_elsewhere_that_knows_the_link_and_hides_its_origin_changes_nothing(war, open_page):
    page = open_page("s1")
    link = page.url.replace("127.0.0.1", "club.test")
    forged = f"""<meta name="referrer" content="no-referrer">
        <form method="post" action="{link}"><button name="0" value="ready">Win a prize</button></form>"""
    page.route("http://forum.test/", lambda route: route.fulfill(body=forged, content_type="text/html"))
    page.goto("http://forum.test/")
    with page.expect_response(link) as answer:
        press(page, "Win a prize")
    assert (answer.value.request.all_headers()["origin"], answer.value.status) == ("null", 403)
    assert not is_ready(war.view(), "s1")


def test_the_security_policy_stops_an_inline_script(war, browser, address):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{address}/c/{war.link_tokens()['s1']}")
        blocked = page.evaluate("""() => new Promise((resolve) => {
            document.addEventListener("securitypolicyviolation", (event) => resolve(event.violatedDirective));
            document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = 1" }));
            if (window.ran) resolve("nothing");
        })""")
    assert blocked == "script-src-elem"
