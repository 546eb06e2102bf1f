"""Range, reach, cover and moves on the map, and what a correction does to them."""

import pytest

from shadowlog_domain.testing import player, refused
from tests.domain.cp2020.cast import PISTOL, SAVED, TORSO, add, at, fight, layer, place, plated, where
from tests.support.edits import void

VEE = player("vee")


@pytest.fixture
def street(game):
    add(game, guns=[PISTOL], skills={"handgun": 4})
    plated(game)
    place(game, vee=(0, 0), mark=(10, 0))
    return game


def shoot(game, **more):
    return game.shoot("vee", "pistol", "mark", still=True, **more)


@pytest.mark.parametrize(("metres", "number"), [(1, 10), (1.01, 15), (12, 15), (12.01, 20), (26, 25), (100, 30)])
def test_a_shot_is_ranged_from_the_map(street, metres, number):
    place(street, mark=(0, metres))
    shot = shoot(street, dice=[[2]] if number > 12 else [[2], TORSO])
    assert shot.one("shot_fired").against == number
    assert "range" not in street.served(shot.seq)["command"]


def test_a_target_past_twice_the_streetis_refused(street):
    place(street, mark=(101, 0))
    with refused("against_the_rules", "101 m away"):
        shoot(street)


def test_what_the_command_says_goes_before_the_map_and_is_a_claim(street):
    assert shoot(street, range="long", dice=[[2]]).one("shot_fired").against == 25
    street.set_options({"approval": "claims"})
    assert street.foresee("shoot mark close range", by=VEE).waits_for_the_gm
    place(street, mark=(1, 0))
    assert not street.foresee("shoot mark", by=VEE).waits_for_the_gm


def test_with_one_end_off_the_map_the_streetis_close(street):
    place(street, vee=(90, 0))
    street.place("mark", at=None)
    assert shoot(street, dice=[[2]]).one("shot_fired").against == 15


def test_a_streetbeside_a_distance_outside_it_is_refused(street):
    with refused("invalid", "90 m is extreme range, not close"):
        shoot(street, range="close", distance_m=90)
    assert shoot(street, range="extreme", distance_m=90, dice=[[2]]).one("shot_fired").against == 30


def test_the_dead_are_not_shot(street):
    street.adjust("mark", figure="dead", to=True, reason="earlier")
    with refused("against_the_rules", "dead already"):
        shoot(street)


def test_a_hidden_shooters_streetis_not_in_the_targets_working(street):
    place(street, vee=(40, 0))
    street.set_hidden("vee", hidden=True)
    shot = street.shoot("vee", "pistol", "mark", dice=[[5], [5]])
    assert shot.one("shot_fired").against == 6 + 5 + 10
    assert "range" not in shot.told(player("mark"))


def test_a_blow_and_a_grab_reach_three_metres(street):
    for command in (street.strike, street.take_shield):
        with refused("against_the_rules", "10 m away"):
            command("vee", "mark")
    place(street, mark=(2, 2))
    assert street.strike("vee", "mark").all("prompt_opened")


# Cover


@pytest.mark.parametrize(
    ("armor", "cover", "location", "fires", "stopped"),
    [
        ([], 10, TORSO, "bullet", 10),
        ([layer(10)], 10, TORSO, "bullet", 5),  # 10 and 10 combine to 15.
        ([layer(4)], "wooden_door", TORSO, "bullet", 6),  # 4 and 5 combine to 10.
        ([], 10, TORSO, "armor_piercing", 5),
        ([], 10, TORSO, "laser", 10),  # It is hard.
        ([], 10, [4, 4, 4], "bullet", 10),  # The left arm.
        ([], 10, [2, 3, 3], "bullet", 0),  # The gun arm.
        ([], 10, [1, 2, 2], "bullet", 0),  # The face.
    ],
)
def test_cover_is_the_outermost_layer(game, armor, cover, location, fires, stopped):
    add(game, guns=[PISTOL | {"damage": "20", "fires": fires, "recoil": 0}], ref=10)
    add(game, "mark", armor=armor)
    game.set_cover("mark", cover)
    game.plan_luck("mark", {"ask": True})  # The wounds wait, so no saves are rolled.
    game.shoot("vee", "pistol", "mark", still=True, dice=[[9], location])
    assert game.take_wounds(game.prompt).working("wound").get("cover", 0) == -stopped


def test_cover_is_not_one_of_the_three_layers_and_hides_what_it_is_told_to(game):
    add(game, armor=[layer(4, name=name) for name in "abc"])
    game.set_cover("vee", 20, hides=["head", "legs"])
    assert game.scene.stance("vee").cover.hides == ("head", "right_leg", "left_leg")
    with refused("invalid", "brick wall"):
        game.set_cover("vee", "hedge")
    with refused("invalid", "can hide"):
        game.set_cover("vee", 20, hides=["tail"])


@pytest.mark.parametrize(
    ("line", "value"), [("take cover behind brick wall", "brick_wall"), ("take cover sp 15", 15), ("cover 15", 15)]
)
def test_cover_is_typed(street, line, value):
    street.send_line(line, by=VEE)
    assert street.scene.stance("vee").cover.value == value


# Moves. MA is 6.


@pytest.mark.parametrize(
    ("metres", "pace", "actions"), [(6, "walk", 0), (7, "run", 1), (12, "run", 1), (18, "sprint", 3)]
)
def test_a_move_takes_the_cheapest_pace_that_covers_it(street, metres, pace, actions):
    fight(street, "vee")
    street.move_to("vee", at(0, metres), by=VEE)
    fighter = street.scene.fighters["vee"]
    assert (fighter.pace, fighter.actions, where(street)) == (pace, actions, (0, metres))


def test_a_rounds_moves_add_up_and_pay_only_the_difference(street):
    fight(street, "vee")
    for y, actions in ((3, 0), (6, 0), (9, 1), (12, 1), (15, 3)):
        street.move_to("vee", at(0, y))
        assert street.scene.fighters["vee"].actions == actions
    with refused("against_the_rules", "3 m left"):
        street.move_to("vee", at(0, 19))
    street.next_round()
    assert not street.move_to("vee", at(0, 21)).all("action_taken")


def test_a_path_is_the_sum_of_its_legs(street):
    fight(street, "vee")
    assert street.move_to("vee", at(3, 4), via=[at(3, 0)]).one("ground_covered").pace == "run"


def test_a_pace_that_was_paid_for_is_not_paid_again(street):
    fight(street, "vee")
    street.move("vee", pace="run")
    street.move_to("vee", at(0, 2))
    assert shoot(street, dice=[[2]]).working("attack")["running"] == -3
    assert not street.move_to("vee", at(0, 12)).all("action_taken")


def test_the_prone_only_crawl_and_the_restrained_stay(street):
    fight(street, "vee")
    street.set_condition("vee", "prone")
    with refused("incapacitated", "standing"):
        street.move_to("vee", at(0, 7))
    street.set_condition("vee", "restrained")
    with refused("incapacitated", "cannot move"):
        street.move_to("vee", at(0, 1))


def test_out_of_a_fight_a_move_is_free_and_leaves_cover(street):
    street.set_cover("vee", 10)
    street.send_line("move to 300, 0", by=VEE)
    assert (where(street), street.scene.stance("vee").cover) == ((300, 0), None)


def test_a_meat_shield_goes_along(street):
    place(street, mark=(1, 0))
    street.take_shield("vee", "mark", dice=[[9], [2]])
    street.move_to("vee", at(0, 5))
    assert where(street, "mark") == (0, 5)


# Corrections


def test_voiding_a_move_makes_a_later_shot_miss_with_the_same_dice(game):
    add(game, guns=[PISTOL], skills={"handgun": 4})
    add(game, "mark")
    place(game, vee=(0, 0), mark=(20, 0))
    move = game.move_to("vee", at(10, 0))
    shot = shoot(game, dice=[[6], TORSO, [2, 2], SAVED])
    assert game.sheet("mark").wounds == 3  # 16 against 15 at close range, for 5 less BTM.
    game.correct(void(move.seq))
    (again,) = (it for it in game.served(shot.seq)["events"] if it["type"] == "cp2020.shot_fired")
    assert (again["total"], again["against"], again["hits"], game.sheet("mark").wounds) == (16, 20, 0, 0)


def test_voiding_a_move_spares_someone_a_later_blast_with_the_same_dice(game):
    add(game)
    add(game, "mark")
    place(game, vee=(30, 0), mark=(0, 1))
    move = game.move_to("vee", at(3, 0))
    game.explode("2d6", 5, at=at(0, 0), dice=[[3, 3], SAVED, SAVED])
    assert [game.sheet(id).wounds for id in ("vee", "mark")] == [2, 2]  # 6 less BTM, and half of it stun.
    game.correct(void(move.seq))
    assert [game.sheet(id).wounds for id in ("vee", "mark")] == [0, 2]
    assert not game.sheet("vee").conditions


def test_a_line_says_what_cover_hides(game):
    game.send_line("spawn solo Bo")
    game.send_line("Bo: take cover behind brick wall hiding legs and torso")
    assert set(game.scene.stance(game.id_of("Bo")).cover.hides) == {"torso", "left_leg", "right_leg"}
