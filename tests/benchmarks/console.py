"""The console on the GM's screen, at 10,000 entries and 30 characters: from a press until its result is drawn."""

from statistics import median

from tests.benchmarks.length import seconds
from tests.benchmarks.play import Server, imported
from tests.benchmarks.table import export_of
from tests.services.console.screen import go_to, type_line
from tests.support.browser import chromium

ENTRIES, TIMES = 10_000, 5


def until(page, selector, text=""):
    """It looks at every frame, where `expect` would look only now and then."""
    drawn = "([selector, text]) => [...document.querySelectorAll(selector)].some((it) => it.textContent.includes(text))"
    page.wait_for_function(drawn, arg=[selector, text], timeout=120_000)


def measure(folder):
    with Server(folder / "shadowlog.db", rate_limit=100) as server, chromium() as browser:
        gm = imported(server, export_of(ENTRIES))
        page = browser.new_page(viewport={"width": 1400, "height": 900}, bypass_csp=True)

        def timed(act, selector, text=""):
            return seconds(lambda: (act(), until(page, selector, text)))

        def opening():
            page.goto("about:blank")
            return timed(lambda: page.goto(f"{server.url}/#key={gm.key}"), ".entry")

        def playing(i):
            return timed(lambda: type_line(page, f"note Line {i}."), ".entry", f"Line {i}.")

        def jumping(i):
            box, seq = page.get_by_label("Go to entry"), 1_500 * (i + 1)
            return timed(lambda: (box.fill(str(seq)), box.press("Enter")), f'.entry[data-seq="{seq}"]')

        yield "The console opens", f"{median(opening() for _ in range(TIMES)):.2f} s"
        yield "A typed line is in the log", f"{median(map(playing, range(TIMES))):.2f} s"
        yield "Going to an entry", f"{median(map(jumping, range(TIMES))):.2f} s"
        for tab, sign in (("Replay", ".card"), ("Recap", ".recap"), ("Audit", ".verdict")):
            go_to(page, "Seats and run")
            until(page, ".listed-row")
            yield f"The {tab} tab opens", f"{timed(lambda tab=tab: go_to(page, tab), sign):.2f} s"
