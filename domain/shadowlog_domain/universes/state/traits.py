"""The smaller parts of a sheet."""

from typing import Annotated, Literal

from msgspec import Meta

from shadowlog_domain.kit import CharacterId, GameTime, Name, Value, about, count_of
from shadowlog_domain.universes.state import revision_1
from shadowlog_domain.universes.state.basics import AttributeName, Boxes, DamageKind, Nuyen
from shadowlog_domain.universes.state.effects import Effect

QUARTERS = revision_1.QUARTERS
STARTING_EDGE = 6
MAX_EDGE = revision_1.MAX_EDGE

MAX_SERVICES = revision_1.MAX_SERVICES


def in_points(quarters: int) -> str:
    whole, part = divmod(quarters, QUARTERS)
    return f"{whole}{('', '.25', '.5', '.75')[part]}"


def in_boxes(boxes: int) -> str:
    return count_of(boxes, "box", "boxes")


class Edge(Value):
    """Counted in quarters of a point, since small implants cost that little. Only whole points can be spent."""

    quarters: Annotated[int, Meta(ge=0, le=MAX_EDGE * QUARTERS), about(label="Points", say=in_points)] = (
        STARTING_EDGE * QUARTERS
    )
    spent: Annotated[int, Meta(ge=0, le=MAX_EDGE)] = 0
    ties: tuple[str, ...] = ()
    """What each point stands for."""
    essence_lost_quarters: Annotated[int, about(label="Essence lost", say=in_points)] = 0
    lost_to_implants_quarters: Annotated[int, about(label="Lost to implants", say=in_points)] = 0
    lost_to_magic_quarters: Annotated[int, about(label="Lost to Magic", say=in_points)] = 0
    """These two can still be won back."""
    regained_quarters: Annotated[int, about(label="Won back", say=in_points)] = 0
    """The part of `quarters` that has been won back once, and cannot be again."""
    lost_for_good_quarters: Annotated[int, about(label="Lost for good", say=in_points)] = 0
    times_regained: int = 0
    implant_points: tuple[str, ...] = ()
    """The philosophy of each."""

    @property
    def points(self) -> int:
        return self.quarters // QUARTERS

    @property
    def left(self) -> int:
        return max(0, self.points - self.spent)


class Wound(Value):
    id: str
    boxes: Boxes
    healed_by_magic: bool = False


def rows(boxes: int) -> int:
    """How many rows are full, of the three that matter."""
    return min(3, boxes // revision_1.ROW)


class LastingEffect(Value):
    severity: int
    """The rows that the wound filled, or 4 if it filled the monitor."""
    effect: str


class Work(Value):
    """An extended test that is under way."""

    task: str
    done_at: Annotated[GameTime, about(label="Finish")]


SpellCategory = Literal["combat", "detection", "health", "illusion", "manipulation"]


class Spell(Value):
    name: Annotated[Name, about("What it is called.")]
    category: Annotated[SpellCategory, about("Its school.")]
    drain: Annotated[int, Meta(ge=-10, le=10), about("The modifier of its SR4 drain code: -3 for (F/2)-3.")] = 0
    resisted_by: Annotated[AttributeName | None, about("The attribute that a target sets against it.")] = None
    damage: Annotated[DamageKind | None, about("The kind of damage that it deals, if any.")] = None
    direct: Annotated[bool, about("Whether its damage passes armour by.")] = False
    area: Annotated[bool, about("Whether it takes any number of targets.")] = False
    carries: Annotated[Effect | None, about("What it does to those that it works on.")] = None
    heals: Annotated[bool, about("Whether each net hit clears a box of a wound. It works once on each wound.")] = False


TraditionOption = Literal["no_summoning", "no_binding", "must_bind", "no_metamagic", "foreign_formulas"]


class Tradition(Value):
    name: Annotated[Name, about("What it is called.")]
    options: Annotated[tuple[TraditionOption, ...], Meta(max_length=5), about("What limits or widens its magic.")] = ()
    barred_spells: Annotated[
        tuple[SpellCategory, ...], Meta(max_length=5), about("The schools that it cannot cast.")
    ] = ()
    quirks: Annotated[tuple[Name, ...], Meta(max_length=20), about("Options that are left to the story.")] = ()


class Program(Value):
    rating: int
    purpose: str | None
    expires: Annotated[GameTime, about(label="End")]
    authority: str | None = None
    name: str | None = None


class ResonanceField(Value):
    effect: str
    rating: int
    nodes: tuple[str, ...] = ()
    """Those that it holds sway over."""
    carries: Effect | None = None
    """What it does to them."""


Reach = Annotated[int, Meta(ge=1, le=7)]


class Rumour(Value):
    label: Annotated[Name, about("What people call them.")]
    place: Annotated[Name, about("Where it is told.")]
    area: Annotated[Reach, about("From a few people (1) to the world (7).")]
    impact: Annotated[Reach, about("From an anecdote (1) to a legend (7).")]

    def impact_in(self, area: int) -> int:
        return max(0, self.impact - max(0, area - self.area))


ContactRating = Annotated[int, Meta(ge=1, le=6)]


class Contact(Value):
    name: str
    connection: ContactRating
    loyalty: ContactRating
    trade: str | None = None
    called: Annotated[bool, about(label="Called on this mission")] = False

    @property
    def described(self) -> str:
        trade = f"{self.trade}, " if self.trade else ""
        return f"{self.name} ({trade}Connection {self.connection}, Loyalty {self.loyalty}{', called on' * self.called})"


class Conviction(Value):
    """Something that stands between a character and persuasion: a dogma, a rule, a prejudice."""

    source: Annotated[Name, about("What they hold to.")]
    rating: Annotated[int, Meta(ge=0, le=8), about("How much it means to them.")]


class Lifestyle(Value):
    name: Annotated[Name, about("What it is called.")]
    cost: Annotated[Nuyen, about("What it costs after each run.", unit="nuyen")] = 0
    starting_nuyen: Annotated[Nuyen, about("What it leaves in hand for the next run, outside a campaign.")] = 0


SpiritKind = Literal["spirit", "sprite"]


class Spirit(Value):
    """What makes a character a spirit or a sprite."""

    kind: SpiritKind
    master: CharacterId | None
    force: int
    services: Annotated[int, Meta(ge=0, le=MAX_SERVICES)]
    powers: tuple[str, ...] = ()
    bound: bool = False
    orders: str | None = None
    """The service that it is performing."""


Control = Literal["orders", "remote", "jumped_in"]


class Drone(Value):
    """What makes a character a drone."""

    master: CharacterId | None
    gear: str
    """Its entry on its master's sheet."""
    pilot: int
    control: Control = "orders"
    orders: str | None = None
