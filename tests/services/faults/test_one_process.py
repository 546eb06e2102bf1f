"""SQLite, and what one process must survive."""

import resource
import select
import signal
import socket
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.backends import eventually, free_port
from tests.support.commands import KIT, act, batch, damage, note
from tests.support.crowd import Crowd
from tests.support.edits import void
from tests.support.server import Key, Server, ok, problem, shadowlog


@pytest.fixture
def database(tmp_path):
    return tmp_path / "data" / "shadowlog.db"


@pytest.fixture
def server(database):
    with Server(database, ping_seconds=1) as server:
        yield server


def sql(database, statement):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement).fetchall()


def metric(server, name):
    return float(server.admin.get("/metrics").text.split(f"\nshadowlog_{name} ")[1].split()[0])


def test_after_kill_9_every_acknowledged_command_is_there_once(server):
    with Crowd([server], [server.admin.new_run("neon", KIT) for _ in range(3)]) as crowd:
        for _ in range(2):
            crowd.plays_on()
            server.kill()
            server.start()
        crowd.plays_on()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux, to put a quota on another process")
def test_a_full_disk_refuses_commands_and_loses_none(server, database):
    gm = server.admin.new_run("neon", KIT)
    with Crowd([server], [gm]) as crowd:
        crowd.plays_on(5)
        quota = database.with_name("shadowlog.db-wal").stat().st_size + 50_000
        unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (quota, resource.RLIM_INFINITY))
        eventually(lambda: len(crowd.failures) > 5)
        assert gm.state()["characters"]["kit"]["hp"] == 12
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
        crowd.plays_on()


def test_a_bad_snapshot_is_passed_over_and_rebuilt(server, database):
    gm = server.admin.new_run("neon", KIT, damage(roll="5"), *[note()] * 202)
    (good,) = eventually(lambda: sql(database, "SELECT state FROM shadowlog_snapshots"))
    for damaged in (
        """replace(state, '"hp":7', '"hp":9')""",
        "'garbage'",
        """replace(state, '"build":"', '"build":"x')""",
    ):
        server.stop()
        sql(database, f"UPDATE shadowlog_snapshots SET state = CAST({damaged} AS BLOB)")
        assert good not in sql(database, "SELECT state FROM shadowlog_snapshots")
        server.start()
        assert gm.state()["characters"]["kit"]["hp"] == gm.state(at=200)["characters"]["kit"]["hp"] == 7
    assert sql(database, 'SELECT originator_version FROM shadowlog_snapshots WHERE state NOT LIKE \'%"build":"x%\'')


def test_sigterm_stops_cleanly_with_streams_open_and_all_is_there_afterwards(server):
    gm = server.admin.new_run("neon", KIT)
    gm.send(damage(), once="k")
    ticket = ok(gm.post("/tickets"), 201)["ticket"]
    with gm.stream(after=3) as entries, ThreadPoolExecutor() as pool:
        polling = pool.submit(gm.get, "/entries", after=3, wait=60)
        eventually(lambda: metric(server, "readers") == 2)
        assert server.stop(signal.SIGTERM) == 0
        assert not any(entries) and ok(polling.result())["entries"] == []
    assert '"level": "error"' not in server.log
    server.start()
    assert gm.attempt(damage(), once="k").headers["idempotent-replayed"] == "true"
    with gm.stream(ticket=ticket) as entries:
        assert next(entries)["seq"] == 1


def test_a_reader_that_stops_reading_is_dropped_and_can_resume(server):
    gm = server.admin.new_run()
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(
            f"GET {gm.prefix}/stream HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {gm.key}\r\n\r\n".encode()
        )
        eventually(lambda: metric(server, "readers") == 1)
        for _ in range(8):
            gm.send(batch(*[note("x" * 4000)] * 100))
        eventually(lambda: metric(server, "readers") == 0)
    with gm.stream(after=8) as entries:
        assert next(entries)["seq"] == 9


def test_long_work_on_one_run_does_not_stall_another(server):
    long = server.admin.new_run("neon", KIT, *[batch(*[act()] * 100)] * 60)
    other = server.admin.new_run()
    with ThreadPoolExecutor() as pool:
        for work in (lambda: long.get("/audit"), lambda: long.post("/corrections/preview", {"edits": [void(2)]})):
            working, meanwhile = pool.submit(work), 0
            while not working.done():
                other.send(note())
                meanwhile += 1
            assert ok(working.result()) and meanwhile > 5


def test_too_much_waiting_is_turned_away_with_retry_after(server, database):
    gm = server.admin.new_run()
    request = (
        f"POST {gm.prefix}/commands HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {gm.key}\r\nContent-Length: 38\r\n\r\n"
    )
    with closing(sqlite3.connect(database, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        crowd = [socket.create_connection(("127.0.0.1", server.port), timeout=20) for _ in range(270)]
        for connection in crowd:
            connection.sendall(request.encode() + b'{"command":{"type":"note","text":"x"}}')
        assert select.select(crowd, [], [], 20)[0]
        turned_away = gm.attempt(note())
    problem(turned_away, 503, "overloaded")
    assert turned_away.headers["retry-after"] == "1"
    statuses = [connection.recv(12)[-3:] for connection in crowd]
    for connection in crowd:
        connection.close()
    assert set(statuses) == {b"201", b"503"} and gm.head == 1 + statuses.count(b"201")


def test_an_erased_run_leaves_nothing_behind(server, database):
    host = server.new_host()
    run = ok(host.post("/v1/runs", {"ruleset": "neon", "name": "Regret"}, headers={"Idempotency-Key": "k"}), 201)
    gm = host.seated(run)
    gm.send(note("Regret"), once="k")
    gm.correct(void(2))
    eventually(lambda: sql(database, "SELECT 1 FROM shadowlog_snapshots"))
    ok(host.at(gm).delete(), 204)
    # The feeds keep their numbering, in rows that hold only the run's id.
    left = "SELECT DISTINCT originator_id FROM shadowlog_events WHERE originator_id NOT LIKE 'feed%'"
    eventually(lambda: sql(database, left) == [("hosts",), ("meta",)])
    assert sql(database, "SELECT 1 FROM shadowlog_events WHERE CAST(state AS TEXT) LIKE '%Regret%'") == []
    assert sql(database, "SELECT 1 FROM shadowlog_snapshots") == []


def test_settings_narrow_cors_limit_rates_and_bound_the_cache(database):
    with Server(database, rate_limit=5, cors_origins="https://vtt.example", cache_runs=1) as server:
        for origin, allowed in (("https://vtt.example", "https://vtt.example"), ("https://other.example", None)):
            assert (
                server.http.get("/healthz", headers={"Origin": origin}).headers.get("access-control-allow-origin")
                == allowed
            )
        hasty, calm = server.admin.new_run(), server.admin.new_run()
        answers = [hasty.attempt(note()) for _ in range(40)]
        assert [answer.status_code for answer in answers[:10]] == [201] * 10
        limited = next(answer for answer in answers if answer.status_code != 201)
        problem(limited, 429, "rate_limited")
        assert limited.headers["retry-after"] == "1"
        assert calm.send(note()) and metric(server, "cached_runs") == 1


def test_the_first_start_makes_an_admin_key_and_demo_runs_once(database):
    with Server(database, "--demo", admin_key=None) as server:
        key_file = database.with_name("admin.key")
        key = key_file.read_text().strip()
        assert {stat.S_IMODE(file.stat().st_mode) for file in (key_file, database)} == {0o600}
        assert f"{server.url}/#key={key}" in server.printed and key not in server.log
        assert shadowlog("admin-key", database=database).stdout.strip() == key
        server.stop()
        server.start()
        demos = [
            ok(Key(server, key).get(f"/v1/runs/{run['id']}")) for run in ok(Key(server, key).get("/v1/runs"))["runs"]
        ]
        assert [len(demo["disputes"]) for demo in demos] == [1] * 5
        gm = Key(server, key).new_run()
        stored = database.read_bytes() + database.with_name("shadowlog.db-wal").read_bytes()
        assert gm.run.encode() in stored and gm.key[-48:].encode() not in stored and key.encode() not in stored


def test_what_cannot_start_says_why(server, database, tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    sql(database, """UPDATE shadowlog_events SET state = CAST('{"format":4}' AS BLOB) WHERE originator_id = 'meta'""")
    for flags, settings, why in [
        (("--port", server.port), {}, "Cannot listen"),
        (("--workers", 2), {}, "needs PostgreSQL"),
        ((), {"rate_limit": "fast"}, "SHADOWLOG_RATE_LIMIT"),
        ((), {"database": "mysql://x"}, "postgresql://"),
        ((), {"database": tmp_path / "notes.txt"}, "not a database"),
        ((), {"database": "postgresql://me:hunter2@127.0.0.1/db?nonsense=1"}, "cannot be read"),
        ((), {}, "has format 4"),
    ]:
        ran = shadowlog("serve", "--port", free_port(), *flags, **{"database": database, "admin_key": "k"} | settings)
        assert (
            ran.returncode == 1 and why in ran.stderr and "Traceback" not in ran.stderr and "hunter2" not in ran.stderr
        )


def test_trends_are_kept_up_unasked_and_a_damaged_checkpoint_is_passed_over(database):
    with Server(database) as server, closing(sqlite3.connect(database, isolation_level=None)) as connection:
        gm = server.admin.new_run("neon", KIT, damage(roll="2"), *[note()] * 50)
        eventually(lambda: connection.execute("SELECT 1 FROM shadowlog_charts").fetchall())
        connection.execute("UPDATE shadowlog_charts SET record = substr(record, 1, 90)")
        assert [it["points"] for it in ok(gm.get("/trends"))["trends"]] == [[[2, 12], [3, 10]]]


def test_a_stop_during_background_work_is_clean(database):
    with Server(database) as server:
        gm = server.admin.new_run("universes", {"type": "spawn", "template": "samurai", "count": 50})
        for _ in range(100):
            gm.send({"type": "advance_time", "seconds": 1})
        assert server.stop() == 0
