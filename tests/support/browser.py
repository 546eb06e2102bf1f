"""Chromium, for the tests of pages. Import the `browser` fixture into a conftest."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.backends import missing

# The headless shell is Chromium without its window, and plays these tests in about half the processor time.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")

expect.set_options(timeout=15_000)


@contextmanager
def chromium():
    names = (os.environ.get("TEST_CHROMIUM", ""), *PROGRAMS)
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        missing("Chromium is not installed: apt-get install chromium-headless-shell, or set TEST_CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()
