"""Dice as people type them in Foundry, Roll20 and the dice bots."""

import pytest

from shadowlog_domain.kit import parse
from shadowlog_domain.testing import refused
from tests.support.commands import roll


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("4d6>=5", [[5, 6, 4, 1]], 2),
        ("4d6cs>=5", [[5, 6, 4, 1]], 2),
        ("4d6cs>5", [[5, 6, 4, 1]], 1),
        ("4d6>5", [[5, 6, 4, 1]], 2),
        ("3d10<=3", [[3, 4, 1]], 2),
        ("3d6cs6", [[6, 6, 5]], 2),
        ("3d6x6cs>=5", [[17, 8, 4]], 4),
        ("3d6!>=5", [[17, 8, 4]], 4),
        ("4d6!!>=7", [[8, 1, 9, 4]], 2),
        ("1d10x+2", [[13]], 15),
        ("1d10xo", [[20]], 20),
        ("2d6r1", [[1, 4], [1]], 5),
        ("2d6rr1", [[1, 4], [1], [3]], 7),
        ("3d6ro<2", [[1, 2, 3], [6, 5]], 14),
        ("3d6r<2", [[1, 2, 3], [6]], 11),
        ("4d6dl1", [[1, 5, 2, 6]], 13),
        ("4d6d1", [[1, 5, 2, 6]], 13),
        ("4d6dh2", [[1, 5, 2, 6]], 3),
        ("2d20kh", [[4, 17]], 17),
        ("1d10+8[REF] # dodge 2d6", [[5]], 13),
        ("1d10+-2", [[5]], 3),
        ("1d10--2", [[5]], 7),
        ("2*(1d6+(-1))", [[4]], 6),
        ("1d6x10", [[4]], 40),
    ],
)
def test_it_comes_to_what_its_own_roller_gives(game, text, faces, total):
    assert game.send(roll(text), dice=faces).one("rolled").total == total


def test_where_rollers_disagree_the_sentence_says_how_it_was_read(game):
    assert "counting dice that show 5 or more" in game.send(roll("4d6>5")).text
    assert "rerolling 1 once" in game.send(roll("4d6r1")).text


def test_foundrys_exploding_die_is_refused_in_a_command_and_in_a_line(game):
    with refused("ambiguous", "1d10*10 or 1d10!"):
        game.send(roll("1d10x10"))
    with refused("ambiguous", "1d10*10 or 1d10!"):
        game.send_line("1d10x10")


@pytest.mark.parametrize(
    ("text", "why"),
    [("2d6rr<7", "for ever"), ("3d6x5cs>4", "top face"), ("2d6d2", "keeps 0"), ("1d6[a", "out of place")],
)
def test_what_cannot_be_rolled_says_why(text, why):
    with refused("bad_notation", why):
        parse(text)
