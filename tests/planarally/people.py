"""Someone in a PlanarAlly room, with a browser of their own. The page's own globals say what is on the board."""

from playwright.sync_api import expect

from tests.support.browser import press

CELL = 50
ALL_ACCESS = "{edit: true, movement: true, vision: true}"
SHAPE = "window.idMap.get(window.getLocalId(uuid, false))"


class Person:
    def __init__(self, page):
        self.page = page
        self.panel = page.locator("#shadowlog")
        self.chat = page.locator("#chat-container .message")
        self.frames = []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda it: self.frames.append(str(it))))

    def open(self, room, modded=True):
        self.page.goto(room)
        self.page.wait_for_function("window.state?.game?.raw.boardInitialized")
        if modded:
            press(self.panel, "Shadowlog")

    def install(self, mod):
        self.page.locator("#radialmenu #rm-settings").click()
        self.page.get_by_role("button", name="DM Settings").click()
        self.page.get_by_text("Mods", exact=True).click()
        form = self.page.locator(".row", has=self.page.locator("input[accept='.pam']"))
        form.locator("input").set_input_files({"name": "shadowlog.pam", "mimeType": "application/zip", "buffer": mod})
        form.get_by_role("button", name="Submit").click()
        expect(self.page.get_by_text("Mod added successfully.")).to_be_visible()

    def paste(self, link):
        self.panel.get_by_label("Your link").fill(link)
        press(self.panel, "Join")

    def join(self, seat):
        self.paste(f"{seat.server.url}/#key={seat.key}")
        expect(self.panel.locator("main > header .badge")).to_have_text("live")

    def on_screen(self, cell, into=0.6):
        """Off the middle, since PlanarAlly loses a token that is dragged by its very centre."""
        point = self.page.evaluate("([x, y]) => window.g2l({x, y})", [CELL * (it + into) for it in cell])
        return point["x"], point["y"]

    def new_token(self, text, cell):
        below = cell[0], cell[1] + 1
        self.page.mouse.click(*self.on_screen(below, 0.5), button="right")
        self.page.get_by_text("Create basic token").locator("visible=true").click()
        self.page.locator("#createtokendialog-name").fill(text)
        self.page.locator("#createtokendialog-name").press("Enter")
        expect(self.page.locator("#createtokendialog-name")).to_be_hidden()
        # A drag snaps it to the middle of its cell.
        self.drag(below, cell)
        return self.page.evaluate("window.getGlobalId(window.state.selected.raw.focus)")

    def share(self, uuid, user):
        self.page.evaluate(
            f"([uuid, user]) => window.systems.access.addAccess({SHAPE}.id, user, {ALL_ACCESS}, {{server: true}})",
            [uuid, user],
        )

    def set_invisible(self, uuid, on):
        self.page.evaluate(
            f"([uuid, on]) => window.systems.properties.setIsInvisible({SHAPE}.id, on, {{server: true}})", [uuid, on]
        )

    def drag(self, start, end):
        self.page.mouse.move(*self.on_screen(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.on_screen(end))
        # PlanarAlly throttles the mouse, so the move may still be on its way.
        self.page.wait_for_function(
            "([x, y]) => window.systems.selected.get({}).some((it) => it.contains({x, y}))",
            arg=[CELL * (it + 0.5) for it in end],
        )
        self.page.mouse.up()

    def select(self, cell):
        self.page.mouse.click(*self.on_screen(cell))

    def bind(self, name):
        self.panel.get_by_label("The selected shape is").select_option(label=name)

    def type(self, line):
        self.panel.get_by_label("Command line").fill(line)
        self.panel.get_by_label("Command line").press("Enter")

    def sees(self, uuid, cell):
        self.page.wait_for_function(
            f"([uuid, x, y]) => {{ const at = {SHAPE}?.center; return at && Math.hypot(at.x - x, at.y - y) < 0.5 }}",
            arg=[uuid, *(CELL * (it + 0.5) for it in cell)],
        )

    def sees_health(self, uuid, *values):
        self.page.wait_for_function(
            f"([uuid, all]) => window.systems.trackers.getAll({SHAPE}.id).map((it) => it.value).join() === all.join()",
            arg=[uuid, values],
        )
