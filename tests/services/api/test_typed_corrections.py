"""Undo, redo and corrections as lines: one meaning, on the server."""

import pytest

from tests.support.commands import damage, dispute, note, roll
from tests.support.server import ok, problem


def hp(gm):
    return gm.state()["characters"]["kit"]["hp"]


def typed(seat, line, **more):
    return seat.post("/commands", {"line": line} | more)


def test_undo_goes_further_back_and_redo_comes_forward_whatever_the_reason(gm, player):
    for amount in "124":
        gm.send(damage(roll=amount))
    player.send(dispute(4))
    gm.send({"type": "reveal_dice"})
    first = gm.say('undo "Wrong target"')
    assert (first["line"], first["command"]["edits"], hp(gm)) == ("void 6", [{"op": "void", "seq": 6}], 9)
    gm.correct({"op": "undo", "count": 2})
    assert hp(gm) == 12
    assert [(gm.say("redo")["seq"], hp(gm)) for _ in range(2)] == [(11, 9), (12, 5)]
    assert "nothing to redo" in problem(typed(gm, "redo"), 422, "bad_edit")["detail"]
    gm.say("undo")
    gm.send(note())
    problem(typed(gm, "redo"), 422, "bad_edit")


def test_undo_takes_back_a_correction(gm):
    gm.send(damage(roll="5"))
    gm.say("void 4")
    gm.say("undo")
    assert hp(gm) == 7
    assert "only 3" in problem(typed(gm, "undo the last 9"), 422, "bad_edit")["detail"]


def test_an_entry_is_amended_by_a_line_or_by_what_differs(gm):
    gm.send(damage(roll="5"))
    assert "rez" in gm.say("amend 4 rez")["line"] and hp(gm) == 12
    assert gm.state()["characters"]["kit"]["rez"] == 3
    gm.correct({"op": "amend", "seq": 4, "change": {"character": "Moss", "roll": "1"}})
    assert (gm.entry(4)["command"]["track"], gm.state()["characters"]["moss"]["rez"]) == ("rez", 3)
    gm.correct({"op": "amend", "seq": 4, "line": "Kit takes 2 hp damage"})
    gm.say("insert after 3 kit takes 1")
    assert hp(gm) == 9 and ok(gm.get("/audit"))["ok"]
    refused = problem(typed(gm, "amend 4 damage kti 2"), 422, "unknown_character")
    assert (refused["span"], refused["choices"][0]["value"]) == ([15, 18], "amend 4 damage Kit 2")


@pytest.mark.parametrize("line", ["rewind to 3", "void 2"])
def test_knock_on_effects_are_told_in_words_and_confirmed_in_one_step(gm, line):
    gm.send(damage(roll="5"))
    asked = problem(typed(gm, line), 409, "preview_needed")
    assert "Entry 4" in asked["detail"] and gm.head == 4 and gm.check(line)["line"] == line
    ok(typed(gm, line, confirm=asked["confirm"]), 201)
    assert gm.entry(4)["status"] in ("voided", "dropped")


def test_from_a_player_a_correction_is_a_dispute(gm, player):
    rolled = player.send(roll())["seq"]
    gm.send(damage())
    assert [player.say(line)["command"]["seq"] for line in ("undo", "void 5 because I was in cover")] == [rolled, 5]
    assert [it["reason"] for it in ok(gm.get())["disputes"]] == ["undo", "I was in cover"]
    assert {it["status"] for it in gm.entries()} == {"standing"}


def test_again_repeats_the_seats_own_line_and_keeps_its_secret(gm, player):
    player.say("roll 3d6")
    ok(typed(gm, "spawn guard", secret=True), 201)
    assert player.say("again")["command"]["dice"] == "3d6"
    gm.say("again")
    assert (len(gm.state()["characters"]), len(player.state()["characters"])) == (4, 2)


def test_log_and_recap_tell_only_what_may_be_seen(gm, player):
    gm.say("whisper Moss is the mole")
    gm.say("kit takes 5")
    assert "mole" in gm.say("log", 200)["help"] and "mole" not in gm.say("recap", 200)["help"]
    assert [line.split()[0] for line in player.say("log 2", 200)["help"].splitlines()] == ["3", "5"]


def test_the_reading_of_a_line_gives_the_same_command_and_the_party_is_the_players(gm, player):
    checked = player.check("I try to pick the lock with my deck")
    assert player.check(checked["line"])["command"] == checked["command"]
    assert player.say(checked["line"])["line"] == checked["line"] == 'Kit: act "pick the lock", gear deck'
    assert gm.check("heal the party 2")["command"]["character"] == "kit"
