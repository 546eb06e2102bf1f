"""A game of 30 characters: what its requests cost, and what its worst seat can do to another table."""

import asyncio
import time
from itertools import cycle
from statistics import median, quantiles

import uvloop

from shadowlog_domain.testing import Game
from shadowlog_domain.universes import UNIVERSES
from tests.benchmarks.length import seconds
from tests.benchmarks.memory import peak
from tests.benchmarks.play import LENIENT, TURNS, Server, imported
from tests.benchmarks.wire import request
from tests.support.commands import RAZOR
from tests.support.edits import void
from tests.support.server import ok

CAST = [f"samurai-{i}" for i in range(1, 31)]
SHOT = {"line": "samurai 1: shoot samurai 2 with predator"}
TEST = {"line": "samurai 1: test athletics difficulty 3"}
WORST = ("/trends", f"/characters/{CAST[0]}/history", "/entries?limit=1000", "/recap", "/cards?at=500")
SECONDS, WORST_A_SECOND = 6, 95


def export_of(entries):
    game, cast = Game(UNIVERSES, seed=entries), cycle(CAST)
    for id in CAST:
        game.send({"type": "spawn", "template": "samurai", "name": id.replace("-", " ").title()})
    while game.run.seq < entries - 1:
        character = next(cast)
        for turn in TURNS:
            game.send(turn | {"character": character})
        game.entries.clear()
    return b"\n".join(game.export())


def milliseconds(act, times=30):
    return median(seconds(act) for _ in range(times)) * 1000


def advice(gm):
    state = milliseconds(lambda: ok(gm.get("/state")))
    yield "A state read, with 30 characters", f"{state:.1f} ms"
    for what, act in {
        "Actions": lambda: ok(gm.get("/actions", character=CAST[0])),
        "A check": lambda: ok(gm.post("/commands/check", SHOT)),
        "Completions": lambda: ok(gm.get("/completions", line="samurai 1: shoot sam")),
    }.items():
        took = milliseconds(act)
        yield what, f"{took:.1f} ms, {took / state:.1f} state reads"
    line, command = (
        milliseconds(lambda sent=sent: ok(gm.post("/commands", sent), 201))
        for sent in ({"line": "samurai 1: refresh physical"}, {"command": TURNS[0] | {"character": CAST[0]}})
    )
    yield "A typed line, and the same as a command", f"{line:.1f} and {command:.1f} ms"
    for what, sent in (("a shot", SHOT), ("a test", TEST)):
        assert ok(gm.post("/commands/check", sent, odds=True))["odds"]
        yield (
            f"Odds of {what}",
            f"{milliseconds(lambda sent=sent: gm.post('/commands/check', sent, odds=True), 5):.0f} ms",
        )


def projections(gm, entries):
    def after_a_command(path, **params):
        gm.send({"type": "note", "text": "Rain."})
        return seconds(lambda: ok(gm.get(path, **params))) * 1000

    yield f"Cards, at {entries:,} entries", f"{milliseconds(lambda: ok(gm.get('/cards')), 9):.0f} ms"
    for what, path, params in (
        ("Trends", "/trends", {}),
        ("A filtered page of 20", "/entries", {"character": CAST[0], "limit": 20, "after": entries // 3}),
    ):
        first, *later = (after_a_command(path, **params) for _ in range(6))
        yield f"{what}: first, and after one more command", f"{first:,.0f} and {median(later):.0f} ms"
    for which, after in (("first", 0), ("last", entries - 600)):
        first, *later = (after_a_command(f"/characters/{CAST[0]}/history", after=after, limit=20) for _ in range(6))
        yield f"A history's {which} page of 20: first, and later", f"{first:.0f} and {median(later):.0f} ms"
    gm.correct(void(entries - 100))
    yield "Trends, after a correction 100 entries back", f"{after_a_command('/trends'):.0f} ms"


async def do_the_worst(port, seat):
    """Asks for the costliest reads as fast as the rate limit allows, and hangs up on each after a second."""
    for path in cycle(WORST):
        _, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(request("GET", seat.prefix + path, seat.key))
        asyncio.get_running_loop().call_later(1, writer.close)
        await asyncio.sleep(1 / WORST_A_SECOND)


async def command_times(port, gm, neighbour=None):
    worst = neighbour and asyncio.create_task(do_the_worst(port, neighbour))
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    times, turns, end = [], cycle(TURNS), time.monotonic() + SECONDS
    while time.monotonic() < end:
        started = time.perf_counter()
        writer.write(request("POST", f"{gm.prefix}/commands", gm.key, {"command": next(turns)}))
        head = await reader.readuntil(b"\r\n\r\n")
        assert head[9:12] == b"201", head
        await reader.read(65536)
        times.append((time.perf_counter() - started) * 1000)
        await asyncio.sleep(0.02)
    writer.close()
    if worst:
        worst.cancel()
        await asyncio.sleep(1.1)
    return quantiles(times, n=100, method="inclusive")


def measure(folder):
    for entries in (1_000, 10_000, 100_000):
        with Server(folder / f"{entries}.db", rate_limit=100) as server:
            gm, other = imported(server, export_of(entries)), server.admin.new_run("universes", RAZOR, options=LENIENT)
            if entries == 1_000:
                yield from advice(gm)
            yield from projections(gm, entries)
            quiet = uvloop.run(command_times(server.port, other))
            busy = uvloop.run(command_times(server.port, other, gm.new_seat("spectator")))
            figure = f"median {busy[49]:.1f} ms against {quiet[49]:.1f} when quiet, p99 {busy[98]:.0f} ms"
            yield "Another table's command, while a spectator does their worst", figure
            yield "Peak memory after all that", peak(server)
