from urllib.parse import urlencode

import pytest

from tests.owlbear.people import Person
from tests.owlbear.stand_in.room import NEW_GRID, Room, token
from tests.support.browser import browser as browser
from tests.support.commands import GHOST, KIT, MOSS
from tests.support.server import Server

NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('Denied'); } })"


@pytest.fixture(scope="session")
def stand_in():
    with Room() as room:
        yield room


@pytest.fixture(scope="session")
def server(tmp_path_factory, stand_in):
    database = tmp_path_factory.mktemp("data") / "shadowlog.db"
    framers = f"{stand_in.url},{stand_in.far_url}"
    with Server(database, frame_origins=framers, cors_origins="https://vtt.example") as server:
        yield server


@pytest.fixture
def room(stand_in):
    stand_in.scenes.clear()
    stand_in.grid = NEW_GRID
    stand_in.show([token("a", 525, 225), token("b", 825, 225), token("c", 675, 525)])
    return stand_in


@pytest.fixture
def gm(server):
    return server.admin.new_run("neon", KIT, MOSS, GHOST)


@pytest.fixture
def enter(browser, server, room):
    """A script error, a breach of the pages' policy or a call to another host fails the test."""
    contexts, trouble = [], []

    def enter(role, at=room.url, storage=True, user=None):
        contexts.append(context := browser.new_context(viewport={"width": 1080, "height": 760}))
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda line: "Content Security" in line.text and trouble.append(line.text))
        page.on("request", lambda it: it.url.startswith((server.url, at)) or trouble.append(it.url))
        if not storage:
            page.add_init_script(NO_STORAGE)
        user = user or f"user-{len(contexts)}"
        query = {"role": role, "user": user, "manifest": f"{server.url}/owlbear/manifest.json"}
        page.goto(f"{at}/?{urlencode(query)}")
        return Person(page)

    yield enter
    for context in contexts:
        context.close()
    assert trouble == []
