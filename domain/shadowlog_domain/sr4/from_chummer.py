"""A Chummer character for the Shadowrun 4 house rules, which keep its figures as they are."""

from typing import Any

from shadowlog_domain.chummer.elements import by_id, label, plain_number, slug, text
from shadowlog_domain.chummer.importer import chummer_importer
from shadowlog_domain.chummer.saved import Saved
from shadowlog_domain.chummer.skill_groups import GROUPS
from shadowlog_domain.kit import spaced
from shadowlog_domain.sr4.revisions import MAX_BOXES, MAX_KARMA, MAX_NUYEN
from shadowlog_domain.sr4.skills import LINKED, is_active
from shadowlog_domain.sr4.values import (
    MAX_BOXES_LOST,
    MAX_ESSENCE_HUNDREDTHS,
    MAX_EXTRA_BOXES,
    MAX_FASTER_PERCENT,
    MAX_LISTED,
    MAX_RATING,
    MAX_SKILLS,
    MAX_SLOWER_PERCENT,
    PASSES,
)

_EXTRA_BOXES = (-MAX_BOXES_LOST, MAX_EXTRA_BOXES)


def convert(saved: Saved) -> dict[str, Any]:
    _omit_addictions(saved)
    attributes = {name: saved.within(total, name.title(), 0, MAX_RATING) for name, total in saved.attributes().items()}
    skills, knowledge = _skills(saved)
    fields = {
        "metatype": saved.metatype(),
        "attributes": attributes,
        # At Essence 0 these rules would take the character for dead.
        "essence_hundredths": saved.within(
            saved.essence_hundredths(), "Essence, in hundredths,", 1, MAX_ESSENCE_HUNDREDTHS
        ),
        "skills": skills,
        "knowledge": knowledge,
        "nuyen": saved.figure("nuyen", "Nuyen", MAX_NUYEN),
        "karma": saved.figure("karma", "Karma", MAX_KARMA),
        "physical": saved.figure("physicalcmfilled", "Physical damage", MAX_BOXES),
        "stun": saved.figure("stuncmfilled", "Stun damage", MAX_BOXES),
        "contacts": _contacts(saved),
    }
    saved.omit("Tradition", filter(None, (text(saved.root, "tradition"),)))
    grades = {"initiategrade": "initiation", "submersiongrade": "submersion"}
    saved.omit("Grades", (name for tag, name in grades.items() if plain_number(saved.root, tag)))
    return fields | _bonuses(saved, {*LINKED, *skills, *knowledge})


def _bonuses(saved: Saved, skills: set[str]) -> dict[str, Any]:
    """Those that the character has."""
    bonuses = {
        "skill_bonuses": _skill_bonuses(saved, skills),
        "extra_physical_boxes": saved.bonus("PhysicalCM", "The bonus to Physical boxes", *_EXTRA_BOXES),
        "extra_stun_boxes": saved.bonus("StunCM", "The bonus to Stun boxes", *_EXTRA_BOXES),
        "extra_overflow_boxes": saved.bonus("CMOverflow", "The bonus to overflow", *_EXTRA_BOXES),
        "pain_tolerance": saved.bonus("CMThresholdOffset", "Pain tolerance", 0, MAX_EXTRA_BOXES),
        "faster_percent": saved.bonus("MovementPercent", "The bonus to speed", -MAX_SLOWER_PERCENT, MAX_FASTER_PERCENT),
    }
    if shift := saved.improvements.take("CMThreshold"):
        bonuses["boxes_a_wound"] = saved.within(3 + shift, "The boxes for a wound modifier", 1, MAX_EXTRA_BOXES)
    # Sources of extra passes do not stack, so the best one counts.
    if extra := max((it.value for it in saved.improvements.of("InitiativePass")), default=0):
        saved.improvements.note_as_counted("InitiativePass")
        bonuses["initiative_passes"] = saved.within(1 + extra, "The number of initiative passes", 1, PASSES)
    return {field: bonus for field, bonus in bonuses.items() if bonus}


def _skill_bonuses(saved: Saved, skills: set[str]) -> dict[str, int]:
    """A focus gives its dice only while it is in use, and that is what these rules make addictive."""
    dice = {
        skill: saved.improvements.count(it for it in its if not it.is_from_a_focus)
        for skill, its in saved.skill_bonuses().items()
        if skill in skills
    }
    kept = saved.first({skill: bonus for skill, bonus in dice.items() if bonus}, MAX_SKILLS, "Bonuses to skills")
    return {skill: saved.within(bonus, f"The bonus to {spaced(skill)}", -50, 50) for skill, bonus in kept.items()}


def _omit_addictions(saved: Saved) -> None:
    addictions = [one for one in saved.root.iterfind("qualities/quality") if "addiction" in text(one, "name").lower()]
    why = "These rules replace it; the GM can enter a habit with \u201cset addiction\u201d."
    saved.omit("The Addiction quality is", map(label, addictions), why)
    for quality in addictions:
        saved.take(quality)


def _skills(saved: Saved) -> tuple[dict[str, int], dict[str, int]]:
    listed = list(saved.skills())
    active = {group: rating for group, rating in saved.groups().items() if group in GROUPS}
    knowledge: dict[str, int] = {}
    for skill in sorted(listed, key=lambda skill: skill.knowledge):
        if (key := slug(skill.name)) and skill.rating:
            ratings = knowledge if skill.knowledge else active
            if skill.knowledge and (is_active(key) or key in active):
                key += "_knowledge"
            ratings[key] = max(ratings.get(key, 0), skill.rating)
    knowledge = {key: rating for key, rating in knowledge.items() if key not in active}
    saved.omit("Skills with no Latin letter in their name", (skill.name for skill in listed if not slug(skill.name)))
    saved.omit("Native languages and unrated knowledge", (skill.name for skill in listed if not skill.rating))
    specialised = (f"{skill.name} ({skill.specialisation})" for skill in listed if skill.specialisation)
    saved.omit("Specialisations", specialised, "Send one as a modifier of a test.")
    return _fitted(saved, active, "Skills"), _fitted(saved, knowledge, "Knowledge skills")


def _fitted(saved: Saved, ratings: dict[str, int], what: str) -> dict[str, int]:
    kept = saved.first(ratings, MAX_SKILLS, what)
    return {
        skill: saved.within(rating, f"The rating of {spaced(skill)}", 0, MAX_RATING) for skill, rating in kept.items()
    }


def _contacts(saved: Saved) -> dict[str, dict[str, str]]:
    listed = saved.root.iterfind("contacts/contact")
    contacts = [one for one in listed if text(one, "name") and text(one, "type") in ("Contact", "")][:MAX_LISTED]
    for contact in contacts:
        saved.take(contact)
    if contacts:
        saved.say(
            "Contacts' Connection and Loyalty are left out. Each looks for trainers with Charisma 3 and Negotiation 3 "
            "until the GM changes that."
        )
    return by_id(((text(one, "name"), {"name": text(one, "name")}) for one in contacts), "contact")


CHUMMER = chummer_importer("sr4.add_character", convert)
