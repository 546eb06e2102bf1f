"""Close combat. The target either fights back, and may win, or keeps out of reach and carries on."""

from collections.abc import Iterable
from typing import Annotated, Any

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Id,
    Names,
    Offer,
    Refusal,
    Table,
    Term,
    Value,
    about,
    one_of,
    reckon,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.combat.defence import AttackResolved, beat_defences
from shadowlog_domain.universes.combat.ground import require_reach
from shadowlog_domain.universes.common import gear_at_hand
from shadowlog_domain.universes.state.basics import DamageKind
from shadowlog_domain.universes.state.gear import UNARMED
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.trials.effort import Effort, Task, body_of
from shadowlog_domain.universes.trials.opposed import Assault, Challenge, Response
from shadowlog_domain.universes.wounds import hurt

DAMAGE_PER_HIT = 2


class Blow(Value):
    """What a fighter deals if they win."""

    character: CharacterId
    weapon: str
    damage: int
    strength: int
    kind: DamageKind
    ap: int

    def land(self, table: Table[Scene], target: str, net_hits: int) -> None:
        table.emit(AttackResolved(self.character, target, self.weapon, hit=True))
        terms = (
            Term(self.weapon, self.damage),
            Term("half Physical", self.strength),
            Term("net hits", DAMAGE_PER_HIT * net_hits),
        )
        value = reckon(table, table.scene.characters[self.character], "DV", terms)
        hurt(table, target, self.kind, value, ap=self.ap)


def _armed(table: Table[Scene], runner: Runner, effort: Effort, id: str | None) -> tuple[Task, Blow]:
    body = body_of(table, runner, effort)
    gear = gear_at_hand(body, id, "weapon") if id else None
    name, weapon = (gear.name, gear.arms) if gear else ("unarmed", UNARMED)
    if weapon is None or weapon.modes:
        raise Refusal("against_the_rules", f"{name} is not a close-combat weapon.", field="weapon")
    blow = Blow(body.id, name, weapon.damage, weapon.strength(body.attribute("physical")), weapon.kind, weapon.ap)
    return Task(weapon.skill or "close_combat", gear=id), blow


class Melee(Assault, tag="universes.melee"):
    """Attack in close combat, for the weapon's DV plus 2 for each net hit.

    If the target fights back it is an opposed test, and whoever wins deals the damage. If not, the attacker
    has the target's defence to beat. With no `weapon` the attack is unarmed and deals stun. On the map, the
    two must be within 2 m.
    """

    titled = "Attack in close combat"
    also_called = (
        "strike",
        "attack|hit",
        "stab|slash|cut|swing|club {weapon?=blade}",
        "bash",
        "punch|kick {weapon=null}",
        "throw_a_punch {weapon=null}",
        "hack|lunge|chop at <target> {weapon?=blade}",
        "slice {weapon?=blade}",
        "headbutt|elbow|deck|slug|sock {weapon=null}",
        "clobber|whack|smack|clock|batter|bludgeon|whip",
        "take_a_swing {weapon?=blade}",
        "go|come at|for|after <target> with <weapon>",
        "knife {weapon?=blade}",
    )
    phrases = (
        "[at|on|in|against|t] <target>",
        "[with|using] <weapon>",
        "unarmed|bare_handed {weapon=null}",
        "in|to face|head|jaw|nose|throat|gut|stomach|ribs|chest|knee",
        "while he|she|they|hes|shes [is|are] down|prone",
    )

    weapon: Annotated[
        Id | None,
        one_of(choices.blades, aliases=choices.as_blades),
        about("What they strike with. Left out, they are unarmed."),
    ] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        fighting = bool(choices.fighter(asking))
        if armed := choices.blades(asking):
            yield Offer(choose=("weapon",), now=fighting)
        if fighting:
            yield Offer("Unarmed attack", {"weapon": None}) if armed else Offer()

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        """Whoever has a weapon is not taken to mean their fists."""
        return {"weapon": ...} if choices.blades(asking) or choices.guns(asking) else {}

    def play(self, table: Table[Scene]) -> None:
        task, blow = _armed(table, self.actor(table), self, self.weapon)
        require_reach(table, table.scene.characters[blow.character], self.opponent(table))
        Swing(self.engage(table, task), self.target, blow).put(table, self.response)


class Swing(Challenge, tag="universes.swing"):
    resisting, ignoring = "Fight back", "Keep out of reach"
    with_a_weapon = True

    blow: Blow

    def task(self, table: Table[Scene], response: Response) -> Task:
        return _armed(table, table.scene.characters[self.target], response, response.weapon)[0]

    def question(self, names: Names) -> str:
        return f"{names[self.blow.character]} closes in. Does {names[self.target]} fight back, or keep out of reach?"

    def settle(self, table: Table[Scene], response: Response) -> None:
        target = table.scene.characters[self.target]
        if response.fight_back:
            _, riposte = _armed(table, target, response, response.weapon)
            lead = self.contest(table, response)
            if lead < 0:
                riposte.land(table, self.blow.character, -lead)
        else:
            (result,) = beat_defences(table, self.trial, [(target, ())])
            lead = result.net_hits
            if not result.success:
                table.emit(AttackResolved(self.blow.character, target.id, self.blow.weapon, hit=False))
        if lead > 0:
            self.blow.land(table, target.id, lead)
