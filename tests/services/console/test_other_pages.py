"""The API's reference page, and the sample page in the docs."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.support.browser import press
from tests.support.commands import damage
from tests.support.docs import samples
from tests.support.edits import void


def test_the_api_reference_works_offline(server, visit):
    page = visit(url=f"{server.url}/docs")
    page.get_by_text("Play a command").click()
    expect(page.get_by_text("Idempotency-Key").first).to_be_visible()
    expect(page.get_by_text('"2d6+1"').first).to_be_visible()
    expect(page.get_by_text("A Problem: stale, preview_needed")).to_be_visible()
    page.get_by_text("Whether the process is alive").click()
    page.locator("#operations-Service-health").get_by_role("button", name="Try it out").click()
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text('"ok"')
    page.goto(f"{server.url}/docs?schemas=Neon")
    expect(page.get_by_text("NeonAct", exact=True)).to_be_visible()


def test_the_references_example_opens_a_run_with_a_pasted_link_and_it_says_where_a_key_comes_from(server, visit):
    page = visit(url=f"{server.url}/docs")
    expect(page.get_by_text("The server prints its admin key")).to_be_visible()
    press(page, "Authorize")
    page.locator(".modal-ux input").fill(f"{server.url}/#key={server.admin.key}&page=runs")
    page.locator(".modal-ux button.authorize").click()
    page.locator(".modal-ux button.btn-done").click()
    page.locator(".opblock-post", has=page.locator('[data-path="/v1/runs"]')).locator("button").first.click()
    press(page, "Try it out")
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text("gm_key")


def test_the_sample_page_works_from_another_origin(server, gm, visit, tmp_path):
    (tmp_path / "index.html").write_text(*samples("docs/integrating.md", "html"))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as vtt:
        threading.Thread(target=vtt.serve_forever, daemon=True).start()

        def first_ticket_is_bad(page):
            page.route(
                "**/tickets",
                lambda route: route.fulfill(json={"ticket": "x"}, headers={"access-control-allow-origin": "*"}),
                times=1,
            )

        where = {"url": f"http://127.0.0.1:{vtt.server_port}/", "server": server.url, "run": gm.run}
        page = visit(gm.new_seat("player", "kit"), prepare=first_ticket_is_bad, **where)
        expect(page.locator("#hp")).to_have_text("12")
        page.evaluate("act.click(), act.click()")
        expect(page.locator("#entry-4")).to_contain_text("Kit tries to crack the lock")
        assert gm.send(damage(roll="5"))["seq"] == 5
        expect(page.locator("#hp")).to_have_text("7")
        gm.correct(void(5))
        expect(page.locator("#entry-5")).to_have_css("text-decoration-line", "line-through")
        expect(page.locator("#hp")).to_have_text("12")
        vtt.shutdown()
