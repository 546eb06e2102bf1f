import math
from collections import Counter
from random import Random

import pytest

from shadowlog_domain.core.verify.audit import audit
from shadowlog_domain.core.verify.fairness import fairness_of
from shadowlog_domain.core.verify.verifier import verify
from shadowlog_domain.testing import AUDITOR, GM, player
from tests.support.commands import GHOST, act, damage, dispute, note, roll
from tests.support.edits import amend, insert, revert, rewind, void
from tests.support.evenings import ROUTES, evening
from tests.support.tours import RULESETS

KITS = player("kit")


def report(game):
    return audit(game.export(), RULESETS)


@pytest.mark.parametrize(
    ("cheat", "again"),
    [
        (lambda game: (game.correct(void(4)), game.send(act(action="stab kit"), dice=[[6, 6]])), 6),
        (lambda game: (game.send(act(), dice=[[6, 6]]), game.correct(void(4))), 5),
        (lambda game: (game.correct(amend(4, note())), game.send(act(), dice=[[6, 6]])), 6),
        (lambda game: game.correct(void(4), insert(4, act(), dice=[[6, 6]])), 5),
        (
            lambda game: (
                game.correct(rewind(3)),
                [game.send(note()) for _ in range(40)],
                game.send(act(), dice=[[6, 6]]),
            ),
            46,
        ),
    ],
)
def test_a_second_roll_is_listed_with_both_outcomes(game, cheat, again):
    game.send(act(action="stab Kit"), dice=[[1, 2]])
    cheat(game)
    (found,) = report(game).sent_again
    assert (found.voided, found.again, found.character) == (4, again, "kit")
    assert (found.before.rolls[0].faces, found.after.rolls[0].faces) == ((1, 2), (6, 6))
    assert "a miss" in found.before.text and "a critical success" in found.after.text


def test_what_had_no_dice_or_is_anothers_or_far_off_is_no_second_roll(game):
    game.correct(void(game.send(note()).seq))
    game.send(note())
    game.correct(void(game.send(act()).seq))
    game.send(act("moss"))
    for _ in range(25):
        game.send(roll())
    game.send(act())
    assert report(game).sent_again == ()


def test_a_correction_shows_what_it_replaced_and_the_dice_that_it_covered(game):
    first = game.send(act(), by=KITS)
    game.correct(amend(4, act(), dice=[[6, 6]]))
    (replaced,) = report(game).corrections[0].replaced
    assert (replaced.seq, replaced.name, replaced.command) == (4, "Player", first.entry.command)
    assert replaced.covered == replaced.before.rolls and replaced.covered[0].faces == first.rolls[0].faces
    assert replaced.after.rolls[0].faces == (6, 6)


@pytest.mark.parametrize(
    ("counts", "reading"),
    [
        ((0, 0, 0, 0, 0, 4), "too_few"),
        ((0, 0, 0, 0, 0, 20), "suspect"),
        ((8, 12, 9, 11, 10, 10), "fair"),
        ((5, 5, 5, 5, 5, 35), "suspect"),
    ],
)
def test_fairness_has_a_plain_reading(counts, reading):
    assert fairness_of(counts).reading == reading


def test_the_fairness_figure_is_pearsons():
    # Chi-square is 4 with one degree of freedom, and 15 with two: the tables give 0.0455 and e^-7.5.
    assert (fairness_of((60, 40)).ppm, fairness_of((20, 5, 5)).ppm) == (45_500, round(10**6 * math.exp(-7.5)))


def test_fair_dice_are_seldom_called_suspect_however_short_the_run():
    random = Random(0)
    runs = (Counter(random.choices(range(6), k=random.randint(1, 80))) for _ in range(3000))
    assert sum(fairness_of([run[face] for face in range(6)]).reading == "suspect" for run in runs) <= 9


def test_a_key_given_twice_fails(game):
    game.send(roll("1d6"), dice=[[4]])
    *sound, last = game.export()
    failure = verify([*sound, last.replace(b'"faces":[4]', b'"faces":[6,6],"faces":[4]')], RULESETS).verdict.failure
    assert (failure.seq, failure.reason) == (4, "The field 'faces' is given twice.")


def open_disputes(game):
    assert [it.seq for it in report(game).disputes if it.outcome == "open"] == [it.seq for it in game.run.disputes]
    return [it.seq for it in game.run.disputes]


def test_a_knock_on_change_leaves_a_dispute_open_unless_it_is_named(game):
    game.send(damage(roll="11"))
    game.send(damage(roll="5"))
    game.send(dispute(5), by=KITS)
    preview = game.preview(void(4))
    assert ([it.seq for it in preview.changed], preview.settles) == ([5], ())
    game.correct(revert(game.correct(void(4)).seq))
    assert open_disputes(game) == [5]
    game.correct(void(4), settles=[6])
    assert open_disputes(game) == []


@pytest.mark.parametrize("edit", [void(4), rewind(3), amend(4, note())])
def test_reverting_the_correction_opens_the_dispute_again(game, edit):
    game.send(act())
    game.send(dispute(4), by=KITS)
    assert game.preview(edit).settles == (4,)
    made = game.correct(edit)
    assert open_disputes(game) == []
    assert game.preview(revert(made.seq)).reopens == (4,)
    reverted = game.correct(revert(made.seq))
    assert open_disputes(game) == [4]
    game.correct(revert(reverted.seq))
    assert open_disputes(game) == []


def test_a_correction_names_no_hidden_character_and_no_secret_dispute(game):
    game.send(GHOST)
    game.send(act("ghost"))
    game.send(dispute(5, "The ghost was asleep."), by=AUDITOR)
    game.give_gear("kit", "knife", "street")
    made = game.correct(rewind(4))
    assert game.served(6, KITS)["hidden"]
    (told,) = game.served(made.seq, KITS)["events"]
    assert (told["owners"], told["settles"]) == (["kit"], [])


def test_letting_a_secret_dispute_stand_is_secret_too(game):
    game.send(note(), secret=True)
    game.send(dispute(4), by=AUDITOR)
    game.send({"type": "dismiss_dispute", "seq": 4, "reason": "The ambush stands."})
    assert [game.served(seq, KITS).get("hidden") for seq in (5, 6)] == [True, True]


def test_an_amended_insert_is_served_with_its_amended_command(game):
    made = game.correct(insert(3, damage(roll="1")))
    game.correct(amend(made.seq, damage(roll="4")))
    served = game.served(made.seq)
    assert [it["command"]["edits"][0]["command"]["roll"] for it in (served, served["original"])] == ["4", "1"]


@pytest.mark.parametrize("route", ROUTES)
def test_whoever_turns_three_bad_rolls_into_good_ones_is_named(route):
    named, cheat = evening(1, route, entries=100)
    assert cheat in named


def test_honest_evenings_seldom_have_a_finding():
    assert sum(bool(evening(seed, entries=100)[0]) for seed in range(20)) <= 1


def test_a_finding_says_who_took_back_what_and_whom_it_favoured(game):
    for dice in ([1, 2], [2, 2]):
        game.correct(void(game.send(act(), dice=[dice]).seq))
        assert report(game).findings == ()
    game.send(act(), dice=[[5, 5]])
    (found,) = report(game).findings
    assert (found.seat, found.seqs, found.favoured) == (GM.id, (4, 5, 6, 7, 8), ("kit",))
    assert "favoured Kit" in found.text
    assert found.rolls[0] == "Entry 4 rolled 1, 2 (miss), and was taken back in entry 5. Entry 8 rolled 5, 5 (success)."


def test_one_undo_that_comes_out_better_and_one_that_was_reverted_are_no_finding(game):
    game.correct(revert(game.correct(void(game.send(act(), dice=[[1, 1]]).seq)).seq))
    game.correct(void(game.send(act(), dice=[[1, 2]]).seq))
    game.send(act(), dice=[[6, 6]])
    assert report(game).findings == ()
    assert [it.reverted for it in report(game).corrections] == [True, False, False]
