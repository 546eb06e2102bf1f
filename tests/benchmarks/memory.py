"""The server's peak resident memory, as Linux reports it."""

import re
from pathlib import Path

from tests.benchmarks.play import LENIENT, Server, export_of, imported
from tests.support.commands import RAZOR


def peak(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    kilobytes = int(re.search(r"VmHWM:\s+(\d+)", status)[1])
    return f"{kilobytes / 1024:.0f} MB"


def measure(folder):
    with Server(folder / "shadowlog.db") as server:
        for _ in range(10_000):
            server.admin.new_run("universes", RAZOR, options=LENIENT)
        yield "Peak memory after touching 10,000 runs", peak(server)
        assert imported(server, export_of(100_000)).export().count(b"\n") == 100_002
        yield "... then importing and exporting 100,000 entries", peak(server)
