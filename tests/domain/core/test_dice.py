import hashlib
import hmac
from collections import Counter

import pytest

from shadowlog_domain.core.dice.derivation import d, d6, derive
from shadowlog_domain.core.dice.notation import parse
from shadowlog_domain.neon import NEON
from shadowlog_domain.testing import Game, player, refused
from tests.support.commands import KIT, act, batch, damage, roll

SECRET = bytes(range(32))


def by_the_docs(address, label, sides, index, draw):
    message = f"{address}\n{label}\n{sides}\n{index}\n{draw}".encode()
    return int(hmac.new(SECRET, message, hashlib.sha256).hexdigest(), 16) % sides + 1


def test_a_die_is_derived_as_the_docs_say():
    assert [derive(SECRET, "7", "damage:kit", d(20), i) for i in range(50)] == [
        by_the_docs("7", "damage:kit", 20, i, 0) for i in range(50)
    ]


def test_an_exploding_die_draws_again_only_as_often_as_it_may():
    for i in range(200):
        first, second = (by_the_docs("7", "x", 2, i, draw) for draw in (0, 1))
        assert derive(SECRET, "7", "x", d(2).exploding(1), i) == (first + second if first == 2 else 1)


def test_faces_are_even():
    counts = Counter(derive(SECRET, str(seq), "x", d6(), 0) for seq in range(6000))
    chi_square = sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 7))
    assert chi_square < 20.5  # 5 degrees of freedom, p = 0.001


def test_taking_a_die_or_a_roll_away_moves_no_other():
    def rolls(command):
        game = Game(NEON)
        game.send(KIT)
        return {roll.label: roll.faces for roll in game.send(command).rolls}

    both, fewer = rolls(batch(act(), damage(roll="9d6"))), rolls(damage(roll="8d6"))
    assert both["damage:kit"][:8] == fewer["damage:kit"]


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+1", [[3, 4]], 8),
        ("d6", [[5]], 5),
        ("1D10", [[10]], 10),
        ("2D6+1D3+1", [[1, 2], [3]], 7),
        ("1d6/2", [[3]], 2),
        ("1d6/2", [[4]], 2),
        ("2d10 x 2", [[3, 4]], 14),
        ("2d10*2", [[3, 4]], 14),
        ("2d10 \N{MULTIPLICATION SIGN} 2 + 1", [[3, 4]], 15),
        ("4d6kh3", [[1, 5, 2, 6]], 13),
        ("2d20kl1", [[17, 4]], 4),
        ("3d6!", [[14, 1, 7]], 22),
        ("d%", [[100]], 100),
        ("(1d6+1)/2", [[4]], 3),
        ("1d6\N{NO-BREAK SPACE}\N{MINUS SIGN}\N{THIN SPACE}2", [[1]], -1),
        ("1d6 \N{EN DASH} 1\N{ZERO WIDTH SPACE}", [[6]], 5),
        ("\t2 d 6\n", [[1, 1]], 2),
        ("-1+d4", [[4]], 3),
        ("7", [], 7),
    ],
)
def test_notation_as_people_type_it(game, text, faces, total):
    assert game.send(roll(text), dice=faces).one("rolled").total == total


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("2d", "ends where a number"),
        (" ", "ends where a number"),
        ("2d6+", "ends where a number"),
        ("1 2", "'2' is out of place"),
        ("two dice", "'t' stands where"),
        ("1d0", "1 to 1,000 sides"),
        ("0d6", "no dice"),
        ("201d6", "more than 200 dice"),
        ("150d6+51d6", "more than 200 dice"),
        ("1d6/0", "divides by zero"),
        ("2d6kh3", "keeps 3 of 2"),
        ("1d1!", "explode for ever"),
        ("(1d6", "not closed"),
        ("(" * 99 + "1" + ")" * 99, "16 brackets"),
        ("1d6*999999*999999", "could pass"),
    ],
)
def test_bad_notation_is_refused_with_the_reason(text, why):
    with refused("bad_notation", why):
        parse(text)


def test_the_most_that_a_formula_can_come_to():
    assert parse("2d6+3").maximum == 15


def test_table_dice_are_asked_for_one_roll_at_a_time(game):
    asked = []
    for sent in ([], [[3, 4]]):
        with refused("dice_needed") as caught:
            game.send(roll("2d6+1d4"), dice=sent)
        asked.append((caught.value.label, caught.value.count, caught.value.sides))
    assert asked == [("roll", 2, 6), ("roll#2", 1, 4)]
    played = game.send(roll("2d6+1d4"), dice=[[3, 4], [2]])
    assert (played.seq, [r.source for r in played.rolls]) == (4, ["table", "table"])


@pytest.mark.parametrize(
    ("dice", "sent", "why"),
    [
        ("2d6", [[7, 1]], "cannot show 7"),
        ("2d6", [[0, 1]], "cannot show 0"),
        ("2d6", [[1]], "but 1 face was given"),
        ("2d6", [[1, 1], [2]], "but sent 2"),
        ("1d6!", [[6]], "cannot show 6"),
        ("1d6!", [[12]], "cannot show 12"),
    ],
)
def test_impossible_table_dice_are_refused(game, dice, sent, why):
    with refused("bad_dice", why):
        game.send(roll(dice), dice=sent)


def test_the_option_says_who_may_send_dice(game):
    game.set_options({"table_dice": "gm"})
    assert game.send(roll(), dice=[[1, 2]]).one("rolled").total == 3
    with refused("forbidden", "only the GM"):
        game.send(roll(), dice=[[6, 6]], by=player("kit"))
    game.set_options({"table_dice": "nobody"})
    with refused("forbidden", "nobody"):
        game.send(roll(), dice=[[6, 6]])
