"""A sheet: what goes into a pool, the two wound tracks, and what Flashpoints have paid."""

from collections.abc import Iterable
from typing import Annotated, get_args

from msgspec import Meta

from shadowlog_domain import kit
from shadowlog_domain.flashpoint.sr3 import BOXES, FULL_TRACK, Attribute, Level, Track, track_penalty
from shadowlog_domain.flashpoint.tables import Column, rewards_at
from shadowlog_domain.kit import Condition, Gauge, HealthBar, Key, Name, Section, Value, about, count_of, spaced

MAX_MEMBERS = 20
MAX_LISTED = 200
MAX_KARMA = 1000
MAX_BOXES = 100
MAX_NUYEN = 10**12
HIGHEST_CONTACT_LEVEL = 3
AVERAGE_BODY = 3


def boxes(count: int) -> str:
    return count_of(count, "box", "boxes")


def titled(name: str) -> str:
    """A skill or an attribute as the card shows it."""
    return "SMG" if name == "smg" else spaced(name).title()


Skill = Key
Rating = Annotated[int, Meta(ge=0, le=50)]
Attributes = Annotated[
    dict[Attribute, Rating], Meta(max_length=len(get_args(Attribute))), about("The rating of each attribute.")
]
Skills = Annotated[dict[Skill, Rating], Meta(max_length=MAX_LISTED), about("The rating of each skill.")]
KarmaPool = Annotated[int, Meta(ge=0, le=MAX_KARMA), about("What they bring to a Flashpoint for rerolls.")]
Karma = Annotated[int, Meta(ge=0, le=MAX_KARMA * MAX_MEMBERS)]
StunBoxes = Annotated[int, Meta(ge=0, le=FULL_TRACK), about("Boxes of Stun.", label="Stun damage", say=boxes)]
PhysicalBoxes = Annotated[
    int, Meta(ge=0, le=MAX_BOXES), about("Boxes of Physical damage.", label="Physical damage", say=boxes)
]
Nuyen = Annotated[int, Meta(ge=0, le=MAX_NUYEN), about("Their money.", label="Cash", unit="nuyen")]
ContactLevel = Annotated[int, Meta(ge=1, le=HIGHEST_CONTACT_LEVEL)]
GearName = Annotated[Name, about("What the item is.")]
Price = Annotated[int, Meta(ge=0, le=10**9), about("The list price of one.", unit="nuyen")]
Availability = Annotated[int, Meta(ge=0, le=100), about("The target number of its Availability.")]
StreetIndex = Annotated[
    int, Meta(ge=1, le=10_000), about("In hundredths: 150 for an index of 1.5.", label="Street Index", unit="percent")
]
Quantity = Annotated[int, Meta(ge=1, le=10_000), about("How many.", label="Count")]


class Wounds(Value):
    """The boxes marked on each track."""

    stun: StunBoxes = 0
    physical: PhysicalBoxes = 0

    def penalty(self) -> int:
        return track_penalty(self.stun) + track_penalty(self.physical)

    def room(self, track: Track) -> int:
        """The boxes that would fill the track."""
        return max(0, FULL_TRACK - (self.stun if track == "stun" else self.physical))

    def boxes_from(self, level: Level, track: Track) -> tuple[int, int]:
        """Of Stun and of Physical. Stun that its track has no room for is Physical, box for box."""
        stun = min(BOXES[level], self.room("stun")) if track == "stun" else 0
        return stun, BOXES[level] - stun

    def fill_a_track(self) -> bool:
        return max(self.stun, self.physical) >= FULL_TRACK

    def condition(self, body: int) -> str:
        if self.physical >= FULL_TRACK:
            return "dead" if self.physical > FULL_TRACK + body else "dying"
        if self.stun >= FULL_TRACK:
            return "out cold"
        worst = track_penalty(max(self.stun, self.physical))
        return ("unhurt", "lightly wounded", "moderately wounded", "seriously wounded")[worst]


def conditions_in(condition: str) -> tuple[Condition, ...]:
    """What anyone can tell by looking, by the ids that every game shares."""
    if condition == "out cold":
        return (Condition("unconscious", condition),)
    if condition == "dying":
        return Condition("dying", condition), Condition("unconscious", "unconscious")
    return () if condition == "unhurt" else (Condition(condition.replace(" ", "_"), condition),)


class Contact(Value):
    """`column` says how valuable a contact is: it is the lowest column of rewards that can raise them."""

    name: Annotated[Name, about("Who the contact is.")]
    level: Annotated[ContactLevel, about("How close they are, from 1 to 3.")] = 1
    column: Annotated[Column, about("The lowest column of rewards that can raise them.")] = "standard"


class Gear(Value):
    """An item at its list `price`. A Street Index of 1.5 is a `street_index_percent` of 150."""

    name: GearName
    price: Price
    availability: Availability
    street_index_percent: StreetIndex = 100
    quantity: Quantity = 1

    def street_price(self) -> int:
        """For the lot, rounded up to the nuyen."""
        return -(-self.price * self.quantity * self.street_index_percent // 100)

    def __str__(self) -> str:
        return self.name if self.quantity == 1 else f"{self.quantity:,} x {self.name}"


class Claim(Value):
    """A reward that is earned and not yet used up. The first thing taken from it settles its column."""

    force: int
    number: int
    """Higher for a later one. A dict's own order is lost when a sheet is filed in the next run."""
    column: Column | None = None
    spent: Annotated[int, about(label="Spending", unit="nuyen")] = 0

    @property
    def name(self) -> str:
        return f"Force {self.force} reward"

    def budget(self, column: Column) -> int:
        """What is left for gear and contacts, which get twice the cash."""
        return 2 * rewards_at(self.force)[column] - self.spent

    def __str__(self) -> str:
        if self.column:
            return f"{self.budget(self.column):,} nuyen of {self.column} gear or contacts left"
        return " or ".join(f"{cash:,} {column}" for column, cash in rewards_at(self.force).items())


class Runner(kit.Character, kw_only=True):
    editable = {
        "Attributes": ("attributes", "karma_pool"),
        "Skills": ("skills",),
        "Gear": ("nuyen", "gear"),
        "Contacts": ("contacts",),
    }

    attributes: Attributes = {}
    skills: Skills = {}
    karma_pool: KarmaPool = 0
    karma_left: Karma = 0
    """What remains of the pool in the latest Flashpoint. In a team that is the shared pool."""
    stun: StunBoxes = 0
    physical: PhysicalBoxes = 0
    nuyen: Nuyen = 0
    gear: tuple[Gear, ...] = ()
    contacts: tuple[Contact, ...] = ()
    claims: Annotated[dict[str, Claim], about(label="Unclaimed")] = {}
    """By the Flashpoint that earned them."""

    def attribute(self, name: str) -> int:
        """0 for what is not on the sheet. Reaction, unless it is given, comes from Quickness and Intelligence."""
        ratings = {str(attribute): rating for attribute, rating in self.attributes.items()}
        if ratings.keys() >= {"quickness", "intelligence"}:
            ratings.setdefault("reaction", (ratings["quickness"] + ratings["intelligence"]) // 2)
        return ratings.get(name, 0)

    def contact(self, name: str) -> Contact | None:
        return next((known for known in self.contacts if known.name.casefold() == name.casefold()), None)

    def claims_by_age(self) -> list[tuple[str, Claim]]:
        """The latest first."""
        return sorted(self.claims.items(), key=lambda item: -item[1].number)

    def wounds(self) -> Wounds:
        return Wounds(self.stun, self.physical)

    def is_down(self) -> bool:
        return self.wounds().fill_a_track()

    def is_dead(self) -> bool:
        return self.condition() == "dead"

    def body(self) -> int:
        """For how much Physical damage they outlive."""
        return self.attributes.get("body", AVERAGE_BODY)

    def condition(self) -> str:
        return self.wounds().condition(self.body())

    def health(self) -> HealthBar:
        """Either track ends a runner's part, so the fuller one counts."""
        return HealthBar(max(0, FULL_TRACK - max(self.stun, self.physical)), FULL_TRACK)

    def sections(self) -> Iterable[Section]:
        yield Section("Condition", tuple(self._condition_monitor()))
        yield Section("Karma", (Gauge("tokens", "Karma left", self.karma_left), _figure("Own pool", self.karma_pool)))
        yield Section("Attributes", tuple(_figure(name.title(), rating) for name, rating in self.attributes.items()))
        yield Section("Skills", tuple(_figure(titled(name), rating) for name, rating in self.skills.items()))
        yield Section("Rewards", tuple(self._rewards()))
        known = (Gauge("line", who.name, text=f"level {who.level}, {who.column}") for who in self.contacts)
        yield Section("Contacts", tuple(known))

    def _condition_monitor(self) -> Iterable[Gauge]:
        yield Gauge("boxes", "Stun", self.stun, FULL_TRACK, row=FULL_TRACK)
        yield Gauge("boxes", "Physical", min(self.physical, FULL_TRACK), FULL_TRACK, row=FULL_TRACK)
        if self.physical > FULL_TRACK:
            yield _figure("Overflow", self.physical - FULL_TRACK)
        yield _figure("Wound penalty", self.wounds().penalty())

    def _rewards(self) -> Iterable[Gauge]:
        yield _figure("Nuyen", self.nuyen)
        if self.gear:
            yield Gauge("line", "Gear", text=", ".join(map(str, self.gear)))
        for flashpoint, claim in self.claims.items():
            yield Gauge("line", claim.name, text=str(claim), id=f"claim-{flashpoint}")


class Sheet(Runner, kw_only=True):
    """A runner as their owner is served them."""

    wound_penalty: int


def _figure(label: str, value: int) -> Gauge:
    return Gauge("figure", label, value)
