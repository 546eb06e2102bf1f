import json
import re
import time

import pytest

from shadowlog.access import keys
from shadowlog.access.tickets import Tickets
from shadowlog.errors import ServiceError
from tests.support.backends import eventually
from tests.support.commands import GHOST, act, damage, note
from tests.support.edits import void
from tests.support.server import ADMIN_KEY, Key, ok, problem


def operations(server):
    for path, methods in server.http.get("/openapi.json").json()["paths"].items():
        for method, operation in methods.items():
            yield method.upper(), path, operation


def test_every_route_but_the_public_ones_wants_a_key(server, gm):
    public = set()
    for method, path, _ in operations(server):
        url = re.sub(r"\{\w+\}", "2", path.replace("{run}", gm.run).replace("{ruleset}", "neon"))
        for headers in ({}, {"Authorization": f"Bearer {gm.key[:-1]}x"}, {"Authorization": gm.key}):
            response = server.http.request(method, url, headers=headers)
            if response.is_success:
                public.add(path)
            else:
                problem(response, 401, "unauthorized")
    assert public == {"/healthz", "/readyz", "/v1/rulesets", "/v1/rulesets/{ruleset}"}


def test_one_host_can_reach_nothing_of_anothers(server, gm, player):
    rival = server.new_host()
    rivals_gm = rival.new_run()
    unknown = problem(rival.get("/v1/runs/r0000000000000000"), 404, "not_found")
    tried = 0
    for method, path, _ in operations(server):
        if "{run}" in path:
            url = path.format(run=gm.run, seat=player.id, character="kit", seq=2, gauge="health-hp")
            for key in (rival, Key(server, rivals_gm.key)):
                assert key.request(method, url, {}, id="x").json() == unknown
                tried += 1
    assert tried > 30
    assert [run["id"] for run in ok(rival.get("/v1/runs"))["runs"]] == [rivals_gm.run]
    problem(rival.post("/v1/runs", {"ruleset": "neon", "name": "x", "characters_from": gm.run}), 404, "not_found")
    problem(rivals_gm.get("/state", **{"as": player.id}), 404, "not_found")
    problem(rivals_gm.delete(f"/seats/{player.id}"), 404, "not_found")
    ticket = ok(rivals_gm.post("/tickets"), 201)["ticket"]
    problem(server.http.get(f"{gm.prefix}/stream", params={"ticket": ticket}), 401, "unauthorized")


def test_hosts_are_the_admins_business(server, host, gm):
    for key in (host, Key(server, gm.key)):
        problem(key.post("/v1/hosts", {"name": "Mine"}), 403, "forbidden")
        problem(key.get("/v1/hosts"), 403, "forbidden")
        problem(key.get("/metrics"), 403, "forbidden")
    problem(Key(server, gm.key).post("/v1/runs", {"ruleset": "neon", "name": "x"}), 403, "forbidden")
    assert {"id": host.id, "name": "A VTT"} in ok(server.admin.get("/v1/hosts"))["hosts"]
    ok(server.admin.delete(f"/v1/hosts/{host.id}"), 204)
    problem(host.get("/v1/me"), 401, "unauthorized")
    problem(server.admin.delete(f"/v1/hosts/{host.id}"), 404, "not_found")
    assert server.admin.at(gm).send(note())["by"]["role"] == "gm"


def test_a_key_can_ask_what_it_is(server, host, player):
    assert ok(server.admin.get("/v1/me"))["kind"] == "admin"
    assert ok(host.get("/v1/me"))["id"] == host.id
    me = ok(Key(server, player.key).get("/v1/me"))
    assert (me["role"], me["run"], me["characters"]) == ("player", player.run, ["kit"])


def test_each_role_may_do_its_own_part(gm, player):
    spectator, auditor = gm.new_seat("spectator"), gm.new_seat("auditor")
    player.send(act())
    for seat, command in [(player, act("moss")), (player, damage()), (spectator, note()), (auditor, note())]:
        problem(seat.attempt(command), 403, "forbidden")
    problem(player.attempt({"type": "reveal_dice"}), 403, "forbidden")
    auditor.send({"type": "reveal_dice"})
    for path in ("/export", "/audit", "/seats"):
        assert auditor.get(path).status_code == 200
        problem(player.get(path), 403, "forbidden")
        problem(spectator.get(path), 403, "forbidden")
    for seat in (player, spectator, auditor):
        problem(seat.post("/corrections/preview", {"edits": [void(2)]}), 403, "forbidden")
        problem(seat.post("/corrections", {"edits": [void(2)]}), 403, "forbidden")
        problem(seat.post("/seats", {"name": "Me", "role": "gm"}), 403, "forbidden")
        problem(seat.request("PATCH", f"/seats/{seat.id}", {"role": "gm"}), 403, "forbidden")
    problem(gm.delete(), 403, "forbidden")
    problem(gm.post("/forks", {}), 403, "forbidden")


def test_seats_are_listed_changed_and_revoked(gm, player):
    changed = ok(gm.request("PATCH", f"/seats/{player.id}", {"characters": ["moss"], "ref": "user-7"}))
    assert (changed["name"], changed["ref"]) == ("Kit's player", "user-7")
    assert changed in ok(gm.get("/seats"))["seats"]
    assert "key" not in gm.get("/seats").text
    player.send(act("moss"))
    problem(player.attempt(act("kit")), 403, "forbidden")
    ok(gm.delete(f"/seats/{player.id}"), 204)
    problem(player.get("/state"), 401, "unauthorized")


def test_only_the_host_revokes_a_seat_that_it_made(host, gm):
    auditor = host.at(gm).new_seat("auditor")
    problem(gm.delete(f"/seats/{auditor.id}"), 403, "forbidden")
    problem(gm.request("PATCH", f"/seats/{auditor.id}", {"role": "spectator"}), 403, "forbidden")
    ok(host.at(gm).delete(f"/seats/{gm.id}"), 204)
    problem(gm.get(), 401, "unauthorized")
    assert host.at(gm).new_seat("gm").send(damage())["seq"] == 4


def test_a_gm_key_may_act_and_see_as_a_seat(host, gm, player):
    bot = host.at(gm)
    gm.send(GHOST)
    sent = bot.send(act(), acting_as=player.id)
    assert sent["by"] == {"seat": player.id, "name": "Kit's player", "role": "player", "via": host.id}
    problem(bot.attempt(damage(), acting_as=player.id), 403, "forbidden")
    assert bot.state(**{"as": player.id}) == player.state() != gm.state()
    problem(player.get("/state", **{"as": gm.id}), 403, "forbidden")
    problem(bot.get("/state", **{"as": ""}), 422, "invalid")
    problem(bot.delete(**{"as": gm.id}), 403, "forbidden")


def test_a_ticket_opens_only_the_stream_and_dies_with_its_seat(server, gm, player):
    gm.send(GHOST)
    ticket = ok(gm.post("/tickets", **{"as": player.id}), 201)["ticket"]
    with player.stream(ticket=ticket, after=3) as entries:
        assert next(entries)["hidden"]
    problem(server.http.get(f"{gm.prefix}/state", params={"ticket": ticket}), 401, "unauthorized")
    problem(Key(server, ticket).get("/v1/me"), 401, "unauthorized")
    promoted = ticket.replace(player.id, "")
    problem(server.http.get(f"{gm.prefix}/stream", params={"ticket": promoted}), 401, "unauthorized")
    own = ok(player.post("/tickets"), 201)["ticket"]
    gm.delete(f"/seats/{player.id}")
    problem(server.http.get(f"{gm.prefix}/stream", params={"ticket": own}), 401, "unauthorized")


def test_a_ticket_is_good_for_a_day(monkeypatch):
    tickets, caller = Tickets(b"key"), keys.Caller("seat", "s1", "r1")
    monkeypatch.setattr(time, "time", lambda: 1000)
    ticket, _ = tickets.issue("r1", caller, None)
    monkeypatch.setattr(time, "time", lambda: 1000 + 86400)
    assert tickets.redeem("r1", ticket) == (caller, None)
    monkeypatch.setattr(time, "time", lambda: 1001 + 86400)
    with pytest.raises(ServiceError, match="expired"):
        tickets.redeem("r1", ticket)


def test_logs_are_json_and_hold_no_key_or_ticket(server, host, gm):
    ticket = ok(gm.post("/tickets"), 201)["ticket"]
    with gm.stream(ticket=ticket) as entries:
        next(entries)
    server.http.get(f"/{gm.key}?key={gm.key}")
    server.http.get(f"/v1/runs/{host.key}", headers={"Authorization": f"Bearer {gm.key}"})
    gm.get("/trends")
    eventually(lambda: f'/trends","by":"{gm.id}"' in server.log)
    assert all("at" in json.loads(line) for line in server.log.splitlines())
    for secret in (ADMIN_KEY, host.key[-30:], gm.key[-30:], ticket[-30:]):
        assert secret not in server.log + server.printed
