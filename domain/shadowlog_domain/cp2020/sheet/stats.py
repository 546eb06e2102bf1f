"""Stats, skills and roles."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from shadowlog_domain.kit import END, Refusal, Value, spaced

Stat = Literal["int", "ref", "tech", "cool", "attr", "luck", "ma", "body", "emp"]
STATS: tuple[Stat, ...] = get_args(Stat)

Rating = Annotated[int, Meta(ge=0, le=50)]
LuckPoints = Annotated[int, Meta(ge=0, le=50)]
Modifier = Annotated[int, Meta(ge=-50, le=50)]

Skill = Annotated[str, Meta(pattern=rf"^[a-z][a-z0-9_]*{END}", max_length=40, examples=["handgun"])]
SkillLevel = Annotated[int, Meta(ge=0, le=10)]
Skills = Annotated[dict[Skill, SkillLevel], Meta(max_length=100)]


class Stats(Value):
    int: Rating
    ref: Rating
    tech: Rating
    cool: Rating
    attr: Rating
    luck: Rating
    ma: Rating
    body: Rating
    emp: Rating


def rating_of(stats: Stats, stat: Stat) -> int:
    rating: int = getattr(stats, stat)
    return rating


Role = Literal["rocker", "solo", "cop", "corporate", "media", "fixer", "techie", "netrunner", "medtech", "marauder"]

SPECIAL_ABILITY: dict[Role, str] = {
    "rocker": "charismatic_leadership",
    "solo": "combat_sense",
    "cop": "authority",
    "corporate": "resources",
    "media": "credibility",
    "fixer": "streetdeal",
    "techie": "jury_rig",
    "netrunner": "interface",
    "medtech": "medical_tech",
    "marauder": "family",
}

# The skills that a check need not name a stat for. A sheet may hold any other.
_SKILLS_BY_STAT: dict[Stat, str] = {
    "attr": "personal_grooming wardrobe_and_style",
    "body": "endurance strength_feat swimming",
    "cool": "authority charismatic_leadership interrogation intimidate oratory resist_torture streetdeal streetwise",
    "emp": "human_perception interview leadership perform persuasion seduction social",
    "int": "awareness credibility diagnose education family hide interface library_search programming resources shadow",
    "ref": "archery athletics brawling dodge driving fencing handgun heavy_weapons martial_arts melee motorcycle pilot "
    "rifle stealth submachinegun",
    "tech": "basic_tech cybertech demolitions disguise electronic_security electronics first_aid forgery jury_rig "
    "medical_tech pharmaceuticals pick_lock pick_pocket weaponsmith",
}
STAT_OF: dict[str, Stat] = {skill: stat for stat, skills in _SKILLS_BY_STAT.items() for skill in skills.split()}


def stat_for(skill: str | None, stat: Stat | None) -> Stat:
    """The stat that was named, or else the one that the skill goes with."""
    if found := stat or STAT_OF.get(skill or ""):
        return found
    detail = f"Say which stat {spaced(skill)} goes with." if skill else "Name a skill, a stat or both."
    raise Refusal("invalid", detail, field="stat")


# The least BODY for each row, its body type modifier and its bonus to melee damage.
_BUILDS = ((15, 5, 8), (13, 5, 6), (11, 5, 4), (10, 4, 2), (8, 3, 1), (5, 2, 0), (3, 1, -1), (0, 0, -2))


def btm_of(body: int) -> int:
    """The body type modifier, as the number taken off each wound."""
    return next(btm for least, btm, _ in _BUILDS if body >= least)


def melee_bonus(strength: int) -> int:
    return next(bonus for least, _, bonus in _BUILDS if strength >= least)
