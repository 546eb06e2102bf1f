"""Taking a hit, the Addiction Test that comes with it, and overdoses."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Later,
    Names,
    Offer,
    Outcome,
    Refusal,
    Table,
    about,
    listing,
    one_of,
    spaced,
)
from shadowlog_domain.sr4.addiction.cravings import CravingSatisfied, addiction_to, satisfy
from shadowlog_domain.sr4.addiction.effects import HighBegan, PenaltyBegan, penalise
from shadowlog_domain.sr4.addiction.habit import Dependence, Habit
from shadowlog_domain.sr4.addiction.ladder import Addiction, HabitEvent, SubstanceCommand, habits_of, step_up
from shadowlog_domain.sr4.choices import boostable, up_and_about
from shadowlog_domain.sr4.edge import close_test
from shadowlog_domain.sr4.pools import able, living, resistance, roll_pool, told, verdict_of
from shadowlog_domain.sr4.revisions import MAX_COUNTED, Changes
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import Scene, SheetEvent
from shadowlog_domain.sr4.values import Attribute, Boxes, Glitch, Modifier, Modifiers, Pool, Slug, Span
from shadowlog_domain.sr4.wounds import WhichTrack, wound

_RESISTED_WITH: dict[Dependence, tuple[Attribute, ...]] = {
    "mental": ("willpower", "logic"),
    "physical": ("body", "willpower"),
}


Bonuses = Annotated[
    dict[Annotated[Slug, one_of(boostable)], Annotated[int, Meta(ge=-20, le=20)]],
    Meta(max_length=20),
    about("Dice that it gives, by attribute, skill or group, or on all actions.", claim=True),
]


class Use(SubstanceCommand, kw_only=True):
    role = "player"
    phrases: ClassVar[tuple[str, ...]] = ("[with|for] <+bonuses>",)

    bonuses: Bonuses = {}
    instead_of: Annotated[
        Addiction | None, about("Another addiction that this stands in for, whose threshold is no higher.")
    ] = None

    def user(self, table: Table[Scene]) -> Runner:
        """The GM may dose somebody who is out cold."""
        return living(table, table.actor(self.character)) if table.seat.is_gm else able(table, self.character)

    def require_substitute(self, runner: Runner, habit: Habit) -> None:
        if self.instead_of is None:
            return
        needed, has = addiction_to(runner, self.instead_of, "instead_of").substance.threshold, habit.substance.threshold
        if has < needed:
            detail = (
                f"A substitute for {spaced(self.instead_of)} needs a threshold of {needed}; "
                f"{spaced(self.substance)} has {has}."
            )
            raise Refusal("against_the_rules", detail, field="instead_of")


class TakeHit(Use, kw_only=True, tag="sr4.take_hit"):
    """Take a dose of a drug or a chip: it satisfies the craving and calls for an Addiction Test.

    Willpower + Logic (mental) or Body + Willpower (physical) must reach the threshold, and enough failures in a
    row lead a level up. A glitch is a bad hit. Its bonuses stack with all others for as long as it lasts.
    """

    titled = "Take a hit"
    also_called = ("take", "dose", "take|have [a] hit|dose [of]", "pop|snort|inject|smoke", "do line of")
    phrases = ("[of] <substance>", "<substance*> <kind>")

    lasts: Annotated[Span | None, about("How long the dose lasts. It is needed with bonuses.")] = None
    modifiers: Modifiers = ()

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if not (runner := up_and_about(asking)):
            return
        for id in habits_of(runner):
            if (habit := runner.habits[id]).substance.by_the_dose:
                yield Offer(f"Take {spaced(id)}", {"substance": id}, now=habit.craving > 0)
        yield Offer("Try a drug", choose=("kind",))

    def play(self, table: Table[Scene]) -> None:
        runner = self.user(table)
        habit = self.habit(table, runner)
        if not habit.substance.by_the_dose:
            detail = f"A {habit.kind} habit is fed by the hour: say \u201cstart use\u201d."
            raise Refusal("against_the_rules", detail, field="kind")
        self.require_substitute(runner, habit)
        is_timed = self.bonuses or (self.lasts is not None and table.has(Changes.TIMES_PLAIN_DOSES))
        lasts = (self.lasts or Span()).ms("lasts", "the dose lasts") if is_timed else 0
        table.emit(HitTaken(runner.id, self.substance, self.instead_of))
        for craved in filter(None, (self.substance, self.instead_of)):
            satisfy(table, runner.id, craved, by=self.substance)
        addiction_test(table, runner.id, self.substance, self.modifiers)
        if lasts:
            table.emit(HighBegan(runner.id, self.substance, self.bonuses, lasts))
        close_test(table, runner)


class HitTaken(Event[Scene], tag="sr4.hit_taken"):
    seen_by = "owner"

    character: CharacterId
    substance: str
    instead_of: str | None

    def tell(self, names: Names) -> str:
        instead = f" instead of {spaced(self.instead_of)}" if self.instead_of else ""
        return f"{names[self.character]} takes a hit of {spaced(self.substance)}{instead}."

    def headline(self, names: Names, later: Later) -> str:
        own = {"character": self.character, "substance": self.substance}
        sated = later.take(CravingSatisfied, before=HitTaken, character=self.character)
        tests = later.take(AddictionTested, before=HitTaken, **own)
        effects: list[HighBegan | PenaltyBegan] = [
            *later.take(HighBegan, before=HitTaken, **own),
            *later.take(PenaltyBegan, before=HitTaken, **own),
        ]
        told = [
            self.text[:-1],
            *(["stills the craving"] if sated else []),
            *(f"{'passes' if it.success else 'fails'} the Addiction Test" for it in tests[:1]),
            *(it.effect for it in effects),
        ]
        risked = later.take(OverdoseRisked, before=HitTaken, **own)
        return f"{listing(told)}.{' It may be an overdose.' if risked else ''}"


def addiction_test(table: Table[Scene], character: str, substance: str, modifiers: tuple[Modifier, ...] = ()) -> None:
    runner = table.scene.characters[character]
    habit = runner.habits[substance]
    threshold = habit.substance.threshold
    terms = resistance(runner, Pool(_RESISTED_WITH[habit.dependence], modifiers=modifiers))
    _, hits, glitch = roll_pool(table, runner, f"{substance}_addiction", terms)
    success = hits >= threshold
    table.emit(AddictionTested(character, substance, habit.dependence, threshold, hits, glitch, success))
    if glitch != "none":
        penalise(table, character, substance, "bad_hit" if glitch == "glitch" else "very_bad_hit")
    if glitch == "critical":
        table.emit(OverdoseRisked(character, substance))
    if not success and habit.failures + 1 >= habit.substance.failures and habit.level != "burnout":
        step_up(table, character, substance)


class AddictionTested(HabitEvent, tag="sr4.addiction_tested"):
    dependence: Dependence
    threshold: int
    hits: int
    glitch: Glitch
    success: bool

    def alter(self, habit: Habit, clock: int) -> Habit:
        return replace(habit, failures=0 if self.success else min(habit.failures + 1, MAX_COUNTED))

    def tell(self, names: Names) -> str:
        return (
            f"{names[self.character]} {'passes' if self.success else 'fails'} a {self.dependence} Addiction Test for "
            f"{spaced(self.substance)} ({told(self.hits, self.glitch)} against {self.threshold})."
        )

    def headline(self, names: Names, later: Later) -> str:
        tests = [self, *later.take(AddictionTested, character=self.character, substance=self.substance)]
        failed = sum(not it.success for it in tests)
        told = f"fails {failed} of {len(tests)} Addiction Tests" if failed else f"passes {len(tests)} Addiction Tests"
        if len(tests) == 1:
            told = f"{'fails' if failed else 'passes'} an Addiction Test"
        risked = later.take(OverdoseRisked, character=self.character, substance=self.substance)
        overdose = ", and may have overdosed" if risked else ""
        return f"{names[self.character]} {told} for {spaced(self.substance)}{overdose}."

    def verdict(self) -> str:
        return verdict_of(self.success, self.glitch)


class OverdoseRisked(SheetEvent, tag="sr4.overdose_risked"):
    substance: str

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, overdose_risk=True)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} may have overdosed on {spaced(self.substance)}: the GM decides."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result="overdose_risk")


class SettleOverdose(Command[Scene], tag="sr4.settle_overdose"):
    """Decide whether a critical glitch on an Addiction Test was an overdose, by the boxes of damage it does, if any."""

    also_called = ("overdose",)

    character: Annotated[CharacterId, about("Who is at risk.")]
    boxes: Annotated[Boxes, about("The damage that it does. With none, there was no overdose.", unit="boxes")] = 0
    track: WhichTrack = "stun"

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (runner := asking.actor()) and runner.overdose_risk:
            yield Offer("No overdose", now=True)
            yield Offer("Overdose", choose=("boxes", "track"), now=True)

    def play(self, table: Table[Scene]) -> None:
        runner = table.target(self.character)
        if not runner.overdose_risk:
            raise Refusal("against_the_rules", f"{runner.name} is at no risk of an overdose.", field="character")
        table.emit(OverdoseSettled(runner.id, overdosed=self.boxes > 0))
        wound(table, runner, self.boxes, self.track)


class OverdoseSettled(SheetEvent, tag="sr4.overdose_settled"):
    overdosed: bool

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, overdose_risk=False)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} {'overdoses' if self.overdosed else 'escapes an overdose'}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result="overdose_risk over")
