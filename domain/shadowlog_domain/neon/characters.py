"""Making a character, and what they gain or lose along the way."""

from itertools import count
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    Belongings,
    CharacterId,
    Choice,
    Command,
    Event,
    Name,
    Names,
    NewCharacter,
    Refusal,
    Table,
    about,
    introduce,
    require_capacity,
    require_distinct,
    spaced,
)
from shadowlog_domain.neon.scene import MAX_LISTED, Gear, Grade, OwnGear, Points, Runner, Scene, for_short, own_gear


class AddCharacter(NewCharacter[Scene], tag="neon.add_character"):
    """Add a character, with hit points for the flesh and rez for the net."""

    also_called = ("new|create character", "add|create|spawn <name> with", "new|add npc|pc")
    phrases = ("skill|skills <skills>",)

    hp: Annotated[int, Meta(ge=1, le=1000), about("Hit points, for the flesh.", label="HP")]
    rez: Annotated[Points, about("The same, for the net.")]
    skills: Annotated[tuple[Name, ...], Meta(max_length=MAX_LISTED), about("What they are good at.")] = ()
    gear: Annotated[tuple[Gear, ...], Meta(max_length=MAX_LISTED), about("What they carry.")] = ()

    def play(self, table: Table[Scene]) -> None:
        require_distinct((gear.name.casefold() for gear in self.gear), "gear", code="duplicate_id")
        runner = Runner(
            **self.identity(),
            hp=self.hp,
            max_hp=self.hp,
            rez=self.rez,
            max_rez=self.rez,
            skills=tuple(dict.fromkeys(self.skills)),
            gear=self.gear,
        )
        introduce(table, runner)


def gear_of(runner: Runner, name: str, field: str = "gear") -> Gear:
    for gear in runner.gear:
        if gear.name.casefold() == name.casefold():
            return gear
    raise Refusal("unknown_id", f"{runner.name} has no gear called {name!r}.", field=field)


def has_skill(runner: Runner, name: str) -> bool:
    return any(skill.casefold() == name.casefold() for skill in runner.skills)


class GiveGear(Command[Scene], tag="neon.give_gear"):
    """Give a character gear, or change the grade of gear that they have."""

    also_called = (
        "give|hand <character>",
        "<character> get|find|gain|receive|buy|pick_up <name>",
        "give <grade> <name>",
        "<character> get|find|gain|receive|buy|pick_up <grade> [grade] <name>",
    )
    phrases = ("<grade> <name>", "<name>")

    character: Annotated[CharacterId, about("Who gets it.")]
    name: Annotated[Name, about("What it is.")]
    grade: Grade

    def play(self, table: Table[Scene]) -> None:
        runner = table.target(self.character)
        require_capacity(len(_other_gear(runner, self.name)), MAX_LISTED, "gear", on=runner)
        table.emit(GearGained(self.character, Gear(self.name, self.grade)))


class GearGained(Event[Scene], tag="neon.gear_gained"):
    seen_by = "owner"

    character: CharacterId
    gear: Gear

    def apply(self, scene: Scene) -> Scene:
        runner = scene.characters[self.character]
        return scene.with_character(replace(runner, gear=(*_other_gear(runner, self.gear.name), self.gear)))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} now has {self.gear.name}, of {spaced(self.gear.grade)} grade."


class TakeGear(Command[Scene], tag="neon.take_gear"):
    """Take away gear that is lost, sold or wrecked."""

    also_called = (
        "take|remove|confiscate|destroy <name> [away] from <character>",
        "<character> lose|drop <name>",
        "<character> <name> break|is_destroyed",
        "take away <name> from <character>",
    )

    character: Annotated[CharacterId, about("Who loses it.")]
    name: Annotated[OwnGear, about("Which piece of gear.")]

    def play(self, table: Table[Scene]) -> None:
        table.emit(GearLost(self.character, gear_of(table.target(self.character), self.name, "name").name))


class GearLost(Event[Scene], tag="neon.gear_lost"):
    seen_by = "owner"

    character: CharacterId
    name: str

    def apply(self, scene: Scene) -> Scene:
        runner = scene.characters[self.character]
        return scene.with_character(replace(runner, gear=_other_gear(runner, self.name)))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} loses {self.name}."


def _other_gear(runner: Runner, name: str) -> tuple[Gear, ...]:
    return tuple(gear for gear in runner.gear if gear.name.casefold() != name.casefold())


class NeonBelongings(Belongings[Scene]):
    def gear(self, asking: Asking[Scene]) -> list[Choice]:
        return own_gear(asking)

    def aliases(self, asking: Asking[Scene]) -> list[Choice]:
        return for_short(asking)

    def give_gear(self, table: Table[Scene], giver: str, receiver: str, gear: str) -> None:
        """A second of the same name is numbered, since a refusal would tell what is on the other's sheet."""
        piece, theirs = gear_of(table.target(giver), gear), table.target(receiver).gear
        taken = {it.name.casefold() for it in theirs}
        names = (f"{piece.name[:190]} {n}" if n > 1 else piece.name for n in count(1))
        table.emit(GearLost(giver, piece.name))
        table.emit(GearGained(receiver, replace(piece, name=next(it for it in names if it.casefold() not in taken))))


class LearnSkill(Command[Scene], tag="neon.learn_skill"):
    """Add a skill to a character."""

    doubts = {"<character> teach": "Say who learns it."}
    also_called = ("learn|teach", "pick_up <skill> as [new] skill", "learn [new] skill <skill>")

    character: Annotated[CharacterId, about("Who learns it.")]
    skill: Annotated[Name, about("The skill.")]

    def play(self, table: Table[Scene]) -> None:
        runner = table.target(self.character)
        if has_skill(runner, self.skill):
            raise Refusal("duplicate_id", f"{runner.name} knows {self.skill} already.", field="skill")
        require_capacity(len(runner.skills), MAX_LISTED, "skills", on=runner)
        table.emit(SkillLearned(self.character, self.skill))


class SkillLearned(Event[Scene], tag="neon.skill_learned"):
    seen_by = "owner"

    character: CharacterId
    skill: str

    def apply(self, scene: Scene) -> Scene:
        runner = scene.characters[self.character]
        return scene.with_character(replace(runner, skills=(*runner.skills, self.skill)))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} learns {self.skill}."
