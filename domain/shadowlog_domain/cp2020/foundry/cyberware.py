"""Implants. What the file does not say of one has to be told from its name."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from shadowlog_domain.cp2020.foundry.document import Document, bare, number_in
from shadowlog_domain.cp2020.foundry.skills import STAT_KEYS
from shadowlog_domain.cp2020.foundry.weapons import price_of
from shadowlog_domain.cp2020.foundry.workings import is_dormant, works_as
from shadowlog_domain.cp2020.sheet.anatomy import LIMBS, Limb
from shadowlog_domain.cp2020.sheet.gear import Effect, Tier, Ware
from shadowlog_domain.cp2020.sheet.hardwiring import HARDWIRING, hardwirings
from shadowlog_domain.cp2020.sheet.printed import humanity_cost
from shadowlog_domain.cp2020.sheet.stats import Stat
from shadowlog_domain.kit import Refusal, listing, spaced

_TIERS: dict[str, Tier] = {"n": "N", "m": "M", "ma": "MA", "cr": "CR"}

# A pattern of the bare name, with the effect and its level. The first that fits is taken.
_EFFECTS: tuple[tuple[str, Effect, int], ...] = (
    ("kerenzikov.*(ii|2)$", "kaze", 2),
    ("kerenzikov", "kaze", 1),
    ("sandevistan", "chasseur", 3),
    ("adrenalbooster", "adrenal_booster", 1),
    ("paineditor", "pain_editor", 1),
    ("interfaceplug", "interface_plugs", 1),
    ("smartgunlink", "smartgun_link", 1),
    ("targetingscope", "targeting_scope", 1),
    ("lowli(te|ght)", "lowlite", 1),
    ("infrared", "infrared", 1),
    ("linear(frame)?sigma", "linear_frame", 12),
    ("linear(frame)?beta", "linear_frame", 14),
    ("linear(frame)?omega", "linear_frame", 16),
)
_SIDE = re.compile(r"\b(left|right)\b")
_LIMB = re.compile(r"(?<!part of )(?<!\()\bcyber[ -]?(arm|leg)(s?)\b(?!.*upgrade)", re.IGNORECASE)


def read_ware(item: Document, fitted: Sequence[Ware]) -> list[Ware]:
    """A pair of limbs is two implants."""
    ware = Ware(
        name=item.name,
        price=price_of(item),
        active=item.flag("equipped", True),
        humanity_loss=_humanity_cost(item),
        surgery=item.word(
            "surgCode", "surgery code", _TIERS, "CR" if bare(item.text("surgCode")).startswith("cr") else "N"
        ),
        neural=bare(item.text("cyberwareType")) == "neuralware",
    )
    if not ware.active:
        item.note("it is not equipped, so it is switched off and does nothing")
        return [ware]
    if limbs := _limbs(item, fitted):
        return [replace(ware, limb=limbs[0]), *(Ware(name=ware.name, limb=limb) for limb in limbs[1:])]
    for pattern, effect, level in _EFFECTS:
        if re.search(pattern, bare(item.name)):
            if effect in HARDWIRING and hardwirings(fitted):
                item.note("a body takes one hardwiring, so this one does nothing")
                break
            if effect in HARDWIRING:
                item.note(f"these rules replace it with {effect.capitalize()} hardwiring")
            else:
                item.note(f"by its name it works as these rules' {spaced(effect)}")
            return [replace(ware, effects=(effect,), level=level)]
    return [ware]


def _humanity_cost(item: Document) -> str:
    printed = item.text("humanityCost").lower()[:200] or "0"
    try:
        humanity_cost(printed)
    except Refusal:
        item.instead("Humanity cost", "humanityCost", 0)
        return "0"
    return printed


def _limbs(item: Document, fitted: Sequence[Ware]) -> list[Limb]:
    if item.flag("Module.IsModule"):  # An option in a limb.
        return []
    mount = bare(item.text("MountZone") or item.text("CyberBodyType.Type"))
    named = _LIMB.search(item.name)
    is_stated = mount in ("arm", "leg") and works_as(item, "implant") and number_in(item.get("CyberWorkType.SDP"))
    if not (kind := mount if is_stated else named and named[1].lower()):
        return []
    if not is_stated:
        item.note(f"by its name it is a cyber{kind}")
    side = _SIDE.search(item.text("CyberBodyType.Location").lower()) or _SIDE.search(item.name.lower())
    is_pair = named and named[2]
    taken = {ware.limb for ware in fitted}
    free = [it for it in LIMBS if it.endswith(kind) and it not in taken]
    limbs = free if is_pair else [it for it in free if it.startswith(side[1] if side else "")][:1]
    if not limbs:
        item.note(f"that {kind} is replaced already, so this one does nothing")
    elif not side:
        item.note(f"the file gives no side, so it is the {listing(map(spaced, limbs))}")
    return limbs


def stat_changes(item: Document, ware: Ware) -> dict[Stat, int]:
    """A sheet has no place for a bonus but the stat itself. An effect of these rules takes the place of any."""
    changes: Counter[Stat] = Counter()
    for kind, table, sign in (("characteristic", "Stat", 1), ("armor", "Penalties", -1)):
        stated = item.figures(f"CyberWorkType.{table}") if works_as(item, kind) else {}
        changes.update({STAT_KEYS[key]: sign * by for key, by in stated.items() if key in STAT_KEYS})
    bonuses = item.figures("CyberWorkType.Skill") | item.figures("CyberWorkType.Checks")
    if bonuses and works_as(item, "characteristic"):
        item.note("the file's bonuses to skills and checks are left out")
    if not any(changes.values()):
        return {}
    told = listing(f"{by:+} {stat.upper()}" for stat, by in changes.items() if by)
    if ware.effects or is_dormant(item):
        why = "these rules have their own effect" if ware.effects else "it is switched off"
        item.note(f"its {told} is left out, since {why}")
        return {}
    item.note(f"its {told} is written into the stats")
    return dict(changes)
