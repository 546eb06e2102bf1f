"""Attributes, pools and skills, and the bounds that the game's figures keep to."""

from typing import Annotated, Any, Literal, NamedTuple, get_args

from msgspec import Meta

from shadowlog_domain.kit import SECOND, Asking, CharacterId, Choice, Id, Key, Value, about, id_of, named, one_of, words
from shadowlog_domain.universes.state import revision_1

MAX_LISTED = 200
MAX_NUYEN = revision_1.MAX_NUYEN
MAX_KARMA = revision_1.MAX_KARMA
MAX_TOKENS = 200

TURN = 3 * SECOND
TOKEN_CAP = 2
"""How many tokens one test takes."""
BONUS_CAP = 2
"""What gear, implants, powers and spells add to a skill, all together."""
ARMOR_CAP = 6
BEST_SKILL = revision_1.BEST_SKILL
BEST_ATTRIBUTE = revision_1.BEST_ATTRIBUTE

Slug = Key
Slugs = Annotated[tuple[Slug, ...], Meta(max_length=20)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=20)]
Characters = Annotated[tuple[CharacterId, ...], Meta(max_length=20)]

Actor = Annotated[CharacterId, about("Who does it.")]
Subject = Annotated[CharacterId, about("Whom it is for.")]
Free = Annotated[bool, about("Whether it costs no nuyen.")]

# In an event or on another thing, these keep what is hidden from being named to the players.
AuthorityRef = Annotated[str, id_of("authorities")]
NodeRef = Annotated[str, id_of("nodes")]
ObstacleRef = Annotated[str, id_of("obstacles")]
PlanRef = Annotated[str, id_of("plans")]


def _shown_first(kind: str) -> Meta:
    """Something new that rests on a hidden thing is refused, unless it is hidden too."""

    def listed(asking: Asking[Any]) -> list[Choice]:
        things = named(dict(sorted(getattr(asking.scene, kind).items())))
        return sorted(things, key=lambda it: (kind, it.value) in asking.scene.hidden_things)

    return one_of(listed)


AuthorityId = Annotated[str, id_of("authorities"), _shown_first("authorities")]
NodeId = Annotated[str, id_of("nodes"), _shown_first("nodes")]

ADJECTIVES = (
    *("low_light", "thermographic", "ultrasound", "recoil_compensation", "stabilised", "compact", "ambidextrous"),
    *("smartlinked", "silenced", "sturdy", "disguised", "cloaked", "off_road", "massive"),
    *("invisible", "concealed", "confused", "dazzled", "swayed", "exposed", "shaken"),
)
"""Those that the rules use or name. Any other word will do as well."""
Adjective = Annotated[Slug, one_of(lambda _: words(ADJECTIVES), is_open=True)]
AdjectiveList = Annotated[tuple[Adjective, ...], Meta(max_length=20)]
AnySkill = Annotated[Slug, one_of(lambda _: words(SKILLS), is_open=True)]

Rating = Annotated[int, Meta(ge=0, le=BEST_ATTRIBUTE)]
Attribute = Annotated[int, Meta(ge=1, le=BEST_ATTRIBUTE)]
SkillRating = Annotated[int, Meta(ge=-1, le=BEST_SKILL)]
Armor = Annotated[int, Meta(ge=0, le=ARMOR_CAP)]
Security = Annotated[int, Meta(ge=1, le=8)]
Difficulty = Annotated[int, Meta(ge=0, le=50)]
Tokens = Annotated[int, Meta(ge=0, le=MAX_TOKENS)]
SomeTokens = Annotated[int, Meta(ge=1, le=MAX_TOKENS)]
Boxes = Annotated[int, Meta(ge=0, le=1000)]
Nuyen = Annotated[int, Meta(ge=0, le=MAX_NUYEN)]
Karma = Annotated[int, Meta(ge=0, le=MAX_KARMA)]
Speed = Annotated[int, Meta(ge=1, le=10_000), about(unit="km/h")]
Adjectives = Annotated[dict[Adjective, Annotated[int, Meta(ge=0, le=6)]], Meta(max_length=50)]
Bonuses = Annotated[dict[AnySkill, Annotated[int, Meta(ge=0, le=6)]], Meta(max_length=50)]

DamageKind = Literal["stun", "physical"]

MundaneAttribute = Literal["physical", "agility", "reaction", "charisma", "intuition", "logic"]
Gift = Literal["magic", "resonance"]
GIFTS: tuple[Gift, ...] = get_args(Gift)
AttributeName = Literal[MundaneAttribute, Gift]
ATTRIBUTES: tuple[AttributeName, ...] = get_args(AttributeName)


class Attributes(Value):
    """Physical stands for SR4's Body and Strength, and Charisma for its Charisma and Willpower."""

    physical: Annotated[Attribute, about("Body and strength.")]
    agility: Annotated[Attribute, about("Deftness.")]
    reaction: Annotated[Attribute, about("Speed of response.")]
    charisma: Annotated[Attribute, about("Presence and willpower.")]
    intuition: Annotated[Attribute, about("Instinct and awareness.")]
    logic: Annotated[Attribute, about("Reasoning.")]
    magic: Annotated[Rating, about("For a magician or an adept. Each point takes a point of Edge.")] = 0
    resonance: Annotated[Rating, about("For a technomancer.")] = 0

    def of(self, name: AttributeName) -> int:
        rating: int = getattr(self, name)
        return rating


class Pace(NamedTuple):
    """Metres a turn."""

    walk: int
    run: int


Metatype = Literal["human", "ork", "dwarf", "elf", "troll"]
PACES: dict[Metatype, Pace] = {
    "human": Pace(10, 25),
    "ork": Pace(10, 25),
    "dwarf": Pace(8, 20),
    "elf": Pace(10, 25),
    "troll": Pace(15, 35),
}

PoolName = Literal["combat", "physical", "mental", "social", "magic", "hacking", "resonance", "rigging", "infiltration"]
PoolPart = Literal[AttributeName, "deck"]
PoolFormulas = Annotated[dict[PoolName, Annotated[tuple[PoolPart, ...], Meta(max_length=4)]], Meta(max_length=9)]

POOLS: dict[PoolName, tuple[PoolPart, ...]] = {
    "combat": ("reaction", "intuition"),
    "physical": ("physical", "agility"),
    "mental": ("logic", "intuition"),
    "social": ("charisma", "intuition"),
    "magic": ("magic", "charisma"),
    "hacking": ("logic", "deck"),
    "resonance": ("resonance", "charisma"),
    "rigging": ("reaction", "logic"),
    "infiltration": ("agility", "intuition"),
}

_SKILLS_BY_POOL: dict[PoolName, tuple[str, ...]] = {
    "combat": ("firearms", "heavy_weapons", "throwing", "close_combat"),
    "physical": ("athletics", "survival"),
    "mental": ("perception", "medicine", "hardware", "demolitions", "knowledge", "security_systems"),
    "social": ("con", "negotiation", "leadership", "intimidation", "etiquette"),
    "magic": ("spellcasting", "counterspelling", "summoning", "binding", "banishing", "assensing"),
    "hacking": ("hacking", "infosec", "software"),
    "resonance": ("threading", "compiling", "registering", "decompiling"),
    "rigging": ("pilot", "gunnery"),
    "infiltration": ("infiltration", "disguise", "lockpicking", "palming", "shadowing"),
}
SKILLS: dict[str, PoolName] = {skill: pool for pool, skills in _SKILLS_BY_POOL.items() for skill in skills}

Skills = Annotated[dict[AnySkill, SkillRating], Meta(max_length=MAX_LISTED)]
SkillPools = Annotated[dict[Slug, PoolName], Meta(max_length=MAX_LISTED)]

Interface = Literal["manual", "terminal", "dni", "hot_sim"]
NEURAL: tuple[Interface, ...] = ("dni", "hot_sim")


def divided_up(amount: int, by: int) -> int:
    return -(-amount // by)


def half_up(amount: int) -> int:
    return divided_up(amount, 2)
