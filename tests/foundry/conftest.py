from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.foundry.standin.world import World
from tests.support.browser import browser as browser
from tests.support.commands import GHOST, KIT, MOSS
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data") / "shadowlog.db") as server:
        yield server


@pytest.fixture
def gm(server):
    return server.admin.new_run("neon", KIT, MOSS, GHOST)


@pytest.fixture
def world(server):
    with closing(World(server.http, f"{server.url}/foundry/module.json")) as world:
        yield world


@pytest.fixture
def enter(browser, server, world):
    """Logs in to the world in a browser of its own, and joins with a key. A script error fails the test."""
    contexts, trouble = [], []

    def enter(user, key=None, version=13):
        contexts.append(context := browser.new_context(viewport={"width": 1280, "height": 700}))
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: trouble.append(error))
        page.goto(f"{world.url}/index.html?user={user}&version={version}")
        page.locator(".ready #controls button").click()
        if key:
            page.get_by_label("Your invitation link").fill(f"{server.url}/#key={key}")
            page.keyboard.press("Enter")
            expect(page.locator(".badge.live")).to_be_visible()
        return page

    yield enter
    for context in contexts:
        context.close()
    assert trouble == []
