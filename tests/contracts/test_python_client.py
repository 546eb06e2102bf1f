import asyncio
import inspect
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from shadowlog_contracts import client as clients
from shadowlog_contracts.client import AsyncClient, Client, drivers
from tests.support.backends import free_port
from tests.support.commands import KIT, act, damage, note, roll
from tests.support.docs import samples
from tests.support.edits import void
from tests.support.server import ADMIN_KEY, Server
from tests.support.tours import RULESETS


async def done(result):
    return await result if inspect.isawaitable(result) else result


def with_either_client(test):
    """The test awaits `done(...)` around each call, and so reads the same for both."""

    @pytest.mark.parametrize("kind", [Client, AsyncClient])
    def run(kind, server, flaky):
        async def main():
            client = kind(flaky.url, ADMIN_KEY)
            try:
                await test(client, client.run(server.admin.new_run("neon", KIT).run), flaky)
            finally:
                await done(client.close())

        asyncio.run(main())

    return run


@with_either_client
async def test_a_lost_answer_is_asked_for_again_and_played_once(client, run, flaky):
    flaky.lose(b"/commands")
    assert (await done(run.send(damage(roll="5"))))["seq"] == 3
    assert flaky.lost == 1
    assert (await done(run.character("kit")))["hp"] == 7


@with_either_client
async def test_what_could_happen_twice_is_not_tried_again(client, run, flaky):
    before = len((await done(client.runs(q="Forked once")))["runs"])
    flaky.lose(b"/forks")
    with pytest.raises(clients.Unavailable):
        await done(run.fork(name="Forked once"))
    assert len((await done(client.runs(q="Forked once")))["runs"]) == before + 1
    flaky.lose(b"/seats")  # A seat has an idempotency key, so this is tried again.
    await done(run.create_seat("Once", "spectator"))
    assert [seat["name"] for seat in (await done(run.seats()))["seats"]] == ["GM", "Once"]


@with_either_client
async def test_table_dice_come_from_a_callback(client, run, flaky):
    entry = await done(run.send(roll("2d6+1d8"), throw_dice=lambda needed: [needed.sides] * needed.count))
    assert entry["events"][0]["total"] == 20


@with_either_client
async def test_problems_are_typed(client, run, flaky):
    await done(run.send(act()))
    with pytest.raises(clients.Refused) as refused:
        await done(run.send(act("nobody")))
    assert (refused.value.code, refused.value.pointer) == ("unknown_character", "/command/character")
    with pytest.raises(clients.Stale):
        await done(run.send(note(), expect=1))
    with pytest.raises(clients.NotFound):
        await done(client.run("../hosts").summary())
    with pytest.raises(clients.PreviewNeeded) as needed:
        await done(run.correct([void(2)]))
    assert (await done(run.correct([void(2)], confirm=needed.value.preview["confirm"])))["seq"] == 4


@with_either_client
async def test_the_stream_is_followed_across_disconnects_until_the_seat_goes(client, run, flaky):
    seat = await done(run.create_seat("Kit's player", "player", ["kit"]))
    entries = client.run(run.id, acting_as=seat["id"]).follow(after=1)
    step = anext if inspect.isasyncgen(entries) else next
    seen = [await done(step(entries))]
    for _ in range(2):
        flaky.cut()
        await done(run.send(note("One\u2028line")))
        seen.append(await done(step(entries)))
    assert [entry["seq"] for entry in seen] == [2, 3, 4]
    await done(run.revoke_seat(seat["id"]))
    with pytest.raises(clients.NotFound):
        await done(step(entries))


@with_either_client
async def test_the_other_calls(client, run, flaky):
    host = await done(client.create_host("A bot"))
    assert host["id"] in [it["id"] for it in (await done(client.hosts()))["hosts"]]
    await done(client.revoke_host(host["id"]))
    assert (await done(client.me()))["kind"] == "admin"
    assert len((await done(client.rulesets()))["rulesets"]) == 5
    assert len((await done(client.runs(limit=1)))["runs"]) == 1
    copy = client.run((await done(client.import_run(await done(run.export()), name="Copy")))["id"])
    assert (await done(copy.state(at=2))) == (await done(run.state()))
    assert (await done(copy.audit()))["ok"] and (await done(copy.ticket()))["ticket"]
    assert (await done(copy.entries(after=2)))["entries"] == [await done(copy.entry(3))]
    gauge = (await done(copy.cards()))["cards"][0]["sections"][0]["gauges"][0]["id"]
    assert (await done(copy.gauge_history("kit", gauge)))["steps"][0]["seq"] == 2
    assert (await done(copy.character_history("kit")))["history"][0]["seq"] == 2
    assert (await done(copy.cards()))["cards"][0]["title"] == "Kit" and (await done(copy.trends()))["trends"] == []
    assert (await done(copy.preview([void(2)])))["diff"][0]["text"] == "Kit would disappear."
    assert (await done(copy.fork(at=1)))["seq"] == 2
    await done(copy.delete())

    sr4 = client.run((await done(client.create_run("sr4", "Downtime")))["id"])
    file = (Path(__file__).parents[1] / "services" / "../domain/chummer/ratchet.xml").read_bytes()
    assert (await done(sr4.import_character(file, "sam", hidden=True)))["command"]["hidden"]
    assert (await done(sr4.query((await done(client.ruleset("sr4")))["queries"][0]["example"])))["answer"]
    seat = await done(sr4.create_seat("A player", "player"))
    assert (await done(sr4.change_seat(seat["id"], characters=["sam"])))["characters"] == ["sam"]


@with_either_client
async def test_a_recap_as_markdown_has_secrets_only_when_asked(client, run, flaky):
    await done(run.send(note("The butler did it.") | {"private": True}))
    await done(run.send(note("It rains.")))
    public, whole = [await done(run.recap_markdown(secrets=it)) for it in (False, True)]
    assert public.startswith("# ") and "It rains" in public
    assert "butler" in whole and "butler" not in public


def test_retry_after_is_honoured(tmp_path, monkeypatch):
    waits, sleep = [], drivers.time.sleep
    with Server(tmp_path / "shadowlog.db", rate_limit=1) as server, Client(server.url, ADMIN_KEY) as client:
        with monkeypatch.context() as patch:
            patch.setattr(drivers.time, "sleep", lambda seconds: (waits.append(seconds), sleep(seconds)))
            assert [client.me()["kind"] for _ in range(4)] == ["admin"] * 4
        assert set(waits) == {1}


def test_a_server_that_is_not_there_is_a_problem_too():
    with Client(f"http://127.0.0.1:{free_port()}", "key", retries=1) as client, pytest.raises(clients.Unavailable):
        client.me()


def test_the_bot_sample(server):
    bot, _ = samples("docs/integrating.md", "python")
    env = os.environ | {"SERVER": server.url, "KEY": server.new_host().key}
    told = subprocess.run([sys.executable, "-c", bot], env=env, capture_output=True, text=True, check=True).stdout
    working, outcome, refusal = told.splitlines()
    assert working.startswith("to user-1: Kit's total") and outcome.startswith("to everyone: Kit tries to crack")
    assert refusal == "to user-2: This seat does not control Kit."


def test_the_fight_sample_plays_every_game_and_names_none(server):
    _, fight = samples("docs/integrating.md", "python")
    env = os.environ | {"SERVER": server.url, "KEY": server.new_host().key}
    told = subprocess.run([sys.executable, "-c", fight], env=env, capture_output=True, text=True, check=True).stdout
    games = dict(it.split("\n", 1) for it in told.split("== ")[1:])
    assert set(games) == set(RULESETS) and not any(id in fight for id in games)
    assert all("move: " in it and "moves 1 m" in it and "turn: " in it for it in games.values())
    assert {id for id, it in games.items() if "attack: " in it} == {"cp2020", "universes"}


def test_the_polling_sample(server):
    (poll,) = samples("docs/integrating.md", "sh")
    gm = server.admin.new_run("neon", KIT)
    env = os.environ | {"SERVER": server.url, "KEY": gm.key, "RUN": gm.run, "UNTIL": "3"}
    with subprocess.Popen(["sh", "-c", poll], env=env, stdout=subprocess.PIPE, text=True) as polling:
        assert "Kit joins" in polling.stdout.readline()
        gm.send(note('A trap: "next":1'))
        assert "A trap" in polling.stdout.readline()
        assert polling.wait(20) == 0


@with_either_client
async def test_it_plays_by_lines_and_can_clear_a_ref(client, run, flaky):
    assert (await done(run.actions("Kit")))["actions"][0]["label"] == "Act"
    assert (await done(run.completions("dam")))["completions"][0]["line"] == "damage "
    assert (await done(run.check("kit: act jump", odds=True)))["odds"]
    assert (await done(run.send_line("damage kit 2")))["headline"] == "Kit takes 2 damage to hp, and is hurt."
    seat = await done(run.create_seat("Sam", "spectator", ref="user-1"))
    assert (await done(run.change_seat(seat["id"], ref=None)))["ref"] is None


def test_it_follows_500_runs_while_it_sends(server):
    async def main():
        async with AsyncClient(server.url, ADMIN_KEY) as client:
            runs = [client.run((await client.create_run("neon", "One of many"))["id"]) for _ in range(500)]
            streams = [run.follow() for run in runs]
            for stream in streams:
                await anext(stream)
            await runs[-1].send(note())
            assert (await anext(streams[-1]))["seq"] == 2
            for stream in streams:
                await stream.aclose()

    asyncio.run(asyncio.wait_for(main(), 120))


def test_mypy_catches_a_wrong_argument(tmp_path):
    calls = ["send({'type': 'note'})", "send(42)", "entries(afer=3)", "fork(at='2')"]
    source = "from shadowlog_contracts.client import Run\ndef f(run: Run) -> None:\n"
    (tmp_path / "sample.py").write_text(source + "".join(f"    run.{call}\n" for call in calls))
    command = [sys.executable, "-m", "mypy", "--strict", "sample.py"]
    told = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert re.findall(r"sample.py:(\d): error", told) == ["4", "5", "6"], told
