"""Armour, whether it is worn or implanted."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from shadowlog_domain.cp2020.foundry.document import Document
from shadowlog_domain.cp2020.foundry.weapons import price_of
from shadowlog_domain.cp2020.foundry.workings import is_dormant, works_as
from shadowlog_domain.cp2020.sheet.anatomy import ZONES, Zone
from shadowlog_domain.cp2020.sheet.gear import Armor, Build, Cover
from shadowlog_domain.cp2020.sheet.layers import overdressed
from shadowlog_domain.kit import spaced

_ZONES: dict[str, Zone] = {
    "Head": "head",
    "Torso": "torso",
    "rArm": "right_arm",
    "lArm": "left_arm",
    "rLeg": "right_leg",
    "lLeg": "left_leg",
}
_NO_SP: dict[int, dict[Zone, int]] = {0: {"torso": 0}}
_HARD = re.compile(r"helmet|flac?k|metal ?gear|door gunner|plating", re.IGNORECASE)
_NAMED_SP = re.compile(r"\bSP ?([0-9]{1,2})\b", re.IGNORECASE)
_IMPLANTS: dict[str, Build] = {"skinweave": "skinweave", "subdermal": "subdermal", "bodyplating": "body_plating"}
_TAKEN_AS = {"skinweave": "skinweave", "subdermal": "soft subdermal armour", "body_plating": "hard body plating"}


def _build_of(name: str) -> Build:
    return next((build for word, build in _IMPLANTS.items() if word in name.lower().replace(" ", "")), "purpose_made")


def read_armor(item: Document) -> Iterator[Armor]:
    """A layer here has one SP, so a piece with several becomes one for each."""
    by_sp: dict[int, dict[Zone, int]] = {}
    for key, zone in _ZONES.items():
        sp = item.number(f"coverage.{key}.stoppingPower", "SP", 0, 0, 1000)
        if sp:
            by_sp.setdefault(sp, {})[zone] = item.number(f"coverage.{key}.ablation", "lost SP", 0, 0, sp)
    hard = item.flag("hard", bool(_HARD.search(item.name)))
    if not item.text("hard"):
        item.note(f"the file does not say whether it is hard armour, and by its name it is{'' if hard else ' not'}")
    if (build := _build_of(item.name)) != "purpose_made":
        item.note(f"by its name it is implanted, as {spaced(build)}")
    if len(by_sp) > 1:
        item.note(f"it is split into {len(by_sp)} pieces, one for each SP")
    price, ev = price_of(item), item.number("encumbrance", "EV", 0, 0, 20)
    for sp, lost in (by_sp or _NO_SP).items():
        yield Armor(
            name=f"{item.name} (SP {sp})" if len(by_sp) > 1 else item.name,
            price=price,
            sp=sp,
            covers=tuple(lost),
            hard=hard,
            ev=ev,
            build=build,
            halved_by_blades=item.flag("bladeVulnerable"),
            worn=item.flag("equipped", True),
            lost={zone: points for zone, points in lost.items() if points},
        )
        price = ev = 0


def stated_armor(ware: Document) -> Iterator[Armor]:
    """An implant's layers, where the file gives their SP."""
    stated = ware.figures("CyberWorkType.Locations") if works_as(ware, "armor") else {}
    by_sp: dict[int, list[Cover]] = {}
    for key, zone in _ZONES.items():
        if stated.get(key, 0) > 0:
            by_sp.setdefault(min(stated[key], 1000), []).append(zone)
    if not by_sp:
        return
    build = _build_of(ware.text("cyberwareSubtype"))
    if build == "purpose_made":
        build = _build_of(ware.name) if _build_of(ware.name) != "purpose_made" else "subdermal"
        ware.note(f"the file does not say what kind of armour it is, so it is taken as {_TAKEN_AS[build]}")
    ev = ware.number("CyberWorkType.Encumbrance", "EV", 0, 0, 20)
    for sp, zones in by_sp.items():
        covers: tuple[Cover, ...] = (*zones, "neck") if build == "skinweave" and "head" in zones else tuple(zones)
        name = f"{ware.name} layer" + (f" (SP {sp})" if len(by_sp) > 1 else "")
        yield Armor(
            name=name, sp=sp, covers=covers, hard=build == "body_plating", ev=ev, build=build, worn=not is_dormant(ware)
        )
        ev = 0


def named_armor(ware: Document) -> Armor | None:
    """In an older file, skinweave and subdermal armour have their SP only in their names."""
    build, sp = _build_of(ware.name), _NAMED_SP.search(ware.name)
    if not sp or build not in ("skinweave", "subdermal"):
        return None
    covers: tuple[Cover, ...] = (
        (*ZONES, "neck") if build == "skinweave" else ("skull",) if "skull" in ware.name.lower() else ("torso",)
    )
    ware.note(f"by its name it is {spaced(build)} armour of SP {int(sp[1])}")
    return Armor(name=f"{ware.name} layer", sp=int(sp[1]), covers=covers, build=build)


def layered(pieces: Iterable[Armor], notes: list[str]) -> list[Armor]:
    """The file has no order, so implants go innermost and hard armour outermost."""
    armor: list[Armor] = []
    worn: list[Armor] = []
    for piece in sorted(pieces, key=lambda piece: (not piece.implanted, piece.hard)):
        if why := piece.worn and piece.sp and overdressed((*worn, piece)):
            notes.append(f"{piece.name}: it is carried and not worn. {why}")
        elif piece.worn and piece.sp:
            worn.append(piece)
        armor.append(replace(piece, worn=piece.worn and not why))
    return armor
