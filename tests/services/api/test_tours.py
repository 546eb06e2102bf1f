"""Every tour through the real server: it plays, and no route tells a seat more than it may know."""

import json
import re
from functools import cache
from itertools import islice

import jsonschema_rs
import pytest

from tests.support.edits import restore, void
from tests.support.server import ok, problem
from tests.support.tours import RULESET_IDS, rules_of, tour_of

pytestmark = [pytest.mark.parametrize("id", RULESET_IDS), pytest.mark.each_game_once]


def play(host, id):
    """Gives the GM, and each player with what they were answered."""
    tour = tour_of(id)
    gm = host.new_run(id, options=rules_of(id).tour_options)
    seats = {name: gm.new_seat("player", *characters, name=name) for name, characters in tour.seats.items()}
    answers = {name: [] for name in ("GM", *seats)}
    for number, step in enumerate(tour.steps):
        command = step.naming(gm.state()["prompts"] if "prompt" in step.command else ())
        how = {"dice": step.dice, "secret": step.secret, "once": f"step {number}"}
        answers[step.by].append(seats.get(step.by, gm).send(command, **how))
        name = list(seats)[number % len(seats)]
        answers[name].append(seats[name].send(command, **how))  # a replay, in that seat's view
    return gm, [(seats[name], tour.seats[name], answers[name]) for name in seats]


def objects(value):
    if isinstance(value, dict):
        yield value
    for child in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from objects(child)


def everything_served(seat, gm):
    head = gm.head
    served = [ok(seat.get(path)) for path in ("", "/state", "/cards", "/trends")]
    served += [seat.entries(), seat.entry(head)]
    for at in range(1, head, head // 6):
        served += [seat.state(at=at), seat.state(at=at, history="corrected")]
    for character in gm.state()["characters"]:
        served += [seat.entries(character=character)]
        served += [seat.get(f"/characters/{character}{part}").json() for part in ("", "/history")]
    with seat.stream() as entries:
        served += islice(filter(None, entries), head)
    return served


def test_the_tour_fits_the_contract_and_no_route_serves_a_seat_what_is_outside_its_audience(server, host, id):
    gm, players = play(host, id)
    check_the_contract_and_an_export(server, host, id, gm, players)
    with_secrets = [e["seq"] for e in gm.entries() if {it["audience"] for it in e["events"]} != {"table"}]
    gm.correct(void(with_secrets[-1]))
    gm.correct(void(with_secrets[1]))
    gm.correct(restore(with_secrets[1]))
    gm.send({"type": "reveal_dice"})
    stored = [json.loads(line) for line in gm.export().splitlines()[1:]]
    sheets = [event["sheet"] for entry in stored for event in entry["events"] if event["type"] == "sheet_filed"]
    shown = {e["character"] for entry in stored for e in entry["events"] if e["type"] == "hidden_set"}
    ghosts = [sheet for sheet in sheets if sheet["hidden"] and sheet["id"] not in shown]
    secrets = [stored[-1]["revealed"], *(entry["salt"] for entry in stored)]
    secret_seqs = {entry["seq"] for entry in stored if entry.get("secret")}
    for_the_gm = json.dumps(everything_served(gm, gm))
    assert not any(secret in for_the_gm for secret in secrets)

    for seat, own, answers in [*players[:2], (gm.new_seat("spectator"), (), [])]:
        served = [answers, everything_served(seat, gm)]
        text = json.dumps(served, ensure_ascii=False)
        for thing in objects(served):
            if "audience" in thing:
                assert thing["audience"] == "table" or set(thing["owners"]) & set(own), thing
            if thing.get("view") == "sheet":
                assert thing["id"] in own or (thing.get("spirit") or thing.get("drone"))["master"] in own
            if "command" in thing and "by" in thing:
                assert thing["by"]["seat"] == seat.id
            if thing.get("seq") in secret_seqs and "hash" in thing and "id" not in thing:
                assert set(thing) == {"seq", "hash", "hidden"}
            assert not thing.get("detection") and not thing.get("details") and "refusal" not in thing
        for ghost in ghosts:
            if ghost["id"] not in own:
                assert not re.search(rf"\b{re.escape(ghost['id'])}\b|{re.escape(ghost['name'])}", text)
                problem(seat.get(f"/characters/{ghost['id']}"), 404, "not_found")
        assert not any(secret in text for secret in secrets)


@cache
def validator_for(server, name):
    components = server.http.get("/openapi.json").json()["components"]
    return jsonschema_rs.validator_for({"$ref": f"#/components/schemas/{name}", "components": components})


def check_the_contract_and_an_export(server, host, id, gm, players):
    def check(name, value):
        validator_for(server, name).validate(value)

    for seat in (gm, players[0][0]):
        check("Entries", ok(seat.get("/entries", limit=1000)))
        check(f"{id.capitalize()}State", seat.state())
    check("Preview", gm.preview(void(2)))
    check("Audit", ok(gm.get("/audit")))
    catalogue = server.http.get(f"/v1/rulesets/{id}").json()
    for item in (*catalogue["commands"], *catalogue["queries"]):
        assert item["summary"] and item["example"]["type"] == item["type"]
        jsonschema_rs.validate(item["schema"], item["example"])
    for query in catalogue["queries"]:
        check("QueryAnswer", ok(gm.post("/queries", {"query": query["example"]})))
    copy = host.seated(ok(host.post("/v1/runs/import", content=gm.export()), 201))
    assert copy.state() == gm.state()
    sequel = host.new_run(id, characters_from=gm.run)
    assert sequel.state()["characters"].keys() == gm.state()["characters"].keys()
    assert ok(sequel.get("/audit"))["ok"]
