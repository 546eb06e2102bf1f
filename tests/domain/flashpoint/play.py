"""Short ways to say what is on the table."""

from shadowlog_domain.testing import player

BRAWLER = player("brawler")
FISTS = {"character": "brawler", "skill": "brawling", "attribute": "body"}
SNEAKING = {"character": "brawler", "skill": "stealth", "attribute": "quickness"}


def faces(*rolls):
    return [[int(face) for face in roll.split()] for roll in rolls]


def pool(character, skill, attribute):
    return {"character": character, "skill": skill, "attribute": attribute}


def damage(code, **more):
    level, track = code.split()
    return {"level": level, "track": track, **more}


def showing(successes, dice):
    """Dice with that many successes at any target number from 3 to 59."""
    return [59] * successes + [2] * (dice - successes)


def punch(game, code, successes, action="melee"):
    """Brawler's 16 dice against some damage, left open."""
    return game.action([FISTS], action=action, damage=damage(code), dice=[showing(successes, 16)])


def take(game, code, successes=0, action="melee"):
    punch(game, code, successes, action)
    return game.accept()


def tracks(game, character="brawler"):
    sheet = game.state()["characters"][game.id_of(character)]
    return sheet["stun"], sheet["physical"]


def karma(game, character="brawler"):
    return game.state()["characters"][game.id_of(character)]["karma_left"]


def latest(game):
    return list(game.state()["flashpoints"].values())[-1]


def mark(game, character="brawler", **figures):
    for figure, to in figures.items():
        game.adjust(character, figure, "as it stands", to=to)
