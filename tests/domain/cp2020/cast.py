"""People and props for the tests. Every stat is 6 unless a test says otherwise."""

from shadowlog_domain.cp2020.sheet.stats import STATS

SAVED = [1]
TORSO = [3, 3, 4]
ALL_OVER = ["head", "torso", "right_arm", "left_arm", "right_leg", "left_leg"]

PISTOL = {"name": "pistol", "kind": "pistol", "damage": "2d6+1", "held": True, "spare": {"bullet": 25}}
RIFLE = {
    "name": "rifle",
    "kind": "rifle",
    "damage": "5d6",
    "magazine": 35,
    "rate_of_fire": 30,
    "automatic": True,
    "held": True,
}


def add(game, id="vee", **sheet):
    stats = {stat: sheet.pop(stat, 6) for stat in STATS}
    wounds = sheet.pop("wounds", 0)
    game.add_character(id, name=id.capitalize(), stats=stats, **sheet)
    if wounds:
        game.adjust(id, figure="wounds", to=wounds, reason="an earlier fight")


def layer(sp, covers=("torso",), **more):
    return {"name": "armor", "sp": sp, "covers": covers} | more


def plated(game, id="mark", **sheet):
    """Someone whom nothing wounds, for tests of what comes before the wound."""
    add(game, id, armor=[layer(1000, [*ALL_OVER, "neck"], hard=True)], **sheet)


def device(*effects, **more):
    return {"name": effects[0], "effects": effects} | more


def served(game, id="vee"):
    return game.state()["characters"][id]


def injuries(game, id="vee"):
    return [str(injury) for injury in game.sheet(id).injuries]


def conditions(game, id="vee"):
    return set(game.sheet(id).conditions)


def labels(played):
    return [roll.label for roll in played.rolls]


def fight(game, *characters, **how):
    """Starts a fight in which every initiative die shows 1."""
    dice = [[1] * served(game, id)["initiative_dice"] for id in characters]
    return game.start_combat([{"character": id} | how.get(id, {}) for id in characters], dice=dice)


def at(x, y):
    """From metres."""
    return {"x_cm": round(100 * x), "y_cm": round(100 * y)}


def place(game, **places):
    for id, (x, y) in places.items():
        game.place(id, at=at(x, y))


def where(game, id="vee"):
    here = game.scene.stance(id).at
    return here.x_cm / 100, here.y_cm / 100
