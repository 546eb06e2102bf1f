"""Stats, skills and roles."""

from typing import Annotated, Any, Literal, get_args

from msgspec import Meta

from shadowlog_domain.kit import Asking, Choice, Key, Refusal, Value, about, one_of, spaced

Stat = Literal["int", "ref", "tech", "cool", "attr", "luck", "ma", "body", "emp"]
STATS: tuple[Stat, ...] = get_args(Stat)

Rating = Annotated[int, Meta(ge=0, le=50)]
LuckPoints = Annotated[int, Meta(ge=0, le=50)]
Modifier = Annotated[int, Meta(ge=-50, le=50)]
CheckLuck = Annotated[LuckPoints, about("Luck to spend on the roll, for +2 a point.")]
ClaimedModifier = Annotated[Modifier, about("Any other bonus or penalty.", claim=True)]


class Stats(Value):
    int: Annotated[Rating, about("Intelligence.", label="INT")]
    ref: Annotated[Rating, about("Reflexes.", label="REF")]
    tech: Annotated[Rating, about("Technical ability.", label="TECH")]
    cool: Annotated[Rating, about("Nerve.", label="COOL")]
    attr: Annotated[Rating, about("Attractiveness.", label="ATTR")]
    luck: Annotated[Rating, about("Luck.", label="LUCK")]
    ma: Annotated[Rating, about("Movement allowance.", label="MA")]
    body: Annotated[Rating, about("Body type.", label="BODY")]
    emp: Annotated[Rating, about("Empathy.", label="EMP")]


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
    "int": "accounting anthropology awareness biology botany chemistry composition credibility diagnose education "
    "family gamble geology hide history interface library_search mathematics physics programming resources shadow "
    "stock_market system_knowledge teaching wilderness_survival zoology",
    "ref": "archery athletics brawling dance dodge driving fencing handgun heavy_weapons martial_arts melee motorcycle "
    "operate_heavy_machinery pilot rifle stealth submachinegun",
    "tech": "aero_tech av_tech basic_tech cryotank_operation cyberdeck_design cybertech demolitions disguise "
    "electronic_security electronics first_aid forgery gyro_tech jury_rig medical_tech paint_or_draw pharmaceuticals "
    "photo_and_film pick_lock pick_pocket play_instrument weaponsmith",
}
STAT_OF: dict[str, Stat] = {skill: stat for stat, skills in _SKILLS_BY_STAT.items() for skill in skills.split()}

KNOWN_SKILLS = tuple(sorted({*STAT_OF, *SPECIAL_ABILITY.values()}))


def skill_name(skill: str) -> str:
    return spaced(skill).capitalize()


_CHOICES = {skill: Choice(skill, skill_name(skill)) for skill in KNOWN_SKILLS}


IN_THE_BOOK = {
    "Awareness/Notice": "awareness",
    "Diagnose Illness": "diagnose",
    "Dodge & Escape": "dodge",
    "Education & General Knowledge": "education",
    "Hide/Evade": "hide",
    "Persuasion & Fast Talk": "persuasion",
    "Resist Torture/Drugs": "resist_torture",
    "Shadow/Track": "shadow",
    "Wardrobe & Style": "wardrobe_and_style",
}
_AT_THE_TABLE = {"notice": "awareness", "perception": "awareness", "intimidation": "intimidate", "sneak": "stealth"}
_ALSO_CALLED = [
    Choice(skill, said)
    for name, skill in (IN_THE_BOOK | _AT_THE_TABLE).items()
    for said in dict.fromkeys((name, name.replace("&", "and")))
]


def _skills(asking: Asking[Any]) -> list[Choice]:
    """The character's own, best first, and then the rest of the game's."""
    own = punk.skills if (punk := asking.actor()) else {}
    best = sorted(own, key=lambda skill: (skill not in STAT_OF, -own[skill], skill))
    return [_CHOICES.get(skill) or Choice(skill, skill_name(skill)) for skill in dict.fromkeys((*best, *KNOWN_SKILLS))]


Skill = Annotated[
    Key,
    Meta(examples=["handgun"]),
    one_of(_skills, is_open=True, aliases=lambda _: _ALSO_CALLED),
    about(label="Skill"),
]
SkillLevel = Annotated[int, Meta(ge=0, le=10)]
Skills = Annotated[dict[Skill, SkillLevel], Meta(max_length=100)]


def stat_for(skill: str | None, stat: Stat | None) -> Stat:
    """The stat that was named, or else the one that the skill goes with."""
    if found := stat or STAT_OF.get(skill or ""):
        return found
    if not skill:
        raise Refusal("invalid", "Name a skill, a stat or both.", field="stat")
    unknown = "" if skill in KNOWN_SKILLS else f"This game has no skill called {spaced(skill)}. "
    raise Refusal("invalid", f"{unknown}Say which stat {spaced(skill)} goes with.", field="stat")


# The least BODY for each row, its body type modifier and its bonus to melee damage.
_BUILDS = ((15, 5, 8), (13, 5, 6), (11, 5, 4), (10, 4, 2), (8, 3, 1), (5, 2, 0), (3, 1, -1), (0, 0, -2))


def btm_of(body: int) -> int:
    """The body type modifier, as the number taken off each wound."""
    return next(btm for least, btm, _ in _BUILDS if body >= least)


def melee_bonus(strength: int) -> int:
    return next(bonus for least, _, bonus in _BUILDS if strength >= least)
