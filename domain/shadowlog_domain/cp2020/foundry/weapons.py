"""Guns and melee weapons. One that these rules cannot fire or swing is kept as an item."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import asdict, replace

from shadowlog_domain.cp2020.foundry.document import Document, bare
from shadowlog_domain.cp2020.foundry.skills import skill_called
from shadowlog_domain.cp2020.sheet.gear import (
    MAX_ROUNDS,
    Availability,
    Blast,
    Conceal,
    Gun,
    GunKind,
    Item,
    Load,
    MeleeWeapon,
    Reliability,
    Weapon,
)
from shadowlog_domain.cp2020.sheet.printed import without_ap
from shadowlog_domain.kit import Refusal, parse

_KINDS: dict[str, GunKind] = {
    "pistol": "pistol",
    "smg": "smg",
    "shotgun": "shotgun",
    "rifle": "rifle",
    "heavy": "heavy",
}
_KINDS_BY_SKILL: dict[str | None, GunKind] = {
    "handgun": "pistol",
    "submachinegun": "smg",
    "rifle": "rifle",
    "heavy_weapons": "heavy",
    "archery": "rifle",
}
_ENERGY: dict[str, Load] = {"laser": "laser", "microwave": "microwave"}
_NOT_A_SHOT = {
    "paint", "drugs", "acid", "taser", "dart", "squirt", "throw", "grenade", "gas", "flamethrow", "landmine",
    "claymore", "rpg", "missile", "explocharge",
}  # fmt: skip
_ORDNANCE = re.compile("grenade|missile|rocket|napalm|flamethrower|thrown")
_NAMED_ORDNANCE = re.compile(
    r"\b(grenades?|launcher|(micro)?missiles?|mine(let)?s?|obstacle|rockets?|rpg|mortar|taser|flame ?thrower|flamer)\b",
    re.IGNORECASE,
)
_FRAGMENTATION = re.compile(r"\bfrag(mentation)?\b", re.IGNORECASE)
_UNARMED = {"TF0nBrjofPX2RiuG", "TZoiQuE8fUzJ8Jta"}
_BLUNT = re.compile(
    r"\b(club|baton|bat|knuck\w*|nunchaku|tonfa|sledge\w*|hammer|staff|sap|pipe|crowbar)\b", re.IGNORECASE
)

# The system's template, its sheets and its packs each spell these their own way.
_AVAILABILITY: dict[str, Availability] = {
    "e": "everyday", "excellent": "everyday", "c": "common", "common": "common",
    "p": "poor", "poor": "poor", "r": "rare", "rare": "rare",
}  # fmt: skip
_RELIABILITY: dict[str, Reliability] = {
    "vr": "very_reliable", "very": "very_reliable", "veryreliable": "very_reliable",
    "st": "standard", "standard": "standard", "ur": "unreliable", "unreliable": "unreliable",
}  # fmt: skip
_CONCEAL: dict[str, Conceal | None] = {
    "p": "pocket", "pocket": "pocket", "concealpocket": "pocket",
    "j": "jacket", "jacket": "jacket", "concealjacket": "jacket",
    "l": "long_coat", "longcoat": "long_coat", "conceallongcoat": "long_coat",
    "n": "none", "nohide": "none", "concealnohide": "none",
}  # fmt: skip


def price_of(item: Document) -> int:
    return item.number("cost", "cost", 0, 0, 10**9)


def is_unarmed(item: Document) -> bool:
    """The system gives every actor a Kick and a Strike, which these rules have without any gear."""
    return not _UNARMED.isdisjoint(item.ids)


def ammo_of(weapon: Document, items: Sequence[Document]) -> Document | None:
    return next((it for it in items if it.type == "ammo" and it.id and it.id == weapon.text("ammoItemId")), None)


def read_weapon(item: Document, items: Sequence[Document]) -> Gun | MeleeWeapon | Item:
    dice, pierces = without_ap(item.text("damage"))
    sort, ammo = bare(item.text("weaponType")), ammo_of(item, items)
    skill = skill_called(item.text("attackSkill"), items)
    kind = _KINDS.get(sort) or _KINDS_BY_SKILL.get(skill)
    price, availability = price_of(item), item.word("availability", "availability", _AVAILABILITY, "everyday")
    thing = Item(name=item.name, price=price, availability=availability)
    if _is_dice(dice) and (blast := _blast(item, ammo, dice.lower())):
        return replace(thing, blast=blast)
    if why := _why_no_weapon(item, ammo, dice, has_a_kind=bool(kind or sort == "melee")):
        item.note(f"{why}, so it is only an item")
        return thing
    if not skill and bare(item.text("attackSkill")) != "ref" and item.text("attackSkill"):
        item.instead("skill", "attackSkill", "the usual one for its kind")
    weapon = Weapon(
        name=item.name,
        price=price,
        availability=availability,
        damage=dice.lower(),
        accuracy=item.number("accuracy", "accuracy", 0, -50, 50),
        reliability=item.word("reliability", "reliability", _RELIABILITY, "standard"),
        skill=skill,
    )
    if sort == "melee" or not kind:
        return _melee(item, weapon, pierces=pierces)
    if sort not in _KINDS:
        item.note(f"these rules lack its type, and by its skill it counts as a {kind} weapon")
    return _gun(item, ammo, weapon, kind, pierces=pierces or item.flag("ap"))


def _effects(ammo: Document | None) -> set[str]:
    return ammo.words("effectTypes") - {"none", "standard"} if ammo else set()


def _blast(item: Document, ammo: Document | None, dice: str) -> Blast | None:
    """Of a hand grenade that does nothing but explode."""
    sort, attack = bare(item.text("weaponType")), bare(item.text("attackType"))
    if ammo and sort == "thrown" and _effects(ammo) == {"blast"}:
        return Blast(dice, ammo.number("blastRadius", "blast radius", 5, 1, 100))
    if not ammo and (sort == "thrown" or attack in ("grenade", "throw")) and _FRAGMENTATION.search(item.name):
        item.note("the file gives no blast, and by its name it is a grenade with a radius of 5 m")
        return Blast(dice, 5)
    return None


def _why_no_weapon(item: Document, ammo: Document | None, dice: str, *, has_a_kind: bool) -> str | None:
    sort, attack = bare(item.text("weaponType")), bare(item.text("attackType"))
    if not _is_dice(dice):
        return "its damage is not dice"
    if attack in _NOT_A_SHOT or sort in ("thrown", "planted") or not has_a_kind:
        return "these rules have no such attack"
    if sort == "melee":
        return None
    if (
        _ORDNANCE.search(bare(item.text("ammoType")))
        or "blast" in _effects(ammo)
        or (ammo and ammo.flag("stunIgnoresArmor"))
    ):
        return "these rules have no attack with what it fires"
    return "by its name it fires no bullets" if not ammo and _NAMED_ORDNANCE.search(item.name) else None


def _melee(item: Document, weapon: Weapon, *, pierces: bool) -> MeleeWeapon:
    """Since the system has had `mono`, its `ap` on a melee weapon means only an edge."""
    attack, is_stated = bare(item.text("attackType")), bool(item.text("mono"))
    mono = item.flag("mono") or attack == "mono"
    edge: Literal["blunt", "blade", "piercing"]
    if pierces or (item.flag("ap") and not is_stated):
        edge = "piercing"
    elif mono or is_stated:
        edge = "blade" if mono or item.flag("ap") else "blunt"
    else:
        edge = "blunt" if attack == "martial" or _BLUNT.search(item.name) else "blade"
        mono = edge == "blade" and "mono" in item.name.lower()
        taken = "blunt" if edge == "blunt" else "a mono blade" if mono else "a blade"
        item.note(f"the file does not say what edge it has, so it is taken as {taken}")
    return MeleeWeapon(**asdict(weapon), edge=edge, make="mono" if mono else "metal")


def _gun(item: Document, ammo: Document | None, weapon: Weapon, kind: GunKind, *, pierces: bool) -> Gun:
    attack, effects = bare(item.text("attackType")), _effects(ammo)
    kind = "shotgun" if "shotgun" in attack else kind
    pierces = pierces or "ap" in effects
    shot = kind == "shotgun" and "slug" not in item.text("ammoType").lower()
    fires = _ENERGY.get(attack) or ("armor_piercing" if pierces else "buckshot" if shot else "bullet")
    if fires == "buckshot" and effects.isdisjoint(("buckshot", "spread")):
        item.note("the file does not say what it is loaded with, so it is taken as buckshot")
    if ammo and effects - {"ap", "buckshot", "spread"}:
        ammo.note("these rules lack some of what it does, so that is left out")
    magazine, rate = item.number("shots", "magazine", 10, 1, 10_000), item.number("rof", "rate of fire", 2, 1, 200)
    # The packs call every pistol "Auto", so the rate of fire decides.
    automatic = rate >= (3 if attack.startswith("auto") else 5)
    if automatic and not attack.startswith("auto"):
        item.note("by its rate of fire it is automatic")
    spare = ammo.number("quantity", "quantity", 0, 0, MAX_ROUNDS) if ammo else 0
    return Gun(
        **asdict(weapon),
        kind=kind,
        fires=fires,
        magazine=magazine,
        loaded=item.number("shotsLeft", "count of shots left", magazine, 0, magazine),
        spare={fires: spare} if spare else {},
        rate_of_fire=rate,
        automatic=automatic,
        range_m=item.number("range", "range", 0, 1, 100_000) or None,
        conceal=item.word("concealability", "concealment", _CONCEAL, None),
    )


def _is_dice(text: str) -> bool:
    try:
        return len(text) <= 200 and parse(text).maximum > 0
    except Refusal:
        return False
