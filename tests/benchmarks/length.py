"""What a run's length costs: commands, reads, restarts, replay and corrections."""

import time
from contextlib import closing
from statistics import median

from shadowlog.storage.store import open_store
from shadowlog.storage.stored_log import StoredLog
from shadowlog_domain.core.log.history import load
from shadowlog_domain.core.log.run import Run
from shadowlog_domain.universes import UNIVERSES
from tests.benchmarks.play import TURNS, Server, export_of, imported
from tests.benchmarks.rivals import Tally, tallies
from tests.support.edits import void
from tests.support.server import ok

SHORT, LONG = 1_000, 100_000


def seconds(act):
    started = time.perf_counter()
    act()
    return time.perf_counter() - started


def compared(what, pairs):
    short, long = (median(times) * 1000 for times in zip(*pairs, strict=True))
    return (
        f"{what}, at {LONG:,} entries against {SHORT:,}",
        f"{long / short:.2f} ({long:.1f} and {short:.1f} ms)",
    )


def measure(folder):
    with Server(folder / "shadowlog.db") as server:
        warm, *runs = (imported(server, export_of(entries)) for entries in (SHORT, SHORT, LONG))
        yield compared(
            "A command", [[seconds(lambda gm=gm, i=i: gm.send(TURNS[i % 2])) for gm in runs] for i in range(100)]
        )
        yield compared("A state read", [[seconds(gm.state) for gm in runs] for _ in range(100)])
        firsts = []
        for _ in range(5):
            server.stop()
            server.start()
            warm.state()  # The process's own first request is not what is being compared.
            firsts.append([seconds(gm.state) for gm in runs])
        yield compared("The first read after a restart", firsts)

        gm, took = runs[1], {}
        for back in (1_000, 10_000):
            for i in range(3):
                edits = [void(LONG + 101 - back + 2 * i)]
                body = {"edits": edits, "confirm": gm.preview(*edits)["confirm"]}
                took.setdefault(back, []).append(seconds(lambda body=body: ok(gm.post("/corrections", body), 201)))
        near, far = map(median, took.values())
        yield "A correction 1,000 entries back", f"{near:.2f} s"
        yield "A correction 10,000 entries back", f"{far:.2f} s"
        replayed = imported(server, export_of(LONG))

    stock, tally = tallies(folder / "stock.db"), Tally("long")
    for _ in range(LONG):
        tally.spend("razor", "physical", 1)
    stock.save(tally)
    with closing(open_store(str(folder / "shadowlog.db"))) as store:
        log = StoredLog(store, replayed.run, UNIVERSES)
        events = sum(len(entry.events) for entry in log.entries(0, LONG))
        ours = min(seconds(lambda: load(log, LONG, Run(scene=UNIVERSES.scene()))) for _ in range(3))
    theirs = min(seconds(lambda: stock.repository.get(tally.id)) for _ in range(3))
    figure = f"{events / ours / (LONG / theirs):.2f} ({events / ours:,.0f} and {LONG / theirs:,.0f})"
    yield "Replay with no snapshot, events a second against the stock aggregate", figure
    yield "... counting each entry as one event", f"{theirs / ours:.2f}"
