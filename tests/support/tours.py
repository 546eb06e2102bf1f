import pkgutil
from importlib import import_module, resources

import msgspec

import shadowlog_domain
from shadowlog_domain.core.refusal import Refusal
from shadowlog_domain.core.tour import Tour
from tests.support.game import Game

RULESET_IDS = [
    found.name for found in pkgutil.iter_modules(shadowlog_domain.__path__) if found.ispkg and found.name != "core"
]


def rules_of(id):
    return getattr(import_module(f"shadowlog_domain.{id}"), id.upper())


def tour_of(id):
    return msgspec.json.decode((resources.files(f"shadowlog_domain.{id}") / "tour.json").read_bytes(), type=Tour)


def send_step(game, tour, step, *, table_dice=True):
    dice = step.dice if table_dice else None
    return game.send(step.naming(game.scene.prompts), by=tour.seat(step.by), dice=dice, secret=step.secret)


def toured(id, *, seed=0, table_dice=True, game=Game):
    """Plays a tour. Without its table dice the story goes its own way, so refused steps are passed over."""
    tour = tour_of(id)
    played = game(rules_of(id), seed=seed, **tour.options)
    for number, step in enumerate(tour.steps, 1):
        try:
            send_step(played, tour, step, table_dice=table_dice)
        except Refusal as refusal:
            if table_dice:
                raise AssertionError(f"step {number}, {step.command}, seed {seed}: {refusal}") from refusal
    return played
