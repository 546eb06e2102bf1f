"""The game as someone plays it who knows the rulebook and has never seen an id."""

import pytest

from shadowlog_domain.cp2020 import CP2020
from shadowlog_domain.kit import DAY, HOUR, HealthBar, Turn
from shadowlog_domain.testing import GM, SPECTATOR, Game, plain, player, refused
from tests.domain.cp2020.cast import PISTOL, RIFLE, SAVED, TORSO, add, fight, layer, plated, served
from tests.support.names import by_name

VEE, MARK = player("vee"), player("mark")
HOLSTERED = PISTOL | {"held": False}
KNIFE = {"name": "knife", "damage": "1d6", "held": True}


def headline(game, seat=GM):
    return game.served(game.run.seq, seat)["headline"]


def urgent(game, id="vee"):
    return [action.label for action in game.actions(id, by=player(id)) if action.now]


def odds(forecast):
    return {chance.outcome: chance.ppm for chance in forecast.odds.chances}


def card(game, seat=GM, id="vee"):
    return next(card for card in game.scene.view(seat).cards() if card.character == id)


def test_three_lines_reach_a_resolved_shot():
    game = Game(CP2020, **CP2020.recommended_options)
    game.send_line("spawn solo Vee")
    game.send_line("spawn ganger Mutt")
    # 7 damage, no armour and BTM 2.
    game.send_line("vee: shoot mutt", dice=[[6], [4], TORSO, [2, 3, 2], SAVED])
    assert headline(game) == "Vee shoots Mutt in the torso: 5 wounds, serious."
    assert headline(game, VEE) == "Vee shoots Mutt in the torso: 7 damage, serious."


@pytest.mark.parametrize("template", CP2020.templates, ids=lambda template: template.id)
def test_every_template_can_shoot_in_the_first_round(game, template):
    game.send_line(f"spawn {template.name} Vee")
    plated(game)
    game.send_line("fight")
    assert game.send_line("shoot mark", by=VEE).all("shot_fired")


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("shoot guard 2 with ares predator", {"gun": "Ares Predator", "target": "guard-2"}),
        ("fire predator at guard 1 in the head 15m", {"called": "skull", "distance_m": 15}),
        ("shoot guard 1 rifle burst long luck 2", {"mode": "burst", "range": "long", "luck": 2}),
        ("shoot guard 1 rifle auto 10 rounds", {"mode": "auto", "rounds": 10}),
        ("check Handgun difficult", {"skill": "handgun", "difficulty": "difficult"}),
        ("check wardrobe and style", {"skill": "wardrobe_and_style"}),
        ("kick guard 2", {"move": "kick", "target": "guard-2"}),
        ("sprint", {"pace": "sprint"}),
    ],
)
def test_lines_as_people_type_them(game, line, fields):
    add(game, guns=[PISTOL | {"name": "Ares Predator"}, RIFLE])
    game.send_line("spawn guard x2")
    command = by_name(game.scene.characters, game.send_line(line, by=VEE).entry.command)
    assert {name: command[name] for name in fields} == fields


def test_a_skill_that_the_game_does_not_know_gets_a_warning(game):
    add(game, skills={"Handgun": 5})
    assert (game.sheet("vee").skills, list(game.warnings)) == ({"handgun": 5}, [])
    add(game, "mark", skills={"pistol": 5})
    assert "no skill called 'pistol'" in game.warnings[0]
    game.check("vee", skill="pistol", stat="ref")
    assert "no skill called 'pistol'" in game.warnings[0]
    with refused("invalid", "no skill called pistol"):
        game.check("vee", skill="pistol")


@pytest.mark.parametrize("fighting", [False, True])
def test_with_a_gun_holstered_draw_comes_first(game, fighting):
    add(game, guns=[HOLSTERED])
    plated(game)
    if fighting:
        fight(game, "vee", "mark")
    first = game.actions("vee", by=VEE)[0]
    assert (first.label, first.choices["weapon"][0].value) == ("Draw", "pistol")
    game.send_line("draw", by=VEE)
    game.next_round() if fighting else None
    assert urgent(game)[0] == "Shoot"


@pytest.mark.parametrize(
    ("state", "first"), [({"loaded": 0}, "Reload the pistol"), ({"jammed": True}, "Clear the pistol")]
)
def test_a_gun_that_will_not_fire_comes_first(game, state, first):
    add(game, guns=[PISTOL | state])
    plated(game)
    fight(game, "vee", "mark")
    assert urgent(game)[0] == first


def test_each_answer_to_a_blow_is_an_action(game):
    add(game, melee_weapons=[KNIFE])
    add(game, "mark")
    game.send_line("punch vee", by=MARK)
    assert urgent(game) == ["Dodge", "Parry with the knife", "Parry unarmed", "Take the blow"]
    game.send_line("dodge", by=VEE, dice=[[3], [5]])
    assert headline(game) == "Vee dodges Mark's attack: 11 against 9."


def test_nothing_is_offered_that_the_character_could_never_do(game):
    add(game)
    plated(game)
    offered = {action.command["type"].removeprefix("cp2020.") for action in game.actions("vee", by=VEE)}
    assert "strike" in offered
    assert not offered & {"shoot", "suppress", "draw", "reload", "boost", "lead", "jury_rig", "chip_in", "declare"}


def test_the_odds_of_a_check(game):
    add(game, skills={"stealth": 4})
    # 10 + d10 meets 15 on a 5 or more. A 1 is a fumble if LUCK 6 + d10 misses 12, which is half the time.
    assert odds(game.foresee("check stealth", by=VEE)) == {"success": 600_000, "failure": 350_000, "fumble": 50_000}


def test_a_player_foresees_their_own_side_of_a_shot_and_odds_only_against_a_still_target(game):
    add(game, guns=[PISTOL], skills={"handgun": 4})
    add(game, "mark")
    fight(game, "vee", "mark")
    moving = game.foresee("shoot mark luck 1", by=VEE)
    assert [cost.text for cost in moving.costs] == ["1 action", "1 Luck", "1 round"]
    assert ([(it.what, it.total) for it in moving.working], moving.odds) == ([("attack", 12)], None)
    # 12 + d10 meets 15 on a 3 or more.
    still = game.foresee("shoot mark still luck 1", by=VEE)
    assert odds(still) == {"hit": 800_000, "miss": 150_000, "fumble": 50_000}


@pytest.mark.parametrize(
    ("line", "waits"),
    [
        ("shoot mark", False),
        ("shoot mark 20m torso luck 2", False),
        ("shoot mark from the hip", False),
        ("punch mark", False),
        ("check stealth", False),
        ("shoot mark still", True),
        ("shoot mark point blank", True),
        ("shoot mark 1m", True),
        ("shoot mark ambush", True),
        ("shoot mark mounted", True),
        ("shoot mark aim 3", True),
        ("shoot mark modifier 10", True),
        ("punch mark skill=handgun", True),
        ("check stealth easy", True),
        ("check stealth stat=body", True),
        ('buy gear={"guns":[{"name":"cannon","kind":"heavy","damage":"9d10"}]}', True),
    ],
)
def test_what_the_gm_should_judge_waits_for_the_gm(line, waits):
    game = Game(CP2020, approval="claims")
    add(game, guns=[PISTOL])
    add(game, "mark")
    assert bool(game.send_line(line, by=VEE).all("requested")) == waits


@pytest.mark.parametrize(
    ("how", "dice", "told"),
    [
        ({}, [[2], [8]], "Vee shoots at Mark and misses: 8 against 14."),
        ({}, [[9], [2], TORSO, [1, 1]], "Vee shoots Mark in the torso: 3 damage, none gets through."),
        ({}, [[1], [1], [1], [10]], "Vee shoots at Mark and fumbles: misfire."),
        (
            {"rounds": 2},
            [[9], [2], TORSO, [6, 6], [9], [2], [4, 4, 4], [3, 3], SAVED, [8]],
            "Vee shoots Mark in the torso and left arm: 2 hits, 6 wounds, serious, broken left arm, stunned.",
        ),
    ],
)
def test_an_attack_is_one_line(game, how, dice, told):
    add(game, guns=[PISTOL])
    add(game, "mark", armor=[layer(10)])
    game.shoot("vee", "pistol", "mark", dice=dice, **how)
    assert headline(game) == told


def test_a_month_of_healing_is_one_line(game):
    add(game, wounds=12)
    game.give_care("vee")
    game.send_line("wait 1 month")
    assert "Vee: 12 wounds healed, unhurt." in headline(game)
    assert len(headline(game)) < 70


def test_a_card_counts_health_down_and_shows_the_turn(game):
    add(game, ref=9, wounds=3)
    add(game, "mark")
    fight(game, "vee", "mark")
    game.declare("vee", 3)
    game.move("vee", pace="run")
    (round,) = (section for section in card(game).sections if section.title == "This round")
    figures = {gauge.label: gauge.value for gauge in round.gauges}
    assert figures == {"Initiative": 10, "Actions taken": 1, "Actions left": 2, "Next action": -3}
    assert (card(game).health, card(game, MARK).health) == (HealthBar(37, 40), None)
    assert game.scene.view(SPECTATOR).turn_order() == Turn(1, ("vee", "mark"), "vee")
    game.end_turn("vee")
    assert game.scene.view(SPECTATOR).turn_order().current == "mark"


def test_every_deadline_keeps_its_time_left_in_another_run(game):
    booster = {"name": "booster", "effects": ["adrenal_booster"]}
    add(game, items=[{"name": "chip", "skill": "driving"}], cyberware=[booster])
    game.chip_in("vee", "chip")
    game.find_supplier("vee", "rifle", "rare", dice=[[2]])
    game.damage("vee", 7, location="left_arm", dice=[SAVED])
    game.boost("vee", dice=[[6], [1]])
    game.advance_time(seconds=1)
    later = Game(CP2020)
    later.advance_time(days=3)
    later.bring_character("vee", name="Vee", sheet=plain(game.sheet("vee")), clock=game.scene.clock)
    vee, began = later.sheet("vee"), 3 * DAY - 1000
    ends = (vee.chipping[0].ends_at, vee.searches[0].ends_at, vee.injuries[0].mends_at, vee.rested_at)
    assert [at - began for at in ends] == [2 * HOUR, 14 * DAY, 40 * DAY, 8 * HOUR]
    assert (vee.timers["bleeding"].at - began, vee.conditions["adrenaline"] - began) == (60_000, 8 * 3200)


def test_a_sheet_brought_up_to_date_keeps_what_play_did_to_it(game):
    add(game, guns=[PISTOL], armor=[layer(10)], cash=100)
    adding = plain(game.entries[-1].command)
    plated(game)
    game.shoot("vee", "pistol", "mark", luck=2, dice=[[2], [9]])
    game.damage("vee", 14, location="torso", kind="laser", dice=[SAVED])
    game.spend("vee", 40, "noodles")
    game.update_character("vee", adding | {"skills": {"handgun": 3}})
    vee = served(game)
    assert (vee["skills"], vee["wounds"], vee["luck_left"], vee["cash_centimes"]) == ({"handgun": 3}, 7, 4, 6000)
    assert (vee["guns"][0]["loaded"], vee["sp"]["torso"], len(vee["injuries"])) == (9, 6, 1)


def test_the_gm_may_waive_a_supplier(game):
    add(game, cash=100)
    gear = {"items": [{"name": "scanner", "availability": "rare", "price": 100}]}
    with refused("against_the_rules", "supplier"):
        game.buy("vee", gear)
    assert game.buy("vee", gear, supplied=True).all("gear_gained")


def test_a_reaction_takes_no_action(game):
    add(game)
    fight(game, "vee")
    assert not game.check("vee", skill="athletics", reaction=True, dice=[[5]]).all("action_taken")
    assert game.check("vee", skill="athletics", dice=[[5]]).all("action_taken")


def test_suppressive_fire_takes_its_range_and_support(game):
    add(game, body=2, guns=[RIFLE | {"kind": "shotgun", "fires": "buckshot", "damage": "4d6"}])
    plated(game)
    dice = [[2], [1], TORSO, [1, 1]]
    played = game.suppress("vee", "rifle", 20, targets=["mark"], range="long", support="tripod", dice=dice)
    # Long range thins 4d6 to 2d6. Recoil 8 + 4 would pass BODY + 5, but the tripod halves it.
    assert (played.one("hit_landed").damage, game.sheet("vee").wounds) == (2, 0)


def test_luck_for_the_death_save_is_chosen_with_the_wounds(game):
    add(game, wounds=12)
    add(game, "mark", guns=[PISTOL])
    game.plan_luck("vee", {"ask": True})
    game.shoot("mark", "pistol", "vee", still=True, dice=[[9], TORSO, [2, 2]])
    saved = game.take_wounds(game.prompt, death_save=2, dice=[SAVED, [8]])
    assert (saved.working("death save"), game.sheet("vee").dead) == ({"BODY": 6, "Luck": 2}, False)


def test_a_cyberlimb_fitted_in_play_outlasts_a_file_that_lacks_it(game):
    add(game)
    adding = plain(game.entries[-1].command)
    game.install("vee", {"name": "cyberarm", "limb": "left_arm"})
    game.update_character("vee", adding)
    assert game.sheet("vee").cyberlimb("left_arm").name == "cyberarm"


def test_fight_takes_everyone_in_sight_and_then_those_named(game):
    add(game, ref=9)
    add(game, "mark")
    add(game, "ghost", hidden=True)
    game.send_line("fight", dice=[[2], [3]])
    assert headline(game) == "A round begins: Vee (12) and Mark (8)."
    with refused("invalid", "nobody in sight"):
        game.send_line("fight")
    game.send_line("join ghost")
    assert (game.scene.round, sorted(game.scene.fighters)) == (1, ["ghost", "mark", "vee"])
