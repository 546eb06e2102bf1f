"""Doing something risky: 2d6 and the grade of one piece of gear."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Name,
    Names,
    Offer,
    Refusal,
    Table,
    Term,
    Text,
    Value,
    about,
    d6,
    reckon,
    sentence,
    spaced,
)
from shadowlog_domain.neon.characters import gear_of, has_skill
from shadowlog_domain.neon.scene import BONUS, OwnGear, OwnSkill, Runner, Scene

Outcome = Literal["miss", "costly_partial", "partial", "success", "critical"]

_TOLD: dict[Outcome, str] = {
    "miss": "a miss",
    "costly_partial": "a partial success at a heavy cost",
    "partial": "a partial success",
    "success": "a full success",
    "critical": "a critical success",
}


def outcome_of(total: int, *, skilled: bool) -> Outcome:
    if total >= 12:
        return "critical"
    if total >= 10:
        return "success"
    if total >= 7:
        return "partial"
    return "costly_partial" if skilled else "miss"


class Attempt(Value):
    """What a character sets out to do, and with what."""

    character: CharacterId
    action: str
    gear: str | None
    skill: str | None
    hampered: bool
    in_net: bool

    def check(self, runner: Runner) -> None:
        if runner.hp == 0 or (self.in_net and runner.rez == 0):
            where = " in the net" if runner.hp else ""
            raise Refusal("incapacitated", f"{runner.name} cannot act{where} until healed.", field="character")
        if self.skill and not has_skill(runner, self.skill):
            raise Refusal("unknown_id", f"{runner.name} has no skill called {self.skill!r}.", field="skill")
        if self.gear:
            gear_of(runner, self.gear)

    def modifier(self, runner: Runner) -> Term:
        """One grade, never a sum. Any gear that applies gets round being hampered."""
        if self.gear:
            gear = gear_of(runner, self.gear)
            return Term(f"{gear.name} ({spaced(gear.grade)})", BONUS[gear.grade])
        return Term("hampered", -1 if self.hampered else 0)

    def resolve(self, table: Table[Scene], stakes: str | None) -> None:
        runner = table.actor(self.character)
        self.check(runner)
        dice = Term("2d6", sum(table.roll("action", d6(2), by=runner, seen_by="table")))
        total = reckon(table, runner, "total", (dice, self.modifier(runner)))
        outcome = outcome_of(total, skilled=self.skill is not None)
        table.emit(ActionResolved(self.character, self.action, total, outcome, stakes))


class Action(Command[Scene], kw_only=True):
    role = "player"
    phrases: ClassVar[tuple[str, ...]] = (
        "with|using|use <gear|skill>",
        "[+] <gear|skill>",
        "in|on|inside [the] net|matrix|cyberspace {in_net}",
        "jacked_in {in_net}",
        "hindered|at_a_disadvantage|with_disadvantage {hampered}",
        "hampered by <...> {hampered}",
        "but|im|i_am|i'm hampered {hampered}",
    )

    character: Annotated[CharacterId, about("Who tries.")]
    action: Annotated[Name, about("What they try, as in \u201ccrack the lock\u201d.")]
    gear: Annotated[OwnGear | None, about("The one piece of gear that helps.")] = None
    skill: Annotated[OwnSkill | None, about("A skill that applies, and so rules out a miss.")] = None
    hampered: Annotated[bool, about("Whether something is in the way. Without gear that is -1.")] = False
    in_net: Annotated[bool, about("Whether it happens in the net.")] = False

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer(now=cls is Act)
        gear, skills = (runner.gear, runner.skills) if (runner := asking.actor()) else ((), ())
        if gear:
            yield Offer(f"{cls.title()} with gear", choose=("gear",), now=cls is Act)
        if skills:
            yield Offer(f"{cls.title()} with a skill", choose=("skill",), now=cls is Act)
        if gear and skills:
            yield Offer(f"{cls.title()} with gear and a skill", choose=("gear", "skill"), now=cls is Act)

    def attempt(self) -> Attempt:
        return Attempt(self.character, self.action, self.gear, self.skill, self.hampered, self.in_net)


class Act(Action, tag="neon.act"):
    """Try something risky in one step: 2d6 plus the gear's grade, or -1 if hampered and without gear.

    Up to 6 misses, 7 to 9 is a partial success, 10 or 11 a full one and 12 or more a critical.
    With a skill, a miss becomes a costly partial success.
    """

    also_called = (
        "try",
        "do",
        "attempt",
        "try|attempt|act to",
        "try and",
        "roll|check|test <skill> to|for",
        "roll to",
        "use <gear|skill> to",
        "<action...>",
        "<action...> with|using <gear|skill>",
        "roll|check|test <skill>",
        "<skill> roll|check|test",
    )

    stakes: Annotated[Text | None, about("What is at risk.")] = None

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        return {"action": f"use {skill}"} if (skill := asking.given.get("skill")) else {}

    def keeps_to_itself(self, scene: Scene) -> bool:
        return True

    def play(self, table: Table[Scene]) -> None:
        self.attempt().resolve(table, self.stakes)


class ActionResolved(Event[Scene], tag="neon.action_resolved"):
    seen_by = "table"

    character: CharacterId
    action: str
    total: int
    outcome: Outcome
    stakes: str | None

    def tell(self, names: Names) -> str:
        told = f"{names[self.character]} tries to {self.action}: {self.total}, {_TOLD[self.outcome]}."
        at_risk = self.stakes and self.outcome not in ("success", "critical")
        return f"{told} {sentence(f'At stake: {self.stakes}')}" if at_risk else told

    def verdict(self) -> str:
        return self.outcome


class Complicate(Command[Scene], tag="neon.complicate"):
    """Record what a miss or a partial success costs, with hazard pay if it earns any."""

    also_called = ("complication|twist",)

    character: Annotated[CharacterId, about("Whom it falls on.")]
    complication: Annotated[Text, about("What goes wrong.")]
    hazard_pay: Annotated[bool, about("Whether it earns hazard pay.")] = False

    def play(self, table: Table[Scene]) -> None:
        table.target(self.character)
        table.emit(ComplicationAdded(self.character, self.complication, self.hazard_pay))


class ComplicationAdded(Event[Scene], tag="neon.complication_added"):
    seen_by = "table"

    character: CharacterId
    complication: str
    hazard_pay: bool

    def tell(self, names: Names) -> str:
        pay = ", worth hazard pay" if self.hazard_pay else ""
        return sentence(f"A complication for {names[self.character]}{pay}: {self.complication}")
