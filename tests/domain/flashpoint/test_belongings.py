"""Handing over nuyen and gear."""

import pytest

from shadowlog_domain.testing import SPECTATOR, player, refused
from tests.domain.flashpoint.play import BRAWLER, mark, take

MEDKIT = {"name": "medkit", "price": 200, "availability": 2}


@pytest.fixture
def paid(game):
    game.begin(["brawler"], 2, "Revenge")
    take(game, "L stun", 2)
    game.reward("brawler", gear=[MEDKIT | {"quantity": 3}, MEDKIT | {"price": 900}])
    mark(game, nuyen=1000)
    return game


def held(game, character):
    return [(it.quantity, it.price) for it in game.sheet(character).gear]


def test_money_changes_hands_and_only_the_two_are_told(paid):
    played = paid.send_line("give wren 400 nuyen", by=BRAWLER)
    assert (paid.sheet("brawler").nuyen, paid.sheet("wren").nuyen) == (600, 400)
    assert paid.served(played.seq, player("wren"))["headline"] == "Brawler hands Wren 400 nuyen."
    assert not played.told(SPECTATOR)
    with refused("not_enough", "600 nuyen"):
        paid.give("brawler", "wren", money=601, by=BRAWLER)


@pytest.mark.parametrize(
    ("what", "kept", "given"),
    [
        ("medkit", [(2, 200), (1, 900)], [(1, 200)]),
        ("3 x medkit", [(1, 900)], [(3, 200)]),
        ("medkit 2", [(3, 200)], [(1, 900)]),
    ],
)
def test_one_item_a_whole_lot_or_its_namesake_changes_hands(paid, what, kept, given):
    paid.send_line(f"give {what} to wren", by=BRAWLER)
    assert (held(paid, "brawler"), held(paid, "wren")) == (kept, given)


def test_what_the_receiver_has_refuses_nothing(paid):
    mark(paid, "wren", nuyen=10**12)
    paid.give("brawler", "wren", money=1, gear="medkit", by=BRAWLER)
    paid.give("brawler", "wren", gear="medkit", by=BRAWLER)
    assert (paid.sheet("wren").nuyen, held(paid, "wren")) == (10**12, [(1, 200), (1, 200)])


def test_nobody_gives_what_they_lack(paid):
    with refused("unknown_id"):
        paid.give("wren", "brawler", gear="medkit")


def test_only_the_staffer_hands_over_what_the_fallen_have(paid):
    mark(paid, stun=10)
    with refused("incapacitated"):
        paid.give("brawler", "wren", money=1, by=BRAWLER)
    paid.give("brawler", "wren", money=1)
    assert paid.sheet("wren").nuyen == 1
