"""A roll's label, such as `attack:c41f07be2d9#2`, as people read it: "attack · Vee"."""

from collections.abc import Container, Iterable
from typing import Any

from msgspec.structs import replace

from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.dice.derivation import Roll
from shadowlog_domain.core.rules.scene import Scene


def caption_of(label: str, scene: Scene[Any], seat: Seat, character_ids: Container[str] = ()) -> str:
    """It has the present name, and none for someone who has gone or is out of sight."""
    _, *parts = label.partition("#")[0].split(":")
    named = (
        scene.characters[part].name if scene.shows(part, seat) else _spoken(part)
        for part in parts
        if scene.shows(part, seat) or not (part in character_ids or part in scene.characters)
    )
    return " \N{MIDDLE DOT} ".join((purpose_of(label), *named))


def purpose_of(label: str) -> str:
    return _spoken(label.partition("#")[0].partition(":")[0])


def captioned(rolls: Iterable[Roll], scene: Scene[Any], seat: Seat, character_ids: Container[str]) -> tuple[Roll, ...]:
    return tuple(replace(roll, caption=caption_of(roll.label, scene, seat, character_ids)) for roll in rolls)


def _spoken(word: str) -> str:
    return word.replace("_", " ").replace("-", " ")
