"""What a gun's kick does to the aim, and to the arm."""

from typing import Literal

from shadowlog_domain.cp2020.harm.wounds import wound
from shadowlog_domain.cp2020.scene import Options, Scene
from shadowlog_domain.cp2020.sheet.effective import strength
from shadowlog_domain.cp2020.sheet.gear import Gun
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.kit import Table, Term, reckon

Mode = Literal["single", "burst", "auto"]
Support = Literal["none", "bipod", "tripod", "exo_mount", "mounted"]

_PERCENT_FELT: dict[Support, int] = {"none": 100, "bipod": 75, "tripod": 50, "exo_mount": 50, "mounted": 0}


def modified_recoil(gun: Gun, mode: Mode, rounds: int, nth: int, support: Support) -> int:
    """The mode's increase comes first, and then the support. `nth` counts single shots in the round from 1."""
    recoil = gun.base_recoil
    if mode == "auto":
        recoil += rounds // 5 * (2 if gun.rolls_d10s else 1)
    elif mode == "burst":
        recoil += 1
    elif nth >= 3:
        recoil = recoil * 3 // 2
    return recoil * _PERCENT_FELT[support] // 100


def recoil_penalty(options: Options, punk: Punk, recoil: int, mode: Mode, nth: int) -> Term:
    if mode == "single" and nth == 1:
        return Term("recoil", 0)
    resisted = 0 if mode == "auto" and not options.full_auto_subtracts_body else strength(punk)
    return Term("recoil", -max(0, recoil - resisted))


def absorb(table: Table[Scene], character: str, recoil: int) -> None:
    """Each point over BODY + 5 wounds the firing arm, whatever the armour and BTM."""
    punk = table.scene.punk(character)
    if recoil > strength(punk) + 5:
        terms = (Term("recoil", recoil), Term("BODY + 5", -strength(punk) - 5))
        damage = reckon(table, punk, "wound from recoil", terms)
        wound(table, character, "left_arm" if punk.left_handed else "right_arm", damage, punk.luck_plan)
