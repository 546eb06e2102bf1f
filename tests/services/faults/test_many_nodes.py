"""Two nodes on one PostgreSQL and one Redis, all of them real processes that the tests may stop."""

import time
from contextlib import ExitStack, closing
from types import SimpleNamespace

import psycopg
import pytest
from redis import Redis

from tests.support.backends import LocalPostgres, LocalRedis, eventually, new_database
from tests.support.commands import KIT, MOSS, act, damage, note
from tests.support.crowd import Crowd
from tests.support.proxy import Proxy
from tests.support.server import Key, Server, ok, problem, shadowlog


@pytest.fixture(scope="module")
def site():
    """Node `a` reaches the database through a proxy."""
    with ExitStack() as stack:
        postgres = stack.enter_context(closing(LocalPostgres()))
        redis = stack.enter_context(closing(LocalRedis()))
        proxy = stack.enter_context(closing(Proxy(postgres.port)))
        urls = (postgres.url.replace(str(postgres.port), str(proxy.port)), postgres.url)
        a, b = nodes = [stack.enter_context(Server(url, redis=redis.url, ping_seconds=1, wait=False)) for url in urls]
        for node in nodes:
            node.wait()
        yield SimpleNamespace(postgres=postgres, redis=redis, proxy=proxy, a=a, b=b, nodes=nodes)


@pytest.fixture
def crowd(site):
    with Crowd(site.nodes, [site.b.admin.new_run("neon", KIT) for _ in range(2)]) as crowd:
        crowd.plays_on()
        yield crowd
        crowd.plays_on()


def test_a_client_sees_its_own_writes_through_any_node(site):
    gm = site.a.new_host().new_run("neon", KIT)
    there = gm.through(site.b)
    player = there.new_seat("player", "kit").through(site.a)
    gm.send(damage(roll="5"))
    assert there.state()["characters"]["kit"]["hp"] == 7
    gm.send(MOSS)
    assert there.send(damage("moss"), expect=4)["seq"] == 5
    player.send(act())
    ok(there.request("PATCH", f"/seats/{player.id}", {"characters": ["moss"]}))
    player.send(act("moss"))
    gm.send({"type": "reveal_dice"})
    there.send(act())
    there.send({"type": "reveal_dice"})
    assert ok(gm.get("/audit")).items() >= {"ok": True, "dice": {"checked": 7, "sealed": 0, "table": 0}}.items()


def test_a_node_is_killed(site, crowd):
    site.a.kill()
    crowd.plays_on()
    site.a.start()


def test_postgresql_restarts(site, crowd):
    gm = crowd.gms[0]
    site.postgres.stop()
    for request in (lambda: gm.attempt(note()), lambda: gm.get("/state"), lambda: site.b.http.get("/readyz")):
        started = time.monotonic()
        assert request().status_code == 503
        assert time.monotonic() - started < 5
    assert site.b.http.get("/healthz").status_code == 200
    site.postgres.start()


def test_the_reply_to_a_commit_is_lost(site, crowd):
    for lost in range(site.proxy.lost + 1, site.proxy.lost + 4):
        site.proxy.lose(b"run:" + crowd.gms[0].run.encode() + b",")
        eventually(lambda lost=lost: site.proxy.lost >= lost)


def test_a_lost_reply_does_not_apply_twice_even_without_an_idempotency_key(site):
    gm = site.a.admin.new_run("neon", KIT)
    lost = site.proxy.lost
    site.proxy.lose(b"run:" + gm.run.encode() + b",")
    assert gm.send(damage(roll="5"))["seq"] == gm.head == 3
    assert site.proxy.lost == lost + 1


def test_redis_is_flushed_stopped_and_restarted(site, crowd):
    def redis_is(state):
        return all(ok(node.http.get("/readyz"))["redis"] == state for node in site.nodes)

    site.redis.flush()
    site.redis.stop()
    eventually(lambda: redis_is("down"))
    crowd.plays_on()
    site.redis.start()
    eventually(lambda: redis_is("ok"))


def test_a_snapshot_is_corrupted(site, crowd):
    crowd.plays_on(200)
    with psycopg.connect(site.postgres.url, autocommit=True) as connection:
        spoil = "UPDATE shadowlog_snapshots SET state = 'garbage' WHERE originator_id = %s"
        eventually(lambda: connection.execute(spoil, [f"run:{crowd.gms[0].run}"]).rowcount)
    assert crowd.gms[0].state(at=201)["characters"]["kit"]["hp"] == 12
    site.b.kill()
    site.b.start()


@pytest.mark.parametrize("with_redis", [True, False])
def test_a_revoked_seat_loses_its_requests_and_streams_on_every_node_within_two_seconds(site, with_redis):
    gm = site.a.admin.new_run("neon", KIT)
    listener, talker = (gm.new_seat("player", "kit").through(site.b) for _ in range(2))
    if not with_redis:
        site.redis.stop()
    try:
        with listener.stream(after=2) as entries:
            gm.delete(f"/seats/{listener.id}")
            revoked = time.monotonic()
            assert not any(entries) and time.monotonic() - revoked < 2
        talker.send(note())
        gm.delete(f"/seats/{talker.id}")
        time.sleep(1.1)
        problem(talker.attempt(note()), 401, "unauthorized")
    finally:
        if not with_redis:
            site.redis.start()


def test_nodes_that_boot_together_share_one_rate_limit(site):
    url = new_database(site.postgres.url)
    with ExitStack() as stack:
        nodes = [stack.enter_context(Server(url, redis=site.redis.url, rate_limit=1, wait=False)) for _ in range(3)]
        for node in nodes:
            node.wait()
        key = nodes[0].new_host().key
        assert [Key(node, key).get("/v1/me").status_code for node in nodes] == [200] * 3

        def waits():
            return [int(Key(node, key).get("/v1/me").headers.get("retry-after", 0)) for node in nodes]

        # Nodes that spend the same token run into debt, which a node alone never does. It needs no particular timing.
        eventually(lambda: max(waits()) > 1)


def test_two_deployments_on_one_redis_keep_their_rates_apart(site):
    with ExitStack() as stack:
        redis = stack.enter_context(Redis.from_url(site.redis.url))
        redis.flushall()
        urls = [new_database(site.postgres.url) for _ in range(2)]
        servers = [stack.enter_context(Server(url, redis=site.redis.url, rate_limit=1)) for url in urls]

        def each_admin_has_a_key():
            for server in servers:
                server.admin.get("/v1/me")
            return len(redis.keys("shadowlog:*rate:admin")) == 2

        eventually(each_admin_has_a_key)


def test_sqlite_moves_to_postgresql_with_ids_and_keys_intact(site, tmp_path):
    sqlite, target = tmp_path / "shadowlog.db", new_database(site.postgres.url)
    with Server(sqlite) as old:
        host = old.new_host()
        gm = host.new_run("neon", KIT)
        player = gm.new_seat("player", "kit")
        player.send(act(), once="k")
        export = gm.export()
    for _ in range(2):
        assert shadowlog("move", target, database=sqlite).returncode == 0
    assert "other runs" in shadowlog("move", site.postgres.url, database=sqlite).stderr
    with Server(target, "--workers", "2") as new:
        assert gm.through(new).export() == export
        assert [run["id"] for run in ok(Key(new, host.key).get("/v1/runs"))["runs"]] == [gm.run]
        assert player.through(new).send(act(), once="k")["seq"] == 3
        assert shadowlog("rekey", database=target).returncode == 0
        assert ok(gm.through(new).get("/audit"))["dice"] == {"checked": 0, "sealed": 2, "table": 0}
        with gm.through(new).stream(after=4):
            assert new.stop() == 0
