"""From sending a command to its arrival on each of its run's streams: 1,000 streams over 200 runs."""

import asyncio
import re
import resource
import time
from contextlib import closing
from statistics import quantiles

import uvloop

from tests.benchmarks.play import TURNS
from tests.benchmarks.wire import request
from tests.support.backends import LocalPostgres, LocalRedis
from tests.support.commands import RAZOR
from tests.support.server import Server

RUNS, STREAMS_EACH, COMMANDS_A_SECOND, SECONDS = 200, 5, 200, 8


async def delays(writing, reading, gms):
    sent, found = {}, []

    async def follow(gm, reader):
        while data := await reader.read(65536):
            found.extend(time.perf_counter() - sent[gm.run, int(seq)] for seq in re.findall(rb"\nid: (\d+)", data))

    async def connect(server, first):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(first)
        await reader.read(65536)
        return reader, writer

    opening = {gm: request("GET", f"{gm.prefix}/stream?after=2", gm.key) for gm in gms}
    streams = [(gm, *await connect(reading, opening[gm])) for gm in gms for _ in range(STREAMS_EACH)]
    senders = [await connect(writing, request("GET", gm.prefix, gm.key)) for gm in gms]
    following = [asyncio.create_task(follow(gm, reader)) for gm, reader, _ in streams]
    started = time.perf_counter()
    for i in range(COMMANDS_A_SECOND * SECONDS):
        await asyncio.sleep(max(0, started + i / COMMANDS_A_SECOND - time.perf_counter()))
        turn, gm = i // RUNS, gms[i % RUNS]
        sent[gm.run, 3 + turn] = time.perf_counter()
        senders[i % RUNS][1].write(request("POST", f"{gm.prefix}/commands", gm.key, {"command": TURNS[turn % 2]}))
    await asyncio.sleep(2)
    for task in following:
        task.cancel()
    for *_, writer in (*streams, *senders):
        writer.close()
    assert len(found) == len(sent) * STREAMS_EACH
    return found


def row(what, writing, reading):
    gms = [writing.admin.new_run("universes", RAZOR) for _ in range(RUNS)]
    cuts = quantiles(uvloop.run(delays(writing, reading, gms)), n=100)
    return (
        f"Command to delivery, {what}",
        f"p99 {cuts[98] * 1000:.0f} ms, median {cuts[49] * 1000:.0f} ms",
        "p99 under 100 ms",
    )


def measure(folder):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    with Server(folder / "shadowlog.db") as server:
        yield row("SQLite", server, server)
    with (
        closing(LocalPostgres(fsync=True)) as postgres,
        closing(LocalRedis()) as redis,
        Server(postgres.url, redis=redis.url) as one,
        Server(postgres.url, redis=redis.url) as other,
    ):
        yield row("from one node to another", one, other)
