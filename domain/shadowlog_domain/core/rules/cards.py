"""How a view is drawn. Each rule set lays out its own cards, so a client needs to know none of them."""

from typing import Annotated, Literal

from msgspec.structs import replace

from shadowlog_domain.core.basics.choices import folded, slug
from shadowlog_domain.core.basics.places import Place
from shadowlog_domain.core.basics.values import Value, about
from shadowlog_domain.core.rules.fight_state import Condition

Shape = Literal["figure", "line", "tokens", "boxes", "meter", "ladder", "location"]


class Gauge(Value):
    """One thing on a card.

    figure: a small number. line: only `text`. tokens: `value` counters, out of `limit` if it has one.
    boxes: `value` of `limit` boxes marked, in rows of `row`. meter: a bar at `value` of `limit`.
    ladder: on rung `value` of `steps`, counted from 0. location: a part of the body with armour
    `value` and its injuries in `text`.
    """

    shape: Shape
    label: str
    value: int = 0
    limit: int | None = None
    text: str = ""
    steps: tuple[str, ...] = ()
    row: int | None = None
    id: str = ""
    """It holds still as the value moves. It is made from the section and the label, unless one is given."""

    @property
    def reading(self) -> str:
        if self.shape == "ladder" and self.value < len(self.steps):
            return self.steps[self.value]
        if self.shape == "location" and self.text:
            return f"{self.value} ({self.text})"
        return self.text or "none" if self.shape == "line" else f"{self.value:,}"


class Section(Value):
    title: str
    gauges: tuple[Gauge, ...]


class HealthBar(Value):
    """It counts down in every game, so that a token can wear it as a bar."""

    value: int
    max: int


class Turn(Value):
    """A fight's order, as far as the seat can see it."""

    round: int
    order: tuple[str, ...]
    current: str | None
    phase: Annotated[int, about("Within the round, in a game that has passes.")] = 1
    id: Annotated[str, about("It changes whenever the turn does. Send it as `during`.")] = ""


class Card(Value):
    """A character's sheet, or some other part of the scene."""

    title: str
    subtitle: str = ""
    sections: tuple[Section, ...] = ()
    character: str | None = None
    health: HealthBar | None = None
    id: str = ""
    at: Place | None = None
    side: str | None = None
    conditions: tuple[Condition, ...] = ()


def with_ids(card: Card) -> Card:
    taken: set[str] = set()

    def identified(section: Section, gauge: Gauge) -> Gauge:
        taken.add(id := gauge.id or slug(f"{section.title} {gauge.label}", taken))
        return replace(gauge, id=id)

    sections = (Section(it.title, tuple(identified(it, gauge) for gauge in it.gauges)) for it in card.sections)
    return replace(card, sections=tuple(sections), id=card.id or card.character or f"scene:{folded(card.title)}")
