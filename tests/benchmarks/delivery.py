"""From sending a command to its arrival on each of its run's streams: 1,000 streams over 200 runs."""

import asyncio
import re
import resource
import time
from contextlib import closing
from statistics import quantiles

import uvloop

from tests.benchmarks.play import LENIENT, TURNS, Server
from tests.benchmarks.wire import request
from tests.support.backends import LocalPostgres, LocalRedis
from tests.support.commands import RAZOR

RUNS, STREAMS_EACH, COMMANDS_A_SECOND, SECONDS = 200, 5, 200, 8
FOLLOWED = 1000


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
    gms = [writing.admin.new_run("universes", RAZOR, options=LENIENT) for _ in range(RUNS)]
    return f"Command to delivery, {what}", spread(uvloop.run(delays(writing, reading, gms)))


async def feed_delays(writing, reading, host, gms):
    sent, found = {}, []
    reader, following = await asyncio.open_connection("127.0.0.1", reading.port)
    following.write(request("GET", f"/v1/feed?after={2 * len(gms)}", host.key, accept="text/event-stream"))
    writers = [(await asyncio.open_connection("127.0.0.1", writing.port))[1] for _ in range(RUNS)]
    total = COMMANDS_A_SECOND * SECONDS

    async def follow():
        while len(found) < total:
            if item := re.search(rb'"run":"(\w+)","entry":{"seq":(\d+)', await reader.readline()):
                found.append(time.perf_counter() - sent[item[1].decode(), int(item[2])])

    task, started = asyncio.create_task(follow()), time.perf_counter()
    for i in range(total):
        await asyncio.sleep(max(0, started + i / COMMANDS_A_SECOND - time.perf_counter()))
        turn, gm = i // len(gms), gms[i % len(gms)]
        sent[gm.run, 3 + turn] = time.perf_counter()
        writers[i % RUNS].write(request("POST", f"{gm.prefix}/commands", gm.key, {"command": TURNS[turn % 2]}))
    await asyncio.wait_for(task, 30)
    for it in (following, *writers):
        it.close()
    return found


def feed_row(what, writing, reading):
    host = writing.new_host()
    gms = [host.new_run("universes", RAZOR, options=LENIENT) for _ in range(FOLLOWED)]
    return f"Command to a host's feed of {FOLLOWED:,} runs, {what}", spread(
        uvloop.run(feed_delays(writing, reading, host, gms))
    )


def spread(delays):
    cuts = quantiles(delays, n=100)
    return f"median {cuts[49] * 1000:.0f} ms, p99 {cuts[98] * 1000:.0f} ms"


def measure(folder):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    with Server(folder / "shadowlog.db") as server:
        yield row("SQLite", server, server)
        yield feed_row("SQLite", server, server)
    with (
        closing(LocalPostgres(fsync=True)) as postgres,
        closing(LocalRedis()) as redis,
        Server(postgres.url, redis=redis.url) as one,
        Server(postgres.url, redis=redis.url) as other,
    ):
        yield row("from one node to another", one, other)
        yield feed_row("from one node to another", one, other)
