"""The map and the plain tracker, on neon."""

import pytest

from shadowlog_domain.core.basics.places import Place, Zone, metres_along
from shadowlog_domain.testing import GM, SPECTATOR, player, refused
from tests.support.commands import GHOST, damage
from tests.support.edits import void

KITS, MOSSS = player("kit"), player("moss")


def at(x, y):
    return {"x_cm": x * 100, "y_cm": y * 100}


def turn(game, seat=GM):
    return game.scene.view(seat).shown_turn()


def card(game, id, seat=GM):
    return next((it for it in game.scene.view(seat).cards() if it.character == id), None)


def test_a_distance_is_rounded_up_and_a_path_is_the_sum_of_its_legs():
    assert [metres_along(Place(0, 0), Place(300, y)) for y in (400, 401)] == [5, 6]
    assert metres_along(Place(0, 0), Place(150, 0), Place(150, 150)) == 3


@pytest.mark.parametrize(
    ("start", "end", "strip", "circle"),
    [
        ((500, -500), (500, 500), True, False),
        ((-100, -500), (-100, 500), False, True),
        ((0, 101), (1000, 101), False, True),
        ((1000, 100), (1000, 100), True, False),
        ((900, 300), (1200, 0), False, False),
        ((201, -500), (201, -101), False, False),
    ],
)
def test_a_path_meets_a_zone_that_it_crosses_or_touches(start, end, strip, circle):
    zone = {"id": "z", "label": "Fire", "at": Place(0, 0), "size_cm": 200}
    path = Place(*start), Place(*end)
    assert (Zone(shape="strip", to=Place(1000, 0), **zone).meets(path), Zone(shape="circle", **zone).meets(path)) == (
        strip,
        circle,
    )


def test_a_move_is_told_in_metres_and_its_void_in_places(game):
    with refused("against_the_rules", "not on the map"):
        game.move_to("kit", at(1, 1), by=KITS)
    game.send_line("place Kit at 0, 0 on side crew")
    moved = game.send_line("move to 3, 4.5 via (3, 0)", by=KITS).seq
    assert [(it["kind"], it["actor"], it["amount"]) for it in game.served(moved)["outcomes"]] == [("move", "kit", 8)]
    assert (card(game, "kit", SPECTATOR).at, card(game, "kit", SPECTATOR).side) == (Place(300, 450), "crew")
    assert [it.text for it in game.preview(void(moved)).diff] == ["Kit's place would go from (3, 4.5) to (0, 0)."]
    with refused("forbidden"):
        game.move_to("kit", at(1, 1), by=MOSSS)
    game.send_line("take Kit off the map")
    assert (card(game, "kit").at, card(game, "kit").side) == (None, "crew")


def test_the_hidden_have_no_place_and_hold_up_no_turn(game):
    game.send(GHOST)
    assert game.served(game.place("ghost", at=at(7, 7)).seq, KITS)["hidden"]
    game.start_fight(characters=["kit", "ghost", "moss"])
    assert "ghost" not in str(game.state(KITS)) and "700" not in str(game.state(KITS))
    game.next_turn(by=KITS)
    assert (turn(game).current, turn(game, KITS).current) == ("ghost", "moss")
    game.next_turn(by=MOSSS)
    assert (turn(game, KITS).round, turn(game, KITS).current) == (2, "kit")


def test_turns_go_by_initiative_pass_over_the_fallen_and_each_has_its_own_id(game):
    ids = []
    for line in ("start fight", "set initiative moss to 9", "next", "next", "end fight", "start fight"):
        game.send_line(line)
        ids.append(turn(game) and (turn(game).current, turn(game).id))
    assert [it and it[0] for it in ids] == ["kit", "moss", "kit", "moss", None, "kit"]
    assert len({it[1] for it in ids[1:] if it}) == 4 and ids[0] != ids[-1]
    with refused("too_soon", "Kit's turn"):
        game.send_line("end turn", by=MOSSS)
    game.send(damage("kit", "99"))
    assert turn(game).current == "moss" and [it.id for it in card(game, "kit", MOSSS).conditions] == ["unconscious"]
    game.leave_fight("moss")
    game.join_fight("moss")
    assert turn(game).order == ("kit", "moss")


def test_voiding_one_turn_drops_no_later_one(game):
    game.start_fight()
    first = game.send_line("end turn", by=KITS).seq
    game.send_line("end turn", by=MOSSS)
    assert game.preview(void(first)).dropped == ()


def test_gear_is_handed_over_and_only_the_two_hear_of_it(game):
    given = game.send_line("hand Moss my deck", by=KITS).seq
    assert ([it.name for it in game.sheet("moss").gear], game.sheet("kit").gear) == (["deck"], ())
    assert "Kit hands Moss deck" in game.served(given, MOSSS)["text"] and game.served(given, SPECTATOR)["hidden"]
    with refused("against_the_rules", "no money"):
        game.give("moss", "kit", money=5)
