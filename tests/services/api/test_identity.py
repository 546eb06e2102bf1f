"""A name is a label. Two things with one name stay two things."""

import json

import pytest

from tests.support.campaigns import League
from tests.support.commands import GHOST, KIT, MOSS, act, damage
from tests.support.edits import amend, insert, restore, void
from tests.support.server import ok, problem


def nameless(command, **more):
    return {name: value for name, value in command.items() if name != "id"} | more


def controlled(player):
    return sorted(it["name"] for it in player.state()["characters"].values() if it["view"] == "sheet")


def test_names_and_skills_in_any_script_stay_apart(host):
    gm = host.new_run("sr4")
    for name in ("Иван", "Пётр"):
        gm.say(f"spawn guard {name}")
    other = host.new_run("sr4")
    for name in ("иван", "Пётр"):
        ok(other.post("/characters/import", content=gm.get(f"/characters/{name}/file").content), 201)
    assert controlled(other) == ["Иван", "Пётр"]
    run = host.new_run("cp2020")
    run.say("spawn solo Vee")
    for skill, level in (("射撃", 3), ("料理", 5)):
        run.send({"type": "adjust", "character": "Vee", "figure": f"skills.{skill}", "to": level, "reason": "Learnt"})
    assert ok(run.get("/characters/vee"))["skills"].items() >= {"射撃": 3, "料理": 5}.items()


def test_a_newcomers_namesake_replaces_nobody_and_a_hidden_one_is_nobodys(host):
    league = League(host)
    gm, absent, newcomer = league.member("gm"), league.member("player"), league.member("player")
    first = league.run(gm)
    absent.at(first).send({"type": "request", "command": nameless(KIT, name="Vee")})
    first.say("grant")
    second = league.run(gm, characters=[])
    newcomer.at(second).send({"type": "request", "command": nameless(MOSS, name="Vee")})
    second.say("grant")
    second.send(nameless(GHOST, name="Vee"))
    assert [it["view"] for it in absent.at(second).state()["characters"].values()] == ["glimpse"]
    problem(absent.at(second).attempt(act("Vee")), 403, "forbidden")
    assert len(problem(second.attempt(act("Vee")), 422, "ambiguous")["choices"]) == 2
    third = league.run(gm)
    seen = [it.at(third).state()["characters"].values() for it in (absent, newcomer)]
    assert [[it["hp"] for it in sheets if it["view"] == "sheet"] for sheets in seen] == [[12], [10]]


def test_asking_for_the_id_of_an_earlier_runs_hidden_character_shows_nothing(host):
    league = League(host)
    gm, player = league.member("gm"), league.member("player")
    first = league.run(gm)
    first.send(GHOST | {"id": "boss"})
    second = league.run(gm)
    player.at(second).send({"type": "request", "command": MOSS | {"id": "boss"}})
    problem(second.post("/commands", {"line": "grant"}), 422, "duplicate_id")
    assert player.at(first).state()["characters"] == {}


def test_an_import_is_someone_new_unless_it_says_whom_it_updates_and_then_wounds_stay(gm, player):
    file = gm.get("/characters/kit/file").content
    gm.send(damage(roll="5"))
    ok(gm.post("/characters/import", content=file, id="Kit"), 201)
    ok(gm.post("/characters/import", content=file), 201)
    assert sorted((it["name"], it["hp"]) for it in gm.state()["characters"].values()) == [
        ("Kit", 7),
        ("Kit", 12),
        ("Moss", 10),
    ]
    assert ok(player.get("/characters/kit"))["hp"] == 7


def test_a_saved_character_with_no_name_is_refused(gm):
    file = ok(gm.get("/characters/kit/file"))
    file["sheet"]["name"] = None
    assert "name" in problem(gm.post("/characters/import", content=json.dumps(file)), 422, "invalid")["detail"]


def test_after_a_rename_a_line_goes_by_the_name_that_the_table_sees(gm):
    rolled = gm.send(act("kit"))["seq"]
    for id, name in (("kit", "Wren"), ("moss", "Kit")):
        gm.send({"type": "adjust", "character": id, "figure": "name", "to": name, "reason": "Swapped"})
    assert gm.say("kit: act duck")["command"]["character"] == "moss"
    assert "Wren" in gm.entry(rolled)["rolls"][0]["caption"] and "Kit" not in gm.entry(rolled)["headline"]


@pytest.mark.parametrize("edit", [void, lambda seq: amend(seq, {"type": "deny", "request": f"q{seq - 1}"})])
def test_control_ends_with_the_grant_that_gave_it(host, edit):
    gm = host.new_run("neon")
    player = gm.new_seat("player")
    player.send({"type": "request", "command": GHOST | {"hidden": False}})
    granted = gm.say("grant")["seq"]
    assert controlled(player) == ["Ghost"]
    gm.correct(edit(granted))
    assert [it["characters"] for it in ok(gm.get("/seats"))["seats"] if it["id"] == player.id] == [[]]
    if edit is void:
        gm.correct(restore(granted))
        assert controlled(player) == ["Ghost"]


@pytest.mark.parametrize("is_inserted", [False, True])
def test_a_departed_characters_id_shows_their_player_nobody_else(gm, player, is_inserted):
    left = gm.send({"type": "remove_character", "character": "kit"})["seq"]
    villain = GHOST | {"id": "kit"}
    edits = {"edits": [insert(left, villain)]}
    if is_inserted:
        edits["confirm"] = ok(gm.post("/corrections/preview", edits))["confirm"]
    problem(gm.post("/corrections", edits) if is_inserted else gm.attempt(villain), 422, "duplicate_id")
    assert controlled(player) == []
    gm.correct(void(left))
    assert controlled(player) == ["Kit"]
