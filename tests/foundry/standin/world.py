"""Stands in for Foundry's server: it installs a module, and sends every change to every browser."""

import io
import json
import threading
import zipfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePath

_TYPES = {".html": "text/html", ".js": "text/javascript"}


class World(ThreadingHTTPServer):
    def __init__(self, http, manifest_url):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {f"/{it.name}": it.read_bytes() for it in Path(__file__).parent.iterdir() if it.suffix in _TYPES}
        manifest = http.get(manifest_url).json()
        with zipfile.ZipFile(io.BytesIO(http.get(manifest["download"]).content)) as archive:
            self.files |= {f"/modules/{manifest['id']}/{name}": archive.read(name) for name in archive.namelist()}
        self.changes = []
        """All that Foundry would send to a player."""
        self.refuses_messages = False
        self.refused = 0
        self.changed = threading.Condition()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()

    @property
    def messages(self):
        """The content of each, as it now stands."""
        contents = {}
        for change in self.changes:
            if change["kind"] in ("message", "edit"):
                contents[change.get("id") or change["data"]["_id"]] = change["data"]["content"]
        return list(contents.values())

    def change_scene(self, id, **changes):
        self.apply({"kind": "scene", "by": "gm", "id": id, "changes": changes})

    def change_token(self, id, scene="street", **changes):
        self.apply({"kind": "token", "by": "gm", "scene": scene, "id": id, "changes": changes})

    def steps(self, token):
        """Every corner that players were told of, and how it got there."""
        moves = [it["changes"] for it in self.changes if it["kind"] == "token" and it["id"] == token]
        return [(it["x"], it["y"], it["action"]) for it in moves if "x" in it]

    def apply(self, change):
        """Gives why it is refused, if it is."""
        with self.changed:
            if change["kind"] == "setting" and change["by"] == "player":
                return "Only a GM may change a world's settings."
            if change["kind"].startswith("combat") and change["by"] == "player":
                return "Only a GM may change a combat."
            if change["kind"] == "message" and self.refuses_messages:
                self.refused += 1
                return "The message cannot be made."
            self.changes.append(change)
            self.changed.notify_all()
            return None


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path, _, query = self.path.partition("?")
        if path != "/changes":
            return self.answer(200, self.server.files[path], _TYPES.get(PurePath(path).suffix, "text/plain"))
        with self.server.changed:
            self.server.changed.wait_for(lambda: len(self.server.changes) > int(query), 5)
        return self.answer(200, json.dumps(self.server.changes[int(query) :]).encode())

    def do_POST(self):
        refusal = self.server.apply(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        self.answer(400 if refusal else 200, (refusal or str(len(self.server.changes))).encode())

    def answer(self, status, body, media_type="text/plain"):
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("content-type", media_type)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
