"""Grenades and other blasts at a place. The thrower has REF 6, Athletics 4 and a long range of 60 m."""

import pytest

from shadowlog_domain.testing import SPECTATOR, player, refused
from tests.domain.cp2020.cast import SAVED, add, at, conditions, fight, labels, place, plated

VEE = player("vee")
SQUIB = {"name": "squib", "blast": {"damage": "1d6", "radius_m": 2}}


@pytest.fixture
def yard(game):
    add(game, skills={"athletics": 4}, items=[SQUIB])
    place(game, vee=(0, 0))
    return game


@pytest.mark.parametrize(("metres", "number"), [(15, 15), (16, 20), (31, 25), (120, 30)])
def test_the_range_is_ten_metres_for_each_point_of_body(yard, metres, number):
    assert yard.throw_grenade("vee", at=at(metres, 0)).one("grenade_thrown").against == number


def test_a_throw_that_meets_the_number_lands_there_and_uses_the_grenade_and_an_action(yard):
    fight(yard, "vee")
    thrown = yard.send_line("throw grenade at 12, 4", by=VEE, dice=[[5], [3]])
    assert str(thrown.one("exploded").at) == "(12, 4)"
    assert (yard.sheet("vee").items, yard.scene.fighters["vee"].actions) == ((), 1)
    with refused("not_enough", "no such grenade"):
        yard.throw_grenade("vee", at=at(12, 4))


@pytest.mark.parametrize(
    ("aim", "tenths", "lands"),
    [
        ((15, 0), 10, "(20, 0)"),
        ((15, 0), 5, "(10, 0)"),
        ((15, 0), 2, "(16.55, 4.76)"),  # 5 m at 72 degrees.
        ((15, 0), 7, "(13.46, -4.76)"),
        ((0, -15), 2, "(4.76, -16.54)"),
        ((9, 12), 10, "(12, 16)"),
    ],
)
def test_a_miss_scatters_from_the_line_of_the_throw(yard, aim, tenths, lands):
    thrown = yard.throw_grenade("vee", at=at(*aim), dice=[[4], [5], [tenths], [1]])
    landed, (x, y) = thrown.one("exploded").at, (float(it) for it in lands[1:-1].split(","))
    assert (landed.x_cm, landed.y_cm) == pytest.approx((100 * x, 100 * y), abs=1.01)


def test_the_thrower_is_caught_like_anyone_else(yard):
    yard.throw_grenade("vee", at=at(6, 0), dice=[[2], [5], [5], [6], SAVED])
    assert (yard.sheet("vee").wounds, conditions(yard)) == (2, {"deafened"})


@pytest.mark.parametrize("line", ["throw grenade at mark", "lob a squib at mark", "toss grenade at 10, 0"])
def test_it_is_thrown_at_someones_place(yard, line):
    plated(yard)
    place(yard, mark=(10, 0))
    assert yard.send_line(line, by=VEE, dice=[[5], [3]]).one("blast_landed").character == "mark"


def test_what_makes_no_throw_is_refused(yard):
    plated(yard)
    for said, how in (("120 m at most", {"at": at(121, 0)}), ("Mark is not on the map", {"target": "mark"})):
        with refused("against_the_rules", said):
            yard.throw_grenade("vee", **how)
    with refused("invalid", "either"):
        yard.throw_grenade("vee", at=at(5, 5), target="mark")


def test_only_a_plain_name_stands_for_a_fragmentation_grenade(yard):
    yard.give_gear("vee", {"items": [{"name": "Frag grenade"}, {"name": "smoke grenade"}]})
    with refused("invalid", "squib, Frag grenade."):
        yard.throw_grenade("vee", at=at(15, 0))
    with refused("not_enough"):
        yard.throw_grenade("vee", at=at(15, 0), grenade="smoke grenade")
    exploded = yard.throw_grenade("vee", at=at(15, 0), grenade="Frag grenade", dice=[[9], [2] * 7]).one("exploded")
    assert (exploded.damage, exploded.radius_m) == (14, 5)


@pytest.mark.parametrize(("x", "cover"), [(8, -4), (9, None), (12, None)])
def test_cover_shields_only_from_a_grenade_that_lands_on_the_throwers_side(yard, x, cover):
    add(yard, "mark")
    place(yard, mark=(10, 0))
    yard.set_cover("mark", 6)  # Over four of the six zones, for an average of 4.
    thrown = yard.throw_grenade("vee", at=at(x, 0), dice=[[9], [6], SAVED])
    assert thrown.working("wound").get("cover") == cover


def test_the_hidden_are_caught_last_and_in_secret(yard):
    plated(yard, "ghost", hidden=True)
    plated(yard, "mark")
    place(yard, ghost=(10, 3), mark=(10, -3))
    before = yard.foresee("throw grenade at 10, 0", by=VEE)
    place(yard, ghost=(50, 50))
    assert yard.foresee("throw grenade at 10, 0", by=VEE) == before
    place(yard, ghost=(10, 3))
    thrown = yard.throw_grenade("vee", at=at(10, 0), by=VEE, dice=[[9], [3], [9]])
    assert labels(thrown)[2:4] == ["body_roll:mark", "body_roll:ghost"]
    assert "Ghost" not in thrown.told(VEE)
    assert conditions(yard, "ghost") == {"deafened"}


def test_an_explosion_at_a_place_catches_those_there_and_those_listed(game):
    for id in ("near", "far", "clear", "off"):
        plated(game, id)
    place(game, near=(3, 4), far=(10, 0), clear=(10.01, 0))
    blast = game.explode("1d6", 5, at=at(0, 0), caught=[{"character": "off", "distance_m": 2}], dice=[[3], [9]])
    assert [it.character for it in blast.all("blast_landed")] == ["off", "near"]
    assert [id for id in ("near", "far", "clear") if conditions(game, id)] == ["near", "far"]


def test_the_gm_says_whose_cover_is_between_them_and_an_explosion(yard):
    caught = [{"character": "vee", "sheltered": True}]
    with refused("invalid", "no cover"):
        yard.explode("6", 5, at=at(2, 0), caught=caught)
    yard.set_cover("vee", 12)
    assert not yard.explode("6", 5, at=at(2, 0), caught=caught).one("blast_landed").through
    assert yard.send_line("explode 1d6 radius 5 at 2, 0").one("blast_landed").through


def test_a_headline_starts_with_the_dead_however_many_are_hurt(game):
    ids = [f"bystander{n}" for n in range(8)]
    for id in ids:
        plated(game, id)
    for id in ("yan", "zed"):
        add(game, id)
    place(game, **dict.fromkeys((*ids, "yan"), (0, 0)), zed=(50, 0))
    one = game.explode("100", 5, at=at(0, 0))
    assert game.served(one.seq, SPECTATOR)["headline"].startswith("The blast hits Yan: 100 damage, dead.")
    add(game, "xi")
    place(game, xi=(0, 0), zed=(0, 0))
    assert game.served(game.explode("100", 5, at=at(0, 0)).seq)["headline"].startswith("Xi and Zed are dead.")


@pytest.mark.parametrize("names", [["grenade"], ["grenade", "grenade"], ["Frag grenade"]])
@pytest.mark.parametrize("line", ["throw grenade at 12, 4", "I throw a grenade at 12, 4"])
def test_grenades_that_are_alike_need_no_naming(game, names, line):
    add(game, items=[{"name": name} for name in names])
    place(game, vee=(0, 0))
    game.send_line(line, by=VEE, dice=[[9], [1] * 7])
    assert len(game.sheet("vee").items) == len(names) - 1
