"""Attacking and defending hand to hand, and meat shields."""

from msgspec.structs import replace

from shadowlog_domain.cp2020.checks.luck import require_luck
from shadowlog_domain.cp2020.checks.rolling import roll_check
from shadowlog_domain.cp2020.checks.skills import Contested
from shadowlog_domain.cp2020.combat.actions import can_move, take_action
from shadowlog_domain.cp2020.combat.blades import fighting_terms, wielded
from shadowlog_domain.cp2020.combat.exchange import BlowStruck, Defense, Exchange, Manoeuvre, Swing
from shadowlog_domain.cp2020.combat.holding import ShieldReleased
from shadowlog_domain.cp2020.harm.conditions import able
from shadowlog_domain.cp2020.scene import Scene, require_another
from shadowlog_domain.cp2020.sheet.anatomy import Aim
from shadowlog_domain.cp2020.sheet.effective import dodge_terms
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.cp2020.sheet.stats import LuckPoints, Modifier, Skill
from shadowlog_domain.kit import CharacterId, Command, Event, Name, Names, PromptId, Refusal, Table, Term, answer, ask


class Strike(Command[Scene], tag="cp2020.strike"):
    """Attack with a fist, a kick, a throw or a `weapon`: REF + skill + 1d10 against a dodge or a parry.

    The stunned and the surprised are hit without a roll, and they and the prone take maximum damage. A gun is a 1d6
    club. A throw `at` someone else does 1d6/2 to both. The GM may give the `defense`; otherwise a prompt asks for it.
    """

    role = "player"

    character: CharacterId
    target: CharacterId
    weapon: Name | None = None
    move: Manoeuvre = "strike"
    skill: Skill | None = None
    called: Aim | None = None
    at: CharacterId | None = None
    modifier: Modifier = 0
    luck: LuckPoints = 0
    defense: Defense | None = None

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
        require_luck(punk, self.luck)
        if self.defense:
            table.require_gm("choose for the defender", "defense")
        if self.weapon and self.move != "strike":
            raise Refusal("invalid", f"A {self.move} is made without a weapon.", field="weapon")
        if not (punk.legs == 2 if self.move == "kick" else punk.arms):
            raise Refusal("incapacitated", f"{punk.name} lacks the limbs for a {self.move}.", field="move")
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

    prompt: PromptId

    def play(self, table: Table[Scene]) -> None:
        swing = answer(table, self.prompt, Swing)
        if swing.lapsed(table.scene):
            table.emit(BlowStruck(swing.character, swing.target, swing.means, "called_off", None, None))
        else:
            Exchange(table, swing, self).play_out()


class TakeShield(Command[Scene], tag="cp2020.take_shield"):
    """Grab someone as a meat shield, who then stops their BODY plus twice their SP of each shot at you.

    Anyone who can move opposes the grab with a dodge. The shield is wounded by each shot as usual.
    """

    role = "player"

    character: CharacterId
    shield: CharacterId
    luck: LuckPoints = 0

    def play(self, table: Table[Scene]) -> None:
        punk, shield, held = able(table, self.character), table.opponent(self.shield, "shield"), table.scene.shields
        require_another(shield, punk.id, "shield")
        require_luck(punk, self.luck)
        if not punk.arms:
            raise Refusal("incapacitated", f"{punk.name} has no arm to hold anyone with.", field="character")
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


class DropShield(Command[Scene], tag="cp2020.drop_shield"):
    """Let go of a meat shield. The GM sends it too when the shield breaks free."""

    role = "player"

    character: CharacterId

    def play(self, table: Table[Scene]) -> None:
        punk = table.own(self.character)
        if punk.id not in table.scene.shields:
            raise Refusal("invalid", f"{punk.name} is not holding anyone.", field="character")
        table.emit(ShieldReleased(punk.id))
