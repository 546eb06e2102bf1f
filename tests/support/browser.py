"""Chromium, for the tests of pages. Import the `browser` fixture into a conftest."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.backends import eventually, missing

# The headless shell is Chromium without its window, and plays these tests in about half the processor time.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")

expect.set_options(timeout=15_000)


@contextmanager
def chromium():
    names = (os.environ.get("TEST_CHROMIUM", ""), *PROGRAMS)
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        missing("Chromium is not installed: apt-get install chromium-headless-shell, or set TEST_CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--disable-software-rasterizer"]
        )


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def throw_by_hand(gm, panels, *rolls):
    """Each roll is typed on its owner's panel, which `panels` has by character. The first is the sender's."""

    def fill(panel, faces):
        panel.get_by_role("dialog").get_by_label("Faces").fill(faces)
        press(panel.get_by_role("dialog"), "Use these dice")

    sender = next(iter(panels.values()))
    expect(sender.get_by_role("dialog").get_by_label("Faces")).to_be_visible()
    head = gm.head
    fill(sender, rolls[0])
    for faces in rolls[1:]:
        eventually(lambda head=head: gm.head > head)
        summary = gm.get().json()
        head, (roll,) = summary["seq"], summary["awaited_rolls"]
        panel = panels[roll["character"]]
        panel.get_by_role("region", name=f"'s {roll['what']}").get_by_role("button", name="Throw").click()
        fill(panel, faces)
    eventually(lambda: gm.head > head)
    assert gm.get().json()["awaited_rolls"] == []
    return gm.head
