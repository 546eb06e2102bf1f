import asyncio
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, aclosing
from datetime import datetime
from email.utils import formatdate
from ipaddress import ip_address, ip_network

import pytest

from shadowlog.delivery import webhook_client, webhooks
from shadowlog.delivery.addresses import is_allowed
from shadowlog.storage.records import WebhookInfo
from tests.support.backends import eventually
from tests.support.commands import GHOST, act, note, roll
from tests.support.receiver import Receiver
from tests.support.server import Server, ok, problem, whole_feed


def test_the_feed_has_no_gap_or_repeat_from_any_cursor(host, gm):
    other = host.new_run("neon", note())
    copy = host.seated(ok(host.at(gm).post("/forks"), 201))
    gm.send(note())
    whole, end = whole_feed(host)
    for run in (gm, other, copy):
        assert [seq for id, seq in whole if id == run.run] == list(range(1, run.head + 1))
    for cursor in range(end + 1):
        assert whole_feed(host, cursor, limit=3) == (whole[cursor:], end)
    problem(host.get("/v1/feed", after=end + 1), 422, "cursor_past_head")
    problem(gm.server.http.get("/v1/feed", headers={"Authorization": f"Bearer {gm.key}"}), 403, "forbidden")
    ok(host.at(other).delete(), 204)
    assert whole_feed(host, limit=1) == ([it for it in whole if it[0] != other.run], end)


def test_the_feed_is_a_long_poll_and_a_stream(server, host, gm):
    _, end = whole_feed(host)
    headers = {"Authorization": f"Bearer {host.key}", "Accept": "text/event-stream", "Last-Event-ID": str(end)}
    with ThreadPoolExecutor() as pool, server.http.stream("GET", "/v1/feed", headers=headers) as stream:
        polled = pool.submit(host.get, "/v1/feed", after=end, wait=20)
        gm.send(note(), secret=True)
        item = json.loads(next(line for line in stream.iter_lines() if line.startswith("data: "))[6:])
        assert ok(polled.result())["items"] == [item] == [{"run": gm.run, "entry": gm.entry(4)}]


def test_a_table_webhook_gets_what_a_spectator_would_and_filters_apply(host, gm):
    with Receiver() as table, Receiver() as rolls:
        table.subscribe(host)
        rolls.subscribe(host, view="gm", events=["rolled"], runs=[gm.run])
        host.new_run("neon", roll())
        for command in (GHOST, act("ghost"), act(), roll()):
            gm.send(command, secret=command == roll())
        eventually(lambda: table.seqs(gm.run) == [4, 5, 6, 7] and rolls.taken)
        assert [it["data"]["entry"] for it in table.taken if it["data"]["run"] == gm.run] == gm.new_seat(
            "spectator"
        ).entries(after=3)
        assert [it["data"]["entry"] for it in rolls.taken] == [gm.entry(7)]
        for receiver in (table, rolls):
            ok(host.delete(receiver.path), 204)


def test_a_webhook_is_tested_turned_off_by_410_resumed_and_rekeyed(server, host, gm):
    def listed():
        return ok(host.get("/v1/webhooks"))["webhooks"][0]

    with Receiver() as receiver:
        receiver.subscribe(host)
        assert ok(host.post(f"{receiver.path}/test"))["ok"] and receiver.taken[0]["type"] == "test"
        problem(server.new_host().post(f"{receiver.path}/test"), 404, "not_found")
        receiver.status = 307
        assert "not followed" in ok(host.post(f"{receiver.path}/test"))["detail"] and receiver.tries == 2
        receiver.status = 410
        gm.send(note())
        eventually(lambda: listed()["off"])
        assert [(it["seq"], it["status"]) for it in listed()["failures"]] == [(4, 410)] and "secret" not in listed()
        receiver.status, receiver.secret = 200, ok(host.post(f"{receiver.path}/key"), 201)["secret"]
        ok(host.post(f"{receiver.path}/resume", {"after": 1}))
        eventually(lambda: receiver.seqs(gm.run) == [2, 3, 4])
        ok(host.delete(receiver.path), 204)
        assert ok(host.get("/v1/webhooks"))["webhooks"] == []


def test_a_slow_receiver_delays_nobody_else(host, gm):
    with Receiver() as slow, Receiver() as quick:
        slow.may_answer.clear()
        for receiver in (slow, quick):
            receiver.subscribe(host)
        gm.send(note())
        eventually(lambda: slow.tries)
        gm.send(note())
        eventually(lambda: quick.seqs(gm.run) == [4, 5])
        assert slow.taken == []
        for receiver in (slow, quick):
            ok(host.delete(receiver.path), 204)


def test_a_name_that_leads_to_a_private_address_is_not_called(tmp_path):
    with Server(tmp_path / "shadowlog.db") as server, Receiver() as receiver:
        for url in (receiver.url, "ftp://localhost", "nonsense"):
            problem(server.admin.post("/v1/webhooks", {"url": url}), 422, "invalid")
        receiver.subscribe(server.admin, url=receiver.url.replace("127.0.0.1", "localhost"))
        assert "no public address" in ok(server.admin.post(f"{receiver.path}/test"))["detail"]
        assert receiver.tries == 0


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.1.2.3",
        "172.16.0.1",
        "192.168.1.1",
        "169.254.0.9",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "192.0.0.8",
        "255.255.255.255",
        "168.63.129.16",
        "::ffff:168.63.129.16",
        "::",
        "::1",
        "fe80::1",
        "fc00::1",
        "fec0::1",
        "ff0e::1",
        "::ffff:10.0.0.1",
        "::10.0.0.1",
        "64:ff9b::10.0.0.1",
        "2002:a00:1::",
        "2001::1",
    ],
)
def test_only_public_addresses_are_allowed(address):
    assert not is_allowed(ip_address(address), [])


def test_public_and_listed_addresses_are_allowed():
    assert all(is_allowed(ip_address(it), []) for it in ("93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34"))
    assert [is_allowed(ip_address(it), [ip_network("127.0.0.1/32")]) for it in ("127.0.0.1", "127.0.0.2")] == [
        True,
        False,
    ]


def test_a_receiver_that_asks_for_time_gets_it_and_the_last_delivery_is_shown(host, gm):
    def described():
        return ok(host.get("/v1/webhooks"))["webhooks"][0]

    with Receiver() as receiver:
        receiver.subscribe(host)
        gm.send(note())
        eventually(lambda: described()["delivered_at"])
        receiver.status, receiver.retry_after = 429, "7200"
        gm.send(note())
        eventually(lambda: described()["retry_at"])
        assert 7100 < datetime.fromisoformat(described()["retry_at"]).timestamp() - time.time() <= 7200


def test_retry_after_is_seconds_or_a_date_and_a_day_at_most():
    assert 590 < webhook_client.seconds_asked_for(formatdate(time.time() + 600, usegmt=True)) <= 600
    assert [webhook_client.seconds_asked_for(it) for it in ("", "soon", "-5", "9" * 30)] == [0, 0, 0, 86_400]


def test_webhooks_that_failed_together_come_back_at_different_times():
    waits = {webhooks.seconds_before_retry(4, 0) for _ in range(50)}
    assert len(waits) == 50 and all(48 <= it <= 72 for it in waits)
    assert webhooks.seconds_before_retry(4, 600) == 600


def sent_once(url, secret):
    async def send():
        info = WebhookInfo("w", "h", url, "table", None, None, secret)
        async with aclosing(webhook_client.WebhookClient(info, [ip_network("127.0.0.0/8")])) as client:
            return await client.send("id", "test", {})

    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, send()).result()


def test_a_receiver_that_does_not_answer_is_given_up(monkeypatch):
    assert 15 <= webhook_client.SEND_SECONDS <= 30  # What Standard Webhooks advises.
    monkeypatch.setattr(webhook_client, "SEND_SECONDS", 0.5)
    with Receiver() as receiver:
        receiver.secret = webhook_client.new_secret()
        receiver.may_answer.clear()
        assert sent_once(receiver.url, receiver.secret).failure == "There was no answer in 0.5 seconds."


def test_an_address_that_hangs_leaves_time_for_the_next(monkeypatch):
    with Receiver() as receiver, ExitStack() as stack:
        port, receiver.secret = int(receiver.url.rpartition(":")[2]), webhook_client.new_secret()
        # A listener whose queue is full lets the next connection hang.
        stack.enter_context(socket.create_server(("127.0.0.2", port), backlog=0))
        stack.enter_context(socket.create_connection(("127.0.0.2", port)))
        found = [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (it, 0)) for it in ("127.0.0.2", "127.0.0.1")]
        monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)
        monkeypatch.setattr(webhook_client, "_CONNECT_SECONDS", 0.5)
        assert sent_once(f"http://receiver.invalid:{port}", receiver.secret).status == 200
