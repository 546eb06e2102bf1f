"""First uses, on a game of 30 characters: after a restart, after a correction, and on the map."""

from itertools import cycle
from statistics import median

from shadowlog_domain.testing import Game
from shadowlog_domain.universes import UNIVERSES
from tests.benchmarks.length import seconds
from tests.benchmarks.memory import peak
from tests.benchmarks.play import TURNS, Server, imported
from tests.benchmarks.table import CAST
from tests.support.commands import note
from tests.support.edits import insert, void
from tests.support.server import ok

A_DAY = 300
A_TIP = {"type": "adjust", "character": CAST[2], "figure": "nuyen", "by": 5, "reason": "A tip"}
A_COUNTER = {"type": "set_counter", "name": "Heat", "by": 1}


def export_of(entries):
    """An evening of 300 entries is a game day."""
    game, cast, days = Game(UNIVERSES, seed=entries), cycle(CAST), 1
    for id in CAST:
        game.send({"type": "spawn", "template": "samurai", "name": id.replace("-", " ").title()})
    while game.run.seq < entries - 1:
        character = next(cast)
        for turn in TURNS:
            game.send(turn | {"character": character})
        if game.run.seq > days * A_DAY:
            days, _ = days + 1, game.advance_time(days=1)
        game.entries.clear()
    return b"\n".join(game.export())


def read(gm, path, times=1, **params):
    return median(seconds(lambda: gm.get(path, **params).raise_for_status()) for _ in range(times))


def a_correction(gm, after, command):
    edits = [insert(after, command)]
    body = {"edits": edits, "confirm": gm.preview(*edits)["confirm"]}
    return seconds(lambda: ok(gm.post("/corrections", body), 201))


def at_length(server, entries):
    gm = imported(server, export_of(entries))
    server.stop()
    server.start()
    cards, at = read(gm, "/cards", 9), f"at {entries:,} entries"
    first = read(gm, "/trends")
    yield f"Trends after a restart, {at}", f"{first / cards:.1f} card reads ({first:.2f} s)"
    again = median((gm.correct(void(entries - 100 - i)), read(gm, "/trends"))[1] for i in range(3))
    yield f"Trends after a correction 100 back, {at}", f"{again / cards:.1f} card reads"
    for _ in range(25):
        gm.send(TURNS[0] | {"character": CAST[0]})
    first = read(gm, "/audit")
    gm.send(note())
    yield f"The audit, first and after one more command, {at}", f"{first:.2f} and {read(gm, '/audit'):.2f} s"
    times = (read(gm, "/recap"), read(gm, "/recap", 9, days=1), read(gm, "/entries", 9, after=entries - 300))
    yield f"The recap, its last day and a page of entries, {at}", ", ".join(f"{it * 1000:,.0f} ms" for it in times)
    if entries > 1000:
        one, whole = (median(a_correction(gm, entries - 1000 + i, it) for i in range(3)) for it in (A_TIP, A_COUNTER))
        yield f"A correction 1,000 back of one sheet, and of the scene, {at}", f"{one:.2f} and {whole:.2f} s"
    yield f"Peak memory since the restart, {at}", peak(server)


def on_the_map(server):
    def table(placed):
        gm = server.admin.new_run("cp2020", {"type": "spawn", "template": "solo", "count": 30, "ids": CAST})
        for i, id in enumerate(CAST * placed):
            gm.send({"type": "place", "character": id, "at": {"x_cm": 100 * i, "y_cm": 0}})
        return gm

    times = {"plain": [], "placed": [], "move": []}
    for plain, placed in ((table(False), table(True)) for _ in range(3)):
        for i in range(15):
            shot = {"type": "cp2020.shoot", "character": CAST[i], "gun": "heavy pistol", "target": CAST[i + 15]}
            move = {"type": "move_to", "character": CAST[i], "at": {"x_cm": 100 * i, "y_cm": 100}}
            for name, gm, sent in (
                ("plain", plain, shot | {"range": "medium"}),
                ("move", placed, move),
                ("placed", placed, shot),
            ):
                times[name].append(seconds(lambda gm=gm, sent=sent: gm.send(sent)))
    plain, placed, move = map(median, times.values())
    yield "A shot and a move with 30 placed, against a shot with no map", f"{placed / plain:.2f} and {move / plain:.2f}"


def measure(folder):
    with Server(folder / "cold.db") as server:
        server.http.timeout = 300
        yield from on_the_map(server)
        for entries in (1_000, 10_000, 100_000):
            yield from at_length(server, entries)
