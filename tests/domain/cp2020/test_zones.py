"""Suppressive fire on the map. Gus fires 20 rounds along the X axis, 2 m wide: a save of 10."""

import pytest

from shadowlog_domain.testing import player, refused
from tests.domain.cp2020.cast import RIFLE, SAVED, TORSO, add, at, fight, labels, place, plated, where

VEE = player("vee")
GUN = RIFLE | {"damage": "1d6", "range_m": 100}
HIT = [[2], [1], TORSO, [5]]


@pytest.fixture
def alley(game):
    add(game, "gus", guns=[GUN], ref=7)
    add(game, ref=6)
    add(game, "quick", ref=9)
    place(game, gus=(0, 0), vee=(10, -3), quick=(20, -3))
    fight(game, "gus", "vee", "quick")
    return game


def suppress(game, **more):
    return game.suppress("gus", "rifle", 20, **({"at": at(5, 0)} | more))


def next_round(game):
    game.next_round(dice=[[1]] * 3)


def test_the_strip_runs_to_the_long_range_and_catches_whoever_is_in_it(alley):
    place(alley, vee=(100, 1), quick=(100.5, 0))
    fired = suppress(alley, dice=[[4]])
    (zone,) = alley.scene.zones.values()
    assert (str(zone.at), str(zone.to), zone.size_cm) == ("(0, 0)", "(100, 0)", 200)
    assert [(it.character, it.difficulty, it.made) for it in fired.all("checked")] == [("vee", 10, True)]
    assert not alley.move_to("vee", at(100, -2)).rolls


def test_naming_someone_fires_through_their_place(alley):
    place(alley, vee=(0, 10), quick=(0, 30))
    fired = alley.send_line("gus: suppress vee 20 rounds", dice=[[9], [9]])
    assert labels(fired) == ["dive_for_cover:vee", "dive_for_cover:quick"]


def test_a_zone_that_contradicts_itself_is_refused(alley):
    with refused("against_the_rules", "Vee is outside the zone"):
        suppress(alley, targets=["vee"])
    with refused("invalid", "not both"):
        suppress(alley, range="long")
    with refused("invalid", "where Gus stands"):
        suppress(alley, at=at(0, 0))


def test_whoever_moves_through_it_saves_once(alley):
    alley.send_line("gus: suppress through 5, 0 with 20 rounds")
    assert labels(alley.move_to("vee", at(10, 3), by=VEE, dice=[[4]])) == ["dive_for_cover:vee"]
    assert not alley.move_to("vee", at(10, -3)).rolls


def test_a_move_that_is_hit_goes_on_and_has_left_its_cover(alley):
    alley.set_cover("vee", 30)
    suppress(alley)
    alley.move_to("vee", at(10, 3), dice=[*HIT, SAVED])
    assert (alley.sheet("vee").wounds, where(alley)) == (3, (10, 3))


def test_a_mover_who_is_stunned_stops_where_they_met_it(alley):
    suppress(alley)
    alley.move_to("vee", at(10, 3), dice=[*HIT, [9]])
    assert (where(alley), alley.scene.fighters["vee"].metres) == ((10, -1), 2)


def test_wounds_that_wait_on_luck_stop_the_move_until_they_are_taken(alley):
    alley.plan_luck("vee", {"ask": True})
    suppress(alley)
    alley.move_to("vee", at(10, 3), dice=HIT)
    assert where(alley) == (10, -1)
    alley.take_wounds(alley.prompt, dice=[SAVED])
    assert not alley.move_to("vee", at(10, 3)).all("action_taken")


def test_it_stands_until_the_shooters_next_turn(alley):
    suppress(alley)
    alley.end_turn("gus")
    next_round(alley)
    assert alley.move_to("quick", at(20, 3), dice=[[9]]).all("checked")
    alley.next_turn()
    assert not alley.scene.zones
    assert not alley.move_to("vee", at(10, 3)).rolls


@pytest.mark.parametrize("line", ["gus is stunned", "gus takes 60 damage to the head", "end fight", "gus leaves fight"])
def test_it_ends_with_its_shooter_or_the_fight(alley, line):
    suppress(alley)
    alley.send_line(line)
    assert not alley.scene.zones


def test_the_gm_places_across_it_and_may_end_it(alley):
    suppress(alley)
    assert not alley.place("vee", at=at(10, 3)).rolls
    alley.end_zone(next(iter(alley.scene.zones)))
    assert not alley.move_to("vee", at(10, -3)).rolls


def test_out_of_a_fight_it_does_not_stand(game):
    add(game, "gus", guns=[GUN])
    plated(game)
    place(game, gus=(0, 0), mark=(9, 0))
    assert suppress(game, dice=[[9]]).all("checked")
    assert not game.scene.zones


def test_a_hidden_zone_shows_in_nothing_that_is_free(alley):
    alley.set_hidden("gus", hidden=True)
    alley.plan_luck("vee", {"dodge": 2, "wounds": 2, "stun_save": 1})

    def told():
        return alley.foresee("move to 10, 5", by=VEE), alley.actions("vee", by=VEE), alley.state(VEE)

    before = told()
    suppress(alley)
    assert told() == before
    moved = alley.move_to("vee", at(10, 5), by=VEE, dice=[])
    assert moved.all("checked")
    assert "Gus" not in moved.told(VEE)
