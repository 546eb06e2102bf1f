"""Stun and death saves: one d10, which must not beat BODY as the wounds leave it."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from msgspec.structs import replace

from shadowlog_domain.cp2020.checks.luck import require_luck, spend_luck
from shadowlog_domain.cp2020.combat.holding import ShieldReleased, WeaponDropped
from shadowlog_domain.cp2020.harm.conditions import afflict, relieve, turns
from shadowlog_domain.cp2020.headlines import Aftermath, Consequence
from shadowlog_domain.cp2020.scene import ROUND, Scene, SheetEvent
from shadowlog_domain.cp2020.sheet.anatomy import LIGHT, MORTAL
from shadowlog_domain.cp2020.sheet.punk import Condition, LuckPlan, Punk
from shadowlog_domain.cp2020.sheet.stats import LuckPoints, Modifier
from shadowlog_domain.kit import (
    CharacterId,
    Command,
    Outcome,
    Refusal,
    Table,
    Term,
    about,
    d10,
    dropping,
    reckon,
    total_of,
)

Save = Literal["stun", "death"]

_FAILED_SAVE = "a failed death save"


def stun_terms(punk: Punk, *, wounds: bool = True) -> list[Term]:
    return [
        Term("BODY", punk.stats.body),
        Term("wounds", -max(0, punk.level - LIGHT) if wounds else 0),
        Term("pain editor", 2 if punk.boost("pain_editor") else 0),
        Term("adrenaline", 2 if "adrenaline" in punk.conditions else 0),
    ]


def failed_by(table: Table[Scene], character: str, save: Save, terms: Sequence[Term], luck: int) -> int:
    """Rolls a save and gives the margin of failure, or 0. Luck counts one for one, and none is spent past certainty."""
    spent = spend_luck(table, character, min(luck, 10 - total_of(terms)), f"{save} save")
    punk = table.scene.punk(character)
    number = reckon(table, punk, f"{save} save", (*terms, Term("Luck", spent)))
    (face,) = table.roll(f"{save}_save", d10(), by=punk, seen_by="table")
    table.emit(SaveRolled(character, save, face, face <= number))
    return max(0, face - number)


def insensible(punk: Punk) -> bool:
    """Past anything that a stun save could do."""
    return punk.dead or "knocked_out" in punk.conditions or punk.suffers("coma") or punk.suffers("gut_wound")


def stun_save(table: Table[Scene], character: str, plan: LuckPlan, *more: Term) -> None:
    """Failing by 1 or 2 staggers, by 3 or 4 stuns until a save is made, and by more knocks out for 1d10 turns first."""
    punk = table.scene.punk(character)
    if insensible(punk):
        return
    margin = failed_by(table, character, "stun", (*stun_terms(punk), *more), plan.stun_save)
    if margin >= 5:
        (count,) = table.roll("knocked_out", d10(), by=punk, seen_by="table")
        relieve(table, character, "stunned")
        afflict(table, character, "knocked_out", turns(table.scene, character, count))
        collapse(table, character)
    elif margin:
        afflict(table, character, "stunned" if margin >= 3 else "staggered", turns(table.scene, character, 1))


def knock_down(table: Table[Scene], character: str) -> None:
    if "prone" not in table.scene.punk(character).conditions:
        afflict(table, character, "prone")


def collapse(table: Table[Scene], character: str) -> None:
    """Falls, and lets go of everything."""
    knock_down(table, character)
    for weapon in table.scene.punk(character).weapons:
        if weapon.held:
            table.emit(WeaponDropped(character, weapon.name, difficulty=0))
    if character in table.scene.shields:
        table.emit(ShieldReleased(character))


def can_come_round(punk: Punk) -> bool:
    """Whether the save can be made at all. If not, none is rolled until the wounds have healed enough."""
    return total_of(stun_terms(punk)) + min(punk.luck, punk.luck_plan.stun_save) >= 1


def try_to_come_round(table: Table[Scene], character: str, condition: Condition) -> None:
    punk = table.scene.punk(character)
    if failed_by(table, character, "stun", stun_terms(punk), punk.luck_plan.stun_save):
        afflict(table, character, condition, ROUND)
    else:
        relieve(table, character, condition)


def death_save(table: Table[Scene], character: str, plan: LuckPlan, *more: Term) -> None:
    punk = table.scene.punk(character)
    terms = (Term("BODY", punk.stats.body), Term("mortal wounds", -max(0, punk.real_level - MORTAL)), *more)
    if failed_by(table, character, "death", terms, plan.death_save):
        table.emit(Died(character, _FAILED_SAVE))


def mortal_save(table: Table[Scene], character: str, plan: LuckPlan, *, destroyed: bool) -> None:
    """The death save that a wound may call for. A destroyed part always does, and makes a mortal one a level worse."""
    punk = table.scene.punk(character)
    mortal = punk.real_level >= MORTAL
    if not punk.dead and (mortal or destroyed):
        death_save(table, character, plan, Term("destroyed part", -1 if mortal and destroyed else 0))


class SaveRolled(SheetEvent, tag="cp2020.save_rolled"):
    seen_by = "table"
    rank = "detail"

    save: Save
    face: int
    made: bool

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return punk.restarted("death_save", scene.clock) if self.save == "death" else punk

    def told(self, name: str) -> str:
        return f"{name} {'makes' if self.made else 'fails'} a {self.save} save with a roll of {self.face}."

    def verdict(self) -> str:
        return "made" if self.made else "failed"


class Died(Aftermath, tag="cp2020.died"):
    seen_by = "table"

    cause: str

    def apply(self, scene: Scene) -> Scene:
        corpse = replace(scene.punk(self.character), dead=True, timers={})
        return replace(scene.with_character(corpse), shields=dropping(scene.shields, self.character))

    def told(self, name: str) -> str:
        return f"{name} dies of {self.cause}."

    def consequences(self) -> Iterable[Consequence]:
        yield Consequence("death", f"dead after {self.cause}" if self.cause == _FAILED_SAVE else "dead")

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result="dead")


class RollSave(Command[Scene], tag="cp2020.save"):
    """Call for a stun or death save outside of a wound, for a taser, a drug or a poison.

    A death save is made at Mortal 0, or at the character's own level if that is worse.
    """

    titled = "Call for a save"
    also_called = ("roll <save> save",)

    character: Annotated[CharacterId, about("Who must save.")]
    save: Annotated[Save, about("Which save.")]
    modifier: Annotated[Modifier, about("What is added to the number to roll under.")] = 0
    luck: Annotated[LuckPoints, about("Luck to spend, for +1 a point.")] = 0

    def play(self, table: Table[Scene]) -> None:
        punk = table.target(self.character)
        require_luck(punk, self.luck)
        if punk.dead or (self.save == "stun" and insensible(punk)):
            raise Refusal("incapacitated", f"{punk.name} is {punk.disabled()} already.", field="character")
        modifier = Term("modifier", self.modifier)
        if self.save == "stun":
            stun_save(table, punk.id, LuckPlan(stun_save=self.luck), modifier)
        else:
            death_save(table, punk.id, LuckPlan(death_save=self.luck), modifier)
