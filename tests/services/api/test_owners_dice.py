"""With table dice, each roll is asked of its owner."""

import pytest

from shadowlog_domain.core.verify.verifier import verify
from tests.support.edits import void
from tests.support.server import ok, problem
from tests.support.tours import RULESETS

SHOT = {"type": "cp2020.shoot", "character": "Vee", "gun": "heavy pistol", "target": "Mutt"}


@pytest.fixture
def table(host):
    gm = host.new_run("cp2020", options={"table_dice": "all"})
    for line in ("spawn solo Vee", "spawn solo Mutt", "spawn guard"):
        gm.say(line)
    return gm, gm.new_seat("player", "Vee"), gm.new_seat("player", "Mutt")


def awaited(seat):
    return [(it["what"], seat.name_of(it["character"])) for it in ok(seat.get())["awaited_rolls"]]


def report(seat, *faces):
    return seat.attempt({"type": "report_roll", "faces": faces})


def test_the_dodge_is_the_targets_to_throw_and_the_damage_the_shooters(table):
    gm, vee, mutt = table
    assert problem(vee.attempt(SHOT, dice=[], owners_throw=True), 422, "dice_needed")["character"] == gm.id_of("Vee")
    before = gm.state()
    vee.send(SHOT, dice=[[9]], owners_throw=True)
    assert awaited(mutt) == awaited(vee) == [("dodge", "Mutt")]
    assert gm.state() == before

    problem(report(vee, 2), 422, "unknown_id")
    problem(report(mutt, 2, 2), 422, "bad_dice")
    assert "command" not in mutt.say("report roll 2")
    thrown = [("attack", 9), ("dodge", 2)]
    while rolls := ok(gm.get())["awaited_rolls"]:
        (roll,) = rolls
        owner, other = (vee, mutt) if roll["character"] == gm.id_of("Vee") else (mutt, vee)
        problem(report(other, *[3] * roll["count"]), 422, "unknown_id")
        ok(report(owner, *[3] * roll["count"]), 201)
        thrown.append((roll["what"], 3))

    shot = gm.entry(gm.head)
    assert (shot["command"]["type"], shot["by"]["seat"]) == ("cp2020.shoot", vee.id)
    assert "damage" in dict(thrown)
    by_hand = [it for it in shot["rolls"] if it["source"] == "table"]
    assert [(it["caption"].partition(" \u00b7")[0], it["faces"][0]) for it in by_hand] == thrown
    gm.correct(void(shot["seq"]))
    assert gm.state() == before
    assert verify(gm.export().splitlines(), RULESETS).verdict.ok


def test_the_gm_is_asked_for_a_guard_and_asks_a_player_but_never_of_a_secret(table):
    gm, vee, mutt = table
    vee.send(SHOT | {"target": "Guard", "range": "long"}, dice=[[2]], owners_throw=True)
    problem(report(mutt, 9), 422, "unknown_id")
    assert "misses" in ok(report(gm, 9), 201)["headline"]

    guards = SHOT | {"character": "Guard", "gun": gm.state()["characters"][gm.id_of("Guard")]["guns"][0]["name"]}
    problem(gm.attempt(guards, dice=[[2]], owners_throw=True, secret=True), 422, "dice_needed")
    gm.say("hide guard")
    gm.send(guards, dice=[[2]], owners_throw=True)
    assert awaited(mutt) == [("dodge", "Mutt")]
    assert "Guard" not in mutt.get().text + mutt.get("/entries", after=gm.head - 1).text + report(mutt, 9).text


def test_faces_are_never_used_for_another_roll_and_only_the_sender_calls_off(table):
    gm, vee, mutt = table
    vee.send(SHOT, dice=[[9]], owners_throw=True)
    gm.say("remove Vee")
    assert "Vee" not in problem(report(mutt, 2), 422, "against_the_rules")["detail"]
    problem(mutt.attempt({"type": "stop_waiting"}), 422, "unknown_id")
    vee.say("stop waiting")
    assert awaited(gm) == []


def test_it_needs_no_list_of_dice_and_the_sender_is_told_what_is_awaited(table):
    gm, vee, _ = table
    gm.send(SHOT, owners_throw=True)
    assert awaited(vee) == [("attack", "Vee")]
    assert "Waiting for Mutt's dodge" in ok(report(vee, 9), 201)["headline"]


def test_undo_and_again_do_not_reach_past_a_command_that_waits(table):
    gm, vee, _ = table
    vee.say("roll 1d6")
    waiting = vee.send(SHOT, dice=[[9]], owners_throw=True)["seq"]
    for seat, line in ((gm, "undo"), (vee, "undo"), (vee, "again")):
        assert "stop waiting" in seat.say(line, 422)["detail"]
    assert gm.head == waiting
    vee.say("stop waiting")
    assert vee.say("again")["command"]["dice"] == "1d6"
