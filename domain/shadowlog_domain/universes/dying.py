"""Death for want of care, which comes before anything else that the passing time brings."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from shadowlog_domain.kit import ConditionChanged, Due, Later, Names, Outcome, due_event
from shadowlog_domain.universes.common import SheetEvent, some
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene


def deaths(scene: Scene, runner: Runner) -> Iterator[Due[Scene]]:
    if runner.dies_at is not None and runner.mortally_wounded:
        yield due_event(runner.dies_at, Died(runner.id))


class Died(SheetEvent, tag="universes.died"):
    seen_by = "table"

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, dead=True, dies_at=None)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} dies for want of care."

    def headline(self, names: Names, later: Later) -> str:
        died = [it.character for it in (self, *later.take(Died))]
        later.take(ConditionChanged, condition="dead")
        return f"{some(names, died)} {'die' if died[1:] else 'dies'} for want of care."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result="dead")
