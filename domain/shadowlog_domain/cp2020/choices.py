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

NO_SIDE = "others"
"""What a sheet has if it was given none."""


def owned(things: Callable[[Punk], Iterable[Thing]]) -> Lookup:
    """A lookup among the belongings of whoever acts."""

    def lookup(asking: Asking[Scene]) -> list[Choice]:
        punk = asking.actor()
        return [Choice(thing.name, thing.name) for thing in things(punk)] if punk else []

    return lookup


def fighter_asked(asking: Asking[Scene]) -> Fighter | None:
    return asking.scene.fighters.get(punk.id) if (punk := asking.actor()) else None


def _is_ally(asking: Asking[Scene], other: Punk) -> bool:
    """By the sides that the table sees. Failing those, by a sheet that the seat owns, or by who the players are."""
    if not (punk := asking.actor()):
        return False
    own, theirs = asking.scene.stance(punk.id).side, asking.scene.stance(other.id).side
    if own and theirs:
        return own == theirs
    if asking.seat.owns(other.id):
        return punk.side == other.side != NO_SIDE or (own or punk.side) == (theirs or other.side) != NO_SIDE
    return theirs == punk.side != NO_SIDE or other.id in asking.party


def _is_waiting(asking: Asking[Scene], other: Punk) -> bool:
    return any(other.id in prompt.blocks for prompt in asking.scene.prompts_seen_by(asking.seat).values())


def others(asking: Asking[Scene]) -> list[Choice]:
    """Living foes first: those in the fight and on their feet, and of them the nearest."""
    scene, punk = asking.scene, asking.actor()

    def unlikeliness(choice: Choice) -> tuple[int, ...]:
        other = scene.punk(str(choice.value))
        alike = punk is not None and asking.seat.owns(other.id) and other.side == punk.side == NO_SIDE
        metres = scene.metres_between(punk.id, other.id) if punk else None
        state = other.dead, _is_ally(asking, other), _is_waiting(asking, other), alike
        return *state, other.id not in scene.fighters, bool(other.disabled()), metres is None, metres or 0

    return sorted((it for it in asking.characters() if it.value != asking.character), key=unlikeliness)


def has_a_foe(asking: Asking[Scene]) -> bool:
    """With none, no attack is offered, since its first target would be a friend. One can still be sent."""
    rest = (asking.scene.punk(str(it.value)) for it in asking.characters() if it.value != asking.character)
    return any(not (it.dead or _is_ally(asking, it) or _is_waiting(asking, it)) for it in rest)


def is_measured(asking: Asking[Scene]) -> bool:
    """Whether the map gives the range to the likeliest target."""
    return any(
        asking.scene.metres_between(asking.character or "", str(it.value)) is not None for it in others(asking)[:1]
    )


def guns_by_kind(asking: Asking[Scene]) -> list[Choice]:
    guns = punk.guns if (punk := asking.actor()) else ()
    return [Choice(gun.name, word) for gun in guns for word in ("gun", gun.kind, *_ALSO.get(gun.kind, ()))]


def _weapons_by_kind(asking: Asking[Scene]) -> list[Choice]:
    sound = [it for it in punk.melee_weapons if not it.broken] if (punk := asking.actor()) else []
    return [*guns_by_kind(asking), *(Choice(it.name, "blade") for it in [it for it in sound if it.held] or sound)]


_ALSO = {"pistol": ("handgun", "sidearm"), "smg": ("submachine gun",)}


def _places(asking: Asking[Scene]) -> list[Choice]:
    return [Choice("torso", "torso"), Choice("skull", "head"), *words(_OTHER_PLACES)]


_OTHER_PLACES = tuple(place for place in get_args(Aim) if place not in ("torso", "skull"))

Other = Annotated[CharacterId, one_of(others)]
Place = Annotated[Aim, one_of(_places)]
OWN_LIMBS = dict.fromkeys(
    ("my|with|using [left|right] hand|foot|arm|leg|head", "on foot", "face to face"),
    "That would aim at the target's. Leave your own out.",
)
_guns = owned(lambda punk: sorted(punk.guns, key=lambda it: (not it.held, it.broken or it.jammed, not it.rounds_left)))
OwnGun = Annotated[Name, one_of(_guns, aliases=guns_by_kind)]
OwnWeapon = Annotated[
    Name,
    one_of(
        owned(lambda punk: sorted((*punk.melee_weapons, *punk.guns), key=lambda it: (not it.held, it.broken))),
        aliases=_weapons_by_kind,
    ),
]
