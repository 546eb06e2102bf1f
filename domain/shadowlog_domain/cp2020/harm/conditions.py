"""Passing states, such as being stunned, prone or deafened."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.cp2020.combat.zones import lift_fire
from shadowlog_domain.cp2020.headlines import Aftermath, Consequence
from shadowlog_domain.cp2020.revisions import Changes, refuse_idle
from shadowlog_domain.cp2020.scene import ROUND, Scene
from shadowlog_domain.cp2020.sheet.punk import Condition, Punk, Until
from shadowlog_domain.cp2020.sheet.states import UNSEEN, condition_id, phrase
from shadowlog_domain.kit import (
    MINUTE,
    Asking,
    Audience,
    CharacterId,
    Command,
    Offer,
    Outcome,
    Refusal,
    Table,
    about,
    count_of,
    dropping,
    duration,
)

_PASSING: tuple[Condition, ...] = (
    "surprised",
    "in_surgery",
    "deafened",
    "dazzled",
    "twisted_ankle",
    "adrenaline",
    "adrenal_cooldown",
)


def afflict(table: Table[Scene], character: str, condition: Condition, ms: int | None = None) -> None:
    table.emit(ConditionGained(character, condition, ms), seen_by=_audience(condition))


def relieve(table: Table[Scene], character: str, condition: Condition) -> None:
    if condition in table.scene.punk(character).conditions:
        table.emit(ConditionEnded(character, condition), seen_by=_audience(condition))


def _audience(condition: Condition) -> Audience:
    return "owner" if condition in UNSEEN else "table"


def turns(scene: Scene, character: str, count: int) -> int:
    """How long so many of a character's turns last. Someone who has acted in this round starts with the next."""
    fighter = scene.fighters.get(character)
    return ROUND * (count + bool(fighter and fighter.actions))


def require_able(punk: Punk, field: str = "character") -> None:
    if why := punk.disabled():
        raise Refusal("incapacitated", f"{punk.name} is {why} and cannot act.", field=field)


def require_sane(table: Table[Scene], punk: Punk) -> None:
    if punk.cyberpsycho and not table.seat.is_gm and table.has(Changes.CYBERPSYCHOS_ARE_THE_GMS):
        detail = f"{punk.name} is lost to cyberpsychosis, and is the GM's to play until some Humanity returns."
        raise Refusal("incapacitated", detail, field="character")


def able(table: Table[Scene], character: str) -> Punk:
    """The sender's character, if they are in a state to do anything."""
    punk = table.actor(character)
    require_able(punk)
    require_sane(table, punk)
    return punk


def able_or_helped(table: Table[Scene], character: str) -> Punk:
    """For what someone else could do for a character who cannot: the GM may send it regardless."""
    return table.actor(character) if table.seat.is_gm else able(table, character)


def dealer(table: Table[Scene], character: str) -> Punk:
    """Whoever hands over money or makes a contact."""
    return able_or_helped(table, character) if table.has(Changes.THE_HELPLESS_DO_NOTHING) else table.actor(character)


class SetCondition(Command[Scene], tag="cp2020.set_condition"):
    """Put a character in a condition, for some `rounds` or until lifted, or with `present: false` lift it.

    This is how the GM says that someone is surprised, restrained, dazzled or on Trig.
    """

    also_called = (
        "condition",
        "<character> is|fall|go|drop|get [knocked] <condition>",
        "<character> is no_longer|not <condition> {present=false}",
        "<character> is unconscious|out_cold {condition=knocked_out}",
        "knock <character> <condition>",
        "mark|set|make <character> [as] <condition>",
        "clear|remove <condition> from <character> {present=false}",
    )
    phrases = ("no_longer <condition> {present=false}", "for <rounds> round")

    character: Annotated[CharacterId, about("Whom it falls on.")]
    condition: Annotated[Condition, about("Which condition.")]
    present: Annotated[bool, about("Whether it begins or is lifted.")] = True
    rounds: Annotated[
        Annotated[int, Meta(ge=1, le=100_000)] | None, about("How long it lasts, if not until it is lifted.")
    ] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer()
        for condition in sorted(punk.conditions) if (punk := asking.actor()) else ():
            yield Offer(f"No longer {phrase(condition)}", {"condition": condition, "present": False})

    def play(self, table: Table[Scene]) -> None:
        punk = table.target(self.character)
        if not self.present and self.condition not in punk.conditions:
            raise Refusal("invalid", f"{punk.name} is not {phrase(self.condition)}.", field="condition")
        refuse_idle(
            table, "rounds", self.rounds and not self.present, "A condition is lifted at once, not for some rounds."
        )
        relieve(table, punk.id, self.condition)
        if self.present:
            afflict(table, punk.id, self.condition, self.rounds and self.rounds * ROUND)
        lift_fire(table)


class ConditionGained(Aftermath, tag="cp2020.condition_gained"):
    """It never cuts short the same condition."""

    seen_by = "table"

    condition: Condition
    ms: int | None

    def change(self, punk: Punk, scene: Scene) -> Punk:
        before = punk.conditions.get(self.condition, scene.clock)
        until: Until = (
            "until_lifted" if self.ms is None or before == "until_lifted" else max(before, scene.clock + self.ms)
        )
        return replace(punk, conditions={**punk.conditions, self.condition: until})

    def told(self, name: str) -> str:
        if self.ms is None:
            return f"{name} is {phrase(self.condition)}."
        span = count_of(self.ms // ROUND, "round") if self.ms < MINUTE else duration(self.ms)
        return f"{name} is {phrase(self.condition)} for {span}."

    def consequences(self) -> Iterable[Consequence]:
        yield Consequence(self.condition, phrase(self.condition))

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result=condition_id(self.condition))


class ConditionEnded(Aftermath, tag="cp2020.condition_ended"):
    seen_by = "table"

    condition: Condition

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return replace(punk, conditions=dropping(punk.conditions, self.condition))

    def told(self, name: str) -> str:
        return f"{name} is no longer {phrase(self.condition)}."

    def consequences(self) -> Iterable[Consequence]:
        yield Consequence(self.condition, f"no longer {phrase(self.condition)}")

    def is_slight(self) -> bool:
        return self.condition in _PASSING

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result=f"no longer {condition_id(self.condition)}")
