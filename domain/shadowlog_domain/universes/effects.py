"""Laying an effect on a character, a node or an obstacle, and ending it. Every rule that leaves one comes here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Annotated

from msgspec.structs import asdict, replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Due,
    Event,
    Id,
    Later,
    Name,
    Names,
    Offer,
    Outcome,
    Refusal,
    Table,
    Value,
    about,
    capitalised,
    duration,
    one_of,
    sentence,
    spaced,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.common import ObstacleId, SheetEvent, held, played, require_able
from shadowlog_domain.universes.state.basics import Actor, NodeId, NodeRef, ObstacleRef
from shadowlog_domain.universes.state.effects import ActiveEffect, Effect, Sustained
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Bearer, Scene
from shadowlog_domain.universes.state.world import Node

MAX_EFFECTS = 50

Carried = Annotated[Effect | None, about("The effect that it leaves if it works.", claim=True)]


def lay(table: Table[Scene], effect: Effect, name: str, bearers: Sequence[Bearer], maker: str | None = None) -> None:
    """It never refuses, since the dice may have fallen. A bearer with no room loses its oldest effect."""
    taken = {it.id for bearer in table.scene.bearers() for it in bearer.effects}
    id = next(it for _ in count() if (it := table.new_id("e")) not in taken)
    if effect.sustained:
        if not (maker and bearers and table.scene.characters[maker].able):
            return
        table.emit(UpkeepBegun(maker, id, name))
    for bearer in bearers:
        _emit(table, EffectBegun(Place.of(bearer), id, name, effect, effect.lasts_ms))
        if len((now := Place.of(bearer).find(table.scene)).effects) > MAX_EFFECTS:
            _end(table, now, now.effects[0])


def require_unsustained(effect: Effect | None, field: str) -> None:
    if effect and effect.sustained:
        raise Refusal("invalid", "There is nobody to keep that effect up.", field=field)


def let_go(table: Table[Scene], maker: Runner) -> None:
    """Someone who goes down keeps nothing up."""
    for sustained in maker.sustaining:
        _end_everywhere(table, sustained.id)


def _end_everywhere(table: Table[Scene], id: str) -> None:
    for bearer in table.scene.bearers():
        for active in bearer.effects:
            if active.id == id:
                _end(table, bearer, active)


def _end(table: Table[Scene], bearer: Bearer, active: ActiveEffect) -> None:
    _emit(table, EffectEnded(Place.of(bearer), active.id, active.effect.adjective))


def _emit(table: Table[Scene], event: "EffectBegun | EffectEnded") -> None:
    """What is on a sheet is its owner's business, and what is on a node or an obstacle is the table's."""
    table.emit(event, seen_by="owner" if event.on.character else "table")


def expiries(scene: Scene, bearer: Bearer) -> Iterator[Due[Scene]]:
    for active in bearer.effects:
        if active.until is not None:
            yield Due(active.until, partial(_end, bearer=bearer, active=active))


def expiries_on_places(scene: Scene) -> Iterator[Due[Scene]]:
    kinds: tuple[Mapping[str, Bearer], ...] = (scene.nodes, scene.obstacles)
    return (due for things in kinds for id in sorted(things) for due in expiries(scene, things[id]))


class Place(Value):
    """Where an effect lies: on a `character`, or on a `node` or an `obstacle` of that `name`."""

    character: CharacterId | None = None
    node: NodeRef | None = None
    obstacle: ObstacleRef | None = None
    name: str | None = None

    @staticmethod
    def of(bearer: Bearer) -> "Place":
        if isinstance(bearer, Runner):
            return Place(bearer.id)
        return (
            Place(node=bearer.id, name=bearer.name)
            if isinstance(bearer, Node)
            else Place(obstacle=bearer.id, name=bearer.name)
        )

    def find(self, scene: Scene) -> Bearer:
        if self.character:
            return scene.characters[self.character]
        return scene.nodes[self.node] if self.node else scene.obstacles[self.obstacle or ""]

    def called(self, names: Names) -> str:
        return names[self.character] if self.character else capitalised(self.name or "")


class EffectBegun(Event[Scene], tag="universes.effect_begun"):
    seen_by = "owner"

    on: Place
    id: str
    name: str
    effect: Effect
    lasts_ms: int | None

    def apply(self, scene: Scene) -> Scene:
        bearer = self.on.find(scene)
        active = ActiveEffect(self.id, self.name, self.effect, self.lasts_ms and scene.clock + self.lasts_ms)
        return scene.with_effects(bearer, (*bearer.effects, active))

    def tell(self, names: Names) -> str:
        return self._told(names, self.effect.described)

    def headline(self, names: Names, later: Later) -> str:
        return self._told(names, spaced(self.effect.adjective))

    def _told(self, names: Names, state: str) -> str:
        how_long = f" for {duration(self.lasts_ms)}" if self.lasts_ms else ""
        return f"{self.on.called(names)} is {state}{how_long}."

    def outcomes(self) -> Iterable[Outcome]:
        if self.on.character:
            yield Outcome("condition", "", target=self.on.character, result=self.effect.adjective)


class EffectEnded(Event[Scene], tag="universes.effect_ended"):
    seen_by = "owner"

    on: Place
    id: str
    adjective: str

    def apply(self, scene: Scene) -> Scene:
        bearer = self.on.find(scene)
        return scene.with_effects(bearer, tuple(it for it in bearer.effects if it.id != self.id)).without_loose_ends()

    def tell(self, names: Names) -> str:
        return f"{self.on.called(names)} is no longer {spaced(self.adjective)}."

    def headline(self, names: Names, later: Later) -> str:
        others = later.take(EffectEnded)
        return f"{len(others) + 1} effects end." if others else self.text

    def outcomes(self) -> Iterable[Outcome]:
        if self.on.character:
            yield Outcome("condition", "", target=self.on.character, result=f"no longer {spaced(self.adjective)}")


class UpkeepBegun(SheetEvent, tag="universes.upkeep_begun"):
    rank = "detail"

    id: str
    name: str

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, sustaining=(*runner.sustaining, Sustained(self.id, self.name)))

    def tell(self, names: Names) -> str:
        return sentence(f"{names[self.character]} keeps this up, at -1 to all tests: {self.name}")


class UpkeepEnded(SheetEvent, tag="universes.upkeep_ended"):
    """Its maker may not see the events on its bearers, which do the ending."""

    name: str

    def tell(self, names: Names) -> str:
        return sentence(f"{names[self.character]} stops keeping up {self.name}")


def bearer_among(
    table: Table[Scene], character: str | None, obstacle: str | None, node: str | None, field: str
) -> Bearer:
    """The one that is named. `field` is the command's for a character."""
    if sum(map(bool, (character, node, obstacle))) != 1:
        raise Refusal("invalid", "An effect lies on one character, one node or one obstacle.", field=field)
    if character:
        return table.target(character, field)
    if node:
        return table.find(table.scene.nodes, node, "node")
    return table.find(table.scene.obstacles, obstacle or "", "obstacle")


class AddEffect(Effect, Command[Scene], tag="universes.add_effect"):
    """Lay an effect on a character, a node or an obstacle. Later tests use it until it ends.

    Its `adjective` cancels the penalties that it counters, its `modifier` goes on its bearer's tests, and what it
    `hinders` goes on the difficulty of tests against its bearer. It lasts for its time, while it is `sustained`
    by its `maker`, or until the GM ends it.
    """

    also_called = ("effect",)

    character: Annotated[CharacterId | None, about("The character that it lies on.")] = None
    node: Annotated[NodeId | None, about("The node that it lies on.")] = None
    obstacle: Annotated[ObstacleId | None, about("The obstacle that it lies on.")] = None
    source: Annotated[Name | None, about("What brought it, for the sheet to show.")] = None
    maker: Annotated[CharacterId | None, about("Who keeps it up, if it is sustained.")] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if asking.character:
            yield Offer(choose=("modifier", "minutes"))
            return
        for field, things in (("node", asking.scene.nodes), ("obstacle", choices.obstacles(asking))):
            if things:
                yield Offer(
                    f"Lay an effect on {'a node' if field == 'node' else 'an obstacle'}", choose=(field, "hinders")
                )

    def play(self, table: Table[Scene]) -> None:
        bearer = bearer_among(table, self.character, self.obstacle, self.node, "character")
        if self.sustained != bool(self.maker):
            raise Refusal("invalid", "A sustained effect has a maker to keep it up, and no other has.", field="maker")
        if self.maker:
            require_able(table.target(self.maker, "maker"), "maker")
        if self.modifier and not self.character:
            raise Refusal("invalid", "Only a character makes tests. Say how much it hinders instead.", field="modifier")
        effect = Effect(**{name: value for name, value in asdict(self).items() if name in Effect.__struct_fields__})
        lay(table, effect, self.source or capitalised(spaced(self.adjective)), [bearer], self.maker)


class EndEffect(Command[Scene], tag="universes.end_effect"):
    """End an effect: on one `character`, or wherever it lies."""

    also_called = ("dispel",)

    effect: Annotated[Id, one_of(choices.effects), about("Which effect.")]
    character: Annotated[CharacterId | None, about("Whom it ends for, if not for everyone.")] = None

    def play(self, table: Table[Scene]) -> None:
        bearers = [table.target(self.character)] if self.character else table.scene.bearers()
        found = [(bearer, it) for bearer in bearers for it in bearer.effects if it.id == self.effect]
        if not found:
            raise Refusal("unknown_id", f"There is no effect {self.effect!r} to end.", field="effect")
        for bearer, active in found:
            _end(table, bearer, active)


class StopSustaining(Command[Scene], tag="universes.stop_sustaining"):
    """Stop keeping an effect up, which ends it and its -1. It takes no action."""

    role = "player"
    also_called = ("drop",)

    character: Actor
    effect: Annotated[Id, one_of(choices.sustained), about("Which of the effects that they keep up.")]

    def play(self, table: Table[Scene]) -> None:
        maker = played(table, self.character)
        sustained = held(maker, {it.id: it for it in maker.sustaining}, self.effect, "sustained effect", "effect")
        table.emit(UpkeepEnded(maker.id, sustained.name))
        _end_everywhere(table, sustained.id)
