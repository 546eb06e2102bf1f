"""What a turn of combat has time for: two simple actions or one complex. Outside combat nobody counts."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec.structs import replace

from shadowlog_domain.kit import CharacterId, Cost, Event, Names, Refusal, Table, about, count_of, spaced
from shadowlog_domain.universes.revisions import Changes
from shadowlog_domain.universes.state import revision_1
from shadowlog_domain.universes.state.basics import NodeRef
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.world import Fighter, Node

Action = Literal["free", "simple", "complex"]
ExtraPass = Annotated[
    bool, about("Make this one more target of the action just taken, for a character with several passes.")
]


def take_action(table: Table[Scene], runner: Runner, action: Action, what: str) -> None:
    fighter = table.scene.fighter(runner.id)
    if fighter is None or action == "free":
        return
    if fighter.simple_actions < revision_1.ACTION_COSTS[action]:
        raise Refusal("too_soon", f"{runner.name} has no time left this turn for a {action} action.")
    table.emit(ActionTaken(runner.id, action, what))


def require_passes(runner: Runner, targets: int, field: str) -> None:
    if targets > runner.targets_per_action:
        most = count_of(runner.targets_per_action, "target")
        raise Refusal("against_the_rules", f"{runner.name} can affect {most} with one action.", field=field)


def take_on(table: Table[Scene], runner: Runner, what: str, target: Runner | Node, *, extra_pass: bool) -> None:
    """A complex action against one opponent or node, or with `extra_pass` one more target of the action just taken."""
    fighter = table.scene.fighter(runner.id)
    if not extra_pass:
        take_action(table, runner, "complex", what)
    elif fighter and _carries_on(table, fighter, what, target):
        require_passes(runner, len(fighter.targets) + len(fighter.nodes) + 1, "extra_pass")
    else:
        detail = "An extra pass carries the action just taken in combat on to another target."
        raise Refusal("against_the_rules", detail, field="extra_pass")
    if fighter and isinstance(target, Runner):
        table.emit(TargetEngaged(runner.id, target.id))
    elif fighter and table.has(Changes.COUNTS_THE_NODES_HACKED):
        table.emit(NodeEngaged(runner.id, target.id, target.name))


def _carries_on(table: Table[Scene], fighter: Fighter, what: str, target: Runner | Node) -> bool:
    has_begun = bool(fighter.targets or fighter.nodes) or not table.has(Changes.STRICT)
    is_new = target.id not in (fighter.targets if isinstance(target, Runner) else fighter.nodes)
    return fighter.done[-1:] == (what,) and has_begun and is_new


class ActionTaken(Event[Scene], tag="universes.action_taken"):
    seen_by = "table"
    rank = "detail"

    character: CharacterId
    action: Action
    what: str

    def apply(self, scene: Scene) -> Scene:
        if (was := scene.fighter(self.character)) is None:
            return scene
        left = max(0, was.simple_actions - revision_1.ACTION_COSTS[self.action])
        now = replace(was, simple_actions=left, done=(*was.done, self.what), targets=(), nodes=(), may_defend=False)
        return scene.with_fighter(self.character, now)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} takes a {self.action} action: {spaced(self.what)}."

    def spends(self) -> Iterable[Cost]:
        yield Cost(1, f"{self.action} action")


class TargetEngaged(Event[Scene], tag="universes.target_engaged"):
    seen_by = "table"
    rank = "detail"

    character: CharacterId
    target: CharacterId

    def apply(self, scene: Scene) -> Scene:
        was = scene.fighter(self.character)
        return scene.with_fighter(self.character, replace(was, targets=(*was.targets, self.target))) if was else scene

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} turns on {names[self.target]}."


class NodeEngaged(Event[Scene], tag="universes.node_engaged"):
    seen_by = "table"
    rank = "detail"

    character: CharacterId
    node: NodeRef
    name: str

    def apply(self, scene: Scene) -> Scene:
        was = scene.fighter(self.character)
        return scene.with_fighter(self.character, replace(was, nodes=(*was.nodes, self.node))) if was else scene

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} goes to work on {self.name}."
