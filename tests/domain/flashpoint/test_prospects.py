"""A character's chances before going in."""

from collections import Counter
from fractions import Fraction

import pytest

from shadowlog_domain.flashpoint import FLASHPOINT
from shadowlog_domain.testing import GM, Game, player, refused
from tests.domain.flashpoint.play import BRAWLER, latest, mark
from tests.domain.flashpoint.test_odds import endings

ADA = player("ada")
ATTRIBUTES = ("body", "quickness", "strength", "charisma", "intelligence", "willpower", "magic")
BOXES = (0, 1, 3, 6, 10)
# The damage table: the level from 1 to 4, the track, and the ways to throw it on 2d6.
THREATS = [(4, 0, 2), (3, 0, 3), (1, 0, 4), (2, 0, 5), (2, 1, 6), (1, 1, 5), (3, 1, 4), (4, 1, 3)]


def table_with(rating, seed=0, **sheet):
    """With no skills and like attributes, every action has twice the rating in dice."""
    game = Game(FLASHPOINT, seed=seed)
    game.add_character("ada", name="Ada", attributes=dict.fromkeys(ATTRIBUTES, rating), **sheet)
    return game


def outlook(game, character="ada", by=GM, **more):
    return game.query({"type": "flashpoint.prospects", "character": character, **more}, by=by)


def checked(game, line, by=ADA):
    return {it.outcome: it.ppm for it in game.foresee(line, by=by).odds.chances}


def one_action(dice, target, karma):
    """The chance of each number of boxes on each track."""
    shifts, found = Counter({0: Fraction(1)}), Counter()
    for _ in range(9):
        again = Counter()
        for shift, chance in shifts.items():
            for level, track, ways in THREATS:
                for successes, share in endings(dice, max(2, target + shift), karma, 2 * level).items():
                    found[BOXES[max(0, level - successes // 2)], track] += float(chance * ways * share) / 36
            for more, ways in ((-1, 1), (1, 2), (2, 1)):
                again[shift + more] += chance * ways / 36
        shifts = again
    return found


@pytest.mark.parametrize(("rating", "karma"), [(1, 0), (2, 3), (4, 1)])
def test_one_action_agrees_with_playing_every_throw(rating, karma):
    game = table_with(rating, karma_pool=karma, stun=7, physical=8)
    ends = Counter()
    for (boxes, track), chance in one_action(2 * rating, 2 + 3 + 3, karma).items():
        stun = 7 + boxes * (track == 0)
        physical = 8 + boxes * (track == 1) + max(0, stun - 10)
        down = "dead" if physical > 10 + rating else "dying" if physical >= 10 else "out cold" if stun >= 10 else ""
        ends[down or ("achieved with wounds" if boxes else "achieved unharmed")] += chance * 10**6
    assert checked(game, "begin force 2 find him") == pytest.approx(dict(ends), abs=3)


def test_with_no_hope_of_a_success_only_deadly_damage_stops_a_single_action():
    # Of the 32 ways to roll damage, 2 are Deadly Stun and 3 Deadly Physical.
    assert checked(table_with(3), "ada: begin force 50 actions=1 find him", GM) == pytest.approx(
        {"achieved with wounds": 27e6 / 32, "out cold": 2e6 / 32, "dying": 3e6 / 32}, abs=2
    )


def test_a_skill_counts_as_often_as_its_action_is_drawn():
    # Firearm is an 8, which is 21 of the 216 throws of 3d6.
    unhurt = [sum(it for (boxes, _), it in one_action(dice, 2, 0).items() if not boxes) for dice in (4, 8)]
    (found,) = outlook(table_with(2, skills={"pistols": 6}), force=2).forces
    assert found.unharmed_ppm == pytest.approx(10**6 * (195 * unhurt[0] + 21 * unhurt[1]) / 216, abs=3)


def test_wounds_and_spent_karma_carry_from_action_to_action_as_they_do_in_play():
    plays, achieved = 200, 0
    for seed in range(plays):
        game = table_with(4, seed, karma_pool=3)
        game.begin(["ada"], 6, "Find him")
        while latest(game)["status"] == "under_way":
            game.draw()
            game.resist(stand_in=True, budget=3)
            game.accept()
        achieved += latest(game)["status"] == "achieved"
    (found,) = outlook(table_with(4, karma_pool=3), force=6).forces
    assert found.achieved_ppm / 10**6 == pytest.approx(achieved / plays, abs=0.08)


def test_the_query_gives_every_paid_force_and_agrees_with_a_check():
    game = table_with(5, karma_pool=4)
    forces = outlook(game, by=ADA).forces
    assert [(it.force, it.actions) for it in forces] == [(force, (force + 1) // 2) for force in range(1, 17)]
    assert {it.achieved_ppm + it.out_cold_ppm + it.dying_ppm + it.dead_ppm for it in forces} == {10**6}
    six, odds = forces[5], checked(game, "begin force 6 find him")
    assert six.rewards == {"standard": 30_000, "advanced": 15_000}
    assert (odds["achieved unharmed"], odds["dead"]) == (six.unharmed_ppm, six.dead_ppm)


def test_a_check_shows_what_its_odds_rest_on_and_stores_nothing():
    game = table_with(5, karma_pool=1000, stun=3)
    before = game.run
    working = game.foresee("begin force 4 find him", by=ADA).working
    assert {it.what: it.total for it in working} == {"target number": 6, "Karma for rerolls": 28}
    assert game.run == before


def test_the_chances_come_from_the_askers_own_sheet_only(game):
    before = outlook(game, "brawler", BRAWLER), checked(game, "begin force 5 find him", BRAWLER)
    mark(game, "wren", stun=6, karma_pool=20)
    assert (outlook(game, "brawler", BRAWLER), checked(game, "begin force 5 find him", BRAWLER)) == before
    with refused("forbidden"):
        outlook(game, "wren", BRAWLER)
    assert game.foresee("team up with wren force 5 find him", by=BRAWLER).odds is None


def test_there_are_no_chances_for_a_team_the_fallen_or_a_blank_sheet(game):
    assert game.foresee("begin brawler wren force 5 find him").odds is None
    mark(game, stun=10)
    with refused("incapacitated"):
        outlook(game, "brawler")
    blank = table_with(0)
    assert blank.foresee("begin force 2 find him", by=ADA).odds is None
    with refused("against_the_rules", "no attribute"):
        outlook(blank)
