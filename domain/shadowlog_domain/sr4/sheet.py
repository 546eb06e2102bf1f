"""A character as it is served and drawn."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec.structs import asdict

from shadowlog_domain.kit import Gauge, Section, about, count_of, spaced
from shadowlog_domain.sr4.addiction.habit import LADDER, PROGRAM_BONUS, Habit
from shadowlog_domain.sr4.distance import FEET_IN, Distance, Rates
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.skills import label_of
from shadowlog_domain.sr4.values import UNSAID, Progress, spoken


class Sheet(Runner, kw_only=True):
    """With the figures that follow from the stored ones."""

    physical_boxes: int
    stun_boxes: int
    wound_modifier: int
    addiction_modifier: int
    """What cravings, glitches and bad hits take off every action."""
    training_points: Annotated[int, about(label="Weekly training points in use")]
    """How much of the weekly limit is in use."""
    lifestyle: Literal["low"] | None
    """The lifestyle that rehab provides."""
    movement: Annotated[Rates, UNSAID]
    moved: Annotated[Distance, about(label="Movement in this pass", say=str)]
    """In this pass."""

    @classmethod
    def of(cls, runner: Runner, sprint_hits: int, moved_feet: int) -> "Sheet":
        return cls(
            **asdict(runner),
            physical_boxes=runner.boxes("physical"),
            stun_boxes=runner.boxes("stun"),
            wound_modifier=runner.wounds(),
            addiction_modifier=-sum(habit.worst_penalty()[1] for habit in runner.habits.values()),
            training_points=runner.points_in_training(),
            lifestyle="low" if "rehab" in runner.programs else None,
            movement=runner.rates(sprint_hits),
            moved=Distance.of(moved_feet, "feet"),
        )

    def sections(self) -> Iterable[Section]:
        attributes = (Gauge("figure", name, rating) for name, rating in asdict(self.attributes).items() if rating)
        yield Section("Condition", tuple(self._condition()))
        yield Section("Attributes", tuple(attributes))
        yield Section("Addiction", tuple(self._addiction()))
        yield Section("Training", tuple(self._training()))
        yield Section(
            "Extended tests", tuple(_meter(task.name or spoken(id), task.progress) for id, task in self.tasks.items())
        )
        yield Section("Skills", _figures(self.skills))
        yield Section("Bonus dice", _figures(self.skill_bonuses))
        yield Section("Knowledge", _figures(self.knowledge))
        yield Section("Means", tuple(self._means()))

    def _condition(self) -> Iterator[Gauge]:
        yield Gauge("boxes", "physical", self.physical, self.physical_boxes, row=self.boxes_a_wound)
        yield Gauge("boxes", "stun", self.stun, self.stun_boxes, row=self.boxes_a_wound)
        yield Gauge("figure", "wounds", self.wound_modifier)
        yield Gauge("figure", "addiction", self.addiction_modifier)
        if self.attributes.edge:
            yield Gauge("tokens", "Edge left", self.edge_left(), self.attributes.edge)
        yield Gauge("line", "initiative", text=f"{self.initiative()}, {count_of(self.passes(), 'pass', 'passes')}")
        yield Gauge("line", "essence", text=f"{self.essence_hundredths / 100:g}")
        yield Gauge("line", "a pass", text=f"walk {self.movement.walk.metres} m, run {self.movement.run.metres} m")
        yield Gauge("figure", "metres left", max(0, self.movement.run.feet - self.moved.feet) // FEET_IN["metres"])

    def _addiction(self) -> Iterator[Gauge]:
        steps = tuple(LADDER)
        for id, habit in self.habits.items():
            yield Gauge("ladder", spaced(id), steps.index(habit.level), text=_notes(habit), steps=steps)
        for program in self.programs:
            yield Gauge("line", f"in {spaced(program)}", text=f"{PROGRAM_BONUS[program]:+} against cravings")
        if self.overdose_risk:
            yield Gauge("line", "overdose risk", text="for the GM to settle")

    def _training(self) -> Iterator[Gauge]:
        if self.courses:
            yield Gauge("tokens", "weekly points", self.training_points, self.attributes.logic)
        for skill, course in self.courses.items():
            teacher = f"with {course.teacher.name}" if course.teacher else "alone"
            note = f"waits for {course.karma} Karma" if course.progress.done else teacher
            yield _meter(f"{spaced(skill)} {course.new_rating}", course.progress, note)
        for search in self.searches.values():
            yield _meter(f"looking for {search.trainer.name}", search.progress, spaced(search.trainer.skill))
        for trainer in self.trainers.values():
            terms = f"{spaced(trainer.skill)} {trainer.rating}, {trainer.fee:,} nuyen"
            yield Gauge("line", f"trainer {trainer.name}", text=terms)
        for skill, rating in self.tutorsofts.items():
            yield Gauge("line", f"{spaced(skill)} tutorsoft", text=f"rating {rating}")

    def _means(self) -> Iterator[Gauge]:
        yield Gauge("figure", "nuyen", self.nuyen)
        yield Gauge("figure", "Karma", self.karma)
        if self.contacts:
            yield Gauge("line", "contacts", text=", ".join(contact.name for contact in self.contacts.values()))


def _meter(label: str, progress: Progress, note: str = "") -> Gauge:
    return Gauge("meter", label, min(progress.hits, progress.threshold), progress.threshold, note)


def _figures(skills: dict[str, int]) -> tuple[Gauge, ...]:
    return tuple(Gauge("figure", label_of(skill), rating) for skill, rating in sorted(skills.items()) if rating)


def _notes(habit: Habit) -> str:
    cause, dice = habit.worst_penalty()
    notes = (
        habit.kind,
        dice and f"{spaced(cause)} -{dice}",
        habit.high and "high",
        habit.stretch and ("in use" if habit.in_use else "on a break"),
        habit.failures and f"{habit.failures} of {count_of(habit.substance.failures, 'failure')}",
        habit.resisted and f"{habit.resisted} of {habit.to_step_down} resisted",
    )
    return ", ".join(str(note) for note in notes if note)
