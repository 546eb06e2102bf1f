"""What a command's fields can name, the likeliest first."""

from collections.abc import Callable, Iterable
from typing import Annotated, get_args

from shadowlog_domain.cp2020.scene import Fighter, Scene
from shadowlog_domain.cp2020.sheet.anatomy import Aim
from shadowlog_domain.cp2020.sheet.gear import Thing
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.kit import Asking, CharacterId, Choice, Name, about, one_of, words

Lookup = Callable[[Asking[Scene]], list[Choice]]
Actor = Annotated[CharacterId, about("Who does it.")]


def owned(things: Callable[[Punk], Iterable[Thing]]) -> Lookup:
    """A lookup among the belongings of whoever acts."""

    def lookup(asking: Asking[Scene]) -> list[Choice]:
        punk = asking.actor()
        return [Choice(thing.name, thing.name) for thing in things(punk)] if punk else []

    return lookup


def fighter_asked(asking: Asking[Scene]) -> Fighter | None:
    return asking.scene.fighters.get(punk.id) if (punk := asking.actor()) else None


def others(asking: Asking[Scene]) -> list[Choice]:
    """The living first, and of them foes who are in the fight. Only a sheet that the seat owns shows its side."""
    scene, punk = asking.scene, asking.actor()

    def unlikeliness(choice: Choice) -> tuple[bool, ...]:
        other = scene.punk(str(choice.value))
        friend = punk is not None and asking.seat.owns(other.id) and other.side == punk.side
        return other.dead, friend, other.id not in scene.fighters, bool(other.disabled())

    return sorted((it for it in asking.characters() if it.value != asking.character), key=unlikeliness)


def guns_by_kind(asking: Asking[Scene]) -> list[Choice]:
    guns = punk.guns if (punk := asking.actor()) else ()
    return [Choice(gun.name, word) for gun in guns for word in ("gun", gun.kind, *_ALSO.get(gun.kind, ()))]


_ALSO = {"pistol": ("handgun", "sidearm"), "smg": ("submachine gun",)}


def _places(asking: Asking[Scene]) -> list[Choice]:
    return [Choice("torso", "torso"), Choice("skull", "head"), *words(_OTHER_PLACES)]


_OTHER_PLACES = tuple(place for place in get_args(Aim) if place not in ("torso", "skull"))

Other = Annotated[CharacterId, one_of(others)]
Place = Annotated[Aim, one_of(_places)]
_guns = owned(lambda punk: sorted(punk.guns, key=lambda it: (not it.held, it.broken)))
OwnGun = Annotated[Name, one_of(_guns, aliases=guns_by_kind)]
OwnWeapon = Annotated[
    Name,
    one_of(
        owned(lambda punk: sorted((*punk.melee_weapons, *punk.guns), key=lambda it: (not it.held, it.broken))),
        aliases=guns_by_kind,
    ),
]
