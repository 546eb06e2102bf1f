"""What a person does and sees in the console."""

from playwright.sync_api import expect

from tests.support.browser import press
from tests.support.docs import ROOT

PHONE, DESKTOP = 390, 1400
AXE = ROOT / "services/web/node_modules/axe-core/axe.min.js"

# Keeps every byte that the page is sent, streams included.
WIRETAP = """
    window.received = "";
    const plainFetch = fetch;
    window.fetch = async (...request) => {
        const response = await plainFetch(...request);
        if (!request[0].includes("/v1/rulesets")) {
            const sink = new WritableStream({ write: (text) => void (window.received += text) });
            response.clone().body?.pipeThrough(new TextDecoderStream()).pipeTo(sink).catch(() => {});
        }
        return response;
    };
"""


def row(page, seq):
    return page.locator(f'.entry[data-seq="{seq}"]')


def dialog(page):
    return page.locator("dialog").last


def unfold(where, title):
    where.locator("summary", has_text=title).first.click()


def act_on(page, seq, action):
    expect(row(page, seq)).to_be_visible()
    if not row(page, seq).locator("> div > details[open]").count():
        unfold(row(page, seq), "Details")
    press(row(page, seq), action)


def confirm(page, button):
    """Presses the button of the top dialog, and waits for it to close."""
    title = dialog(page).get_attribute("aria-label")
    press(dialog(page), button)
    expect(page.get_by_role("dialog", name=title, exact=True)).to_have_count(0)


def type_line(page, line):
    page.get_by_label("Command line").fill(line)
    page.get_by_label("Command line").press("Enter")


def go_to(page, tab):
    page.get_by_role("link", name=tab, exact=True).click()


def faults_of(page):
    """What axe-core finds, and a page that is wider than its window."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    # Without `resultTypes`, most of its time goes on describing what passed.
    run = "axe.run({ resultTypes: ['violations'] })"
    found = page.evaluate(run + ".then((it) => it.violations.map((v) => `${v.id}: ${v.nodes[0].html}`))")
    return found + ["too wide"] * page.evaluate("document.documentElement.scrollWidth > innerWidth")
