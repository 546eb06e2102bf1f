import pytest

from shadowlog_domain.neon import NEON
from tests.support.commands import KIT, MOSS
from tests.support.game import Game


@pytest.fixture
def game():
    """Kit (12 hp) is entry 2 and Moss (10 hp) entry 3."""
    game = Game(NEON)
    game.send(KIT)
    game.send(MOSS)
    return game
