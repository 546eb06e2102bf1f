from league.heist import HEIST
from league.neon_league import NEON_LEAGUE
from shadowlog_domain.testing import Game, PlayPromises, player, refused


class TestHeist(PlayPromises):
    rules = HEIST


class TestNeonLeague(PlayPromises):
    rules = NEON_LEAGUE
    shown_by_example = ("neon.act.in_net",)  # Neon's own, which Neon's tests cover.


def test_three_misses_use_up_a_thiefs_nerve():
    game = Game(HEIST)
    game.add_character("wren", name="Wren", cool=2)
    for _ in range(3):
        game.crack("wren", "the safe", dice=[[4, 1]], by=player("wren"))
    with refused("not_enough", "no nerve"):
        game.crack("wren", "the safe")
