"""What revision 3 refuses is still played in an entry of revision 2."""

import pytest

from shadowlog_domain.cp2020 import CP2020
from shadowlog_domain.testing import Game
from tests.domain.cp2020.cast import PISTOL, add, place, plated


@pytest.fixture
def old(monkeypatch):
    monkeypatch.setattr(CP2020, "revision", 2)
    game = Game(CP2020)
    add(game, guns=[PISTOL])
    plated(game)
    return game


def test_a_distance_overruled_a_range(old):
    shot = old.shoot("vee", "pistol", "mark", still=True, range="close", distance_m=90, dice=[[2]])
    assert shot.one("shot_fired").against == 30


def test_the_dead_could_be_shot(old):
    old.adjust("mark", figure="dead", to=True, reason="earlier")
    assert old.shoot("vee", "pistol", "mark", dice=[[2]]).all("shot_fired")


def test_a_blow_had_no_reach(old):
    place(old, vee=(0, 0), mark=(10, 0))
    assert old.strike("vee", "mark").all("prompt_opened")
