"""Grenades, gas and whatever else hurts everyone near a place."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from shadowlog_domain.kit import Asking, CharacterId, Command, Event, Later, Names, Offer, Outcome, Place, Table, about
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.combat.ground import Centre, caught
from shadowlog_domain.universes.state.basics import Boxes, DamageKind
from shadowlog_domain.universes.state.gear import SIGNED_AP, ArmorPiercing
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.wounds import aftermath, gravity, hurt


class Blast(Command[Scene], tag="universes.blast"):
    """Deal the same damage to everyone within a radius of a place. Each soaks it as usual, and cover is no help."""

    titled = "Set off a blast"
    doubts = SIGNED_AP
    also_called = ("explosion|explode|detonate", "grenade [go_off|explode]")
    phrases = ("[at|on] <at>", "[within] <radius_m> m|metre [radius]", "[for] <value> [box] [of] <kind> [damage]")

    at: Centre
    radius_m: Annotated[int, Meta(ge=0, le=1000), about("How far it reaches.", label="Radius", unit="m")]
    value: Annotated[Boxes, about("The damage before it is soaked.", label="DV")]
    kind: Annotated[DamageKind, about("The kind of damage.")] = "physical"
    ap: ArmorPiercing = 0
    armor: Annotated[bool, about("Whether armour counts.", label="Armour")] = True

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if(any(choices.is_placed(asking, id) for id in asking.scene.stances))

    def play(self, table: Table[Scene]) -> None:
        table.emit(BlastWentOff(self.at, self.radius_m))
        for victim in caught(table.scene, self.at, self.radius_m):
            table.emit(CaughtInBlast(victim.id))
            hurt(table, victim.id, self.kind, self.value, ap=self.ap, armor=self.armor)


class BlastWentOff(Event[Scene], tag="universes.blast_went_off"):
    seen_by = "table"

    at: Place
    radius_m: int

    def tell(self, names: Names) -> str:
        return f"A blast goes off at {self.at}, and reaches {self.radius_m} m."

    def headline(self, names: Names, later: Later) -> str:
        victims = [it.character for it in later.take(CaughtInBlast, before=BlastWentOff)]
        victims.sort(key=lambda id: -gravity(later, id))
        told = [f"{names[id]}{': ' * bool(harm := aftermath(later, id, BlastWentOff))}{harm}" for id in victims]
        return f"A blast at {self.at} catches {'; '.join(told)}." if told else self.text


class CaughtInBlast(Event[Scene], tag="universes.caught_in_blast"):
    seen_by = "table"

    character: CharacterId

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} is caught in the blast."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("attack", "", target=self.character, result="hit")
