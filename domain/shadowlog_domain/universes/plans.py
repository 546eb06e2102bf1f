"""Big hacks and long cons: too hard for anyone alone, so the whole team earns tokens for them."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.kit import (
    CharacterId,
    Command,
    Event,
    Later,
    Name,
    Names,
    NewId,
    Refusal,
    Table,
    TellingRefusal,
    Term,
    about,
    count_of,
    dropping,
    id_of,
    one_of,
    sentence,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.common import Announced, require_place
from shadowlog_domain.universes.matrix.hacks import NodeHacked
from shadowlog_domain.universes.matrix.nodes import Wired, node_of, require_access
from shadowlog_domain.universes.revisions import Changes
from shadowlog_domain.universes.social import protection
from shadowlog_domain.universes.state.basics import NodeId, PlanRef, Tokens
from shadowlog_domain.universes.state.effects import hindering
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.world import Plan, Style
from shadowlog_domain.universes.trials.effort import Task
from shadowlog_domain.universes.trials.resolution import hindrances, resolve
from shadowlog_domain.universes.trials.simple import Gamble

PlanId = Annotated[str, id_of("plans"), one_of(choices.plans), about("The big hack or long con.")]

TASK_TOKENS = 2
"""What a task usually earns. Edge is worth no more here, or nobody would do the groundwork."""


class Planning(Command[Scene], kw_only=True):
    id: NewId
    name: Annotated[Name, about("What the team calls it.")]
    impact: Annotated[Literal[4, 6, 8], about("How much hangs on it, which is added to the difficulty.")] = 4

    def make(self, table: Table[Scene], plan: Plan) -> None:
        require_place(table, table.scene.plans, self.id, "plan")
        table.emit(Announced("big_hack" if plan.node else "long_con", self.id, self.name))
        table.emit(PlanMade(plan))


class PlanBigHack(Planning, tag="universes.plan_big_hack"):
    """Set up a hack that a run turns on. Its difficulty is twice the node's security, plus an `impact` of 4, 6 or 8."""

    node: Annotated[NodeId, about("What is to be hacked.")]

    def play(self, table: Table[Scene]) -> None:
        self.make(table, Plan(id=self.id, name=self.name, impact=self.impact, node=node_of(table, self.node).id))


class PlanLongCon(Planning, tag="universes.plan_long_con"):
    """Set up a con too big for fast talk.

    Its difficulty is twice the mark's social defence, plus their protection and an `impact` of 4, 6 or 8.
    """

    mark: Annotated[CharacterId, about("Who is to be conned.")]
    style: Style = "charisma"

    def play(self, table: Table[Scene]) -> None:
        table.target(self.mark, "mark")
        self.make(table, Plan(id=self.id, name=self.name, impact=self.impact, mark=self.mark, style=self.style))


class PlanMade(Event[Scene], tag="universes.plan_made"):
    seen_by = "gm"
    rank = "detail"

    plan: Plan

    def apply(self, scene: Scene) -> Scene:
        return scene.with_plan(self.plan)

    def tell(self, names: Names) -> str:
        return f"Its impact is +{self.plan.impact}."


class CompleteTask(Command[Scene], tag="universes.complete_task"):
    """Reward any runner's groundwork for a big hack or a long con with tokens for it, usually 2."""

    character: Annotated[CharacterId, about("Who did the groundwork.")]
    plan: PlanId
    task: Annotated[Name, about("What they did.")]
    tokens: Annotated[int, Meta(ge=1, le=20), about("How many tokens it earns.")] = TASK_TOKENS

    def play(self, table: Table[Scene]) -> None:
        table.target(self.character)
        plan = table.find(table.scene.plans, self.plan, "plan")
        table.emit(TaskCompleted(self.character, self.task))
        table.emit(PlanTokensMoved(plan.id, plan.name, self.tokens))


class TaskCompleted(Event[Scene], tag="universes.task_completed"):
    seen_by = "table"

    character: CharacterId
    task: str

    def tell(self, names: Names) -> str:
        return sentence(f"{names[self.character]} lays some groundwork: {self.task}")


class PlanTokensMoved(Event[Scene], tag="universes.plan_tokens_moved"):
    seen_by = "table"

    plan: PlanRef
    name: str
    tokens: int

    def apply(self, scene: Scene) -> Scene:
        plan = scene.plans[self.plan]
        return scene.with_plan(replace(plan, tokens=max(0, plan.tokens + self.tokens)))

    def tell(self, names: Names) -> str:
        return f"{self.name} {'gains' if self.tokens > 0 else 'uses'} {count_of(abs(self.tokens), 'token')}."

    def headline(self, names: Names, later: Later) -> str:
        return self.text if self.tokens > 0 else ""


class ExecutePlan(Gamble, tag="universes.execute_plan"):
    """Attempt a big hack with Hacking, or a long con with Con, adding the plan's `tokens`: all, unless fewer are named.

    They come on top of the character's own two, and are gone whether or not it works. Edge stands in for one
    missing task at most: it rescues the attempt only if 2 more points would have been enough.
    """

    plan: PlanId
    tokens: Annotated[
        Tokens | None, about("How many of the plan's tokens go in. Left out, all of them do.", label="Groundwork")
    ] = None
    wired: Wired = False

    def play(self, table: Table[Scene]) -> None:
        runner, scene = self.actor(table), table.scene
        plan = table.find(scene.plans, self.plan, "plan")
        tokens = plan.tokens if self.tokens is None else self.tokens
        if tokens > plan.tokens:
            raise Refusal("not_enough", f"{plan.name} has {count_of(plan.tokens, 'token')}.", field="tokens")
        groundwork = (Term("groundwork", tokens),)
        node = scene.nodes.get(plan.node or "")
        if node:
            require_access(node, runner, wired=self.wired)
            security, authority = scene.security(node), node.authority
            task = Task("hacking", terms=groundwork, system=security, edge_reach=TASK_TOKENS, authority=authority)
            defence = [Term("twice the security", 2 * security), *hindering(scene.effects_on(node), "hacking")]
        else:
            mark = scene.characters[plan.mark or ""]
            if table.has(Changes.STRICT) and not mark.able:
                raise TellingRefusal("against_the_rules", "The mark is in no state to be conned.", field="plan")
            task = Task("con", terms=groundwork, edge_reach=TASK_TOKENS)
            defence = [Term(f"twice the {plan.style}", 2 * mark.attribute(plan.style)), protection(scene, mark)]
            with_options = table.has(Changes.LETS_OPTIONS_HINDER_LONG_CONS)
            defence += hindrances(table, mark, "con") if with_options else hindering(mark.effects, "con")

        trial = self.begin(table, task)
        if tokens:
            table.emit(PlanTokensMoved(plan.id, plan.name, -tokens))
        if resolve(table, trial, *defence, Term("impact", plan.impact), secret=True).success:
            if node:
                table.emit(NodeHacked(node.id, node.name, runner.id, plan.name, inside=True))
            table.emit(PlanClosed(plan.id, plan.name, succeeded=True))


class AbandonPlan(Command[Scene], tag="universes.abandon_plan"):
    """Call off a big hack or a long con. Its tokens go with it."""

    plan: PlanId

    def play(self, table: Table[Scene]) -> None:
        table.emit(PlanClosed(self.plan, table.find(table.scene.plans, self.plan, "plan").name, succeeded=False))


class PlanClosed(Event[Scene], tag="universes.plan_closed"):
    seen_by = "table"

    plan: PlanRef
    name: str
    succeeded: bool

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, plans=dropping(scene.plans, self.plan))

    def tell(self, names: Names) -> str:
        return f"{self.name} {'comes off' if self.succeeded else 'is called off'}."
