"""What every game gives a tabletop: the shared fight, conditions, outcomes, gifts and sound actions."""

import pytest

from shadowlog_domain.core.play.actions import actions_of
from shadowlog_domain.testing import GM, SPECTATOR, player, refused
from tests.domain.cp2020.cast import PISTOL, RIFLE, SAVED, TORSO, add, fight, layer, place

VEE = player("vee")


@pytest.fixture
def pair(game):
    add(game, ref=8, guns=[PISTOL], cash=100, side="crew")
    add(game, "mark")
    return game


def turn(game, seat=GM):
    return game.scene.view(seat).shown_turn()


def test_the_shared_commands_run_a_fight_by_these_rules(pair):
    pair.start_fight(dice=[[3], [3]])
    assert (turn(pair).order, turn(pair).id) == (("vee", "mark"), "1.1.1.vee")
    pair.next_turn(by=VEE)
    assert turn(pair).current == "mark"
    pair.next_turn(dice=[[6], [1]])
    assert (turn(pair).round, turn(pair).order, pair.scene.clock) == (2, ("mark", "vee"), 3200)
    pair.set_initiative("vee", 13)
    assert turn(pair).current == "vee"
    pair.leave_fight("vee")
    assert turn(pair).order == ("mark",)
    assert pair.join_fight("vee", dice=[[2]]).one("initiative_rolled").initiative == 10
    pair.end_fight()
    fight(pair, "vee")
    assert turn(pair).id == "2.1.1.vee"


def test_the_hidden_hold_up_no_player_and_roll_last(pair):
    pair.set_hidden("mark", hidden=True)
    fight(pair, "vee", "mark")
    ended = pair.next_turn(by=VEE, dice=[])
    assert (pair.scene.round, [roll.label for roll in ended.rolls]) == (2, ["initiative:vee", "initiative:mark"])


def conditions(game, seat):
    return {it["id"]: it.get("until") for it in game.state(seat)["conditions"].get("vee", ())}


def test_conditions_are_the_tables_but_for_the_private_ones(pair):
    pair.set_condition("vee", "knocked_out", rounds=2)
    for condition in ("restrained", "on_trig"):
        pair.set_condition("vee", condition)
    pair.damage("vee", 7, location="left_arm", dice=[])
    public = {"unconscious": 6400, "restrained": None, "broken_left_arm": None}
    assert (conditions(pair, SPECTATOR), conditions(pair, VEE)) == (public, public | {"on_trig": None})
    pair.damage("vee", 60, location="skull")
    assert conditions(pair, SPECTATOR) == {"dead": None}


def outcomes(game, played, seat=GM):
    served = game.served(played.seq, seat).get("outcomes", ())
    return [{key: value for key, value in it.items() if key != "label"} for it in served]


def test_a_shots_outcomes_keep_the_boxes_to_their_owner(pair):
    shot = pair.shoot("vee", "pistol", "mark", still=True, dice=[[9], TORSO, [2, 2], SAVED])
    attack = {"kind": "attack", "actor": "vee", "target": "mark", "result": "hit"}
    (card,) = (it for it in pair.scene.view(GM).cards() if it.character == "mark")
    harm = {"kind": "harm", "target": "mark", "amount": 3, "gauge": card.sections[0].gauges[0].id}
    assert outcomes(pair, shot)[:2] == [attack, harm]
    assert outcomes(pair, shot, SPECTATOR)[:2] == [attack, {"kind": "condition", "target": "mark", "result": "light"}]


def test_a_parried_blow_is_a_miss(pair):
    blow = pair.strike("vee", "mark", defense={"how": "parry", "counter": False}, dice=[[2], [9]])
    assert outcomes(pair, blow) == [{"kind": "attack", "actor": "vee", "target": "mark", "result": "miss"}]


def test_money_and_gear_are_handed_over(pair):
    pair.give_gear("mark", {"guns": [PISTOL]})
    given = pair.give("vee", "mark", money=30, gear="pistol", by=VEE)
    assert (pair.sheet("vee").cash_centimes, pair.sheet("vee").guns, pair.sheet("mark").cash_centimes) == (
        7000,
        (),
        3000,
    )
    assert [(gun.name, gun.held) for gun in pair.sheet("mark").guns] == [("pistol", True), ("pistol 2", False)]
    assert "pistol 2" not in given.told(VEE)
    assert [it["kind"] for it in outcomes(pair, given)] == ["transfer"]
    with refused("not_enough"):
        pair.give("vee", "mark", money=71)


def test_in_a_fight_handing_over_gear_takes_an_action_and_reach_and_an_implant_stays(pair):
    pair.give_gear("vee", {"armor": [layer(8, name="weave", build="skinweave"), layer(10)]})
    fight(pair, "vee")
    place(pair, vee=(0, 0), mark=(4, 0))
    with refused("against_the_rules", "4 m away"):
        pair.give("vee", "mark", gear="armor")
    place(pair, mark=(1, 0))
    assert pair.give("vee", "mark", gear="armor").all("action_taken")
    assert not pair.sheet("mark").armor[0].worn
    with refused("unknown_id"):
        pair.give("vee", "mark", gear="weave")


@pytest.mark.parametrize(
    ("line", "livre"),
    [
        ("set vee cash to 500", 500),
        ("adjust vee's cash +25", 125),
        ("adjust vee cash by -40", 60),
        ("set vee cash 7", 7),
    ],
)
def test_the_gm_adjusts_cash_in_livre(pair, line, livre):
    pair.send_line(line)
    assert pair.sheet("vee").cash_centimes == 100 * livre


def action(game, label, seat=GM):
    return next((it for it in game.actions("vee", by=seat) if it.label == label), None)


def firsts(action):
    return {name: choices[0].value for name, choices in action.choices.items()}


@pytest.mark.parametrize("fault", [{"loaded": 0}, {"jammed": True}, {"range_m": 4}])
def test_shoot_is_not_blocked_while_another_gun_will_do_and_keeps_its_modes(game, fault):
    add(game, guns=[PISTOL | fault, RIFLE])
    add(game, "mark")
    place(game, vee=(0, 0), mark=(10, 0))
    shoot = action(game, "Shoot")
    assert (shoot.blocked, firsts(shoot)) == (None, {"gun": "rifle", "target": "mark", "mode": "single"})
    assert [it.value for it in shoot.choices["mode"]] == ["single", "burst", "auto"]


@pytest.mark.parametrize("seat", [GM, VEE])
def test_the_first_target_is_never_an_ally(pair, seat):
    add(pair, "abe", side="crew")
    for id, side in (("vee", "red"), ("abe", "red"), ("mark", "blue")):
        pair.place(id, side=side)
    place(pair, vee=(0, 0), abe=(1, 0), mark=(9, 0))
    assert [firsts(action(pair, label, seat))["target"] for label in ("Shoot", "Punch")] == ["mark", "mark"]
    pair.adjust("mark", figure="dead", to=True, reason="earlier")
    assert action(pair, "Shoot", seat) is None


def test_another_players_character_is_an_ally(pair):
    add(pair, "abe")
    asking = pair.rules.asking(pair.scene, VEE, ("vee", "abe"))
    (shoot,) = (it for it in actions_of(pair.rules, pair.run, asking, "vee") if it.label == "Shoot")
    assert firsts(shoot) == {"gun": "pistol", "target": "mark", "range": "close"}
