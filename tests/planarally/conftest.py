import json

import pytest

from tests.planarally.people import Person
from tests.planarally.real import planarally
from tests.support.browser import browser as browser
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data") / "shadowlog.db") as server:
        yield server


@pytest.fixture
def tabletop(tmp_path):
    with planarally(tmp_path) as url:
        yield url


@pytest.fixture
def sign_up(browser, server, tabletop):
    """A script error in the mod, or a call to another host, fails the test."""
    contexts, trouble = [], []

    def sign_up(name):
        contexts.append(context := browser.new_context(base_url=tabletop, viewport={"width": 1700, "height": 800}))
        context.on("request", lambda it: it.url.startswith((server.url, tabletop)) or trouble.append(it.url))
        assert context.request.post("/api/register", data={"username": name, "password": "a password"}).ok
        # Otherwise its release notes cover the board.
        release = context.request.get("/api/version").json()["release"]
        context.add_init_script(f"if (location.host) localStorage.setItem('last-version', {json.dumps(release)})")
        page = context.new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: "/static/mods/" in (error.stack or "") and trouble.append(error.stack))
        return Person(page)

    yield sign_up
    for context in contexts:
        context.close()
    assert trouble == []
