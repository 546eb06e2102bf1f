"""Owlbear Rodeo's server, as far as an extension can tell: a scene whose every item goes to everyone in the room."""

import json
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

FILES = {"/": ("host.html", "text/html"), "/host.js": ("host.js", "text/javascript")}
EPOCH = datetime(2026, 1, 1, tzinfo=UTC)
NEW_GRID = {"type": "SQUARE", "scale": "5ft"}


def token(id, x, y, **more):
    """One cell wide. As in Owlbear, its picture has a resolution of its own."""
    return {
        "id": id,
        "type": "IMAGE",
        "name": id,
        "layer": "CHARACTER",
        "visible": True,
        "lastModified": EPOCH.isoformat(),
        "lastModifiedUserId": "someone",
        "position": {"x": x, "y": y},
        "rotation": 0,
        "scale": {"x": 1, "y": 1},
        "image": {"width": 300, "height": 300},
        "grid": {"dpi": 300, "offset": {"x": 150, "y": 150}},
        "metadata": {},
    } | more


class Room:
    def __init__(self):
        self.changed = threading.Condition()
        self.scenes = []  # Every version, which is all that a player is ever sent.
        self.grid = NEW_GRID
        self.closed = False
        self.http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self.http.room = self
        self.url = f"http://127.0.0.1:{self.http.server_port}"
        # Another site as well as another origin. A test's incognito browser may deny storage to frames there.
        self.far_url = f"http://localhost:{self.http.server_port}"

    def __enter__(self):
        threading.Thread(target=self.http.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        with self.changed:
            self.closed = True
            self.changed.notify_all()
        self.http.shutdown()
        self.http.server_close()

    def show(self, items):
        """None closes the scene."""
        with self.changed:
            self.scenes.append(items)
            self.changed.notify_all()

    def set_grid(self, **changes):
        with self.changed:
            self.grid = self.grid | changes
            self.show(self.scenes[-1])

    def update(self, id, by="someone", **changes):
        with self.changed:
            now = EPOCH + timedelta(seconds=len(self.scenes))
            changes |= {"lastModified": now.isoformat(), "lastModifiedUserId": by}
            self.show([it | changes if it["id"] == id else it for it in self.scenes[-1]])

    def item(self, id):
        return next(it for it in self.scenes[-1] if it["id"] == id)

    def metadata(self, id):
        return self.item(id)["metadata"]

    def position(self, id):
        return tuple(round(self.item(id)["position"][axis]) for axis in "xy")


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        room, (path, _, query) = self.server.room, self.path.partition("?")
        if path == "/scene":
            with room.changed:
                room.changed.wait_for(lambda: room.closed or len(room.scenes) > int(query))
                self.answer_with_scene()
        elif path in FILES:
            name, media_type = FILES[path]
            self.answer((Path(__file__).parent / name).read_bytes(), media_type)
        else:
            self.send_error(404)

    def do_POST(self):
        with self.server.room.changed:
            for update in json.loads(self.rfile.read(int(self.headers["content-length"]))):
                self.server.room.update(by=self.path.partition("?")[2], **update)
            self.answer_with_scene()

    def answer_with_scene(self):
        room = self.server.room
        scene = {"version": len(room.scenes), "items": room.scenes[-1], "grid": room.grid}
        self.answer(json.dumps(scene).encode(), "application/json")

    def answer(self, body, media_type):
        try:
            self.send_response(200)
            self.send_header("content-type", media_type)
            self.end_headers()
            self.wfile.write(body)
        except ConnectionError:  # The page has closed.
            pass

    def log_message(self, *_):
        pass
