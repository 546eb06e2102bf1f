"""The scene, its options, and what a seat sees of it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain import kit
from shadowlog_domain.kit import (
    Card,
    Condition,
    GameTime,
    Gauge,
    Glimpse,
    Seat,
    Section,
    Value,
    about,
    dropping,
    duration,
    spaced,
)
from shadowlog_domain.sr4.conditions import plain_to_see, private
from shadowlog_domain.sr4.refiling import refiled
from shadowlog_domain.sr4.revisions import TURN
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.sheet import Sheet
from shadowlog_domain.sr4.values import PASSES, spoken


class Options(kit.Options, kw_only=True):
    diminishing_pools: Annotated[
        bool, about("Whether each roll of an extended test, a search or a course has a die fewer than the last.")
    ] = False
    training_costs_karma: Annotated[bool, about("Whether a finished course costs Karma.")] = True
    skill_cap: Annotated[int, Meta(ge=1, le=50), about("The highest rating that training reaches.")] = 6
    tutorsoft_limits: Annotated[bool, about("Whether a tutorsoft needs the rating that a trainer would.")] = False
    short_break_minutes: Annotated[
        int, Meta(ge=0, le=240), about("Timed use survives any shorter break.", label="Short break", unit="minutes")
    ] = 15
    burnout_essence_hundredths: Annotated[
        int, Meta(ge=0, le=600), about("Hundredths of Essence lost for each month at burnout, after the first point.")
    ] = 0
    support_group_nuyen: Annotated[
        int,
        Meta(ge=0, le=100_000),
        about("What a support group costs a week.", label="Support group fee", unit="nuyen"),
    ] = 0
    street_drugs: Annotated[
        bool, about("Whether the base game's street drugs, such as Bliss, have their usual kind unless one is given.")
    ] = False
    talent_required: Annotated[
        bool, about("Whether Magic and Resonance skills, and foci, are only for those who have that attribute.")
    ] = False
    no_work_while_down: Annotated[
        bool, about("Whether courses, tasks and searches wait while their character is out cold or dying.")
    ] = False


class Turn(Value):
    """The combat turn under way."""

    ends_at: int
    initiative_pass: int = 1
    moved_feet: dict[str, int] = {}
    """In this pass."""
    sprint_hits: dict[str, int] = {}


class LastTest(Value):
    """A test that Edge can still be spent on."""

    at: int
    dice: int
    hits: int
    ones: int
    threshold: int


class View(kit.View, kw_only=True):
    characters: Mapping[str, Sheet | Glimpse]
    options: Options
    initiative_pass: int
    timed_tests: Annotated[dict[str, dict[str, GameTime]], about(label="Secret Addiction Test of")]
    """When each stretch of timed use brings its next Addiction Test. Empty but for the GM."""

    def turn_order(self) -> kit.Turn | None:
        turn = super().turn_order()
        return turn and replace(turn, phase=self.initiative_pass)

    def other_cards(self) -> Iterable[Card]:
        if self.initiative_pass > 1:
            steps = tuple(f"pass {number + 1}" for number in range(PASSES))
            ladder = Gauge("ladder", "initiative pass", self.initiative_pass - 1, steps=steps)
            yield Card("Combat turn", sections=(Section("Movement", (ladder,)),))
        sheets = (seen for seen in self.characters.values() if isinstance(seen, Sheet) and not seen.dead)
        sections = tuple(Section(sheet.name, lines) for sheet in sheets if (lines := self._calendar(sheet)))
        if sections:
            yield Card("Coming up", "as the clock moves on", sections)

    def _calendar(self, sheet: Sheet) -> tuple[Gauge, ...]:
        dates = sorted(self._dates(sheet))
        return tuple(Gauge("line", what, text=f"in {duration(max(0, at - self.clock))}") for at, what in dates)

    def _dates(self, sheet: Sheet) -> Iterator[tuple[int, str]]:
        for what, efforts in (("roll", sheet.tasks), ("search", sheet.searches), ("check", sheet.courses)):
            for id, effort in efforts.items():
                if not effort.progress.done:
                    yield effort.progress.next_roll_at, f"{spoken(id)} {what}"
        for id, habit in sheet.habits.items():
            if habit.next_craving_at is not None:
                yield habit.next_craving_at, f"{spaced(id)} craving"
            if habit.high:
                yield habit.high.until, f"{spaced(id)} wears off"
            for cause, penalty in habit.penalties.items():
                yield penalty.until, f"{spaced(id)} {spaced(cause)} ends"
        for id, at in self.timed_tests.get(sheet.id, {}).items():
            if id in sheet.habits and sheet.habits[id].in_use:
                yield at, f"{spaced(id)} Addiction Test (secret)"
        for program, at in sheet.programs.items():
            yield at, f"{spaced(program)} renews"


class Scene(kit.Scene[Runner], kw_only=True):
    options: Options = Options()
    turn: Turn | None = None
    timed_tests: dict[str, dict[str, int]] = {}
    """By character and substance. It holds the GM's secret d6, so it is not on the sheet."""
    last_tests: dict[str, LastTest] = {}

    def this_turn(self) -> Turn:
        """A turn begins with the first thing done in it."""
        return self.turn or Turn(self.clock + TURN)

    def last_test(self, character: str) -> LastTest | None:
        """Once time has passed, it is too late."""
        test = self.last_tests.get(character)
        return test if test and test.at == self.clock else None

    def conditions_of(self, character: Runner, seat: Seat) -> Iterable[Condition]:
        yield from plain_to_see(character)
        if seat.owns(character.id) and not character.dead:
            yield from private(character)

    def view(self, seat: Seat) -> View:
        turn = self.this_turn()

        def sheet(runner: Runner) -> Sheet:
            return Sheet.of(runner, turn.sprint_hits.get(runner.id, 0), turn.moved_feet.get(runner.id, 0))

        timed_tests = self.timed_tests if seat.sees_all else {}
        view = self.view_as(View, seat, sheet, initiative_pass=turn.initiative_pass, timed_tests=timed_tests)
        return self._in_order(view)

    def _in_order(self, view: View) -> View:
        """Ties and passes go by sheets that the seat may not see, so its view is given only what they come to."""
        if not (tracker := view.tracker):
            return view
        fighters = (
            replace(it, has_gone=it.has_gone or self.characters[it.character].passes() < view.initiative_pass)
            for it in tracker.fighters
        )
        order = sorted(fighters, key=lambda it: (it.initiative, self.characters[it.character].in_a_tie()), reverse=True)
        return replace(view, tracker=replace(tracker, fighters=tuple(order)))

    def without(self, character: str) -> Self:
        turn = self.turn and replace(
            self.turn,
            moved_feet=dropping(self.turn.moved_feet, character),
            sprint_hits=dropping(self.turn.sprint_hits, character),
        )
        timed_tests, last_tests = dropping(self.timed_tests, character), dropping(self.last_tests, character)
        return replace(super().without(character), turn=turn, timed_tests=timed_tests, last_tests=last_tests)

    def carried(self, character: Runner) -> Runner:
        """A stretch of timed use ends with the run, since its secret stays behind."""
        habits = {id: replace(habit, stretch=None) for id, habit in character.habits.items()}
        return replace(character, habits=habits)

    def refiled(self, old: Runner, new: Runner) -> Runner:
        return refiled(old, new)

    def is_laid_up(self, runner: Runner) -> bool:
        return self.options.no_work_while_down and runner.down


class SheetEvent(kit.SheetEvent[Scene, Runner]):
    pass
