"""A course of training: an extended test of Intuition + the skill, a week or a month to each check."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated

from msgspec.structs import replace

from shadowlog_domain.chummer.skill_groups import GROUPS
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Cost,
    Due,
    Event,
    Later,
    Names,
    Offer,
    Outcome,
    Refusal,
    Table,
    Term,
    about,
    count_of,
    dropping,
    one_of,
    spaced,
    words,
)
from shadowlog_domain.sr4.characters import pay
from shadowlog_domain.sr4.choices import AnySkill, on_the_sheet, up_and_about
from shadowlog_domain.sr4.extended import Step, roll_step, summed
from shadowlog_domain.sr4.pools import able, action, require_talent, roll_pool
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import Scene, SheetEvent
from shadowlog_domain.sr4.skills import is_active, members, talent_for
from shadowlog_domain.sr4.training.learning import SkillRaised, has_room, learn_what_is_ready
from shadowlog_domain.sr4.training.study import SYLLABUS, Course, Subject, Teacher, weekly_points
from shadowlog_domain.sr4.training.trainers import OwnTrainer, found_trainer, require_fit_to_teach, with_discount
from shadowlog_domain.sr4.values import MAX_SKILLS, Pool, Progress, Slug, every


class Train(Command[Scene], tag="sr4.train"):
    """Start raising a skill or a group by one, alone, with a trainer (paid now) or with a tutorsoft.

    As the game clock moves, Intuition + the skill is rolled each week, or each month for a group, until the
    hits reach twice the new rating. A teacher adds one for every two of their own. Courses share a weekly limit
    of Logic points: 3 for a new skill and 1 for any other. Karma is spent at the end.
    """

    role = "player"
    also_called = ("learn", "study", "practise|practice|improve", "start|begin training")
    phrases = ("with|under <trainer>",)

    character: Annotated[CharacterId, about("Who trains.")]
    skill: Annotated[AnySkill, about("The skill or group to raise.")]
    trainer: Annotated[OwnTrainer | None, about("A trainer who has been found. The fee is paid now.")] = None
    tutorsoft: Annotated[bool, about("Whether to use the tutorsoft that was bought for it.")] = False
    knowledge: Annotated[bool, about("Whether a skill that is new to the sheet is knowledge or a language.")] = False

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if not (runner := up_and_about(asking)):
            return
        for id, trainer in sorted(runner.trainers.items()):
            if trainer.skill not in runner.courses:
                label = f"Train {spaced(trainer.skill)} with {trainer.name}"
                yield Offer(label, {"skill": trainer.skill, "trainer": id}, now=True)
        for skill in sorted(runner.tutorsofts.keys() - runner.courses.keys()):
            yield Offer(f"Train {spaced(skill)} with the tutorsoft", {"skill": skill, "tutorsoft": True})
        yield Offer("Train alone")

    def play(self, table: Table[Scene]) -> None:
        runner = able(table, self.character)
        subject, new_rating = self._subject(runner), runner.rating(self.skill) + 1
        if new_rating > (cap := table.scene.options.skill_cap):
            raise Refusal("against_the_rules", f"Training takes a skill no higher than {cap}.", field="skill")
        require_talent(table, runner, talent_for(self.skill), spaced(self.skill), "skill")
        _require_free(runner, self.skill)
        _require_time(runner, new_rating)
        teacher = self._teacher(table, runner, new_rating)
        interval = SYLLABUS[subject].interval
        table.emit(CourseBegan(runner.id, self.skill, subject, new_rating, 2 * new_rating, interval, teacher))

    def _subject(self, runner: Runner) -> Subject:
        active = is_active(self.skill) or self.skill in runner.skills
        if self.knowledge and active:
            raise Refusal("invalid", f"{self.skill!r} is an active skill.", field="knowledge")
        subject: Subject = "group" if self.skill in GROUPS else "active"
        if not active and (self.knowledge or self.skill in runner.knowledge):
            subject = "knowledge"
        if not has_room(runner, self.skill, subject):
            raise Refusal("limit_exceeded", f"{runner.name}'s sheet holds {MAX_SKILLS} such skills at most.")
        return subject

    def _teacher(self, table: Table[Scene], runner: Runner, new_rating: int) -> Teacher | None:
        skill = spaced(self.skill)
        if self.trainer and self.tutorsoft:
            raise Refusal("invalid", "Choose a trainer or a tutorsoft, not both.", field="tutorsoft")
        if self.tutorsoft:
            if not (rating := runner.tutorsofts.get(self.skill)):
                raise Refusal("unknown_id", f"{runner.name} has no tutorsoft for {skill}.", field="tutorsoft")
            if table.scene.options.tutorsoft_limits:
                require_fit_to_teach("the tutorsoft", rating, self.skill, new_rating, "tutorsoft")
            return Teacher("a tutorsoft", (Term("twice the tutorsoft's rating", 2 * rating),))
        if not self.trainer:
            return None
        trainer = found_trainer(table, runner, self.trainer)
        if self.skill not in (trainer.skill, *members(trainer.skill)):
            detail = f"{trainer.name} teaches {spaced(trainer.skill)}, not {skill}."
            raise Refusal("against_the_rules", detail, field="trainer")
        require_fit_to_teach(trainer.name, trainer.rating, self.skill, new_rating, "trainer")
        pay(table, runner, trainer.fee, f"a course in {skill}")
        table.emit(TrainerHired(runner.id, self.trainer, trainer.name))
        instruction = Term("instruction", trainer.instruction) if trainer.instruction else Term("defaulting", -1)
        return Teacher(trainer.name, (Term(f"{trainer.name}'s charisma", trainer.charisma), instruction))


def _require_free(runner: Runner, skill: str) -> None:
    for other in runner.courses:
        if set(members(other)) & set(members(skill)):
            raise Refusal("duplicate_id", f"{runner.name} is training {spaced(other)} already.", field="skill")
    if len({runner.rating(one) for one in members(skill)}) > 1:
        ratings = ", ".join(f"{spaced(one)} {runner.rating(one)}" for one in members(skill))
        detail = f"A group is trained only while its skills are level; {runner.name} has {ratings}."
        raise Refusal("against_the_rules", detail, field="skill")


def _require_time(runner: Runner, new_rating: int) -> None:
    points, logic, used = weekly_points(new_rating), runner.attributes.logic, runner.points_in_training()
    takes = f"{'A new skill' if new_rating == 1 else 'This'} takes {count_of(points, 'point')} a week"
    if points > logic:
        raise Refusal("not_enough", f"{takes}, so with Logic {logic} {runner.name} cannot start one.", field="skill")
    if used + points > logic:
        raise Refusal("not_enough", f"{takes}; {runner.name} is using {used} of {logic} (Logic).", field="skill")


class TrainerHired(SheetEvent, tag="sr4.trainer_hired"):
    """It uses up the haggled price."""

    rank = "detail"

    trainer: str
    name: str

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return with_discount(runner, self.trainer, None)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} hires {self.name}."


class CourseBegan(SheetEvent, tag="sr4.course_began"):
    skill: str
    subject: Subject
    new_rating: int
    threshold: int
    interval_ms: int
    teacher: Teacher | None

    def change(self, runner: Runner, scene: Scene) -> Runner:
        progress = Progress.begun(self.threshold, self.interval_ms, scene.clock)
        course = Course(self.subject, self.new_rating, self.teacher, progress)
        return replace(runner, courses={**runner.courses, self.skill: course})

    def tell(self, names: Names) -> str:
        how = f"with {self.teacher.name}" if self.teacher else "alone"
        return (
            f"{names[self.character]} starts training {spaced(self.skill)} to {self.new_rating}, {how}: "
            f"{self.threshold} hits, with a check {every(self.interval_ms)}."
        )

    def spends(self) -> Iterable[Cost]:
        yield Cost(weekly_points(self.new_rating), "weekly training point")


def due(scene: Scene, runner: Runner) -> Iterator[Due[Scene]]:
    for skill, course in () if scene.is_laid_up(runner) else sorted(runner.courses.items()):
        if not course.progress.done:
            yield Due(course.progress.next_roll_at, partial(_check, character=runner.id, skill=skill))


def _check(table: Table[Scene], character: str, skill: str) -> None:
    runner = table.scene.characters[character]
    course = runner.courses[skill]
    taught = 0
    if course.teacher and not course.progress.rolls:
        taught = roll_pool(table, runner, f"{skill}_instruction", course.teacher.pool).hits // 2
    # A skill that is still to be learned is not defaulted on, and ware that helps with it teaches nothing.
    terms = action(runner, Pool(("intuition",), skill if runner.rating(skill) else None), bonus_dice=False)
    diminishing = table.scene.options.diminishing_pools
    step = roll_step(table, runner, f"{skill}_training", terms, course.progress, diminishing=diminishing)
    table.emit(TrainingChecked(character, skill, step, taught))
    if step.ruinous:
        table.emit(CourseRestarted(character, skill))
    learn_what_is_ready(table, character)
    waiting = table.scene.characters[character].courses.get(skill)
    if waiting and waiting.progress.done:
        table.emit(KarmaAwaited(character, skill, waiting.karma))


def _with_progress(runner: Runner, skill: str, progress: Progress) -> Runner:
    return replace(runner, courses={**runner.courses, skill: replace(runner.courses[skill], progress=progress)})


class TrainingChecked(SheetEvent, tag="sr4.training_checked"):
    skill: str
    step: Step
    taught: int
    """The hits that the teacher's roll added."""

    def change(self, runner: Runner, scene: Scene) -> Runner:
        progress = runner.courses[self.skill].progress.rolled(self.step.gained + self.taught, scene.clock)
        return _with_progress(runner, self.skill, progress)

    def tell(self, names: Names) -> str:
        taught = f", and {self.taught} from the teacher" if self.taught else ""
        return f"{names[self.character]} trains {spaced(self.skill)}: {self.step}{taught}."

    def headline(self, names: Names, later: Later) -> str:
        who, skill = names[self.character], spaced(self.skill)
        checks = [self, *later.take(TrainingChecked, character=self.character, skill=self.skill)]
        if raised := later.take(SkillRaised, character=self.character, skill=self.skill):
            return f"{who} learns {skill} {raised[-1].rating}."
        if waiting := later.take(KarmaAwaited, character=self.character, skill=self.skill):
            return f"{who} needs {waiting[-1].karma} Karma to finish {skill}."
        if later.take(CourseRestarted, character=self.character, skill=self.skill):
            return f"{who} has to start {skill} over."
        lost = sum(it.step.lost for it in checks)
        gains = summed((it.step.hits + it.taught for it in checks), "check")
        return f"{who} trains {skill}: {gains}{f', less {lost} for a glitch' if lost else ''}."

    def outcomes(self) -> Iterable[Outcome]:
        yield self.step.outcome(self.character)


class CourseRestarted(SheetEvent, tag="sr4.course_restarted"):
    rank = "detail"

    skill: str

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return _with_progress(runner, self.skill, replace(runner.courses[self.skill].progress, hits=0, rolls=0))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} has to start over with {spaced(self.skill)}."


class KarmaAwaited(Event[Scene], tag="sr4.karma_awaited"):
    seen_by = "owner"

    character: CharacterId
    skill: str
    karma: int

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} has finished training {spaced(self.skill)}, and needs {self.karma} Karma."


class StopTraining(Command[Scene], tag="sr4.stop_training"):
    """Give up a course, to free its share of the weekly limit. Its hits and any fee are lost."""

    role = "player"

    character: Annotated[CharacterId, about("Who gives up.")]
    skill: Annotated[Slug, one_of(on_the_sheet(lambda it: words(sorted(it.courses)))), about("Which course.")]

    def play(self, table: Table[Scene]) -> None:
        table.find(table.actor(self.character).courses, self.skill, "course in", "skill")
        table.emit(CourseAbandoned(self.character, self.skill))


class CourseAbandoned(SheetEvent, tag="sr4.course_abandoned"):
    skill: str

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, courses=dropping(runner.courses, self.skill))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} stops training {spaced(self.skill)}."
