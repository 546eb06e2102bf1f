"""What a spirit does once it is there: its services and its powers."""

from msgspec.structs import replace

from shadowlog_domain.kit import (
    CharacterId,
    Command,
    Event,
    Name,
    Names,
    Refusal,
    Table,
    Term,
    dismiss,
    dropping,
    reckon,
    sentence,
    spaced,
)
from shadowlog_domain.universes.actions import take_action
from shadowlog_domain.universes.common import able_actor, require_able
from shadowlog_domain.universes.magic.counterspelling import ward
from shadowlog_domain.universes.magic.spirits import ServicesChanged, spirit_in
from shadowlog_domain.universes.magic.traditions import forbid
from shadowlog_domain.universes.servants import servant_of
from shadowlog_domain.universes.state.basics import AttributeName, DamageKind, Slug
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.world import Movement
from shadowlog_domain.universes.trials.effort import Task
from shadowlog_domain.universes.trials.resolution import resolve
from shadowlog_domain.universes.trials.simple import Attempt
from shadowlog_domain.universes.wounds import hurt

MOVEMENT = "movement"


class OrderSpirit(Command[Scene], tag="universes.order_spirit"):
    """Call on one of the services that a spirit or a sprite owes, for a simple action.

    From then on its master's player may send its actions, as the GM may.
    """

    role = "player"

    character: CharacterId
    spirit: CharacterId
    service: Name

    def play(self, table: Table[Scene]) -> None:
        runner = able_actor(table, self.character)
        servant = require_able(servant_of(table, runner, self.spirit, "spirit"), "spirit")
        spirit = spirit_in(servant)
        if spirit.kind == "spirit" and not spirit.bound:
            forbid(runner, "must_bind", "commanding a spirit that is not bound")
        if not spirit.services:
            raise Refusal("not_enough", f"{servant.name} owes no more services.", field="spirit")
        take_action(table, runner, "simple", "an_order")
        table.emit(ServiceCalled(runner.id, servant.id, self.service))
        table.emit(ServicesChanged(servant.id, -1))


class ServiceCalled(Event[Scene], tag="universes.service_called"):
    seen_by = "owner"

    character: CharacterId
    spirit: CharacterId
    service: str

    def apply(self, scene: Scene) -> Scene:
        body = scene.characters[self.spirit]
        return scene.with_character(replace(body, spirit=body.spirit and replace(body.spirit, orders=self.service)))

    def tell(self, names: Names) -> str:
        return sentence(f"{names[self.character]} asks {names[self.spirit]} for a service: {self.service}")


class ReleaseSpirit(Command[Scene], tag="universes.release_spirit"):
    """Let a spirit or a sprite go, with whatever it still owes."""

    role = "player"

    character: CharacterId
    spirit: CharacterId

    def play(self, table: Table[Scene]) -> None:
        spirit_in(servant_of(table, table.actor(self.character), self.spirit, "spirit"))
        dismiss(table, self.spirit)


class UsePower(Attempt, tag="universes.use_power"):
    """Have a spirit use one of its powers, with its Force as the skill.

    A target that resists sets the attribute in `resisted_by` against it, plus any tokens put into banishing. A
    power with `damage` deals Force plus the net hits. `movement` multiplies a driver's safe speed by the Force,
    or divides it if it `slows`, until the spirit uses it again.
    """

    power: Slug
    target: CharacterId | None = None
    resisted_by: AttributeName | None = None
    damage: DamageKind | None = None
    slows: bool = False

    def play(self, table: Table[Scene]) -> None:
        runner = self.actor(table)
        spirit = spirit_in(runner, "character")
        if self.power not in spirit.powers:
            raise Refusal("unknown_id", f"{runner.name} has no power {self.power!r}.", field="power")
        target = table.target(self.target, "target") if self.target else None
        trial = self.begin(table, Task(self.power, rating=spirit.force, pool="magic"))
        defence = [Term(self.resisted_by, target.attribute(self.resisted_by))] if target and self.resisted_by else []
        if target and (defence or self.damage or self.slows):
            defence.append(ward(table.scene, target, "banishing"))
        result = resolve(table, trial, *defence, against=target if defence else None)

        affected = target.id if target and result.success else None
        table.emit(PowerUsed(runner.id, self.power, affected, self.slows))
        if affected and self.damage:
            value = reckon(table, runner, "DV", (Term("Force", spirit.force), Term("net hits", result.net_hits)))
            hurt(table, affected, self.damage, value)


class PowerUsed(Event[Scene], tag="universes.power_used"):
    seen_by = "table"

    character: CharacterId
    power: str
    affected: CharacterId | None
    slows: bool

    def apply(self, scene: Scene) -> Scene:
        if self.power != MOVEMENT:
            return scene
        kept_up = {self.character: Movement(self.affected, self.slows)} if self.affected else {}
        return replace(scene, movements=dropping(scene.movements, self.character) | kept_up)

    def tell(self, names: Names) -> str:
        upon = f" on {names[self.affected]}" if self.affected else ""
        return f"{names[self.character]} uses {spaced(self.power)}{upon}."
