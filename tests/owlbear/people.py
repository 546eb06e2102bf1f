"""Someone in the stand-in's room, with a browser of their own."""

from playwright.sync_api import expect

from tests.support.browser import press


class Person:
    def __init__(self, page):
        self.page = page
        self.panel = page.frame_locator("#panel")
        self.menu = page.frame_locator("#menu iframe")
        self.action = page.locator("#action")
        self.notice = page.locator("#notices")

    def paste(self, link):
        self.panel.get_by_label("Your link").fill(link)
        press(self.panel, "Join")

    def join(self, seat):
        self.action.click()
        self.paste(f"{seat.server.url}/#key={seat.key}")
        expect(self.panel.locator("header .badge")).to_have_text("live")
        return self

    def token(self, id):
        return self.page.locator(f"#token-{id}")

    def bar(self, token):
        """The newest, since it is drawn just before the old one is removed."""
        return self.page.locator(f".TEXT[data-on={token}][data-name=Health]").last

    def tags(self, token, name):
        return self.page.locator(f".TEXT[data-on={token}][data-name={name}]")

    def drag(self, token, x, y):
        self.token(token).hover()
        self.page.mouse.down()
        self.page.mouse.move(x, y)
        self.page.mouse.up()

    def bind(self, token, name):
        self.token(token).click(button="right")
        self.menu.get_by_role("combobox").select_option(label=name)

    def type(self, line):
        self.panel.get_by_label("Command line").fill(line)
        self.panel.get_by_label("Command line").press("Enter")

    @property
    def record(self):
        return self.page.evaluate("record")
