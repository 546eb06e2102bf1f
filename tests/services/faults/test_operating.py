"""What an operator meets: limits, restores, damaged runs, and the ways that PostgreSQL and Redis are set up."""

import json
import signal
import socket
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from threading import Event

import psycopg
import pytest
from redis import Redis

from tests.support.backends import LocalPostgres, LocalRedis, eventually, free_port
from tests.support.commands import KIT, act, batch, note
from tests.support.edits import insert, void
from tests.support.server import SHADOWLOG, Server, environment, ok, problem, shadowlog


@pytest.fixture
def database(tmp_path):
    return tmp_path / "shadowlog.db"


@pytest.fixture(scope="module")
def postgres():
    with closing(LocalPostgres()) as postgres:
        yield postgres


def run_sql(url, *statements):
    with psycopg.connect(url, autocommit=True) as connection:
        for statement in statements:
            connection.execute(statement)


def fresh(postgres, name, how=""):
    run_sql(postgres.url, f"CREATE DATABASE {name} {how}")
    return postgres.url.replace("/postgres?", f"/{name}?")


def test_a_page_is_bounded_in_bytes_and_a_key_in_streams(database):
    with Server(database, rate_limit=0) as server, ExitStack() as streams:
        gm = server.admin.new_run("neon")
        for _ in range(6):
            gm.send(batch(*[note("x" * 4000)] * 100))
        page = ok(gm.get("/entries"))
        assert page["more"] and page["next"] == page["entries"][-1]["seq"] < 7
        assert [it["seq"] for it in gm.entries()] == [1, 2, 3, 4, 5, 6, 7]

        feed = ok(server.admin.get("/v1/feed"))
        assert feed["more"] and feed["next"] == feed["items"][-1]["entry"]["seq"] < 7
        assert ok(server.admin.get("/v1/feed", after=feed["next"]))["items"][0]["entry"]["seq"] == feed["next"] + 1

        greedy, other = gm.new_seat("spectator"), gm.new_seat("spectator")
        for seat in (*[greedy] * 100, other):
            stream = streams.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            head = f"GET {seat.prefix}/stream?after=7 HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {seat.key}\r\n\r\n"
            stream.sendall(head.encode())
            assert stream.recv(12) == b"HTTP/1.1 200"
        problem(greedy.get("/entries", after=7, wait=5), 429, "rate_limited")


def test_sixty_seats_made_at_once_are_all_there(database):
    with Server(database) as server, ThreadPoolExecutor(60) as pool:
        gm = server.admin.new_run("neon")
        made = {seat.id for seat in pool.map(gm.new_seat, ["player"] * 60)}
        assert {seat["id"] for seat in ok(gm.get("/seats"))["seats"]} == {gm.id, *made} and len(made) == 60


def test_abandoned_audits_stop_and_hold_up_no_fork(database):
    with Server(database) as server:
        gm = server.admin.new_run("neon", KIT, *[batch(*[act()] * 100)] * 60)
        for seq in range(3, 6):  # Each has the audit play the whole run again.
            gm.correct(insert(seq, note()))
        request = f"GET {gm.prefix}/audit HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {gm.key}\r\n\r\n".encode()
        other = server.admin.at(server.admin.new_run("neon", KIT))
        for _ in range(18):
            with socket.create_connection(("127.0.0.1", server.port)) as line:
                line.sendall(request)
        ok(other.post("/forks", {}), 201)
        eventually(lambda: server.log.count("/audit") == 18)
        assert {json.loads(it)["status"] for it in server.log.splitlines() if "/audit" in it} <= {429, 503}


def test_a_host_over_its_quota_stores_nothing_until_it_erases_a_run(database):
    with Server(database, host_quota_mb=1) as server:
        host = server.new_host()
        small, large = host.new_run("neon"), host.new_run("neon")
        first = ok(small.post("/commands", {"command": note("Regret")}, headers={"Idempotency-Key": "a"}), 201)
        large.send(batch(*[note("x" * 4000)] * 100))
        eventually(lambda: small.attempt(note()).status_code == 422)
        assert ok(small.post("/commands", {"command": note("Regret")}, headers={"Idempotency-Key": "a"}), 201) == first
        small.send({"type": "redact", "seqs": [first["seq"]]})
        problem(host.post("/v1/runs", {"ruleset": "neon", "name": "More"}), 422, "limit_exceeded")
        problem(host.at(small).post("/forks", {}), 422, "limit_exceeded")
        assert server.new_host().new_run("neon", note()).head == 2
        ok(host.at(large).delete(), 204)
        eventually(lambda: small.attempt(note()).status_code == 201)


def test_a_correction_lands_while_another_node_plays_on(postgres):
    url, landed = fresh(postgres, "racing"), Event()
    with Server(url) as one, Server(url) as other, ThreadPoolExecutor() as pool:
        gm = one.admin.new_run("neon", KIT, note("Wrong"), *[batch(*[act()] * 100)] * 30)

        def play_on():
            while not landed.is_set():
                assert gm.through(other).attempt(note()).status_code in (201, 503)

        playing = pool.submit(play_on)
        try:
            ok(gm.post("/corrections", {"edits": [void(3)]}), 201)
        finally:
            landed.set()
        playing.result()
        assert gm.through(other).send(note())["seq"] == gm.head
        assert gm.entry(3)["status"] == "voided"


def test_corrections_leave_few_snapshots(database):
    with Server(database) as server:
        gm = server.admin.new_run("neon", *[note()] * 20)
        for seq in range(2, 22):
            gm.correct(void(seq))
        with closing(sqlite3.connect(database)) as connection:
            kept = "SELECT originator_version FROM shadowlog_snapshots"
            eventually(lambda: connection.execute(kept).fetchall() == [(41,)])


def test_a_restore_leaves_no_later_entry_behind(database, tmp_path):
    with Server(database) as server:
        gm = server.admin.new_run("neon", KIT)
        assert shadowlog("backup", tmp_path / "copy.db", database=database).returncode == 0
        gm.send(note("After the backup"))
        assert "Stop its server" in shadowlog("restore", tmp_path / "copy.db", database=database).stderr
        server.kill()
        (tmp_path / "junk").write_text("Not a database. " * 100)
        assert "not a database" in shadowlog("restore", tmp_path / "junk", database=database).stderr
        assert shadowlog("restore", tmp_path / "copy.db", database=database).returncode == 0
        server.start()
        assert [it["events"][0]["type"] for it in gm.entries()][2:] == ["reopened"]
    assert "After the backup" in shadowlog("export", gm.run, database=f"{database}.replaced").stdout


def test_an_unreadable_run_is_named_and_can_be_exported_and_erased(database):
    with Server(database) as server:
        sound, damaged = (server.admin.new_run("neon", KIT, note()) for _ in range(2))
    with closing(sqlite3.connect(database)) as connection, connection:
        damage = "UPDATE shadowlog_events SET state = ? WHERE originator_id = ? AND originator_version = 2"
        connection.execute(damage, (b'{"seq": "two"}', f"run:{damaged.run}"))
    assert f"The run {damaged.run} cannot be read" in shadowlog("rekey", database=database).stderr
    header, _, second, _ = map(json.loads, shadowlog("export", damaged.run, database=database).stdout.splitlines())
    assert (header["entries"], second) == (3, {"seq": "two"})
    assert shadowlog("erase", "--yes", damaged.run, database=database).returncode == 0
    assert "Gave 1 run" in shadowlog("rekey", database=database).stdout
    assert shadowlog("export", sound.run, database=database).returncode == 0


def test_a_transcript_is_utf_8_whatever_the_code_page(database, tmp_path):
    with Server(database) as server:
        (tmp_path / "run.jsonl").write_bytes(server.admin.new_run("neon", note("夜の街")).export())
    env = environment() | {"PYTHONIOENCODING": "cp1252"}
    assert "夜の街" in subprocess.check_output([*SHADOWLOG, "replay", tmp_path / "run.jsonl"], env=env).decode()


def test_a_stop_just_after_the_banner_is_heard(database):
    command, env = [*SHADOWLOG, "serve", "--port", str(free_port())], environment(database=database)
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as serving:
        try:
            serving.stdout.readline()
            serving.send_signal(signal.SIGTERM)
            assert serving.wait(30) == 0
        finally:
            serving.kill()


def test_each_search_path_has_its_own_data_unless_release_1_left_it_in_public(postgres):
    url = fresh(postgres, "schemas")
    run_sql(url, "CREATE SCHEMA league", "CREATE SCHEMA upgraded")
    with Server(url) as public, Server(f"{url}&options=-csearch_path%3Dleague") as league:
        run = public.admin.new_run("neon").run
        assert ok(league.admin.get("/v1/runs"))["runs"] == []
        league.admin.new_run("neon", KIT)
    as_release_1 = """convert_to(replace(convert_from(state, 'utf8'), '"format":3', '"format":1'), 'utf8')"""
    run_sql(url, f"UPDATE public.shadowlog_events SET state = {as_release_1} WHERE originator_id = 'meta'")
    with Server(f"{url}&options=-csearch_path%3Dupgraded") as upgraded:
        assert [it["id"] for it in ok(upgraded.admin.get("/v1/runs"))["runs"]] == [run]


def test_a_role_that_cannot_create_tables_plays_on_an_sql_ascii_database(postgres):
    url = fresh(postgres, "plain", "ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0")
    with Server(url):
        pass
    rights = "GRANT SELECT, INSERT, DELETE ON ALL TABLES IN SCHEMA public TO humble"
    run_sql(url, "CREATE ROLE humble LOGIN", "REVOKE CREATE ON SCHEMA public FROM PUBLIC", rights)
    with Server(url.replace("postgres@", "humble@")) as server:
        assert "夜の街" in server.admin.new_run("neon", note("夜の街")).entry(2)["text"]


def test_connections_that_went_read_only_are_dropped_and_readiness_says_so(postgres):
    with Server(fresh(postgres, "failover")) as server:
        gm = server.admin.new_run("neon")
        run_sql(postgres.url, "ALTER SYSTEM SET default_transaction_read_only = on", "SELECT pg_reload_conf()")
        try:
            eventually(lambda: gm.attempt(note()).status_code == 503)
            eventually(lambda: server.http.get("/readyz").status_code == 503)
        finally:
            run_sql(postgres.url, "ALTER SYSTEM RESET default_transaction_read_only", "SELECT pg_reload_conf()")
        eventually(lambda: gm.attempt(note()).status_code == 201)


def test_a_wrong_redis_password_is_logged_and_one_with_a_slash_is_named_but_not_shown(database):
    ran = shadowlog("serve", "--port", free_port(), database=database, redis="redis://:hun/ter2@127.0.0.1:1")
    assert "Percent-encode" in ran.stderr and "hun" not in ran.stderr
    with closing(LocalRedis()) as redis:
        Redis.from_url(redis.url).config_set("requirepass", "another")
        with Server(database, redis=redis.url.replace("//", "//:hunter2@")) as server:
            eventually(lambda: "Redis is away" in server.log)
            assert "hunter2" not in server.log
