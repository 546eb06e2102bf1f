"""A Chummer character for Shadowrun: Universes, which merges attributes and skills."""

from typing import Any

from shadowlog_domain.chummer.elements import plain_number, slug, text
from shadowlog_domain.chummer.importer import chummer_importer
from shadowlog_domain.chummer.improvements import total
from shadowlog_domain.chummer.saved import Saved
from shadowlog_domain.chummer.skill_groups import GROUPS
from shadowlog_domain.kit import spaced
from shadowlog_domain.universes.from_chummer import gear
from shadowlog_domain.universes.from_chummer.weapons import weapons
from shadowlog_domain.universes.state.basics import BONUS_CAP, MAX_KARMA, MAX_NUYEN, half_up

# Each skill of the game, and those of Shadowrun 4 that it is the best of.
_MADE_FROM = {
    "firearms": "pistols automatics longarms",
    "heavy_weapons": "heavy_weapons",
    "throwing": "throwing_weapons archery",
    "close_combat": "blades clubs unarmed_combat",
    "athletics": "climbing gymnastics running swimming diving parachuting flight",
    "survival": "survival navigation tracking",
    "perception": "perception",
    "medicine": "medicine first_aid cybertechnology",
    "hardware": "hardware armorer aeronautics_mechanic automotive_mechanic industrial_mechanic nautical_mechanic",
    "demolitions": "demolitions",
    "con": "con",
    "negotiation": "negotiation",
    "leadership": "leadership",
    "intimidation": "intimidation",
    "etiquette": "etiquette",
    "spellcasting": "spellcasting ritual_spellcasting",
    "counterspelling": "counterspelling",
    "summoning": "summoning",
    "binding": "binding",
    "banishing": "banishing",
    "assensing": "assensing",
    "hacking": "hacking cybercombat",
    "infosec": "computer electronic_warfare",
    "software": "software",
    "compiling": "compiling",
    "registering": "registering",
    "decompiling": "decompiling",
    "pilot": "pilot_aerospace pilot_aircraft pilot_anthroform pilot_ground_craft pilot_watercraft",
    "gunnery": "gunnery",
    "infiltration": "infiltration",
    "disguise": "disguise",
    "lockpicking": "locksmith",
    "palming": "palming",
    "shadowing": "shadowing",
}
MERGED_INTO = {old: new for new, olds in _MADE_FROM.items() for old in olds.split()}

_MAX_ATTRIBUTE = 15
_MAX_SKILL = 6
_MAX_SPECIALISATIONS = 20
_MAX_PASSES = 4
_MAX_GRADES = 12
_MAX_EXTRA_BOXES = 20


def convert(saved: Saved) -> dict[str, Any]:
    attributes = _attributes(saved)
    lost_hundredths = 600 - saved.within(saved.essence_hundredths(), "Essence, in hundredths,", -600, 5000)
    fields = {
        "metatype": saved.metatype(),
        "attributes": attributes,
        "skills": _skills(saved, technomancer=bool(attributes.get("resonance"))),
        "specialisations": _specialisations(saved),
        "essence_lost_quarters": max(0, -(-lost_hundredths // 25)),
        "passes": _passes(saved),
        "karma": saved.figure("karma", "Karma", MAX_KARMA),
        "nuyen": saved.figure("nuyen", "Nuyen", MAX_NUYEN),
        "initiate_grade": saved.figure("initiategrade", "The initiate grade", _MAX_GRADES),
        "armor": gear.armor(saved),
        "deck": gear.deck(saved),
        "gear": weapons(saved),
        "spells": gear.spells(saved),
        "lifestyle": gear.lifestyle(saved),
        "tradition": {"name": name} if (name := text(saved.root, "tradition")) else None,
    }
    tracks = {"physicalcmfilled": "Physical", "stuncmfilled": "Stun"}
    saved.omit("Damage already taken", (name for tag, name in tracks.items() if plain_number(saved.root, tag)))
    if plain_number(saved.root, "submersiongrade"):
        saved.say("The submersion grade is left out.")
    return fields | _bonuses(saved)


def _bonuses(saved: Saved) -> dict[str, Any]:
    """Those that the character has."""
    # Early versions wrote no improvement for one.
    ware = (it.findtext("name") for it in saved.root.iter("cyberware"))
    has_a_smartlink = saved.improvements.of("Smartlink") or "Smartlink" in ware
    bonuses = {
        "powers": _powers(saved),
        "extra_physical_boxes": saved.bonus("PhysicalCM", "The bonus to Physical boxes", 0, _MAX_EXTRA_BOXES),
        "extra_stun_boxes": saved.bonus("StunCM", "The bonus to Stun boxes", 0, _MAX_EXTRA_BOXES),
        "adjectives": {"smartlinked": 1} if has_a_smartlink else {},
    }
    saved.improvements.note_as_counted("Smartlink")
    return {field: bonus for field, bonus in bonuses.items() if bonus}


def _powers(saved: Saved) -> dict[str, int]:
    """A merged skill takes the bonus of the skill whose rating it took. The game has no place for a penalty."""
    ratings, bonuses = _ratings(saved), saved.skill_bonuses()
    powers = {}
    for new, olds in _MADE_FROM.items():
        best = max(olds.split(), key=lambda old: (ratings.get(old, 0), total(bonuses.get(old, ()))))
        if total(bonuses.get(best, ())) > 0:
            bonus = saved.improvements.count(bonuses[best])
            powers[new] = saved.within(bonus, f"The bonus to {spaced(new)}", 0, BONUS_CAP)
    return powers


def _ratings(saved: Saved) -> dict[str, int]:
    """Of Shadowrun 4's active skills, by themselves or through a group."""
    rated = [(slug(skill.name), skill.rating) for skill in saved.skills() if not skill.knowledge]
    rated += [(skill, rating) for group, rating in saved.groups().items() for skill in GROUPS.get(group, ())]
    return dict(sorted(rated, key=lambda it: it[1]))


def _attributes(saved: Saved) -> dict[str, int]:
    old = saved.attributes()
    if edge := old.pop("edge", 0):
        saved.say(f"Edge {edge} is left out: here Edge is 6, less Magic and the Essence lost.")
    old["charisma"] = half_up(old["charisma"] + old.pop("willpower"))
    merged = {"physical": half_up(old.pop("body") + old.pop("strength")), **old}
    return {
        name: saved.within(rating, name.title(), 0 if name in ("magic", "resonance") else 1, _MAX_ATTRIBUTE)
        for name, rating in merged.items()
    }


def _skills(saved: Saved, *, technomancer: bool) -> dict[str, int]:
    listed = list(saved.skills())
    best: dict[str, int] = {}
    for skill, rating in _ratings(saved).items():
        if new := MERGED_INTO.get(skill):
            best[new] = max(best.get(new, 0), rating)
    if technomancer and "software" in best:
        best["threading"] = best["software"]
    if knowledge := max((skill.rating for skill in listed if skill.knowledge), default=0):
        best["knowledge"] = knowledge
    for quality in saved.root.iterfind("qualities/quality"):
        flawed = MERGED_INTO.get(slug(text(quality, "extra")))
        if text(quality, "name") == "Incompetent" and flawed and flawed not in best:
            best[flawed] = -1
            saved.take(quality)
    unmatched = (skill for skill in listed if not skill.knowledge and slug(skill.name) not in MERGED_INTO)
    saved.omit("Skills with no counterpart", (f"{skill.name} {skill.rating}" for skill in unmatched))
    why = "The best of their ratings is the one knowledge skill."
    saved.omit("Knowledge skills and languages", (skill.name for skill in listed if skill.knowledge), why)
    return {
        skill: saved.within(rating, f"The rating of {spaced(skill)}", -1, _MAX_SKILL) for skill, rating in best.items()
    }


def _specialisations(saved: Saved) -> dict[str, list[str]]:
    kept: dict[str, list[str]] = {}
    lost = []
    for skill in saved.skills():
        new, adjective = MERGED_INTO.get(slug(skill.name)), slug(skill.specialisation)
        if new and not skill.knowledge and adjective[:1].isalpha() and len(kept.get(new, ())) < _MAX_SPECIALISATIONS:
            kept.setdefault(new, []).append(adjective)
        elif skill.specialisation:
            lost.append(f"{skill.name} ({skill.specialisation})")
    saved.omit("Specialisations", lost)
    return kept


def _passes(saved: Saved) -> int:
    """Sources of extra passes do not stack, so the best one counts."""
    extra = [it.value for it in saved.improvements.of("InitiativePass")]
    saved.improvements.note_as_counted("InitiativePass")
    return saved.within(1 + max(extra, default=0), "The number of initiative passes", 1, _MAX_PASSES)


CHUMMER = chummer_importer("universes.add_character", convert)
