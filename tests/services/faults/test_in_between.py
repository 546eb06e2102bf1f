"""What may stand between the service and its clients or its data: a proxy, a pooler, a Redis cluster."""

import socket
from contextlib import ExitStack, closing

import pytest
from redis import Redis

from tests.support.backends import LocalPostgres, LocalRedis, eventually, free_port, new_database, pgbouncer
from tests.support.commands import KIT
from tests.support.crowd import Crowd
from tests.support.server import Server, ok


@pytest.fixture(scope="module")
def postgres():
    with closing(LocalPostgres()) as postgres:
        yield postgres


def test_a_head_of_the_stream_ends_and_leaves_its_connection_fit_for_the_next_request(tmp_path):
    with Server(tmp_path / "shadowlog.db") as server, socket.create_connection(("127.0.0.1", server.port), 10) as line:
        gm, answers = server.admin.new_run("neon", KIT), line.makefile("rb")
        for request in (f"HEAD {gm.prefix}/stream", "GET /healthz"):
            line.sendall(f"{request} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {gm.key}\r\n\r\n".encode())
            status, *_ = iter(answers.readline, b"\r\n")
            assert status == b"HTTP/1.1 200 OK\r\n"


@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_nodes_start_play_and_start_again_behind_pgbouncer(postgres, mode):
    with pgbouncer(postgres, mode) as url:
        with Server(url, wait=False) as one, Server(url) as other:
            one.wait()
            gms = [one.admin.new_run("neon", KIT) for _ in range(2)]
            with Crowd([one, other], gms) as crowd:
                crowd.plays_on(40)
            assert crowd.failures == []
            export = gms[0].export()
            one.kill()
        with Server(url) as again:
            assert gms[0].through(again).export() == export


def test_rates_are_shared_through_a_redis_cluster_whichever_node_is_named(postgres, tmp_path):
    with ExitStack() as stack:
        buses = free_port(), free_port()
        flags = (
            ("--cluster-enabled", "yes", "--cluster-port", str(bus), "--cluster-config-file", tmp_path / f"{bus}.conf")
            for bus in buses
        )
        named, holder = (stack.enter_context(closing(LocalRedis(*its))) for its in flags)
        first, second = (stack.enter_context(Redis.from_url(it.url)) for it in (named, holder))
        second.execute_command("CLUSTER", "ADDSLOTS", *range(16384))
        first.execute_command("CLUSTER", "MEET", "127.0.0.1", holder.port, buses[1])
        eventually(lambda: all(it.cluster("INFO")["cluster_state"] == "ok" for it in (first, second)))

        server = stack.enter_context(Server(new_database(postgres.url), redis=named.url, rate_limit=5))
        hosts = [server.new_host(), server.new_host()]

        def counted():
            for host in hosts:
                host.get("/v1/me")
            return {key.decode().rpartition(":")[2] for key in second.scan_iter()}

        eventually(lambda: counted() >= {host.id for host in hosts})
        assert ok(server.http.get("/readyz"))["redis"] == "ok"
