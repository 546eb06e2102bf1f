"""How far a character goes in an initiative pass, and the map's three units."""

from typing import Annotated, Literal

from shadowlog_domain.kit import Value, about, count_of
from shadowlog_domain.sr4.values import Metatype

Unit = Literal["metres", "feet", "hexes"]
# A convention of the map, and not the true ratio.
FEET_IN: dict[Unit, int] = {"metres": 4, "feet": 1, "hexes": 4}

_WALK_AND_RUN: dict[Metatype, tuple[int, int]] = {
    "human": (3, 6),
    "elf": (3, 6),
    "ork": (3, 6),
    "dwarf": (2, 4),
    "troll": (4, 9),
}


class Distance(Value):
    """One length in each unit. Metres and hexes are whole ones, rounded down."""

    metres: int
    feet: int
    hexes: int

    @classmethod
    def of(cls, length: int, unit: Unit = "metres") -> "Distance":
        feet = length * FEET_IN[unit]
        return cls(feet // FEET_IN["metres"], feet, feet // FEET_IN["hexes"])

    def __str__(self) -> str:
        feet = count_of(self.feet, "foot", "feet")
        if self.feet % FEET_IN["metres"]:
            return feet
        return f"{self.metres} m ({feet}, {count_of(self.hexes, 'hex', 'hexes')})"


class Rates(Value):
    """How far one pass goes. `run` includes the sprint."""

    walk: Annotated[Distance, about(label="Walk a pass", say=str)]
    run: Annotated[Distance, about(label="Run a pass", say=str)]
    sprint_per_pass: Annotated[Distance, about(label="Sprint a pass", say=str)]
    sprint_per_turn: Annotated[Distance, about(label="Sprint a turn", say=str)]


def rates(metatype: Metatype, sprint_hits: int = 0, faster_percent: int = 0) -> Rates:
    walk, run = (metres * (100 + faster_percent) // 100 for metres in _WALK_AND_RUN[metatype])
    sprint = (sprint_hits + 1) // 2
    return Rates(Distance.of(walk), Distance.of(run + sprint), Distance.of(sprint), Distance.of(2 * sprint_hits))
