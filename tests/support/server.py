"""A real server process on loopback, and plain HTTP ways to use it."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests.support.backends import eventually, free_port
from tests.support.forked import Forked

ADMIN_KEY = "the-admin-key-of-the-tests"
SHADOWLOG = (sys.executable, "-m", "shadowlog")
# Loading certificates that loopback never uses would take each client 30 ms.
PLAIN_HTTP = {"trust_env": False, "verify": False}


def environment(**settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("SHADOWLOG_")}
    return inherited | {
        f"SHADOWLOG_{name.upper()}": str(value) for name, value in settings.items() if value is not None
    }


def shadowlog(*arguments, stdin=None, **settings):
    with tempfile.TemporaryDirectory() as folder:
        typed, out, errors = (Path(folder) / name for name in ("in", "out", "errors"))
        typed.write_text(stdin or "")
        process = Forked(list(map(str, arguments)), environment(**settings), None, typed, out, errors)
        try:
            return subprocess.CompletedProcess(arguments, process.wait(120), out.read_text(), errors.read_text())
        finally:
            process.kill()


class Server:
    def __init__(self, database, *flags, program=None, cwd=None, wait=True, **settings):
        """Give a `program` for a new interpreter, where what it finds installed or the memory that it takes matters."""
        self.settings = {"database": database, "admin_key": ADMIN_KEY, "rate_limit": 0} | settings
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.program, self.arguments = program, ["serve", "--port", str(self.port), *flags]
        self.cwd = cwd
        self.folder = tempfile.TemporaryDirectory()
        self.http = httpx.Client(base_url=self.url, timeout=30, **PLAIN_HTTP)
        self.admin = Key(self, ADMIN_KEY)
        self.start(wait=wait)

    def start(self, *, wait=True):
        out, log, env = Path(self.folder.name, "out"), Path(self.folder.name, "log"), environment(**self.settings)
        with out.open("ab") as stdout, log.open("ab") as stderr:
            if self.program:
                command = [*self.program, *self.arguments]
                self.process = subprocess.Popen(command, env=env, stdout=stdout, stderr=stderr, cwd=self.cwd)
            else:
                self.process = Forked(self.arguments, env, self.cwd, os.devnull, out, log)
        if wait:
            self.wait()

    def wait(self):
        def ready():
            assert self.process.poll() is None, self.log
            with suppress(httpx.TransportError):
                return self.http.get("/readyz").is_success

        eventually(ready, 60)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        try:
            return self.process.wait(20)
        finally:
            self.process.kill()

    def kill(self):
        self.stop(signal.SIGKILL)

    @property
    def log(self):
        return (Path(self.folder.name) / "log").read_text()

    @property
    def printed(self):
        return (Path(self.folder.name) / "out").read_text()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        self.stop()
        log = self.log
        self.folder.cleanup()
        crashed = '"status":500' in log
        assert not crashed, next((line[-1500:] for line in log.splitlines() if '"error"' in line), "")

    def new_host(self, name="A VTT"):
        made = ok(self.admin.post("/v1/hosts", {"name": name}), 201)
        return Key(self, made["key"], made["id"])


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json() if response.content else None


def problem(response, status, code):
    assert (response.status_code, response.json().get("code")) == (status, code), response.text
    assert response.headers["content-type"].startswith("application/problem+json")
    assert response.json()["detail"]
    return response.json()


class Key:
    prefix = ""

    def __init__(self, server, key, id=None):
        self.server = server
        self.key = key
        self.id = id

    def request(self, method, path, body=None, *, headers=None, content=None, **params):
        headers = {"Authorization": f"Bearer {self.key}"} | (headers or {})
        url = self.prefix + path
        return self.server.http.request(method, url, json=body, content=content, headers=headers, params=params)

    def get(self, path="", **how):
        return self.request("GET", path, **how)

    def post(self, path, body=None, **how):
        return self.request("POST", path, body, **how)

    def delete(self, path="", **how):
        return self.request("DELETE", path, **how)

    def new_run(self, ruleset="neon", *commands, **more):
        """Gives the run's first GM."""
        gm = self.seated(ok(self.post("/v1/runs", {"ruleset": ruleset, "name": "A run"} | more), 201))
        for command in commands:
            gm.send(command)
        return gm

    def seated(self, run):
        return Seated(self.server, run["gm_key"], run["id"], run["gm_seat"])

    def at(self, other):
        """This key at another key's run."""
        return Seated(self.server, self.key, other.run, self.id)


class Seated(Key):
    """A key whose paths start at one run."""

    def __init__(self, server, key, run, id):
        super().__init__(server, key, id)
        self.run = run
        self.prefix = f"/v1/runs/{run}"

    def through(self, server):
        return Seated(server, self.key, self.run, self.id)

    def new_seat(self, role, *characters, name="A seat"):
        made = ok(self.post("/seats", {"name": name, "role": role, "characters": characters}), 201)
        return Seated(self.server, made["key"], self.run, made["id"])

    def attempt(self, command, *, once=None, acting_as=None, **more):
        headers = {"Idempotency-Key": once} if once else None
        params = {"as": acting_as} if acting_as else {}
        return self.post("/commands", {"command": command} | more, headers=headers, **params)

    def send(self, command, **more):
        return ok(self.attempt(command, **more), 201)

    def say(self, line, status=201):
        return ok(self.post("/commands", {"line": line}), status)

    def check(self, sent, **params):
        return ok(self.post("/commands/check", {"line" if isinstance(sent, str) else "command": sent}, **params))

    def preview(self, *edits):
        return ok(self.post("/corrections/preview", {"edits": edits}))

    def correct(self, *edits):
        return ok(self.post("/corrections", {"edits": edits, "confirm": self.preview(*edits)["confirm"]}), 201)

    def state(self, **params):
        return ok(self.get("/state", **params))["state"]

    def id_of(self, name):
        return ok(self.get(f"/characters/{name}"))["id"]

    def name_of(self, id):
        return ok(self.get(f"/characters/{id}"))["name"]

    def entry(self, seq):
        return ok(self.get(f"/entries/{seq}"))

    def entries(self, **params):
        found, page = [], {"next": params.pop("after", 0), "more": True}
        while page["more"]:
            page = ok(self.get("/entries", after=page["next"], **params))
            found += page["entries"]
        return found

    @property
    def head(self):
        return ok(self.get())["seq"]

    def export(self):
        response = self.get("/export")
        assert response.status_code == 200
        return response.content

    @contextmanager
    def stream(self, headers=None, **params):
        """Gives an iterator of entries, with None for each ping."""
        headers = ({} if "ticket" in params else {"Authorization": f"Bearer {self.key}"}) | (headers or {})
        with self.server.http.stream("GET", f"{self.prefix}/stream", headers=headers, params=params) as response:
            response.raise_for_status()
            assert response.headers["content-type"].startswith("text/event-stream")
            yield _events(response)


def _events(response):
    id = None
    for line in response.iter_lines():
        if line.startswith(":"):
            yield None
        elif not line:
            id = None
        elif line.startswith("id: "):
            id = int(line[4:])
        elif line.startswith("data: ") and id is not None:
            entry = json.loads(line[6:])
            assert entry["seq"] == id
            yield entry


def whole_feed(host, after=0, **params):
    """Each item as its run and seq, and the cursor after them."""
    found, page = [], {"next": after, "more": True}
    while page["more"]:
        page = ok(host.get("/v1/feed", after=page["next"], **params))
        found += [(item["run"], item["entry"]["seq"]) for item in page["items"]]
    return found, page["next"]
