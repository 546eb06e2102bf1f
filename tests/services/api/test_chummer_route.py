import re
from pathlib import Path

import pytest

from tests.support.server import ok, problem

FILE = (Path(__file__).parents[1] / "../domain/chummer/ratchet.xml").read_text(encoding="utf-8").encode("utf-16")


@pytest.mark.parametrize("ruleset", ["sr4", "universes"])
def test_a_chummer_file_becomes_an_ordinary_add_character(host, ruleset):
    gm = host.new_run(ruleset)
    answer = ok(gm.post("/characters/import", content=FILE, id="sam"), 201)
    assert answer.pop("left_out") and answer == gm.entry(2)
    assert answer["command"]["type"] == f"{ruleset}.add_character"
    assert ok(gm.get("/characters/sam"))["attributes"] == gm.state()["characters"]["sam"]["attributes"]
    again = ok(gm.post("/characters/import", content=FILE, id="sam"), 201)
    assert (again["command"]["type"], list(gm.state()["characters"])) == ("update_character", ["sam"])


@pytest.mark.parametrize(("query", "name"), [({}, "Unnamed"), ({"id": "sam"}, "sam")])
def test_a_file_with_no_name(host, query, name):
    gm, nameless = host.new_run("sr4"), re.sub(r"<(name|alias)>[^<]*</\1>", "", FILE.decode("utf-16"), count=2)
    ok(gm.post("/characters/import", content=nameless.encode("utf-16"), **query), 201)
    assert [it["name"] for it in gm.state()["characters"].values()] == [name]


def test_a_players_import_is_a_request_and_on_the_grant_theirs(host):
    gm = host.new_run("sr4")
    player, once = gm.new_seat("player"), {"Idempotency-Key": "k"}
    for _ in range(2):
        assert ok(player.post("/characters/import", content=FILE, headers=once), 201)["seq"] == 2
    assert gm.state()["characters"] == {}
    gm.send({"type": "grant", "request": "q2"})
    assert [sheet["view"] for sheet in player.state()["characters"].values()] == ["sheet"]


def test_what_cannot_be_imported_is_refused(host, gm):
    problem(gm.post("/characters/import", content=FILE, id="sam"), 422, "invalid")
    gm = host.new_run("sr4")
    problem(gm.new_seat("spectator").post("/characters/import", content=FILE, id="sam"), 403, "forbidden")
    entities = b'<!DOCTYPE c [<!ENTITY a "b">]><character>&a;</character>'
    for file in (FILE[:2000], entities, b""):
        problem(gm.post("/characters/import", content=file, id="sam"), 422, "invalid")
    problem(gm.post("/characters/import", content=b" " * (17 << 20), id="sam"), 413, "too_large")
    assert gm.head == 1
