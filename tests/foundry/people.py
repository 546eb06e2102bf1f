"""What a person does and sees in Foundry."""

import re

from playwright.sync_api import expect

from tests.support.browser import press

# A token is 100 pixels wide, and its bar has a border of one.
FULL, HALF = "98px", "49px"


def chat(page, typed):
    """The click waits until no dialog covers the box. Behind one, `fill` types nothing and does not complain."""
    box = page.get_by_label("Chat", exact=True)
    box.click()
    box.fill(typed)
    box.press("Enter")


def card(page, seq):
    return page.get_by_role("article", name=f"Entry {seq}", exact=True)


def notices(page):
    return page.locator("#notifications")


def bind(page, token, character):
    page.locator(f"#{token}").click(button="right")
    press(page, "Bind to a Shadowlog character")
    page.get_by_role("dialog").get_by_role("combobox").select_option(label=character)
    press(page, "Bind")
    expect(page.get_by_role("dialog")).to_have_count(0)


def drag(page, token, *corners):
    """Through each of these top left corners, in pixels."""
    page.locator(f"#{token}").hover()
    page.mouse.down()
    for i, (x, y) in enumerate(corners):
        if i:
            page.keyboard.press("f")
        page.mouse.move(x + 50, y + 50)
    page.mouse.up()


def stands(page, token, x, y):
    expect(page.locator(f"#{token}")).to_have_attribute("style", re.compile(f"left: {x}px; top: {y}px"))


def health(page, token):
    return page.locator(f"#{token} div div").nth(1)


def thrown(page, throws):
    """Waits for that many of Dice So Nice's throws, and gives all so far, each a list such as `["d6:4", "d6:1"]`."""
    page.wait_for_function("throws => game.dice3d.shown.length >= throws", arg=throws)
    return page.evaluate("game.dice3d.shown")


def shapes(throws):
    return [[die.partition(":")[0] for die in throw] for throw in throws]
