"""One melee attack and its defence, through to the wounds and any counterattack."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec.structs import replace

from shadowlog_domain.cp2020.checks.lighting import sight_terms
from shadowlog_domain.cp2020.checks.luck import require_luck
from shadowlog_domain.cp2020.checks.rolling import Result, attempt, roll_check
from shadowlog_domain.cp2020.choices import OwnWeapon
from shadowlog_domain.cp2020.combat.blades import (
    cuts_through,
    fighting_skill,
    fighting_terms,
    kind_of,
    risk_shattering,
    stopped_by,
    wielded,
)
from shadowlog_domain.cp2020.combat.fumbles import Fumbled, melee_fumble, opening_for, opening_term, use_opening
from shadowlog_domain.cp2020.combat.holding import WeaponBroken
from shadowlog_domain.cp2020.harm.hits import HitLanded, hits_told, land, locate, roll_damage
from shadowlog_domain.cp2020.harm.reprieve import suffer_or_ask
from shadowlog_domain.cp2020.harm.saves import knock_down
from shadowlog_domain.cp2020.harm.wounds import suffer
from shadowlog_domain.cp2020.revisions import refuse_idle
from shadowlog_domain.cp2020.scene import Scene
from shadowlog_domain.cp2020.sheet.anatomy import Aim, Location, called_shot
from shadowlog_domain.cp2020.sheet.effective import dodge_terms, skill_terms, strength
from shadowlog_domain.cp2020.sheet.gear import MeleeWeapon
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.cp2020.sheet.stats import CheckLuck, Skill, melee_bonus
from shadowlog_domain.kit import (
    CharacterId,
    Event,
    Later,
    Names,
    Outcome,
    Prompt,
    Refusal,
    Table,
    Term,
    Value,
    about,
    reckon,
    spaced,
    total_of,
)

Manoeuvre = Literal["strike", "kick", "throw"]
Guard = Literal["dodge", "parry", "none"]
Ending = Literal["hit", "cheap_shot", "dodged", "parried", "fumbled", "called_off"]

_VERBS = {"a strike": "punches", "a kick": "kicks", "a throw": "throws and hurts"}
_UNARMED: dict[Manoeuvre, str] = {"strike": "1d6/2", "kick": "1d6", "throw": "1d6"}


class Defense(Value, kw_only=True):
    """How an attack is met. A parry is made with `weapon`, or bare hands, and answered with a `counter`."""

    how: Annotated[Guard, about("A dodge, a parry at -3, or no defence.")] = "dodge"
    weapon: Annotated[OwnWeapon | None, about("What to parry with, if not bare hands.")] = None
    skill: Annotated[Skill | None, about("The skill, if not the usual one.")] = None
    counter: Annotated[bool, about("Whether to strike back after a parry.")] = True
    luck: CheckLuck = 0

    def readied(self, table: Table[Scene], defender: Punk) -> MeleeWeapon | None:
        """Refuses a defence that cannot be made, and gives the weapon that parries."""
        refuse_idle(table, "weapon", self.weapon and self.how != "parry", "Only a parry is made with a weapon.")
        block = wielded(table.scene, defender, self.weapon) if self.how == "parry" else None
        require_luck(defender, self.luck)
        if self.how == "parry" and not defender.arms:
            raise Refusal("incapacitated", f"{defender.name} has no arm to parry with.", field="how")
        return block


class Swing(Prompt, tag="cp2020.swing", kw_only=True):
    """An attack that has been declared. `terms` are its penalties and modifiers."""

    character: CharacterId
    target: CharacterId
    move: Manoeuvre = "strike"
    weapon: str | None = None
    skill: str | None = None
    called: Aim | None = None
    at: CharacterId | None = None
    terms: tuple[Term, ...] = ()
    luck: int = 0

    def question(self, names: Names) -> str:
        return f"{names[self.character]} attacks with {self.means}. Does {names[self.target]} dodge or parry?"

    @property
    def means(self) -> str:
        return f"the {self.weapon}" if self.weapon else f"a {self.move}"

    def lapsed(self, scene: Scene) -> bool:
        """Whether the attacker has fallen, or lost the weapon, while the defender was choosing."""
        attacker = scene.punk(self.character)
        try:
            wielded(scene, attacker, self.weapon)
        except Refusal:
            return True
        return bool(attacker.disabled())

    def unopposed(self, scene: Scene) -> bool:
        """A cheap shot hits by itself, and so does an attack on someone whom a fumble left wide open."""
        opening = opening_for(scene, self.character, self.target)
        return bool(scene.punk(self.target).disabled() or (opening and opening.certain))


class Exchange:
    """Making one refuses what either side cannot do. Playing it out rolls the dice."""

    def __init__(self, table: Table[Scene], swing: Swing, defense: Defense) -> None:
        self.table, self.swing, self.defense = table, swing, defense
        self.attacker, self.defender = table.scene.punk(swing.character), table.scene.punk(swing.target)
        self.weapon = wielded(table.scene, self.attacker, swing.weapon)
        self.block = defense.readied(table, self.defender)
        self.critical = False

    def play_out(self) -> None:
        unopposed = self.swing.unopposed(self.table.scene)
        opening = use_opening(self.table, self.swing.character, self.swing.target)
        skill = fighting_terms(self.attacker, self.weapon, self.swing.skill)
        if unopposed:
            self._free_hit(skill)
        else:
            self._contest([*skill, opening_term(opening)])

    def _free_hit(self, skill: list[Term]) -> None:
        swing = self.swing
        self._tell("cheap_shot" if self.defender.disabled() else "hit")
        placed = swing.called and attempt(self.table, swing.character, "called shot", skill, 15, swing.luck).made
        self._connect(swing.called if placed else None)

    def _contest(self, skill: list[Term]) -> None:
        table, swing = self.table, self.swing
        # A hidden attacker rolls in secret, after which the defender could no longer throw their own die.
        defence = self._defend() if self.attacker.hidden else None
        terms = (*skill, *swing.terms, called_shot(swing.called), *sight_terms(table, self.attacker))
        attack = roll_check(table, swing.character, "attack", terms, swing.luck)
        self.critical = attack.critical
        if attack.fumbled:
            self._fumble(attack)
            return
        defence = defence or self._defend()
        if defence is None or attack.beats(defence):
            self._tell("hit", attack, defence)
            self._connect(swing.called)
        elif self.defense.how == "dodge":
            self._tell("dodged", attack, defence)
        else:
            self._tell("parried", attack, defence)
            self._meet_block()
            self._counter()

    def _tell(self, outcome: Ending, attack: Result | None = None, defence: Result | None = None) -> None:
        totals = (attack.total if attack else None, defence.total if defence else None)
        self.table.emit(BlowStruck(self.swing.character, self.swing.target, self.swing.means, outcome, *totals))

    def _fumble(self, attack: Result) -> None:
        self._tell("fumbled", attack)
        melee_fumble(self.table, self.attacker.id, self.defender.id, self.weapon)
        if self.weapon and self.weapon.make == "mono" and not self._broken(self.attacker, self.weapon):
            self.table.emit(WeaponBroken(self.attacker.id, self.weapon.name, "shatters"))

    def _defend(self) -> Result | None:
        defense = self.defense
        if defense.how == "none":
            return None
        if defense.how == "parry":
            terms = [*fighting_terms(self.defender, self.block, defense.skill), Term("parry", -3)]
        else:
            terms = skill_terms(self.defender, defense.skill, "ref") if defense.skill else dodge_terms(self.defender)
        return roll_check(self.table, self.defender.id, defense.how, terms, defense.luck)

    def _damage(self, *, maximum: bool = False) -> int:
        punk, weapon = self.attacker, self.weapon
        dice = weapon.damage if weapon else _UNARMED[self.swing.move]
        martial = weapon is None and fighting_skill(punk, None, self.swing.skill) == "martial_arts"
        terms = [
            Term(f"{dice} at most" if maximum else dice, roll_damage(self.table, punk, dice, maximum=maximum)),
            Term("strength", melee_bonus(strength(punk))),
            Term("martial arts", punk.skill("martial_arts") if martial else 0),
        ]
        if self.critical and kind_of(weapon) == "mono":
            terms.append(Term("mono critical", total_of(terms)))
        return max(0, reckon(self.table, punk, "damage", terms))

    def _connect(self, aim: Aim | None) -> None:
        table, victim = self.table, self.defender
        if self.swing.at:
            for thrown in (victim, table.scene.punk(self.swing.at)):
                location = locate(table, thrown)
                damage = roll_damage(table, self.attacker, "1d6/2", maximum=_at_mercy(thrown))
                _throw(table, thrown, location, damage, save=0)
            knock_down(table, victim.id)
            return
        location = locate(table, victim, aim)
        damage = self._damage(maximum=_at_mercy(victim))
        if self.swing.move == "throw":
            _throw(table, victim, location, damage, save=-2)
            knock_down(table, victim.id)
        else:
            suffer_or_ask(table, victim.id, [land(table, victim.id, location, damage, kind_of(self.weapon))])

    def _meet_block(self) -> None:
        table, block, blade = self.table, self.block, self.weapon
        if block and blade and cuts_through(block, blade):
            location, damage = locate(table, self.defender), self._damage()
            cover = Term(block.name, stopped_by(block, blade))
            suffer(table, self.defender.id, [land(table, self.defender.id, location, damage, kind_of(blade), cover)])
        elif block and blade:
            risk_shattering(table, self.defender, block, blade)
        elif block and kind_of(block) != "blunt" and self.swing.move == "strike":
            damage = roll_damage(table, self.defender, block.damage)
            suffer(table, self.attacker.id, [land(table, self.attacker.id, self.attacker.hand, damage, kind_of(block))])

    def _counter(self) -> None:
        """It costs no action, and can be dodged but not parried. If the block has gone, a fist serves."""
        attacker, defender = map(self.table.scene.punk, (self.attacker.id, self.defender.id))
        if not self.defense.counter or defender.disabled() or not defender.arms or attacker.dead:
            return
        weapon = self.block.name if self.block and not self._broken(defender, self.block) else None
        skill = self.defense.skill if weapon or not self.block else None
        penalty = (Term("counterattack", -3),)
        riposte = Swing(character=defender.id, target=attacker.id, weapon=weapon, skill=skill, terms=penalty)
        Exchange(self.table, riposte, Defense(luck=min(attacker.luck, attacker.luck_plan.dodge))).play_out()

    def _broken(self, punk: Punk, weapon: MeleeWeapon) -> bool:
        return any(now.name == weapon.name and now.broken for now in self.table.scene.punk(punk.id).weapons)


def _at_mercy(victim: Punk) -> bool:
    """Someone who is helpless or on the ground takes the most that the dice could do."""
    return bool(victim.disabled()) or "prone" in victim.conditions


def _throw(table: Table[Scene], victim: Punk, location: Location, damage: int, save: int) -> None:
    suffer_or_ask(table, victim.id, [replace(land(table, victim.id, location, damage, "blunt"), thrown=save)])


class BlowStruck(Event[Scene], tag="cp2020.blow_struck"):
    seen_by = "table"

    character: CharacterId
    target: CharacterId
    means: str
    outcome: Ending
    total: int | None
    against: int | None

    def tell(self, names: Names) -> str:
        totals = "" if self.against is None else f"{self.total} against {self.against}, "
        outcome = f"a {spaced(self.outcome)}" if self.outcome in ("hit", "cheap_shot") else spaced(self.outcome)
        return f"{names[self.character]} attacks {names[self.target]} with {self.means}: {totals}{outcome}."

    def verdict(self) -> str:
        return self.outcome

    def headline(self, names: Names, later: Later) -> str:
        attacker, target = names[self.character], names[self.target]
        totals = f"{self.against} against {self.total}"
        if self.outcome == "dodged":
            return f"{target} dodges {attacker}'s attack: {totals}."
        if self.outcome == "parried":
            return f"{target} parries {attacker}'s attack: {totals}."
        if hits := later.take(HitLanded, character=self.target, before=BlowStruck):
            blow = f"{_VERBS[self.means]} {target}" if self.means in _VERBS else f"hits {target} with {self.means}"
            return f"{attacker} {blow} {hits_told(hits, later, BlowStruck)}."
        if fumbles := later.take(Fumbled, character=self.character, before=BlowStruck):
            return f"{attacker} attacks {target} and fumbles: {spaced(fumbles[0].fumble)}."
        return self.text

    def outcomes(self) -> Iterable[Outcome]:
        if self.outcome != "called_off":
            result = "hit" if self.outcome in ("hit", "cheap_shot") else "miss"
            yield Outcome("attack", "", actor=self.character, target=self.target, result=result)
