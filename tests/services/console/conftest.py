import pytest

from tests.support.backends import missing
from tests.support.browser import browser as browser
from tests.support.commands import KIT, MOSS
from tests.support.docs import ROOT
from tests.support.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data") / "shadowlog.db", webhook_allow="127.0.0.1/32") as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens a page in a browser context of its own. A script error, an alert or another host fails the test."""
    contexts, trouble = [], []

    def visit(key=None, *, url=None, width=1400, prepare=None, **place):
        contexts.append(context := browser.new_context(viewport={"width": width, "height": 900}))
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda alert: (trouble.append(alert.message), alert.dismiss()))
        page.on("console", lambda line: "Content Security" in line.text and trouble.append(line.text))
        page.on(
            "request", lambda it: it.url.startswith(("http://127.0.0.1", "data:", "blob:")) or trouble.append(it.url)
        )
        if prepare:
            prepare(page)
        fragment = "&".join(
            f"{name}={value}" for name, value in ({"key": key.key} if key else {}).items() | place.items()
        )
        page.goto((url or server.url) + (fragment and f"#{fragment}"))
        return page

    yield visit
    for context in contexts:
        context.close()
    assert trouble == []


@pytest.fixture
def gm(server):
    return server.admin.new_run("neon", KIT, MOSS, options={"table_dice": "all"})


@pytest.fixture
def web():
    if not (ROOT / "services/web/node_modules").exists():
        missing("Node.js is not installed: apt-get install npm, or brew install node")
    return ROOT / "services/web"
