"""A small table of each game, for the tests of typed lines."""

from shadowlog_domain.testing import Game
from tests.support.tours import rules_of

SETUP = {
    "cp2020": ("spawn ganger Vee", "spawn ganger Max", "spawn ganger Oda", "give Vee a grenade"),
    "universes": (
        "spawn samurai Vee",
        "spawn guard Max",
        "spawn hacker Oda",
        "spawn shaman Sol",
        "add authority Renraku security 3 infosec 3",
    ),
    "neon": ("spawn netrunner Vee", "spawn guard Max", "give Vee street Pistol", "give Max street Cyberdeck"),
    "flashpoint": ("spawn samurai Vee", "spawn samurai Max"),
    "sr4": ("spawn samurai Vee", "spawn guard Max"),
}


def game_of(id):
    game = Game(rules_of(id))
    for line in (*SETUP[id], *["add node Cameras, renraku"] * (id == "universes")):
        game.send_line(line)
    return game
