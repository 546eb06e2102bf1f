import re

import pytest

from shadowlog_domain.testing import GM, SPECTATOR, refused
from tests.domain.sr4.play import ATTRIBUTES, SAM, roll, sam, with_sam
from tests.support.edits import void


def with_guard(game, attributes=None, **sheet):
    game.add_character("guard", name="Guard", metatype="human", attributes=ATTRIBUTES | (attributes or {}), **sheet)
    return game


def turn(game, seat=GM):
    it = game.scene.view(seat).turn_order()
    return it.round, it.phase, it.current


def at(x_cm, y_cm=0):
    return {"x_cm": x_cm, "y_cm": y_cm}


def fight(game, sams_hits=3, guards_hits=1):
    game.start_fight(characters=["sam", "guard"], dice=[roll(7, sams_hits), roll(7, guards_hits)])
    return game


def test_the_score_is_initiative_and_its_hits_less_wounds():
    game = with_sam(physical=6)
    played = game.start_fight(dice=[roll(7, 3)])
    assert played.working("initiative score") == {"Initiative": 7, "hits": 3, "wounds": -2}
    assert (played.one("initiative_rolled").score, game.scene.fights, turn(game)) == (8, 1, (1, 1, "sam"))


@pytest.mark.parametrize(
    ("guard", "dice", "hits", "first"),
    [
        ({}, 7, 2, "guard"),
        ({"edge": 1, "reaction": 3}, 6, 2, "guard"),
        ({"reaction": 3, "intuition": 5}, 8, 0, "guard"),
        ({"reaction": 5, "intuition": 2}, 7, 1, "guard"),
        ({"reaction": 5, "intuition": 1}, 6, 2, "sam"),
        ({}, 7, 1, "sam"),
    ],
)
def test_ties_go_to_edge_then_initiative_then_reaction(guard, dice, hits, first):
    game = with_guard(with_sam(), guard)
    game.start_fight(characters=["sam", "guard"], dice=[roll(7, 1), roll(dice, hits)])
    assert turn(game)[2] == turn(game, SPECTATOR)[2] == first


def test_each_acts_in_their_own_passes_and_a_new_turn_rolls_again():
    game, seen = fight(with_guard(with_sam(), initiative_passes=2)), []
    for _ in range(4):
        game.next_turn()
        seen.append(turn(game))
    assert seen == [(1, 1, "guard"), (1, 2, "guard"), (1, 3, None), (1, 4, None)]
    game.next_turn(dice=[roll(7, 0), roll(7, 2)])
    assert (turn(game), game.scene.clock) == ((2, 1, "guard"), 3000)


def test_next_pass_passes_over_the_rest_and_a_typed_next_does_not():
    game = fight(with_guard(with_sam(initiative_passes=3)))
    game.send_line("next")
    assert turn(game) == (1, 1, "guard")
    game.send_line("next pass")
    assert turn(game) == (1, 2, "sam")
    game.next_turn(by=SAM)
    assert (turn(game), game.state()["initiative_pass"]) == ((1, 3, "sam"), 3)


def test_drugs_add_to_initiative_and_passes():
    game = with_sam()
    bonuses = {"reaction": 1, "initiative": 1, "initiative_passes": 1}
    game.take_hit("sam", "cram", kind="stimulant", bonuses=bonuses, lasts={"hours": 1})
    assert game.start_fight(dice=[roll(9)]).one("initiative_rolled").score == 9
    game.next_pass()
    assert turn(game) == (1, 2, "sam")


def test_the_fallen_are_passed_over_and_roll_nothing():
    game = fight(with_guard(with_sam()))
    game.damage("sam", 10, track="stun")
    assert turn(game) == (1, 1, "guard")
    assert [it.label for _ in range(4) for it in game.next_pass().rolls] == ["initiative:guard"]


def test_a_hidden_fighter_is_in_no_players_order_and_holds_none_up():
    game = fight(with_guard(with_sam(), hidden=True), 1, 3)
    assert (turn(game)[2], game.scene.view(SAM).turn_order().order) == ("guard", ("sam",))
    game.next_turn(by=SAM)
    assert turn(game, SAM) == (1, 2, None)


def test_the_clock_does_not_end_a_turn_in_a_fight():
    game = fight(with_guard(with_sam()))
    game.next_pass()
    game.advance_time(hours=1)
    assert turn(game) == (1, 2, None)
    game.end_fight()
    assert (game.scene.view(GM).turn_order(), game.state()["initiative_pass"]) == (None, 1)


def test_a_move_on_the_map_is_free_until_a_fight_and_then_held_to_the_pass():
    game = with_guard(with_sam())
    game.place("sam", at=at(-5000))
    game.move_to("sam", at(0), by=SAM)
    game.move("sam", 6)
    fight(game)
    assert game.move_to("sam", at(300), by=SAM).one("movement_used").gait == "walk"
    game.move("sam", 1)
    with refused("not_enough", "2 m"):
        game.move_to("sam", at(400), via=[at(500)], by=SAM)
    game.sprint("sam", dice=[[5, 6]])
    assert game.move_to("sam", at(600), by=SAM).one("movement_used").gait == "sprint"
    game.next_pass()
    moved = game.move_to("sam", at(1300), by=SAM)
    assert [(it["kind"], it["amount"]) for it in game.served(moved.seq)["outcomes"]] == [("move", 7)]
    game.correct(void(moved.seq))
    assert sam(game)["moved"]["metres"] == 0


def card(game, seat):
    return next(it for it in game.scene.view(seat).cards() if it.character == "sam")


@pytest.mark.parametrize(
    ("boxes", "track", "ids"),
    [
        (1, "stun", ["hurt"]),
        (10, "stun", ["unconscious"]),
        (14, "physical", ["unconscious", "dying"]),
        (15, "physical", ["dead"]),
    ],
)
def test_everyone_sees_harm_and_its_condition(boxes, track, ids):
    game = with_sam()
    harm, condition = game.served(game.damage("sam", boxes, track=track).seq, SPECTATOR)["outcomes"]
    assert [it.id for it in card(game, SPECTATOR).conditions] == ids
    assert (harm["kind"], harm["amount"], condition["result"]) == ("harm", boxes, ids[-1])
    gauges = {it.id: it.value for section in card(game, SAM).sections for it in section.gauges}
    assert gauges[harm["gauge"]] == boxes


def test_only_the_owner_sees_a_high():
    game = with_sam()
    seq = game.take_hit("sam", "cram", kind="stimulant", lasts={"hours": 1}, dice=[roll(7, 2)]).seq
    assert [(it.id, it.until) for it in card(game, SAM).conditions] == [("high", 3_600_000)]
    assert not card(game, SPECTATOR).conditions
    assert not game.served(seq, SPECTATOR).get("outcomes")


def test_nuyen_and_tutorsofts_change_hands():
    game = with_guard(with_sam(nuyen=1500), nuyen=1500)
    game.buy_tutorsoft("sam", "first_aid", 2)
    game.buy_tutorsoft("guard", "first_aid", 3)
    with refused("not_enough", "500 nuyen"):
        game.give("sam", "guard", money=501, by=SAM)
    game.send_line("give 200 nuyen to Guard", by=SAM)
    game.send_line("give Guard first aid tutorsoft", by=SAM)
    assert [(it.nuyen, it.tutorsofts) for it in game.scene.cast()] == [(200, {"first_aid": 3}), (300, {})]


def test_a_headline_has_the_gravest_first_however_much_else_happens():
    game = with_guard(with_sam())
    tests = [{"type": "sr4.test", "character": "sam", "pool": 2, "reason": f"door {n}"} for n in range(9)]
    blows = [{"type": "sr4.damage", "character": id, "boxes": boxes} for id, boxes in (("sam", 10), ("guard", 15))]
    seq = game.send({"type": "batch", "commands": tests + blows}).seq
    assert game.served(seq, SPECTATOR)["headline"].startswith("Guard is dead. Sam is dying. Guard takes 15")
    game.remove_character("sam")
    assert game.served(seq)["headline"].startswith("Guard is dead. 1 character is dying. Guard takes 15")


def test_more_deaths_than_a_headline_can_name_are_counted():
    game = with_sam()
    game.send_line("spawn 30 guards")
    blows = [{"type": "sr4.damage", "character": it.id, "boxes": 20} for it in game.scene.cast()]
    told = game.served(game.send({"type": "batch", "commands": blows}).seq)["headline"]
    named, others = re.match(r"(.*?) and (\d+) others are dead\.", told).groups()
    assert len(named.split(", ")) + int(others) == 31
