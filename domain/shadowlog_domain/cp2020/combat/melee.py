"""Attacking and defending hand to hand, and meat shields."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec.structs import replace

from shadowlog_domain.cp2020.checks.luck import require_luck
from shadowlog_domain.cp2020.checks.rolling import roll_check
from shadowlog_domain.cp2020.checks.skills import Contested
from shadowlog_domain.cp2020.choices import OWN_LIMBS, Actor, Other, OwnWeapon, Place, fighter_asked, has_a_foe
from shadowlog_domain.cp2020.combat.actions import can_move, take_action
from shadowlog_domain.cp2020.combat.blades import fighting_terms, is_unusual, wielded
from shadowlog_domain.cp2020.combat.exchange import BlowStruck, Defense, Exchange, Manoeuvre, Swing
from shadowlog_domain.cp2020.combat.holding import ShieldReleased, require_no_unseen_hold
from shadowlog_domain.cp2020.combat.ranges import require_reach
from shadowlog_domain.cp2020.harm.conditions import able
from shadowlog_domain.cp2020.revisions import Changes, refuse_idle
from shadowlog_domain.cp2020.scene import Scene, require_another
from shadowlog_domain.cp2020.sheet.effective import dodge_terms
from shadowlog_domain.cp2020.sheet.gear import MeleeWeapon
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.cp2020.sheet.stats import CheckLuck, ClaimedModifier, Skill
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Names,
    Offer,
    Outcome,
    PromptId,
    Refusal,
    Table,
    TellingRefusal,
    Term,
    about,
    answer,
    ask,
)

_UNARMED = "unarmed|bare_handed {weapon=null}"


def _blades_at_hand(asking: Asking[Scene]) -> list[MeleeWeapon]:
    punk = asking.actor()
    sound = (weapon for weapon in punk.melee_weapons if not weapon.broken) if punk else ()
    return [weapon for weapon in sound if weapon.held or not fighter_asked(asking)]


class Strike(Command[Scene], tag="cp2020.strike"):
    """Attack with a fist, a kick, a throw or a `weapon`: REF + skill + 1d10 against a dodge or a parry.

    The stunned and the surprised are hit without a roll, and they and the prone take maximum damage. A gun is a 1d6
    club. A throw `at` someone else does 1d6/2 to both. The GM may give the `defense`; otherwise a prompt asks for it.
    """

    role = "player"
    known_beforehand = ("costs",)
    doubts = {
        "<target> left|right hand|foot": "To aim at the target's, say: in the left hand.",
        "grenade|grenades|molotov": "A throw here is a wrestler's. On the map, type: throw grenade at 12, 4.",
        "<called> punch|kick": "To aim at that part, put it last: punch NAME in the arm.",
    } | OWN_LIMBS
    also_called = (
        "attack",
        "hit",
        "hit <target> with <weapon>",  # As it is for a shot, so that with a gun the line must say which.
        "pistol_whip",
        "stab|slash|cut|swing|club {weapon?=blade}",
        "melee|bash|smash",
        "kick {move=kick weapon=null}",
        "throw {move=throw weapon=null}",
        "punch|throw_a_punch {move=strike weapon=null}",
        "hack|lunge|chop at <target> {weapon?=blade}",
        "slice {weapon?=blade}",
        "clobber|whack|smack|clock|batter|bludgeon|whip",
        "take_a_swing {weapon?=blade}",
        "go|come at|for|after <target> with <weapon>",
        "headbutt|elbow|deck|slug|sock {move=strike weapon=null}",
        "knife {weapon?=blade}",
    )
    phrases = (
        "[at|on|in|against|t] <target>",
        "[with|using] <weapon>",
        "in|to <called>",
        _UNARMED,
        "while he|she|they|hes|shes [is|are] down|prone",
        "[in|at] <called> of <target>",
    )

    character: Annotated[CharacterId, about("Who attacks.")]
    target: Annotated[Other, about("Whom to attack.")]
    weapon: Annotated[OwnWeapon | None, about("The weapon, if not bare hands.")] = None
    move: Annotated[Manoeuvre, about("The kind of unarmed attack.")] = "strike"
    skill: Annotated[Skill | None, about("The skill, if not the usual one.")] = None
    called: Annotated[Place | None, about("The part to aim for, at a penalty.")] = None
    at: Annotated[CharacterId | None, about("Someone to throw the target at.", label="Thrown into")] = None
    modifier: ClaimedModifier = 0
    luck: CheckLuck = 0
    defense: Annotated[Defense | None, about("How the target meets it. It is the GM's to give.")] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if not has_a_foe(asking):
            return
        for weapon in _blades_at_hand(asking):
            yield Offer(f"Strike with the {weapon.name}", {"weapon": weapon.name}, now=weapon.held)
        punk = asking.actor()
        unarmed = punk is not None and not any(weapon.held for weapon in punk.weapons)
        yield Offer("Punch", now=unarmed and fighter_asked(asking) is not None)
        yield Offer("Kick", {"move": "kick"})
        yield Offer("Throw", {"move": "throw"})

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        """Whoever has a weapon at hand is not taken to mean their fists."""
        punk = asking.actor()
        is_armed = _blades_at_hand(asking) or (punk and any(it.held for it in punk.guns))
        return {"weapon": ...} if is_armed and asking.given.get("move", "strike") == "strike" else {}

    def claims(self, scene: Scene) -> bool:
        return is_unusual(self.skill) or super().claims(scene)

    def play(self, table: Table[Scene]) -> None:
        punk = able(table, self.character)
        weapon = wielded(table.scene, punk, self.weapon)
        self._check(table, punk)
        swing = Swing(
            character=punk.id,
            target=self.target,
            move=self.move,
            weapon=weapon.name if weapon else None,
            skill=self.skill,
            called=self.called,
            at=self.at,
            terms=(*take_action(table, punk), Term("modifier", self.modifier)),
            luck=self.luck,
        )
        if swing.unopposed(table.scene):
            Exchange(table, swing, Defense(how="none")).play_out()
        elif self.defense:
            Exchange(table, swing, self.defense).play_out()
        else:
            ask(table, self.target, swing, answers=(Defend,))

    def _check(self, table: Table[Scene], punk: Punk) -> None:
        require_another(table.opponent(self.target), punk.id, "target")
        require_reach(table, punk, table.scene.punk(self.target))
        require_luck(punk, self.luck)
        if self.defense:
            table.require_gm("choose for the defender", "defense")
        if self.weapon and self.move != "strike":
            raise Refusal("invalid", f"A {self.move} is made without a weapon.", field="weapon")
        if not (punk.legs == 2 if self.move == "kick" else punk.arms):
            raise Refusal("incapacitated", f"{punk.name} lacks the limbs for a {self.move}.", field="move")
        refuse_idle(table, "called", self.called and self.at, "A throw into someone else cannot be called.")
        if self.at:
            if self.move != "throw" or self.at in (punk.id, self.target):
                raise Refusal("invalid", "Only a throw goes at someone, who must be a third person.", field="at")
            table.opponent(self.at, "at")


class Defend(Command[Scene], Defense, tag="cp2020.defend", kw_only=True):
    """Dodge a melee attack, or parry it at -3, and roll both sides. The defender wins a tie.

    A parry earns a free counterattack at -3. A blade cuts the fist that it blocks, a weapon that blocks another may
    shatter, and wood lets an armour-piercing weapon through.
    """

    role = "player"
    also_called = (
        "dodge|duck|evade {how=dodge}",
        "parry|block [it|the_blow|the_attack] {how=parry}",
        "take the blow|hit {how=none}",
        "dodge|duck|get|jump|dive out of way {how=dodge}",
        "dodge|duck it {how=dodge}",
    )
    phrases = (_UNARMED,)

    prompt: PromptId

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer("Dodge", {"how": "dodge"})
        for weapon in _blades_at_hand(asking):
            yield Offer(f"Parry with the {weapon.name}", {"how": "parry", "weapon": weapon.name})
        yield Offer("Parry unarmed" if _blades_at_hand(asking) else "Parry", {"how": "parry"})
        yield Offer("Take the blow", {"how": "none"})

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        return {"weapon": ...} if asking.given.get("how") == "parry" and _blades_at_hand(asking) else {}

    def claims(self, scene: Scene) -> bool:
        return is_unusual(self.skill)

    def play(self, table: Table[Scene]) -> None:
        swing = answer(table, self.prompt, Swing)
        if table.has(Changes.DEFENCES_ARE_CHECKED_FIRST):  # Or being refused would tell that the attack still stands.
            self.readied(table, table.scene.punk(swing.target))
        if swing.lapsed(table.scene):
            table.emit(BlowStruck(swing.character, swing.target, swing.means, "called_off", None, None))
        else:
            Exchange(table, swing, self).play_out()


class TakeShield(Command[Scene], tag="cp2020.take_shield"):
    """Grab someone as a meat shield, who then stops their BODY plus twice their SP of each shot at you.

    Anyone who can move opposes the grab with a dodge. The shield is wounded by each shot as usual.
    """

    role = "player"
    titled = "Grab a meat shield"
    also_called = ("grab", "use|grab|take <shield> as [human|meat] shield", "human_shield|meat_shield")
    phrases = ("use him|her|them as [human|meat] shield",)

    character: Actor
    shield: Annotated[Other, about("Whom to grab.")]
    luck: CheckLuck = 0

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if fighter_asked(asking) and has_a_foe(asking):
            yield Offer()

    def play(self, table: Table[Scene]) -> None:
        punk, shield, held = able(table, self.character), table.opponent(self.shield, "shield"), table.scene.shields
        require_another(shield, punk.id, "shield")
        require_reach(table, punk, shield)
        require_luck(punk, self.luck)
        if not punk.arms:
            raise Refusal("incapacitated", f"{punk.name} has no arm to hold anyone with.", field="character")
        require_no_unseen_hold(table, punk.id, shield.id)
        if not {punk.id, shield.id}.isdisjoint((*held, *held.values())):
            raise Refusal("against_the_rules", "One of the two is holding or being held already.", field="shield")
        terms = (*fighting_terms(punk, None, None), *take_action(table, punk))
        if can_move(table.scene, shield):
            grab = roll_check(table, punk.id, "grab", terms, self.luck)
            dodge = roll_check(table, shield.id, "dodge", dodge_terms(shield), shield.luck_plan.dodge)
            table.emit(Contested(punk.id, shield.id, "grab", grab.total, dodge.total, grab.beats(dodge)))
            if not grab.beats(dodge):
                return
        table.emit(ShieldTaken(punk.id, shield.id))


class ShieldTaken(Event[Scene], tag="cp2020.shield_taken"):
    seen_by = "table"

    character: CharacterId
    shield: CharacterId

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, shields={**scene.shields, self.character: self.shield})

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} holds {names[self.shield]} as a meat shield."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", actor=self.character, target=self.shield, result="held")


class DropShield(Command[Scene], tag="cp2020.drop_shield"):
    """Let go of a meat shield. The GM sends it too when the shield breaks free."""

    role = "player"
    titled = "Let go of the meat shield"
    also_called = ("let go",)

    character: Annotated[CharacterId, about("Who is holding one.")]

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        held = asking.scene.shields.get(punk.id) if (punk := asking.actor()) else None
        if held and asking.scene.shows(held, asking.seat):
            yield Offer()

    def play(self, table: Table[Scene]) -> None:
        punk = table.own(self.character)
        if punk.id not in table.scene.shields:
            raise TellingRefusal("invalid", f"{punk.name} is not holding anyone.", field="character")
        table.emit(ShieldReleased(punk.id))
