"""What a turn of combat has time for: two simple actions or one complex. Outside combat nobody counts."""

from typing import Literal

from msgspec.structs import replace

from shadowlog_domain.kit import CharacterId, Event, Names, Refusal, Table, count_of, spaced
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene

Action = Literal["free", "simple", "complex"]
COSTS: dict[Action, int] = {"free": 0, "simple": 1, "complex": 2}


def take_action(table: Table[Scene], runner: Runner, action: Action, what: str) -> None:
    fighter = table.scene.fighter(runner.id)
    if fighter is None or action == "free":
        return
    if fighter.simple_actions < COSTS[action]:
        raise Refusal("too_soon", f"{runner.name} has no time left this turn for a {action} action.")
    table.emit(ActionTaken(runner.id, action, what))


def require_passes(runner: Runner, targets: int, field: str) -> None:
    if targets > runner.targets_per_action:
        most = count_of(runner.targets_per_action, "target")
        raise Refusal("against_the_rules", f"{runner.name} can affect {most} with one action.", field=field)


def take_on(table: Table[Scene], runner: Runner, what: str, target: Runner, *, extra_pass: bool) -> None:
    """A complex action against one opponent, or with `extra_pass` one more target of the action just taken."""
    fighter = table.scene.fighter(runner.id)
    if not extra_pass:
        take_action(table, runner, "complex", what)
    elif fighter is None or fighter.done[-1:] != (what,) or target.id in fighter.targets:
        detail = "An extra pass carries the action just taken in combat on to another target."
        raise Refusal("against_the_rules", detail, field="extra_pass")
    else:
        require_passes(runner, len(fighter.targets) + 1, "extra_pass")
    if fighter:
        table.emit(TargetEngaged(runner.id, target.id))


class ActionTaken(Event[Scene], tag="universes.action_taken"):
    seen_by = "table"

    character: CharacterId
    action: Action
    what: str

    def apply(self, scene: Scene) -> Scene:
        if (was := scene.fighter(self.character)) is None:
            return scene
        left = max(0, was.simple_actions - COSTS[self.action])
        now = replace(was, simple_actions=left, done=(*was.done, self.what), targets=(), may_defend=False)
        return scene.with_fighter(self.character, now)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} takes a {self.action} action: {spaced(self.what)}."


class TargetEngaged(Event[Scene], tag="universes.target_engaged"):
    seen_by = "table"

    character: CharacterId
    target: CharacterId

    def apply(self, scene: Scene) -> Scene:
        was = scene.fighter(self.character)
        return scene.with_fighter(self.character, replace(was, targets=(*was.targets, self.target))) if was else scene

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} turns on {names[self.target]}."
