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
    """A script error in the mod, or a call to another host, fails the test. Such a call is not let out."""
    contexts, trouble = [], []

    def stop(route):
        trouble.append(route.request.url)
        route.abort()

    def sign_up(name):
        contexts.append(context := browser.new_context(base_url=tabletop, viewport={"width": 1400, "height": 900}))
        context.route(lambda url: not url.startswith((f"{server.url}/", f"{tabletop}/")), stop)
        assert context.request.post("/api/register", data={"username": name, "password": "a password"}).ok
        page = context.new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: "/static/mods/" in (error.stack or "") and trouble.append(error.stack))
        return Person(page)

    yield sign_up
    for context in contexts:
        context.close()
    assert trouble == []
