"""The small bounded types that the rules share."""

from typing import Annotated, Literal

from msgspec import Meta

from shadowlog_domain.kit import (
    DAY,
    HOUR,
    MINUTE,
    MONTH,
    SECOND,
    WEEK,
    Duration,
    GameTime,
    Key,
    Name,
    Refusal,
    Value,
    about,
    duration,
    spaced,
)
from shadowlog_domain.sr4.revisions import MAX_BOXES, MAX_KARMA, MAX_NUYEN

PASSES = 4

MAX_LISTED = 100
MAX_SKILLS = 200
MAX_RATING = 50
MAX_EXTRA_BOXES = 20
MAX_BOXES_LOST = 7
MAX_FASTER_PERCENT = 500
MAX_SLOWER_PERCENT = 50
MAX_ESSENCE_HUNDREDTHS = 5000

Slug = Key
NewSlug = Annotated[Slug, about("A short id for it, in lower case. It is made from the name if it is left out.")]
Rating = Annotated[int, Meta(ge=0, le=MAX_RATING)]
Ratings = Annotated[dict[Slug, Rating], Meta(max_length=MAX_SKILLS)]
Nuyen = Annotated[int, Meta(ge=0, le=MAX_NUYEN)]
Karma = Annotated[int, Meta(ge=0, le=MAX_KARMA)]
Boxes = Annotated[int, Meta(ge=0, le=MAX_BOXES)]
Essence = Annotated[
    int,
    Meta(ge=0, le=MAX_ESSENCE_HUNDREDTHS),
    about("In hundredths: 600 is Essence 6.", label="Essence", say=lambda hundredths: f"{hundredths / 100:g}"),
]
Shift = Annotated[int, Meta(ge=-50, le=50)]
UNSAID = about(label=" ")
"""For a part of a sheet that adds nothing to a sentence: "Sam's body", not "Sam's attributes body"."""

ExtraBoxes = Annotated[int, Meta(ge=-MAX_BOXES_LOST, le=MAX_EXTRA_BOXES)]
PainTolerance = Annotated[int, Meta(ge=0, le=MAX_EXTRA_BOXES)]
BoxesAWound = Annotated[int, Meta(ge=1, le=MAX_EXTRA_BOXES)]
FasterPercent = Annotated[int, Meta(ge=-MAX_SLOWER_PERCENT, le=MAX_FASTER_PERCENT)]

Passes = Annotated[int, Meta(ge=1, le=PASSES)]

Metatype = Literal["human", "elf", "ork", "dwarf", "troll"]
Track = Literal["physical", "stun"]
Glitch = Literal["none", "glitch", "critical"]
Attribute = Literal[
    "body",
    "agility",
    "reaction",
    "strength",
    "charisma",
    "intuition",
    "logic",
    "willpower",
    "edge",
    "magic",
    "resonance",
]


class Attributes(Value):
    """As augmented, but without drugs."""

    body: Annotated[Rating, about("Toughness. It sets the Physical boxes.")]
    agility: Annotated[Rating, about("Aim and nimbleness.")]
    reaction: Annotated[Rating, about("Reflexes.")]
    strength: Annotated[Rating, about("Muscle, and so sprinting.")]
    charisma: Annotated[Rating, about("Force of personality, and so haggling.")]
    intuition: Annotated[Rating, about("Alertness, and so how fast they train.")]
    logic: Annotated[Rating, about("Reasoning, and so how much they can train at once.")]
    willpower: Annotated[Rating, about("Resolve. It sets the Stun boxes.")]
    edge: Annotated[Rating, about("Luck.")] = 0
    magic: Annotated[Rating, about("0 for a mundane.")] = 0
    resonance: Annotated[Rating, about("0 for all but a technomancer.")] = 0

    def of(self, attribute: Attribute) -> int:
        rating: int = getattr(self, attribute)
        return rating


class Modifier(Value):
    """Dice added to a pool or taken from it, and why."""

    source: Annotated[Name, about("Why, as in \u201cpartial light\u201d.")]
    value: Annotated[Shift, about("How many dice, with a minus for fewer.", unit="dice")]


Modifiers = Annotated[
    tuple[Modifier, ...],
    Meta(max_length=20),
    about("Dice for the circumstances. Wounds and drugs are counted for you.", claim=True),
]


class Pool(Value):
    """What a test is rolled with: a plain number of dice, or ratings that are read from the sheet at each roll."""

    attributes: tuple[Attribute, ...] = ()
    skill: str | None = None
    dice: int | None = None
    modifiers: tuple[Modifier, ...] = ()


class Progress(Value):
    """How far an extended test has come."""

    threshold: int
    interval_ms: Annotated[Duration, about(label="Interval")]
    next_roll_at: Annotated[GameTime, about(label="Next roll")]
    hits: int = 0
    rolls: int = 0

    @classmethod
    def begun(cls, threshold: int, interval_ms: int, clock: int) -> "Progress":
        return cls(threshold, interval_ms, clock + interval_ms)

    @property
    def done(self) -> bool:
        return self.hits >= self.threshold

    def rolled(self, gained: int, clock: int) -> "Progress":
        hits = max(0, self.hits + gained)
        return Progress(self.threshold, self.interval_ms, clock + self.interval_ms, hits, self.rolls + 1)


Count = Annotated[int, Meta(ge=0, le=1000)]


class Span(Value):
    """A length of game time. The amounts add up, and a month is 30 days."""

    seconds: Annotated[Count, about("How many seconds.", unit="seconds")] = 0
    minutes: Annotated[Count, about("How many minutes.", unit="minutes")] = 0
    hours: Annotated[Count, about("How many hours.", unit="hours")] = 0
    days: Annotated[Count, about("How many days.", unit="days")] = 0
    weeks: Annotated[Count, about("How many weeks.", unit="weeks")] = 0
    months: Annotated[Count, about("How many months.", unit="months")] = 0

    def ms(self, field: str, what: str) -> int:
        ms = self.seconds * SECOND + self.minutes * MINUTE + self.hours * HOUR
        ms += self.days * DAY + self.weeks * WEEK + self.months * MONTH
        if not ms:
            raise Refusal("invalid", f"Say how long {what}, in minutes, hours or the like.", field=field)
        return ms


def every(ms: int) -> str:
    """As in "every day" and "every 2 days"."""
    words = duration(ms)
    return f"every {words if ' and ' in words else words.removeprefix('1 ')}"


def spoken(id: str) -> str:
    """An id as words. One that was made from a name has dashes."""
    return spaced(id).replace("-", " ")
