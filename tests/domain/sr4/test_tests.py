import pytest

from shadowlog_domain.kit import HOUR
from shadowlog_domain.sr4 import SR4
from shadowlog_domain.testing import SPECTATOR, Game, plain, refused
from tests.domain.sr4.play import ATTRIBUTES, SAM, dice_left_of_ten, roll, sam, with_sam


def test_the_fixed_names():
    game = Game(SR4)
    game.send({"type": "sr4.add_character", "id": "sam", "name": "Sam", "metatype": "human", "attributes": ATTRIBUTES})
    played = game.send({"type": "sr4.test", "character": "sam", "pool": 5, "threshold": 2}, dice=[[1, 1, 1, 5, 6]])
    (event,) = [event for event in plain(played.entry.events) if event["type"] == "sr4.test_resolved"]
    assert (event["hits"], event["glitch"], event["success"]) == (2, "glitch", True)
    assert game.state()["characters"]["sam"]["attributes"]["agility"] == 5


@pytest.mark.parametrize(
    ("dice", "hits", "glitch"),
    [
        ([2, 3, 4, 5, 6], 2, "none"),
        ([1, 1, 4, 5, 3], 1, "none"),
        ([1, 1, 5, 3], 1, "glitch"),
        ([1, 1, 4, 3], 0, "critical"),
        ([1, 2, 4, 3], 0, "none"),
        ([1], 0, "critical"),
    ],
)
def test_ones_on_half_the_dice_are_a_glitch(dice, hits, glitch):
    result = with_sam().test("sam", pool=len(dice), threshold=2, dice=[dice], by=SAM).one("test_resolved")
    assert (result.hits, result.glitch, result.success) == (hits, glitch, hits >= 2)


def test_no_dice_fail_without_a_glitch():
    played = with_sam(physical=6).test("sam", pool=1)
    result = played.one("test_resolved")
    assert (result.dice, result.glitch, result.success, played.rolls) == (0, "none", False, ())


def test_four_net_hits_are_a_critical_success():
    game = with_sam()
    assert "a critical success" in game.test("sam", pool=6, threshold=2, dice=[roll(6, 6)]).text
    assert "a success" in game.test("sam", pool=6, threshold=2, dice=[roll(6, 5)]).text


def test_a_pool_from_the_sheet_shows_its_working_to_the_owner_alone():
    game = with_sam(skills={"firearms": 2, "pistols": 4}, stun=3)
    played = game.test("sam", skill="pistols", modifiers=[{"source": "smartlink", "value": 2}], dice=[roll(10, 1)])
    assert played.working("test pool") == {"agility": 5, "pistols": 4, "smartlink": 2, "wounds": -1}
    assert played.told(SPECTATOR) == "Sam rolls 1 hit against 1 (pistols): a success."
    assert game.test("sam", skill="longarms").working("test pool")["longarms"] == 2


def test_defaulting_costs_a_die():
    assert with_sam().test("sam", skill="con").working("test pool") == {"charisma": 2, "defaulting": -1}


def test_a_pool_must_be_clear():
    game = with_sam(knowledge={"gangs": 2})
    with refused("invalid", "either"):
        game.test("sam")
    with refused("invalid", "either"):
        game.test("sam", pool=3, skill="con")
    with refused("unknown_id", "pistol"):
        game.test("sam", skill="pistol")
    with refused("invalid", "which attribute"):
        game.test("sam", skill="gangs")
    assert game.test("sam", skill="gangs", attribute="intuition").one("test_resolved").dice == 5


def test_a_knowledge_skill_cannot_pass_for_an_active_one():
    with refused("duplicate_id", "firearms"):
        with_sam(knowledge={"firearms": 3})


@pytest.mark.parametrize(("physical", "stun", "modifier"), [(2, 2, 0), (3, 0, -1), (5, 5, -2), (6, 3, -3), (9, 9, -6)])
def test_each_track_takes_a_die_for_three_boxes(physical, stun, modifier):
    game = with_sam(physical=physical, stun=stun)
    assert (sam(game)["wound_modifier"], dice_left_of_ten(game)) == (modifier, 10 + modifier)


def test_resistance_ignores_wounds_and_needs_no_consciousness():
    game = with_sam(stun=10)
    with refused("incapacitated", "out cold"):
        game.test("sam", pool=5)
    played = game.test("sam", attribute="body", second_attribute="willpower", resistance=True)
    assert played.working("test pool") == {"body": 4, "willpower": 3}


def test_stun_overflows_into_physical_and_overflow_past_body_kills():
    game = with_sam(attributes={"willpower": 5})
    assert (sam(game)["physical_boxes"], sam(game)["stun_boxes"]) == (10, 11)
    assert game.damage("sam", 13, track="stun").one("fell").condition == "out cold"
    assert (sam(game)["stun"], sam(game)["physical"]) == (11, 2)
    assert game.damage("sam", 12).one("fell").condition == "dying"
    assert game.damage("sam", 1).one("fell").condition == "dead"


def test_healing_stops_at_nothing():
    game = with_sam(physical=2, stun=4)
    game.heal("sam", 5)
    game.heal("sam", 1, track="stun")
    assert (sam(game)["physical"], sam(game)["stun"]) == (0, 3)


def extended(game, dice, **how):
    return game.extended_test("sam", 5, {"hours": 1}, pool=4, dice=dice, **how).one("extended_test_resolved")


def test_an_extended_test_adds_up_hits_and_takes_an_interval_a_roll():
    game = with_sam()
    result = extended(game, [roll(4, 2), roll(4, 0), roll(4, 3)])
    assert (result.success, result.hits, result.took_ms, game.scene.clock) == (True, 5, 3 * HOUR, 0)


def test_a_glitch_loses_a_d6_of_hits():
    result = extended(with_sam(), [roll(4, 4), roll(4, 1, ones=2), [3], roll(4, 3)])
    assert (result.success, result.hits, len(result.steps)) == (True, 5, 3)


@pytest.mark.parametrize(
    ("dice", "how"),
    [
        ([roll(4, 2), roll(4, 1, ones=2), [3]], {}),
        ([roll(4, 4), roll(4, ones=2)], {}),
        ([roll(4, 2), roll(4, 2)], {"most_rolls": 2}),
        ([roll(4, 1), roll(3, 1), roll(2, 1), roll(1, 1)], {"diminishing": True}),
    ],
    ids=["a glitch leaves no hits", "a critical glitch", "out of rolls", "out of dice"],
)
def test_an_extended_test_fails(dice, how):
    assert not extended(with_sam(), dice, **how).success


def test_an_extended_test_needs_dice_and_an_interval():
    with refused("not_enough"):
        with_sam().extended_test("sam", 5, {"hours": 1}, pool=0)
    with refused("invalid", "how long"):
        with_sam().extended_test("sam", 5, {}, pool=3)


def test_a_task_rolls_on_the_clock_with_the_wounds_of_the_moment():
    game = with_sam()
    game.start_task("sam", "van", threshold=5, interval={"days": 1}, pool=4, by=SAM)
    game.advance_time(hours=47, dice=[roll(4, 3)])
    assert sam(game)["tasks"]["van"]["progress"]["hits"] == 3
    game.damage("sam", 3)
    assert game.advance_time(weeks=1, dice=[roll(3, 2)]).one("task_ended").outcome == "success"
    assert sam(game)["tasks"] == {}


def test_an_abandoned_task_rolls_no_more():
    game = with_sam()
    game.start_task("sam", "van", threshold=5, interval={"days": 1}, pool=4)
    game.abandon_task("sam", "van", by=SAM)
    assert game.advance_time(weeks=1).rolls == ()


def test_the_dying_can_be_healed_and_the_dead_cannot():
    game = with_sam(physical=10 + 4)
    game.heal("sam", 1)
    game.damage("sam", 2)
    with refused("incapacitated", "dead"):
        game.heal("sam", 5)
