"""Damage and healing, to hp in the flesh and to rez in the net."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    ConditionChanged,
    Event,
    Later,
    Names,
    Notation,
    Offer,
    Outcome,
    Table,
    about,
    parse,
)
from shadowlog_domain.neon.scene import Runner, Scene, Track


class Change(Command[Scene], kw_only=True):
    phrases: ClassVar[tuple[str, ...]] = ("[for|by] <roll>", "point [of]")

    character: Annotated[CharacterId, about("Whose hp or rez.")]
    track: Annotated[Track, about("Hp in the flesh, or rez in the net.")] = "hp"
    roll: Annotated[Notation, about("How much: dice, or a plain number.")] = "1d6"

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer(choose=("track",))

    def points(self, table: Table[Scene], what: str, runner: Runner) -> int:
        return max(0, table.roll_formula(what, parse(self.roll, field="roll"), by=runner, seen_by="table"))


class Damage(Change, tag="neon.damage"):
    """Roll damage and take it off hp or rez. At 0 the character is taken out there."""

    also_called = (
        "hurt|harm",
        "<character> take|suffer <roll>",
        "<character> receive|get <roll> damage",
        "<character> lose <roll> <track>",
        "hit <character> for",
        "deal|do|inflict|apply|give|add|mark <roll> [<track>] damage",
        "<roll> [<track>] damage",
        "deal <roll>",
        "<roll> <track> to",
        "<character> <-roll> <track>",
        "<character> is hit for",
        "roll damage on|for <character>",
    )
    phrases = ("[of] damage", "<track> [damage] from <...>", "damage from <...>")

    def play(self, table: Table[Scene]) -> None:
        _harm(table, self, table.target(self.character))


class TakeDamage(Change, tag="neon.take_damage"):
    """Roll the damage that your own character takes."""

    role = "player"
    titled = "Roll my damage"
    also_called = ("[i] take|suffer <roll>", "[i] lose <roll> <track>", "roll my <track> damage")
    phrases = ("damage", "of damage", "damage from <...>")

    def play(self, table: Table[Scene]) -> None:
        _harm(table, self, table.own(self.character))


def _harm(table: Table[Scene], change: Change, runner: Runner) -> None:
    points = change.points(table, "damage", runner)
    table.emit(DamageTaken(runner.id, change.track, points))
    if 0 < runner.left(change.track) <= points:
        table.emit(TakenOut(runner.id, change.track))


class DamageTaken(Event[Scene], tag="neon.damage_taken"):
    seen_by = "table"

    character: CharacterId
    track: Track
    points: int

    def apply(self, scene: Scene) -> Scene:
        runner = scene.characters[self.character]
        return scene.with_character(replace(runner, **{self.track: max(0, runner.left(self.track) - self.points)}))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} takes {self.points} damage to {self.track}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("harm", "", target=self.character, amount=self.points, gauge=f"health-{self.track}")

    def headline(self, names: Names, later: Later) -> str:
        changed = later.take(ConditionChanged, character=self.character, before=DamageTaken)
        return f"{self.text[:-1]}, and is {changed[0].condition}." if changed else self.text


class TakenOut(Event[Scene], tag="neon.taken_out"):
    seen_by = "table"

    character: CharacterId
    track: Track

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} is taken out{' in the net' if self.track == 'rez' else ''}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome(
            "condition", "", target=self.character, result="unconscious" if self.track == "hp" else "taken_out_in_net"
        )


class Heal(Change, tag="neon.heal"):
    """Give back hp or rez, up to the character's full figure."""

    also_called = (
        "recover|regain|restore|mend|cure|recuperate|clear|get_back",
        "<character> recover|regain|restore|mend|clear|get_back|heal|gain",
        "patch_up",
        "<character> <+roll> <track>",
        "<character> get <roll> [<track>] back",
        "the <...> heal|patch|fix <character> [up]",
    )
    phrases = ("back", "to <character>")

    def play(self, table: Table[Scene]) -> None:
        points = self.points(table, "healing", table.target(self.character))
        table.emit(Healed(self.character, self.track, points))


class Healed(Event[Scene], tag="neon.healed"):
    seen_by = "table"

    character: CharacterId
    track: Track
    points: int

    def apply(self, scene: Scene) -> Scene:
        runner = scene.characters[self.character]
        healed = runner.left(self.track) + min(self.points, runner.lost(self.track))
        return scene.with_character(replace(runner, **{self.track: healed}))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} heals up to {self.points} {self.track}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("heal", "", target=self.character, amount=self.points, gauge=f"health-{self.track}")
