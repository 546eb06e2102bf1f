"""The end of a course: the Karma is spent and the skill goes up."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from shadowlog_domain.kit import Cost, Due, Names, Table, dropping, spaced
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import Scene, SheetEvent
from shadowlog_domain.sr4.training.study import Course, Subject
from shadowlog_domain.sr4.values import MAX_SKILLS


def _karma(scene: Scene, course: Course) -> int:
    return course.karma if scene.options.training_costs_karma else 0


def has_room(runner: Runner, skill: str, subject: Subject) -> bool:
    listed = runner.knowledge if subject == "knowledge" else runner.skills
    return skill in listed or len(listed) < MAX_SKILLS


def _ready(scene: Scene, runner: Runner) -> str | None:
    for skill, course in sorted(runner.courses.items()):
        if course.progress.done and _karma(scene, course) <= runner.karma and has_room(runner, skill, course.subject):
            return skill
    return None


def learn_what_is_ready(table: Table[Scene], character: str) -> None:
    while skill := _ready(table.scene, table.scene.characters[character]):
        course = table.scene.characters[character].courses[skill]
        table.emit(SkillRaised(character, skill, course.subject, course.new_rating, _karma(table.scene, course)))


def due(scene: Scene, runner: Runner) -> Iterator[Due[Scene]]:
    """For Karma that came by `adjust`, or stopped being asked for."""
    if _ready(scene, runner):
        yield Due(scene.clock, partial(learn_what_is_ready, character=runner.id))


class SkillRaised(SheetEvent, tag="sr4.skill_raised"):
    skill: str
    subject: Subject
    rating: int
    karma: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        raised = {self.skill: max(self.rating, runner.rating(self.skill))}
        runner = replace(runner, karma=max(0, runner.karma - self.karma), courses=dropping(runner.courses, self.skill))
        if self.subject == "knowledge":
            return replace(runner, knowledge=runner.knowledge | raised)
        return replace(runner, skills=runner.skills | raised)

    def tell(self, names: Names) -> str:
        cost = f", for {self.karma} Karma" if self.karma else ""
        return f"{names[self.character]} now has {spaced(self.skill)} {self.rating}{cost}."

    def spends(self) -> Iterable[Cost]:
        yield Cost(self.karma, "Karma", f"{self.karma} Karma")
