"""A line shows the table nothing that was meant to be kept from it."""

import pytest

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.testing import refused
from tests.support.line_tables import game_of


def test_a_copy_of_a_hidden_character_is_hidden_unless_it_says_otherwise():
    game = game_of("neon")
    game.send_line("hide Max")
    game.send_line("copy Max named Line")
    game.send({"type": "spawn", "copy": "Max", "name": "Sent"})
    game.send({"type": "spawn", "copy": "Max", "name": "Open", "hidden": False})
    assert {it.name for it in game.scene.cast() if not it.hidden} == {"Vee", "Open"}


def test_a_reason_does_not_give_away_someone_hidden():
    game = game_of("neon")
    game.send_line("hide Max")
    with refused("ambiguous", "hidden"):
        game.send_line("roll 2d6 to see whether Max spots them")
    assert game.send_line("secret roll 2d6 to see whether Max spots them").entry.command.private


@pytest.mark.parametrize(
    "line",
    [
        "note to the keeper: I lie",
        "note ref: I lie",
        "note confidential: Max is the mole",
        "note Max is the mole #secret",
        "note @Vee you see a sniper",
        "note Vee (whisper) a sniper",
        "note (for Vee) Max is her brother",
        "note only Vee hears a click",
        "note to everyone but Vee: she is bugged",
        "note privat: the door is trapped",
        "note Max is the mole (not public)",
        "note I secretly pocket the chip",
        "roll 2d6 # luck, gm only",
        "whisper roll 2d6",
        "roll 2d6 for stealth silently",
        "roll 2d6 for the ambush behind screen",
        "roll 3d6 # secret",
        "roll 1d20 for Vee only",
        "whisper Vee and Max: you hear a click",
        "whisper Maxx you see a sniper",
    ],
)
def test_words_for_some_go_neither_to_all_nor_astray(line):
    with pytest.raises(Refusal, match=r"hide it|would see|Only the GM|in secret"):
        game_of("neon").send_line(line)


@pytest.mark.parametrize(
    ("line", "left"), [("reveal all", []), ("ok now reveal everyone", []), ("reveal the guards", ["Max"])]
)
def test_a_group_that_is_revealed_is_those_who_are_hidden(line, left):
    game = game_of("neon")
    for setup in "spawn 3 guards", "hide guard 2 and guard 3 and Max":
        game.send_line(setup)
    game.send_line(line)
    assert [it.name for it in game.scene.characters.values() if it.hidden] == left


@pytest.mark.parametrize("line", ["counter infection +1", "counter bomb -1", "counter alarms 2"])
def test_a_slip_for_a_secret_counter_makes_no_public_one(line):
    game = game_of("neon")
    for setup in "Vee: secret counter infection 2", 'secret clock "bomb timer" 5', "secret counter alarm 1":
        game.send_line(setup)
    with refused("ambiguous", "For a new counter"):
        game.send_line(line)
    game.send_line("counter alarm +1")
    assert [it.audience for it in game.scene.counters] == ["gm"] * 3


def test_those_in_sight_do_not_appear_in_place_of_the_hidden():
    game = game_of("neon")
    for setup in "spawn 3 guards", "hide guard 3":
        game.send_line(setup)
    with refused("ambiguous", "in sight already"):
        game.send_line("the guards appear")


def test_private_security_is_not_taken_for_a_secret():
    game = game_of("neon")
    with refused("ambiguous", "colon after private"):
        game.send_line("note private security arrives")
    assert game.send_line("note private: security arrives").entry.command.private
    assert not game.send_line('note "private security arrives"').entry.command.private
