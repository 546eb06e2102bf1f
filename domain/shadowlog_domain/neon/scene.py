"""A neon sheet, and the scene that holds them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain import kit
from shadowlog_domain.kit import (
    Asking,
    Choice,
    Condition,
    Gauge,
    Glimpse,
    HealthBar,
    Name,
    Seat,
    Section,
    Value,
    about,
    one_of,
    spaced,
)

Grade = Annotated[
    Literal["baseline", "street", "cutting_edge", "bleeding_edge"], about("How good it is, from +0 to +3.")
]
BONUS: dict[Grade, int] = {"baseline": 0, "street": 1, "cutting_edge": 2, "bleeding_edge": 3}

Track = Literal["hp", "rez"]
Points = Annotated[int, Meta(ge=0, le=1000)]

MAX_LISTED = 100


class Gear(Value):
    name: Annotated[Name, about("What it is.")]
    grade: Grade


class Runner(kit.Character):
    editable = {"Tracks": ("max_hp", "max_rez"), "Skills": ("skills",), "Gear": ("gear",)}

    hp: Points
    max_hp: Annotated[Points, about(label="Maximum HP")]
    rez: Points
    max_rez: Annotated[Points, about(label="Maximum rez")]
    skills: tuple[str, ...]
    gear: tuple[Gear, ...]

    def left(self, track: Track) -> int:
        return self.hp if track == "hp" else self.rez

    def lost(self, track: Track) -> int:
        return max(0, (self.max_hp if track == "hp" else self.max_rez) - self.left(track))

    def condition(self) -> str:
        if self.hp == 0:
            return "taken out"
        if self.rez == 0 < self.max_rez:
            return "taken out in the net"
        return "hurt" if self.lost("hp") else "unhurt"

    def health(self) -> HealthBar:
        return HealthBar(self.hp, self.max_hp)

    def sections(self) -> Iterable[Section]:
        hp, rez = Gauge("meter", "HP", self.hp, self.max_hp), Gauge("meter", "Rez", self.rez, self.max_rez)
        gear = (Gauge("line", g.name, text=f"{spaced(g.grade)} {BONUS[g.grade]:+}") for g in self.gear)
        yield Section("Health", (hp, rez))
        yield Section("Skills", tuple(Gauge("line", skill) for skill in self.skills))
        yield Section("Gear", tuple(gear))


class View(kit.View, kw_only=True):
    characters: Mapping[str, Runner | Glimpse]


class Scene(kit.Scene[Runner]):
    def view(self, seat: Seat) -> View:
        return self.view_as(View, seat)

    def conditions_of(self, character: Runner, seat: Seat) -> Iterable[Condition]:
        if character.hp == 0:
            yield Condition("unconscious", "taken out")
        if character.rez == 0 < character.max_rez:
            yield Condition("taken_out_in_net", "taken out in the net")

    def refiled(self, old: Runner, new: Runner) -> Runner:
        return replace(new, hp=max(0, new.max_hp - old.lost("hp")), rez=max(0, new.max_rez - old.lost("rez")))


def own_gear(asking: Asking[Scene]) -> list[Choice]:
    """The best first."""
    runner = asking.actor()
    return [Choice(it.name, it.name) for it in sorted(runner.gear, key=lambda it: -BONUS[it.grade])] if runner else []


def _skills(asking: Asking[Scene]) -> list[Choice]:
    runner = asking.actor()
    return [Choice(skill, skill) for skill in runner.skills] if runner else []


def for_short(asking: Asking[Any]) -> list[Choice]:
    """A cyberdeck is "my deck", and a pistol is "my gun" sooner than a grapple gun is."""
    names = [(it.value, it.label.lower()) for it in own_gear(asking)]
    guns = (Choice(value, "gun") for value, name in names if name.endswith(("pistol", "revolver", "rifle", "shotgun")))
    return [*guns, *(Choice(value, name.removeprefix("cyber")) for value, name in names if name.startswith("cyber"))]


OwnGear = Annotated[Name, one_of(own_gear, aliases=for_short)]
OwnSkill = Annotated[Name, one_of(_skills)]
