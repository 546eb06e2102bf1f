import pytest

from shadowlog_domain.cp2020 import CP2020
from tests.support.game import Game


@pytest.fixture
def game():
    return Game(CP2020)
