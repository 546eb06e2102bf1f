import pytest

from tests.domain.cp2020.cast import ALL_OVER, PISTOL, RIFLE, SAVED, add, device, fight, layer, plated, served


@pytest.fixture(autouse=True)
def mark(game):
    plated(game)


def fire(game, gun, shots=1, saves=0, **how):
    return game.shoot("vee", gun, "mark", difficulty=100, dice=[[5]] * shots + [SAVED] * saves, **how)


def recoils(played):
    sums = [event for event in played.all("reckoned") if event.what == "attack"]
    return [sum(term.value for term in attack.terms if term.source == "recoil") for attack in sums]


@pytest.mark.parametrize(
    ("damage", "kind", "recoil"),
    [
        ("2d6+1", "pistol", 4),
        ("2d6+3", "pistol", 5),
        ("3d6", "pistol", 6),
        ("4d6+1", "pistol", 8),
        ("5d6", "rifle", 5),
        ("4d6", "shotgun", 8),
        ("4d10", "heavy", 8),
        ("2d6+1", "smg", 2),
        ("2d6+3", "smg", 3),
    ],
)
def test_base_recoil(game, damage, kind, recoil):
    add(game, guns=[{"name": "gun", "kind": kind, "damage": damage}])
    assert served(game)["guns"][0]["recoil"] == recoil


def test_later_single_shots_take_the_recoil_over_body(game):
    add(game, guns=[PISTOL | {"recoil": 7, "rate_of_fire": 4}])
    assert recoils(fire(game, "pistol", 4, rounds=4)) == [0, -1, -4, -4]


def test_shots_are_counted_through_the_round(game):
    add(game, guns=[PISTOL | {"recoil": 7}])
    fight(game, "vee")
    assert recoils(fire(game, "pistol", 2, rounds=2)) + recoils(fire(game, "pistol")) == [0, -1, -4]
    game.next_round()
    assert recoils(fire(game, "pistol")) == [0]


@pytest.mark.parametrize(("body", "penalty"), [(4, -2), (6, 0), (10, 0)])
def test_a_burst_takes_recoil_plus_1_over_body(game, body, penalty):
    add(game, body=body, guns=[RIFLE])
    assert recoils(fire(game, "rifle", mode="burst")) == [penalty]


@pytest.mark.parametrize(("option", "net"), [(False, -5), (True, 3)])
def test_thirty_rounds_from_a_5d6_rifle(game, option, net):
    game.set_options({"full_auto_subtracts_body": option})
    add(game, body=8, guns=[RIFLE])
    terms = fire(game, "rifle", mode="auto", rounds=30).working("attack")
    assert (terms["automatic fire"], terms["automatic fire"] + terms["recoil"]) == (6, net)


@pytest.mark.parametrize(
    ("support", "penalty"), [("none", -14), ("bipod", -10), ("tripod", -7), ("exo_mount", -7), ("mounted", 0)]
)
def test_supports_apply_after_the_climb_which_is_double_on_d10s(game, support, penalty):
    add(game, body=10, guns=[RIFLE | {"damage": "4d10"}])
    assert recoils(fire(game, "rifle", mode="auto", rounds=15, support=support)) == [penalty]


def test_a_linear_frame_resists_in_place_of_body(game):
    add(game, body=2, guns=[RIFLE | {"recoil": 15}], items=[device("linear_frame", level=12)])
    assert (recoils(fire(game, "rifle", mode="burst")), served(game)["wounds"]) == ([-4], 0)


def test_recoil_over_body_and_5_wounds_the_arm_through_armour_and_btm(game):
    add(game, body=5, guns=[RIFLE | {"recoil": 6}], armor=[layer(20, ALL_OVER)])
    assert fire(game, "rifle", mode="auto", rounds=20).all("wounded") == []
    game.adjust("vee", figure="guns.0.loaded", to=35, reason="a fresh belt")
    wound = fire(game, "rifle", saves=1, mode="auto", rounds=30).one("wounded")
    assert (wound.boxes, wound.location) == (2, "right_arm")


def test_a_string_of_shots_wounds_once(game):
    add(game, body=3, guns=[PISTOL | {"recoil": 8, "rate_of_fire": 4}])
    assert fire(game, "pistol", 4, saves=1, rounds=4).one("wounded").boxes == 4
