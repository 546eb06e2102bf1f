"""Writers and readers that keep going through a fault, and the reckoning afterwards."""

import json
import threading
import time
from contextlib import suppress

import httpx

from shadowlog_domain.core.verify.verifier import verify
from tests.support.backends import eventually
from tests.support.commands import act
from tests.support.server import PLAIN_HTTP
from tests.support.tours import RULESETS

MAX_EACH = 2000
LONGEST = 90


class Crowd:
    """Several writers on each run, each retrying one command under one idempotency key until it is acknowledged.

    They go from node to node as a load balancer would send them. A reader follows each run on each node.
    """

    def __init__(self, nodes, gms, writers_each=3):
        self.nodes = nodes
        self.gms = gms
        self.acknowledged = {gm.run: {} for gm in gms}
        self.read = {(gm.run, node.url): [] for gm in gms for node in nodes}
        self.failures = []
        self.surprises = []
        self._deadline = time.monotonic() + LONGEST
        self._writing = self._reading = True
        self._writers = [self._start(self._write, gm, f"w{i}") for gm in gms for i in range(writers_each)]
        self._readers = [self._start(self._follow, gm, node) for gm in gms for node in nodes]

    def _start(self, job, *arguments):
        thread = threading.Thread(target=job, args=arguments, daemon=True)
        thread.start()
        return thread

    def _http(self, gm):
        return httpx.Client(headers={"Authorization": f"Bearer {gm.key}"}, timeout=15, **PLAIN_HTTP)

    def _write(self, gm, name):
        turn = 0
        with self._http(gm) as http:
            for number in range(MAX_EACH):
                ref = f"{name}-{number}"
                while self._writing or turn:
                    assert time.monotonic() < self._deadline
                    url = f"{self.nodes[(number + turn) % len(self.nodes)].url}{gm.prefix}/commands"
                    turn += 1
                    with suppress(httpx.TransportError):
                        answer = http.post(url, json={"command": act(), "ref": ref}, headers={"Idempotency-Key": ref})
                        if answer.status_code == 201:
                            self.acknowledged[gm.run][ref] = answer.json()["seq"]
                            turn = 0
                            break
                        expected = answer.status_code == 503 and "retry-after" in answer.headers
                        (self.failures if expected else self.surprises).append(answer.text)
                    time.sleep(0.02)

    def _follow(self, gm, node):
        seen = self.read[gm.run, node.url]
        with self._http(gm) as http:
            while self._reading and time.monotonic() < self._deadline:
                resume = {"Last-Event-ID": str(seen[-1])} if seen else {}
                with (
                    suppress(httpx.TransportError),
                    http.stream("GET", f"{node.url}{gm.prefix}/stream", headers=resume) as it,
                ):
                    for line in it.iter_lines():
                        if line.startswith("id: "):
                            seen.append(int(line[4:]))
                        if not self._reading:
                            return
                time.sleep(0.05)

    def plays_on(self, commands=20):
        """Waits until every run has taken so many more."""
        wanted = {run: len(refs) + commands for run, refs in self.acknowledged.items()}
        eventually(lambda: all(len(self.acknowledged[run]) >= wanted[run] for run in wanted))

    def __enter__(self):
        return self

    def __exit__(self, error, *_):
        self._writing = False
        try:
            if not error:
                self._reckon()
        finally:
            self._reading, self._deadline = False, 0

    def _reckon(self):
        for writer in self._writers:
            writer.join(30)
            assert not writer.is_alive()
        assert self.surprises == []
        for gm in self.gms:
            export = gm.export().splitlines()
            logged = [(entry["ref"], entry["seq"]) for entry in map(json.loads, export[1:]) if "ref" in entry]
            assert sorted(logged) == sorted(self.acknowledged[gm.run].items())
            assert verify(export, RULESETS).verdict.ok
            for node in self.nodes:
                seen = self.read[gm.run, node.url]
                seqs = list(range(1, len(export)))
                eventually(lambda seen=seen, seqs=seqs: seen[-1:] == seqs[-1:])
                assert seen == seqs
