"""Restarts, and a Discord or a Shadowlog that is slow, fails, throttles or disconnects."""

import asyncio

import pytest

from shadowlog_contracts.client import AsyncClient
from tests.discord_bot.people import Answer
from tests.discord_bot.stand_in import Fault
from tests.support.backends import eventually
from tests.support.commands import note
from tests.support.edits import amend


def test_after_a_restart_it_catches_up_without_repeats_and_old_buttons_work(table):
    table.console.send(note("Rain."))
    table.sam.do("propose jump")
    menu, form, before = table.ada.slash("actions"), table.gm.press("State stakes"), table.lines
    table.stop_bot()
    table.console.send(note("While it was away."))
    table.console.correct(amend(4, note("Snow.")))
    table.start_bot()

    assert table.lines == [*before[:3], "Snow.", *before[4:], "While it was away.", "The GM changes entry 4."]
    assert "Does Kit still jump?" in form.submit(stakes="A fall").text
    assert "Moss tries to duck" in menu.press("Act").submit(action="duck").text
    table.settle()
    table.stop_bot()
    table.start_bot()
    assert "Kit tries to jump" in table.sam.press("Go ahead").text
    assert table.tracker


@pytest.mark.parametrize(
    "fault",
    [
        Fault("POST", "/messages$", 503),
        Fault("POST", "/messages$", 403, code=50013),
        Fault("POST", "/messages$", 429, times=3),
        Fault("POST", "/messages$", 500, carried_out=True),
        Fault("POST", "/messages$", None, carried_out=True),
    ],
    ids=["down", "no permission", "throttled", "fails after posting", "cut off after posting"],
)
def test_each_entry_is_posted_once_and_in_order(table, fault):
    table.discord.faults.append(fault)
    for words in ("One.", "Two.", "Three."):
        table.console.send(note(words))
    assert table.lines[3:] == ["One.", "Two.", "Three."]
    assert fault.times == 0


def test_a_message_that_arrived_as_the_bot_died_is_not_sent_again(table):
    table.discord.faults += [Fault("POST", "/messages$", None, carried_out=True), Fault("GET", "", 503, times=1000)]
    table.console.send(note("Once."))
    eventually(lambda: table.messages[-1]["content"].startswith("Once."))
    table.stop_bot()
    table.discord.faults.clear()
    table.start_bot()
    table.console.correct(amend(4, note("Only once.")))
    assert table.lines[3:] == ["Only once.", "The GM changes entry 4."]


@pytest.mark.parametrize("status", [400, 429])
def test_an_edit_of_an_old_message_waits_its_turn(table, status):
    table.console.send(note("Rain."))
    table.settle()
    table.discord.faults.append(Fault("PATCH", "/messages/", status, code=30046))
    table.console.correct(amend(4, note("Snow.")))
    assert table.lines[3:] == ["Snow.", "The GM changes entry 4."]


def test_a_direct_message_waits_if_they_are_opened_too_fast_and_its_channel_is_opened_once(table):
    fault = Fault("POST", "/users/@me/channels", 400, code=40003)
    table.discord.faults.append(fault)
    table.sam.do("whisper One.")
    table.settle()
    table.stop_bot()
    table.start_bot()
    table.sam.do("whisper Two.")
    table.settle()
    assert [words in table.gm.told for words in ("One.", "Two.")] == [True, True]
    assert [status for _, path, _, status, _ in table.discord.exchanges if path == "/users/@me/channels"] == [400, 200]


def test_a_backlog_keeps_to_the_rate_limit(table):
    table.stop_bot()
    table.discord.per_channel = (5, 0.2)
    remarks = [f"Remark {n}." for n in range(15)]
    for words in remarks:
        table.console.send(note(words))
    table.start_bot()
    assert table.lines[3:] == remarks


def test_what_discord_will_never_take_does_not_hold_up_the_rest(room):
    room.discord.closed_to_direct_messages.add(room.gm.id)
    room.discord.faults.append(Fault("PUT", "/pins/", 403, code=50013))
    room.gm.slash("game new", rules="neon", name="Thursday")
    room.settle()
    room.discord.faults.append(Fault("POST", "/messages$", 400, code=200000))
    for command in (note("Blocked by a filter."), note("Psst.") | {"private": True}, note("Rain.")):
        room.console.send(command)
    assert room.lines == ["The run opens: Thursday.", "### Thursday", "Rain."]


def test_a_deleted_channel_is_unbound(table):
    console = table.console
    del table.discord.channels[table.channel]
    console.send(note())
    eventually(lambda: table.binding is None)


def test_play_goes_on_after_the_gateway_drops(table, monkeypatch):
    monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda _: 0)
    table.wait_for(table.discord.disconnect())
    table.console.send(note("Meanwhile."))
    eventually(lambda: table.discord.sessions == 2)
    table.sam.do("note Back.")
    assert table.lines[3:] == ["Meanwhile.", "Back."]


def test_discord_is_answered_in_time_while_shadowlog_is_not_answering(table, monkeypatch):
    table.sam.do("propose jump")
    table.settle()
    awake, call = asyncio.Event(), AsyncClient.call

    async def held(client, sent):
        await awake.wait()
        return await call(client, sent)

    monkeypatch.setattr(AsyncClient, "call", held)
    waiting = [(table.ada, table.ada.begin("do", line="note Slow.")), (table.gm, table.gm.begin_press("State stakes"))]
    typing = table.ada.begin_typing("do", line="ac")
    assert eventually(lambda: typing.answer)["data"]["choices"] == []
    assert eventually(lambda: all(it.answer for _, it in waiting))

    async def wake():
        awake.set()

    table.wait_for(wake())
    remark, form = (Answer(*it) for it in waiting)
    assert remark.text.splitlines()[0] == "Slow."
    assert form.text == "Press it once more."
    assert "Does Kit still jump?" in form.submit(stakes="A fall").text


def test_the_channel_catches_up_after_shadowlog_restarts(table):
    table.host.server.kill()
    table.host.server.start()
    table.console.send(note("Back."))
    assert table.lines[3:] == ["Back."]
