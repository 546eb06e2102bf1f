"""Jobs that could grow faster than their size: time passing for a crowd, many corrections, and many seats at once."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.benchmarks.length import seconds
from tests.benchmarks.play import LENIENT, TURNS, Server
from tests.support.commands import RAZOR, RENRAKU, batch
from tests.support.edits import void
from tests.support.server import ok

SEATS = 60
WORK = {"type": "universes.extended_test", "skill": "athletics", "difficulty": 1, "task": "train"}


def laying_low(server, characters):
    """Everyone has five pieces of work, which end at different times. Gives its time and the longest wait meanwhile."""
    gm = server.admin.new_run("universes", RENRAKU, options=LENIENT)
    for i in range(characters):
        work = (WORK | {"character": f"r{i}", "base_minutes": 1 + i + 500 * job} for job in range(5))
        gm.send(batch(RAZOR | {"id": f"r{i}", "name": f"Runner {i}"}, *work))
    command = {"type": "universes.lay_low", "character": "r0", "authority": "renraku", "lower_by": 1, "hours": 48}
    with ThreadPoolExecutor() as pool:
        took, waits = pool.submit(seconds, lambda: gm.send(command)), []
        while not took.done():
            waits.append(seconds(lambda: ok(server.http.get("/healthz"))))
    assert len(gm.entry(gm.head)["events"]) > 5 * characters
    return took.result(), max(waits)


def voiding(folder):
    database = folder / "voids.db"
    with Server(database) as server, closing(sqlite3.connect(database)) as connection:
        gm = server.admin.new_run("universes", RAZOR, options=LENIENT)
        for voids in range(1, 1201):
            ok(gm.post("/corrections", {"edits": [void(gm.send(TURNS[0])["seq"])]}), 201)
            if voids % 400 == 0:
                audit = seconds(lambda: ok(gm.get("/audit")))
                log, snapshots = (
                    connection.execute(f"SELECT sum(length(state)) / 1e6 FROM shadowlog_{table}").fetchone()[0]
                    for table in ("events", "snapshots")
                )
                figure = f"{snapshots:.2f} MB of snapshots, a log of {log:.2f} MB, an audit of {audit:.1f} s"
                yield f"After {voids:,} voids", figure


def measure(folder):
    with Server(folder / "shadowlog.db") as server:
        for characters in (50, 100, 200):
            took, wait = laying_low(server, characters)
            figure = f"{took * 1000:.0f} ms; another request waited {wait * 1000:.0f} ms at most"
            yield f"48 hours pass for {characters} busy characters", figure
        gm = server.admin.new_run()
        in_turn = seconds(lambda: [gm.new_seat("player") for _ in range(SEATS)])
        with ThreadPoolExecutor(SEATS) as pool:
            at_once = seconds(lambda: list(pool.map(gm.new_seat, ["player"] * SEATS)))
        yield f"{SEATS} seats made at once, and in turn", f"{at_once:.2f} and {in_turn:.2f} s"
    yield from voiding(folder)
