"""Resonance fields: a technomancer's sway over every weaker device nearby."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    Command,
    Id,
    Name,
    Names,
    NewId,
    Offer,
    Refusal,
    Table,
    about,
    dropping,
    listing,
    one_of,
    require_distinct,
    sentence,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.common import SheetEvent, able_actor, held, require_place
from shadowlog_domain.universes.magic.spells import require_score
from shadowlog_domain.universes.magic.traditions import require_gift
from shadowlog_domain.universes.matrix.nodes import Nodes, node_of
from shadowlog_domain.universes.revisions import Changes
from shadowlog_domain.universes.state.basics import Actor, NodeRef
from shadowlog_domain.universes.state.effects import Effect
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.traits import ResonanceField
from shadowlog_domain.universes.state.world import Node
from shadowlog_domain.universes.trials.effort import Task
from shadowlog_domain.universes.trials.resolution import Feat, resolve
from shadowlog_domain.universes.trials.simple import Attempt
from shadowlog_domain.universes.trials.tokens import suffer_drain

SWAYED = Effect(adjective="swayed", hinders=-2, skills=("hacking",))

Nearby = Annotated[Nodes, about("The nodes that are near enough.", claim=True)]
OwnField = Annotated[Id, one_of(choices.fields), about("Which of their fields.")]


def _nearby(table: Table[Scene], ids: Nodes) -> list[Node]:
    require_distinct(ids, "nodes")
    return [node_of(table, id, "nodes") for id in ids]


def _sweep(table: Table[Scene], character: str, field: str, rating: int, nearby: list[Node]) -> None:
    swayed = [node for node in nearby if node.wireless != "off" and table.scene.security(node) < rating]
    table.emit(FieldMoved(character, field, tuple(node.id for node in swayed), tuple(node.name for node in swayed)))


class WeaveField(Attempt, tag="universes.weave_field"):
    """Raise a resonance field whose rating is the Threading score. It sways the `nodes` nearby of lower security.

    Each field is -1 to all actions for as long as it is kept up. The highest token spent is the drain, up to twice
    the rating: physical if it is 3 or more and the rating is at least the Resonance. A node that it sways is 2 easier
    to hack, unless the field `carries` another effect.
    """

    open_difficulty = True
    also_called = ("weave",)

    id: NewId
    effect: Annotated[Name, about("What the field makes devices do or believe.")]
    nodes: Nearby = ()
    carries: Annotated[
        Effect | None,
        about("What it does to the nodes that it sways. Left out, they are 2 easier to hack.", claim=True),
    ] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if(
            choices.has(asking, lambda runner: runner.attributes.resonance), Offer(choose=("nodes",))
        )

    def play(self, table: Table[Scene]) -> None:
        runner = self.actor(table)
        resonance = require_gift(runner, "resonance")
        require_place(table, runner.resonance_fields, self.id, "field")
        nearby = _nearby(table, self.nodes)
        if self.carries and (self.carries.lasts_ms or self.carries.modifier):
            detail = "A field's effect hinders or eases hacks, and lasts as long as the field."
            raise Refusal("invalid", detail, field="carries")
        carries = self.carries or (SWAYED if table.has(Changes.GIVES_USUAL_EFFECTS) else None)
        trial = self.begin(table, Task("threading"))
        if not self.edge:
            require_score(table.scene, trial, 1, "spend")
        result = resolve(table, trial)
        rating = max(0, result.net_hits)
        if rating:
            table.emit(FieldWoven(runner.id, self.id, self.effect, rating, carries))
            _sweep(table, runner.id, self.id, rating, nearby)
        suffer_drain(table, runner.id, result.score.tokens, cap=2 * rating, overreach=rating >= resonance)


class FieldWoven(Feat, SheetEvent, tag="universes.field_woven"):
    seen_by = "table"

    field: str
    effect: str
    rating: int
    carries: Effect | None = None

    def change(self, runner: Runner, scene: Scene) -> Runner:
        woven = ResonanceField(self.effect, self.rating, carries=self.carries)
        return replace(runner, resonance_fields={**runner.resonance_fields, self.field: woven})

    def tell(self, names: Names) -> str:
        return sentence(f"{names[self.character]} weaves a field of rating {self.rating}: {self.effect}")


class MoveField(Command[Scene], tag="universes.move_field"):
    """Say which nodes are near a technomancer now. The field follows, and sways those of lower security."""

    role = "player"

    character: Actor
    field: OwnField
    nodes: Nearby

    def play(self, table: Table[Scene]) -> None:
        runner = able_actor(table, self.character)
        field = held(runner, runner.resonance_fields, self.field, "field")
        _sweep(table, runner.id, self.field, field.rating, _nearby(table, self.nodes))


class FieldMoved(SheetEvent, tag="universes.field_moved"):
    seen_by = "table"

    field: str
    nodes: tuple[NodeRef, ...]
    node_names: tuple[str, ...]

    def change(self, runner: Runner, scene: Scene) -> Runner:
        moved = replace(runner.resonance_fields[self.field], nodes=self.nodes)
        return replace(runner, resonance_fields={**runner.resonance_fields, self.field: moved})

    def tell(self, names: Names) -> str:
        return f"{names[self.character]}'s field sways {listing(self.node_names) if self.nodes else 'nothing here'}."


class DropField(Command[Scene], tag="universes.drop_field"):
    """Stop keeping up a resonance field. All of them drop by themselves when the technomancer goes down."""

    role = "player"

    character: Actor
    field: OwnField

    def play(self, table: Table[Scene]) -> None:
        runner = table.own(self.character)
        held(runner, runner.resonance_fields, self.field, "field")
        table.emit(FieldDropped(runner.id, self.field))


class FieldDropped(SheetEvent, tag="universes.field_dropped"):
    seen_by = "table"

    field: str

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, resonance_fields=dropping(runner.resonance_fields, self.field))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} lets a field drop."
