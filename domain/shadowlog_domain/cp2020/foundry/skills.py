"""Skills, which are items in newer actors and a table on the actor in older ones."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from shadowlog_domain.cp2020.foundry.document import Document, bare
from shadowlog_domain.cp2020.foundry.workings import is_dormant, works_as
from shadowlog_domain.cp2020.sheet.gear import Item
from shadowlog_domain.cp2020.sheet.stats import IN_THE_BOOK, KNOWN_SKILLS, STAT_OF, STATS, Stat, skill_name
from shadowlog_domain.kit import read_data

STAT_KEYS: dict[str, Stat] = {"bt" if stat == "body" else stat: stat for stat in STATS}

_MAX_SKILLS = 100
_SKILLS = {bare(name): skill for name, skill in (*((it, it) for it in KNOWN_SKILLS), *IN_THE_BOOK.items())}
# Foundry has a skill for each style and each craft, where these rules have one.
_FAMILIES = {"martialarts": "martial_arts", "pilot": "pilot"}
_BY_ID = {
    id: skill for skill, ids in read_data(__package__, "skill_ids.json", dict[str, list[str]]).items() for id in ids
}


def known_skill(name: str) -> str | None:
    key = bare(name)
    return _SKILLS.get(key) or next((skill for start, skill in _FAMILIES.items() if key.startswith(start)), None)


def _skill_of(item: Document) -> str | None:
    """The packs give a skill one id in every language."""
    return next((_BY_ID[id] for id in item.ids if id in _BY_ID), None) or known_skill(item.name)


def skill_called(text: str, items: Iterable[Document]) -> str | None:
    """A weapon or a chip names a skill by its id, or by its name in the actor's own language."""
    own = (_skill_of(it) for it in items if it.type == "skill" and text in (it.name, it.id))
    return (_BY_ID.get(text) or known_skill(text) or next(own, None)) if text else None


def _chipware(items: Sequence[Document]) -> Iterator[Item]:
    for item in (it for it in items if it.type == "cyberware" and works_as(it, "chip")):
        slotted = item.flag("equipped", True) and item.flag("CyberWorkType.ChipActive") and not is_dormant(item)
        for key, level in item.figures("CyberWorkType.ChipSkills").items():
            if (skill := skill_called(key, items)) and 0 < level <= 10:
                name, stat = f"{skill_name(skill)} chip", STAT_OF.get(skill, "int")
                yield Item(name=name, category="chip", skill=skill, stat=stat, level=level, chipped_in=slotted)
            else:
                item.note(f"the sheet cannot hold its skill, \u201c{key}\u201d at {level}, so that is left out")


def read_skills(actor: Document, items: Sequence[Document]) -> tuple[dict[str, int], list[Item]]:
    """The levels, and a chip for each skill that is chipped."""
    skills: dict[str, int] = {}
    chips = list(_chipware(items))
    implanted = {chip.skill for chip in chips}
    for item in [item for item in items if item.type == "skill"] or _tabled(actor.get("skills"), actor.notes):
        level = item.number("level", "level", 0, 0, 10)
        chip = item.number("chipLevel", "chip level", 0, 0, 10)
        if not level and not chip:
            continue
        skill = _skill_of(item) or _own_skill(item.name)
        if not skill or (skill not in skills and len(skills) == _MAX_SKILLS):
            item.note("the sheet cannot hold this skill, so it is left out")
            continue
        if skill in _FAMILIES.values() and bare(item.name) not in _FAMILIES:
            item.note(f"it counts as {skill_name(skill)}, at the best level of its kind")
        if level:
            skills[skill] = max(level, skills.get(skill, 0))
        if chip and skill not in implanted:  # Foundry copies an implant's level to the skill.
            stat = STAT_OF.get(skill) or STAT_KEYS.get(bare(item.text("stat")), "int")
            slotted = item.flag("isChipped")
            chips.append(
                Item(name=f"{item.name} chip", category="chip", skill=skill, stat=stat, level=chip, chipped_in=slotted)
            )
    return skills, chips


def _own_skill(name: str) -> str:
    return "_".join(re.findall("[a-z][a-z0-9]*", name.lower()))[:40]


def _tabled(table: Any, notes: list[str], group: str = "") -> Iterator[Document]:
    for name, row in table.items() if isinstance(table, dict) else ():
        if isinstance(row, dict) and row.get("group") and not group:
            yield from _tabled(row, notes, f"{name}: ")
        elif isinstance(row, dict):
            level = (
                {"chipLevel": row.get("value"), "isChipped": True}
                if row.get("chipped") is True
                else {"level": row.get("value")}
            )
            yield Document({"name": group + name, "system": row | level}, notes)
