import pytest

from shadowlog_domain.testing import SPECTATOR, refused
from tests.domain.sr4.play import SAM, roll, sam, with_sam
from tests.support.edits import amend


def lucky(edge=2, **sheet):
    return with_sam(attributes={"edge": edge}, **sheet)


def test_before_the_roll_edge_adds_its_dice_and_every_six_explodes():
    game = lucky()
    # The first six goes on 6, 5 and the second on 2: three hits, and two more.
    played = game.test("sam", pool=3, spend_edge=True, dice=[[6, 6, 5, 2, 1], [11, 2]], by=SAM)
    assert (played.one("test_resolved").hits, sam(game)["edge_spent"]) == (5, 1)
    assert played.working("test pool") == {"pool": 3, "Edge dice": 2}


def test_with_no_pool_the_edge_dice_are_rolled_alone():
    assert lucky(physical=9).test("sam", pool=1, spend_edge=True, dice=[[5, 2]]).one("test_resolved").success


def test_after_the_roll_only_the_edge_dice_explode():
    game = lucky()
    game.test("sam", pool=4, threshold=3, dice=[[6, 1, 1, 2]])
    now = game.add_edge_dice("sam", dice=[[6, 3], [5]], by=SAM).one("test_improved")
    # Two ones are half of four dice, but not of six.
    assert (now.hits, now.success, now.glitch) == (3, True, "none")


@pytest.mark.parametrize(("again", "hits", "glitch"), [([5, 6, 2], 3, "none"), ([1, 1, 2], 1, "glitch")])
def test_a_reroll_keeps_the_hits_and_explodes_nothing(again, hits, glitch):
    game = lucky()
    game.test("sam", pool=4, dice=[[5, 1, 3, 4]])
    now = game.reroll_misses("sam", dice=[again], by=SAM).one("test_improved")
    assert (now.hits, now.glitch) == (hits, glitch)


@pytest.mark.parametrize("hits", [0, 1])
def test_a_glitch_is_cancelled_and_the_hits_stand(hits):
    game = lucky()
    game.test("sam", pool=4, dice=[roll(4, hits, ones=2)])
    played = game.cancel_glitch("sam", by=SAM)
    now = played.one("test_improved")
    assert (now.hits, now.glitch, now.success, played.rolls) == (hits, "none", bool(hits), ())


def test_no_point_is_spent_for_nothing():
    game = lucky()
    game.test("sam", pool=2, dice=[[5, 6]])
    with refused("against_the_rules", "no glitch"):
        game.cancel_glitch("sam")
    with refused("against_the_rules", "no miss"):
        game.reroll_misses("sam")


@pytest.mark.parametrize(
    "line",
    [
        "Sam: test 3 dice with edge",
        "Sam: add edge dice",
        "Sam: sprint",
        "Sam: take cram stimulant",
        "fight",
        "wait 1 second",
    ],
)
def test_edge_follows_only_the_last_thing_rolled_and_only_once(line):
    game = lucky()
    game.test("sam", pool=4, dice=[roll(4)])
    game.send_line(line)
    with refused("against_the_rules", "no test"):
        game.reroll_misses("sam")


def test_a_secret_test_changes_nothing_that_its_player_is_offered():
    game = lucky()
    before = game.actions("sam", by=SAM)
    game.send({"type": "sr4.test", "character": "sam", "pool": 4}, dice=[roll(4)], secret=True)
    assert game.actions("sam", by=SAM) == before


def test_edge_runs_out_and_the_gm_gives_it_back():
    game = lucky()
    for _ in range(2):
        game.test("sam", pool=1, spend_edge=True)
    with refused("not_enough", "no Edge"):
        game.test("sam", pool=1, spend_edge=True)
    with refused("forbidden"):
        game.restore_edge("sam", by=SAM)
    game.send_line("give Sam 1 edge")
    assert sam(game)["edge_spent"] == 1
    game.send_line("restore Sam's edge")
    assert sam(game)["edge_spent"] == 0


def test_a_correction_that_adds_edge_keeps_the_dice():
    game = lucky()
    seq = game.test("sam", pool=3, dice=[[5, 5, 2]]).seq
    game.correct(amend(seq, {"type": "sr4.test", "character": "sam", "pool": 3, "spend_edge": True}))
    assert game.served(seq, SPECTATOR)["rolls"][0]["faces"][:3] == [5, 5, 2]


@pytest.mark.parametrize(
    ("line", "pool", "spent"),
    [
        ("test pistols with edge", {"agility": 5, "pistols": 3, "Edge dice": 2}, 1),
        ("test pistols edge", {"agility": 5, "pistols": 3, "Edge dice": 2}, 1),
        ("test pistols threshold 2 using edge", {"agility": 5, "pistols": 3, "Edge dice": 2}, 1),
        ("test pistols with body", {"body": 4, "pistols": 3}, 0),
        ("test pistols without edge", {"agility": 5, "pistols": 3}, 0),
        ("test edge", {"edge": 2}, 0),
    ],
)
def test_a_line_spends_edge_only_if_it_says_so(line, pool, spent):
    game = lucky(skills={"pistols": 3})
    assert (game.send_line(line, by=SAM).working("test pool"), sam(game)["edge_spent"]) == (pool, spent)
