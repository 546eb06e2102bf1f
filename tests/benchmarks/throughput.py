"""Commands a second, 32 connections over 32 runs. The contenders take turns, so that drift falls on all alike."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from statistics import median

import uvloop

from tests.benchmarks.play import LENIENT, TURNS, Server
from tests.benchmarks.wire import per_second, request
from tests.support.backends import LocalPostgres, LocalRedis, accepts, eventually, free_port
from tests.support.commands import RAZOR

CONNECTIONS, ROUNDS, SECONDS = 32, 5, 2


@contextmanager
def rival(name, **env):
    port = free_port()
    flags = ["--factory", "--port", str(port), "--log-level", "error", "--no-access-log", "--no-server-header"]
    command = [sys.executable, "-m", "uvicorn", f"tests.benchmarks.rivals:{name}", *flags, "--no-proxy-headers"]
    with subprocess.Popen(command, env=os.environ | env) as process:
        try:
            eventually(lambda: accepts(port))
            yield port, [[request("POST", f"/{i}", "", {"command": it}) for it in TURNS] for i in range(CONNECTIONS)]
        finally:
            process.terminate()


@contextmanager
def ours(database, **settings):
    # The limiter runs, with a limit that is never met.
    with Server(database, rate_limit=100_000, **settings) as server:
        seats = [
            server.admin.new_run("universes", RAZOR, options=LENIENT).new_seat("player", "razor")
            for _ in range(CONNECTIONS)
        ]
        yield (
            server.port,
            [[request("POST", f"{s.prefix}/commands", s.key, {"command": it}) for it in TURNS] for s in seats],
        )


def a_turn(port, scripts):
    """What one leaves for a quiet moment, as Shadowlog does its trends, must not fall in the next one's turn."""
    time.sleep(3)
    return uvloop.run(per_second(port, scripts, SECONDS))


def measure(folder):
    with ExitStack() as stack:
        postgres = stack.enter_context(closing(LocalPostgres(fsync=True)))
        redis = stack.enter_context(closing(LocalRedis()))
        contenders = {
            "echo": rival("echo"),
            "stock inline": rival("stock", STOCK_DATABASE=str(folder / "a.db"), STOCK_THREADS="n"),
            "stock threads": rival("stock", STOCK_DATABASE=str(folder / "b.db"), STOCK_THREADS="y"),
            "sqlite": ours(folder / "shadowlog.db"),
            "postgres": ours(postgres.url, redis=redis.url),
        }
        targets = {name: stack.enter_context(contender) for name, contender in contenders.items()}
        rounds = [{name: a_turn(*it) for name, it in targets.items()} for _ in range(ROUNDS)]
    rate = {name: median(figures[name] for figures in rounds) for name in targets}
    stock = max(rate["stock inline"], rate["stock threads"])
    yield "Bare Litestar echo, requests a second", f"{rate['echo']:,.0f}"
    yield "Stock `Aggregate` service at its best setting", f"{stock:,.0f}"
    yield "Shadowlog on SQLite, commands a second", f"{rate['sqlite']:,.0f}"
    yield "... against the echo", f"{rate['sqlite'] / rate['echo']:.2f}"
    yield "... against the stock service", f"{rate['sqlite'] / stock:.2f}"
    yield "Shadowlog on PostgreSQL with Redis", f"{rate['postgres']:,.0f}"
    yield "... against SQLite", f"{rate['postgres'] / rate['sqlite']:.2f}"
