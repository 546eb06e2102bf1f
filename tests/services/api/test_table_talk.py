"""Whispers, and what the table is told of corrections, blasts and hidden attackers."""

import pytest

from tests.support.edits import amend, restore, rewind, void
from tests.support.server import ok, problem


def test_a_whisper_reaches_one_player_and_the_gm(gm, player):
    other, spectator = gm.new_seat("player", "moss"), gm.new_seat("spectator")
    seq = gm.say("whisper to Kit: the van is bugged")["seq"]
    assert player.entry(seq)["headline"] == "To Kit: the van is bugged."
    assert other.entry(seq)["hidden"] and spectator.entry(seq)["hidden"]
    seq = other.say("whisper Kit: I have the chip")["seq"]
    assert {it.entry(seq)["headline"] for it in (gm, player, other)} == {"To Kit: I have the chip."}
    assert spectator.entry(seq)["hidden"]
    assert ok(gm.get("/audit"))["ok"]


@pytest.mark.parametrize(
    "line", ["whisper the fixer lied, to Kit", "whisper to Kit's brother: run", "whisper to Mia: hi"]
)
def test_a_whisper_with_an_unclear_reader_is_not_sent(gm, player, line):
    problem(gm.post("/commands", {"line": line}), 422, "ambiguous")


def test_a_note_to_self_is_for_the_gm(player):
    assert player.say("note to self: Moss lies")["command"] == {"type": "note", "text": "Moss lies", "private": True}


def test_a_roll_that_a_hidden_attacker_calls_for_has_a_headline(host):
    gm = host.new_run("cp2020")
    gm.say("spawn solo Vee")
    gm.say("spawn hidden ganger Mutt")
    missing = {"type": "cp2020.shoot", "character": "Mutt", "target": "Vee", "gun": "sawn-off", "modifier": -20}
    seen = gm.new_seat("spectator").entry(gm.send(missing, dice=[[5], [5]])["seq"])
    assert (seen["headline"], len(seen["rolls"])) == ("Something out of sight calls for a roll.", 1)


def test_a_corrections_headline_says_what_it_touched(gm, player):
    first, second, third = (gm.say("roll 1d6")["seq"] for _ in range(3))
    for edit, deed in (
        (void(first), f"takes back entry {first}"),
        (restore(first), f"brings back entry {first}"),
        (amend(second, {"type": "roll", "dice": "2d6"}), f"changes entry {second}"),
    ):
        assert player.entry(gm.correct(edit)["seq"])["headline"] == f"The GM {deed}."
    assert gm.correct(rewind(first))["headline"].startswith(f"The GM takes back entries {second} to ")
    assert gm.entry(third)["status"] == "voided"


def test_a_blast_says_whom_it_would_catch_and_is_in_the_recap(host):
    gm = host.new_run("cp2020")
    for line in ("spawn solo Vee", "spawn guard Mutt", "place Vee at 0, 0", "place Mutt at 40, 0"):
        gm.say(line)
    blast = "explode 1d6 radius 3 at 40, 1"
    assert ok(gm.post("/commands/check", {"line": blast}))["warnings"] == ["It would catch Mutt."]
    gm.say(blast)
    gm.say(blast)
    told = [it["text"] for day in ok(gm.get("/recap"))["days"] for it in day["beats"]]
    assert len(told) == 2 and all("Mutt" in it for it in told)
