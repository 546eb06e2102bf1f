"""Stats as they stand, after implants, armour, wounds and injuries."""

from shadowlog_domain.cp2020.sheet.anatomy import CRITICAL, MORTAL, SERIOUS
from shadowlog_domain.cp2020.sheet.layers import encumbrance
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.cp2020.sheet.stats import Stat, rating_of, stat_for
from shadowlog_domain.kit import Term, spaced, total_of

_WOUNDED: tuple[Stat, ...] = ("ref", "int", "cool")
_MENTAL: tuple[Stat, ...] = ("int", "ref", "tech", "cool")


def stat_terms(punk: Punk, stat: Stat) -> list[Term]:
    """The stat, and each change to it in the order that they apply. Fractions round up, and no penalty goes below 1."""
    now = rating_of(punk.stats, stat)
    terms = [Term(stat.upper(), now)]

    def becomes(source: str, value: int, least: int = 1) -> None:
        nonlocal now
        value = max(value, min(least, now))
        if value != now:
            terms.append(Term(source, value - now))
        now = value

    if stat == "ref":
        becomes("reflex booster", now + punk.boost("reflex_booster"))
        becomes("adrenaline", now + ("adrenaline" in punk.conditions))
        becomes("EV", now - encumbrance(punk.armor))
    if stat == "emp":
        becomes("humanity loss", now - punk.humanity_lost // 10, least=0)

    if punk.level == SERIOUS and stat == "ref":
        becomes("serious wounds", now - 2)
    elif punk.level == CRITICAL and stat in _WOUNDED:
        becomes("critical wounds", _share(now, 2))
    elif punk.level >= MORTAL and stat in _WOUNDED:
        becomes("mortal wounds", _share(now, 3))

    if punk.suffers("broken_rib") and stat in ("ref", "ma"):
        becomes("broken rib", now - 2 if stat == "ref" else _share(now, 2))
    if punk.suffers("skull_fracture") and stat in _MENTAL:
        becomes("skull fracture", _share(now, 2))
    if punk.suffers("ruptured_organs") and stat in (*_MENTAL, "ma"):
        becomes("ruptured organs", 1)
    if stat == "ma":
        if "twisted_ankle" in punk.conditions:
            becomes("twisted ankle", _share(now, 2))
        if not punk.legs or punk.suffers("punctured_lungs") or punk.suffers("gut_wound"):
            becomes("cannot move", 0, least=0)
    return terms


def _share(rating: int, parts: int) -> int:
    return -(-rating // parts)


def effective(punk: Punk, stat: Stat) -> int:
    return total_of(stat_terms(punk, stat))


def skill_terms(punk: Punk, skill: str, stat: Stat | None = None) -> list[Term]:
    return [*stat_terms(punk, stat_for(skill, stat)), Term(spaced(skill), punk.skill(skill))]


def best_skill(punk: Punk, *skills: str) -> str:
    return max(skills, key=punk.skill)


def dodge_terms(punk: Punk) -> list[Term]:
    return skill_terms(punk, best_skill(punk, "dodge", "athletics"))


def strength(punk: Punk) -> int:
    """A linear frame's rating takes the place of BODY."""
    return punk.boost("linear_frame") or punk.stats.body


def initiative_dice(punk: Punk) -> int:
    firewire = punk.boost("firewire") if "on_trig" in punk.conditions else 0
    hardwiring = max(punk.boost("kaze"), punk.boost("chasseur"), firewire)
    return 1 + hardwiring + punk.boost("reflex_booster") + punk.boost("acpa")


def contact_points(punk: Punk) -> int:
    """Those not yet spent. Lifepath contacts are paid for apart."""
    street = max(punk.skills.get("streetwise", 0), 2 * punk.skills.get("streetdeal", 0))
    spent = sum(contact.points for contact in punk.contacts.values() if not contact.lifepath)
    return max(0, 2 * punk.stats.cool + 2 * punk.stats.attr + street - spent)
