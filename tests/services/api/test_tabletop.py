"""What a tabletop needs around a fight."""

import time
from datetime import UTC, datetime, timedelta

from tests.support.backends import eventually
from tests.support.campaigns import League
from tests.support.commands import act, damage
from tests.support.server import Seated, ok, problem


def test_a_command_sent_during_a_turn_that_has_passed_is_stale(gm, player):
    problem(player.attempt(act(), during="1.1.1.kit"), 409, "stale")
    gm.send({"type": "start_fight"})
    turn = ok(player.get("/cards"))["turn"]
    player.send({"type": "next_turn"}, during=turn["id"], once="end")
    problem(gm.attempt({"type": "next_turn"}, during=turn["id"]), 409, "stale")
    assert player.send({"type": "next_turn"}, during=turn["id"], once="end")["seq"] == gm.head == 5


def test_an_outcome_names_the_gauge_that_it_moves(gm):
    (harm, *_) = gm.send(damage(roll="5"))["outcomes"]
    (card,) = (it for it in ok(gm.get("/cards"))["cards"] if it["character"] == harm["target"])
    gauges = {gauge["id"]: gauge["value"] for section in card["sections"] for gauge in section["gauges"]}
    assert (harm["kind"], harm["amount"], gauges[harm["gauge"]]) == ("harm", 5, 7)


def test_a_seat_or_a_member_is_made_safely_twice_and_found_by_ref(host, gm):
    for maker, path, listed in ((gm, "/seats", "seats"), (host, f"{League(host).path}/members", "members")):
        wanted, key = {"name": "Ana", "role": "player", "ref": "user-7"}, {"Idempotency-Key": "ana"}
        first, again = (ok(maker.post(path, wanted, headers=key), 201) for _ in range(2))
        assert first == again and [it["id"] for it in ok(maker.get(path, ref="user-7"))[listed]] == [first["id"]]
        problem(maker.post(path, wanted | {"role": "gm"}, headers=key), 422, "idempotency_key_reused")
        ok(maker.delete(f"{path}/{first['id']}"), 204)
        problem(maker.post(path, wanted, headers=key), 422, "idempotency_key_reused")
        assert ok(maker.get(path, ref="user-7"))[listed] == []


def test_a_seat_expires_with_its_stream_and_can_be_given_more_time(server, gm):
    soon = (datetime.fromtimestamp(time.time(), UTC) + timedelta(seconds=2)).isoformat()
    made = ok(gm.post("/seats", {"name": "Guest", "role": "spectator", "expires_at": soon}), 201)
    guest = Seated(server, made["key"], gm.run, made["id"])
    with guest.stream(after=3) as stream:
        assert list(filter(None, stream)) == []
    eventually(lambda: guest.get().status_code == 401)
    ok(gm.request("PATCH", f"/seats/{made['id']}", {"expires_at": None}))
    assert guest.head == 3
