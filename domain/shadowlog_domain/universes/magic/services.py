"""What a spirit does once it is there: its services and its powers."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Name,
    Names,
    Offer,
    Refusal,
    Seat,
    Table,
    Term,
    about,
    capitalised,
    dismiss,
    dropping,
    one_of,
    reckon,
    sentence,
    spaced,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.actions import take_action
from shadowlog_domain.universes.common import Opponent, OwnSpirit, able_actor, require_able
from shadowlog_domain.universes.effects import Carried, lay
from shadowlog_domain.universes.magic.counterspelling import ward
from shadowlog_domain.universes.magic.spirits import ARTS, ServicesChanged, spirit_in
from shadowlog_domain.universes.magic.traditions import forbid
from shadowlog_domain.universes.magic.usual_effects import usual_effect
from shadowlog_domain.universes.revisions import Changes, refuse_if
from shadowlog_domain.universes.servants import conscious_master, servant_of
from shadowlog_domain.universes.state.basics import Actor, AttributeName, DamageKind, Slug
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.world import Movement
from shadowlog_domain.universes.trials.effort import Task
from shadowlog_domain.universes.trials.resolution import Feat, resolve
from shadowlog_domain.universes.trials.simple import Attempt
from shadowlog_domain.universes.wounds import hurt

MOVEMENT = "movement"


class OrderSpirit(Command[Scene], tag="universes.order_spirit"):
    """Call on one of the services that a spirit or a sprite owes, for a simple action.

    From then on its master's player may send its actions, as the GM may.
    """

    role = "player"
    known_beforehand = ("costs",)
    also_called = ("order|tell|command <spirit> to <service...>",)
    doubts = {"to leave|go_home|go_away": "To let it go, say: release."}

    character: Actor
    spirit: OwnSpirit
    service: Annotated[Name, about("What it is to do.")]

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
    also_called = ("dismiss|release|free <spirit>",)

    character: Actor
    spirit: OwnSpirit

    def play(self, table: Table[Scene]) -> None:
        spirit_in(servant_of(table, conscious_master(table, self.character), self.spirit, "spirit"))
        dismiss(table, self.spirit)


class UsePower(Attempt, tag="universes.use_power"):
    """Have a spirit use one of its powers, with its Force as the skill.

    A target that resists sets the attribute in `resisted_by` against it, plus any tokens put into banishing. A
    power with `damage` deals Force plus the net hits. `movement` multiplies a driver's safe speed by the Force,
    or divides it if it `slows`, until the spirit uses it again. An effect that it `carries` lies on the target, or
    with none on the spirit.
    """

    power: Annotated[Slug, one_of(choices.powers), about("Which of its powers.")]
    target: Annotated[Opponent | None, about("Whom it is used on.")] = None
    resisted_by: Annotated[AttributeName | None, about("The attribute that the target sets against it.")] = None
    damage: Annotated[DamageKind | None, about("The kind of damage that it deals, if any.", claim=True)] = None
    slows: Annotated[bool, about("Whether Movement slows its target instead.")] = False
    carries: Carried = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer(choose=("target",), now=True)

    def reads_secrets(self, seat: Seat) -> bool:
        """Others may be guarding one of the sender's own."""
        return super().reads_secrets(seat) or (bool(self.target) and not seat.sees_all)

    def play(self, table: Table[Scene]) -> None:
        runner = self.actor(table)
        spirit = spirit_in(runner, "character")
        if self.power not in spirit.powers:
            raise Refusal("unknown_id", f"{runner.name} has no power {self.power!r}.", field="power")
        target = table.target(self.target, "target") if self.target else None
        is_aimed = self.resisted_by or self.damage or self.slows
        refuse_if(table, is_aimed and not target, "invalid", "Say whom the power is used on.", "target")
        refuse_if(table, self.slows and self.power != MOVEMENT, "invalid", "Only Movement slows.", "slows")
        pool = ARTS[spirit.kind].gift if table.has(Changes.SPRITES_USE_RESONANCE) else "magic"
        trial = self.begin(table, Task(self.power, rating=spirit.force, pool=pool))
        defence = [Term(self.resisted_by, target.attribute(self.resisted_by))] if target and self.resisted_by else []
        if target and (defence or self.damage or self.slows):
            defence.append(ward(table.scene, target, "banishing"))
        result = resolve(table, trial, *defence, against=target if defence else None)

        affected = target.id if target and result.success else None
        table.emit(PowerUsed(runner.id, self.power, affected, self.slows))
        if affected and self.damage:
            value = reckon(table, runner, "DV", (Term("Force", spirit.force), Term("net hits", result.net_hits)))
            hurt(table, affected, self.damage, value)
        if result.success and (effect := self.carries or usual_effect(table, self.power)):
            lay(table, effect, capitalised(spaced(self.power)), [target or runner], runner.id)


class PowerUsed(Feat, Event[Scene], tag="universes.power_used"):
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
