"""Taking up a substance, and moving up and down the levels of addiction to it."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated

from msgspec.structs import replace

from shadowlog_domain.kit import (
    WEEK,
    Asking,
    CharacterId,
    Choice,
    Command,
    Cost,
    Due,
    Later,
    Names,
    Offer,
    Outcome,
    Refusal,
    Table,
    TimePassed,
    about,
    count_of,
    d6,
    one_of,
    spaced,
    words,
)
from shadowlog_domain.sr4.addiction.habit import LADDER, STREET_DRUGS, SUBSTANCES, Dependence, Habit, Kind, Level
from shadowlog_domain.sr4.characters import require_room_for
from shadowlog_domain.sr4.choices import given_text, on_the_sheet
from shadowlog_domain.sr4.revisions import WASTING_EVERY, Changes
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import Scene, SheetEvent
from shadowlog_domain.sr4.values import Slug
from shadowlog_domain.sr4.wounds import announce_fall

BURNOUT_ESSENCE_HUNDREDTHS = 100


class HabitEvent(SheetEvent):
    """Something that changes one habit on one sheet."""

    substance: str

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return runner.with_habit(self.substance, self.alter(runner.habits[self.substance], scene.clock))

    def alter(self, habit: Habit, clock: int) -> Habit:
        raise NotImplementedError


class Fleeting(HabitEvent):
    """Something that is no news by the end of a week."""

    def headline(self, names: Names, later: Later) -> str:
        return "" if any(isinstance(it, TimePassed) and it.ms >= WEEK for it in later.events[-1:]) else self.text


def habit_of(table: Table[Scene], character: str, substance: str) -> Habit:
    return table.scene.characters[character].habits[substance]


def habits_of(runner: Runner) -> list[str]:
    """The worst first."""
    levels = list(LADDER)
    return sorted(
        runner.habits, key=lambda id: (-runner.habits[id].craving, -levels.index(runner.habits[id].level), id)
    )


def _substances(asking: Asking[Scene]) -> Iterable[Choice]:
    runner = asking.actor()
    # Any other kind is a name only once it is given as one, or a line would take "ring focus" for two names.
    generic = SUBSTANCES.keys() & {given_text(asking, "substance")}
    return words(dict.fromkeys((*(habits_of(runner) if runner else ()), *STREET_DRUGS, "vr", *generic)))


def _usual_kind(runner: Runner | None, substance: str) -> Kind | None:
    if runner and substance in runner.habits:
        return runner.habits[substance].kind
    return next((kind for kind in SUBSTANCES if kind == substance), STREET_DRUGS.get(substance))


def _kind_by_name(table: Table[Scene], substance: str) -> Kind | None:
    if substance == "vr" and table.has(Changes.KNOWS_VR):
        return "vr"
    return STREET_DRUGS.get(substance) if table.scene.options.street_drugs else None


def _kinds(asking: Asking[Scene]) -> Iterable[Choice]:
    usual = _usual_kind(asking.actor(), given_text(asking, "substance"))
    return words(sorted(SUBSTANCES, key=lambda kind: kind != usual))


def addictions(runner: Runner) -> list[Choice]:
    return words(id for id in habits_of(runner) if runner.habits[id].level != "none")


Addiction = Annotated[Slug, one_of(on_the_sheet(addictions))]


class SubstanceCommand(Command[Scene], kw_only=True):
    """The base of a command that may be the first to name a substance."""

    character: Annotated[CharacterId, about("Whose habit it is.")]
    substance: Annotated[Slug, one_of(_substances, is_open=True), about("Its name. Each focus has its own.")]
    kind: Annotated[Kind | None, one_of(_kinds), about("It sets the threshold, and is needed the first time.")] = None
    dependence: Annotated[
        Dependence | None, about("By default, physical for stimulants and narcotics, and mental for the rest.")
    ] = None

    def claims(self, scene: Scene) -> bool:
        """So is saying what kind of thing an unheard-of substance is, since that sets its threshold."""
        usual = _usual_kind(scene.characters.get(self.character), self.substance)
        return super().claims(scene) or self.kind not in (None, usual)

    def habit(self, table: Table[Scene], runner: Runner) -> Habit:
        known = runner.habits.get(self.substance)
        kind = self.kind or (known.kind if known else _kind_by_name(table, self.substance))
        if kind is None:
            street = STREET_DRUGS.get(self.substance)
            hint = f" It is usually a {street}: say \u201c{spaced(self.substance)} {street}\u201d." if street else ""
            detail = f"Say what kind of substance {spaced(self.substance)} is.{hint}"
            raise Refusal("invalid", detail, field="kind", choices=words(SUBSTANCES))
        usual = known.dependence if known and known.kind == kind else SUBSTANCES[kind].dependence
        dependence = self.dependence or usual
        if known and (kind, dependence) == (known.kind, known.dependence):
            return known
        if known:
            table.require_gm(f"change what {spaced(self.substance)} is", "kind")
        elif dependence != usual:
            table.require_gm(f"make {spaced(self.substance)} a {dependence} habit", "dependence")
        require_room_for(runner, self.substance, runner.habits, "substances")
        table.emit(SubstanceNoted(runner.id, self.substance, kind, dependence))
        return habit_of(table, runner.id, self.substance)


class SubstanceNoted(SheetEvent, tag="sr4.substance_noted"):
    rank = "detail"

    substance: str
    kind: Kind
    dependence: Dependence

    def change(self, runner: Runner, scene: Scene) -> Runner:
        habit = runner.habits.get(self.substance) or Habit(self.kind, self.dependence)
        return runner.with_habit(self.substance, replace(habit, kind=self.kind, dependence=self.dependence))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]}'s sheet lists {spaced(self.substance)} ({self.kind}, {self.dependence})."


class SetAddiction(SubstanceCommand, kw_only=True, tag="sr4.set_addiction"):
    """Put a character at a level of addiction, for a habit that began off the record. It costs no Essence."""

    also_called = (
        "addict",
        "<character> is <level> addicted",
        "<character> have|has|get|gain <level> addiction",
        "<character> <substance> addiction is|become <level>",
        "set <character> <substance> addiction",
    )
    phrases = ("[to] <substance>", "<substance*> <kind>", "addiction")

    level: Annotated[Level, about("How far gone they are.")]

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer(choose=("kind",))

    def play(self, table: Table[Scene]) -> None:
        self.habit(table, table.target(self.character))
        set_level(table, self.character, self.substance, self.level)


def set_level(table: Table[Scene], character: str, substance: str, level: Level) -> None:
    months = 0
    if level == "recovering":
        runner = table.scene.characters[character]
        (months,) = table.roll(f"{substance}_recovery_months", d6(), by=runner, seen_by="owner")
    every = LADDER[level].craving_every or None
    table.emit(LevelChanged(character, substance, level, every, months))


def step_up(table: Table[Scene], character: str, substance: str) -> None:
    level = habit_of(table, character, substance).rung.up
    set_level(table, character, substance, level)
    if level == "burnout":
        _waste(table, character, substance, BURNOUT_ESSENCE_HUNDREDTHS)


class LevelChanged(HabitEvent, tag="sr4.addiction_level_changed"):
    """Both counts and the schedule of cravings start afresh."""

    level: Level
    craving_every_ms: int | None
    recovery_months: int

    def alter(self, habit: Habit, clock: int) -> Habit:
        return replace(
            habit,
            level=self.level,
            failures=0,
            resisted=0,
            recovery_months=self.recovery_months,
            next_craving_at=clock + self.craving_every_ms if self.craving_every_ms else None,
            next_wasting_at=clock + WASTING_EVERY if self.level == "burnout" else None,
            craving=0 if self.level == "none" else habit.craving,
        )

    def tell(self, names: Names) -> str:
        who, what = names[self.character], spaced(self.substance)
        if self.level == "none":
            return f"{who} is free of {what}."
        if self.level == "recovering":
            return f"{who} is recovering from {what}, with {count_of(self.recovery_months, 'month')} to go."
        if self.level == "burnout":
            return f"{who} is burning out on {what}."
        return f"{who}'s addiction to {what} is now {self.level}."

    def headline(self, names: Names, later: Later) -> str:
        last = [self, *later.take(LevelChanged, character=self.character, substance=self.substance)][-1]
        if lost := sum(
            it.hundredths for it in later.take(EssenceLost, character=self.character, substance=self.substance)
        ):
            return f"{last.text[:-1]}, and loses {lost / 100:g} Essence."
        return last.text

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result=f"addiction {self.level}")


def due(scene: Scene, runner: Runner) -> Iterator[Due[Scene]]:
    if hundredths := scene.options.burnout_essence_hundredths:
        for id, habit in sorted(runner.habits.items()):
            if (at := habit.next_wasting_at) is not None:
                # Months that went by while the option was off are not owed.
                at = max(at, scene.clock + (at - scene.clock) % WASTING_EVERY)
                yield Due(at, partial(_waste, character=runner.id, substance=id, hundredths=hundredths))


def _waste(table: Table[Scene], character: str, substance: str, hundredths: int) -> None:
    before = table.scene.characters[character]
    table.emit(EssenceLost(character, substance, hundredths))
    announce_fall(table, before)


class EssenceLost(HabitEvent, tag="sr4.essence_lost"):
    hundredths: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        essence = max(0, runner.essence_hundredths - self.hundredths)
        return replace(super().change(runner, scene), essence_hundredths=essence)

    def alter(self, habit: Habit, clock: int) -> Habit:
        return replace(habit, next_wasting_at=clock + WASTING_EVERY)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} loses {self.hundredths / 100:g} Essence to {spaced(self.substance)}."

    def headline(self, names: Names, later: Later) -> str:
        lost = sum(it.hundredths for it in (self, *later.take(EssenceLost, character=self.character)))
        return f"{names[self.character]} loses {lost / 100:g} Essence."

    def spends(self) -> Iterable[Cost]:
        yield Cost(self.hundredths // 100, "Essence point")
