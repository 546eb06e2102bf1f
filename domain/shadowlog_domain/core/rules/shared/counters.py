"""A house rule's own figures: Heat, a countdown."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Audience
from shadowlog_domain.core.basics.values import CharacterId, Name, about
from shadowlog_domain.core.rules.asking import Asking, Offer
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.event import Event, Later, Names
from shadowlog_domain.core.rules.requirements import require_capacity
from shadowlog_domain.core.rules.scene import Scene, Tally
from shadowlog_domain.core.rules.table import Table

MAX_COUNTERS = 500

Count = Annotated[int, Meta(ge=-(10**9), le=10**9)]


class SetCounter(Command[Any], tag="set_counter"):
    """Keep a figure of your own on a sheet or on the scene. The rules take no notice of it."""

    also_called = (
        "counter",
        "clock|track",
        "remove|delete counter|clock {remove}",
        "add|new|create|make counter|clock",
        "raise|increase|tick|advance [counter|clock] <name> by <by>",
        "set <name> counter|clock",
        "cc",
        "add|new|create|make clock <name> <limit>",
    )
    doubts = {
        "down|drop|drops|falls|lower": "To count down, give a sign, as in: counter heat -1.",
        "goes|gains|loses|rises|increases|decreases": "Give the change with a sign, as in: counter heat +1.",
        "<character> raise|increase": "For a figure on the sheet, type: raise Vee's stealth by 1.",
    }
    phrases = (
        "up [by] <by>",
        "up to <value>",
        "[to|at] <value>",
        "<+by>",
        "of|out_of|max <limit>",
        "secret|hidden|secretly {audience=gm}",
    )

    name: Annotated[Name, about("What it is called. A counter with this name is changed, or else one is made.")]
    value: Annotated[Count | None, about("Its new value.")] = None
    by: Annotated[Count | None, about("How much to add, or with a minus to take off.")] = None
    limit: Annotated[Annotated[int, Meta(ge=1, le=10**9)] | None, about("What it is out of, for a bar.")] = None
    character: Annotated[CharacterId | None, about("Whose sheet it is on. With nobody, it is on the scene.")] = None
    audience: Annotated[Audience | None, about("Who sees it. A new one is for the whole table.")] = None
    remove: Annotated[bool, about("Takes the counter away.")] = False

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        yield Offer(choose=("value",))

    def play(self, table: Table[Scene[Any]]) -> None:
        if self.character:
            table.target(self.character)
        old = _find(table.scene, self.name, self.character)
        if self.value is not None and self.by is not None:
            raise Refusal("invalid", "Give either the new value or the amount to change it by.", field="by")
        if not old and self.remove:
            raise Refusal("unknown_id", f"There is no counter called {self.name!r} there.", field="name")
        if not old:
            require_capacity(len(table.scene.counters), MAX_COUNTERS, "counters")
        audience = self.audience or (old.audience if old else "gm" if table.secret else "table")
        if audience == "owner" and not self.character:
            raise Refusal("invalid", "Only a counter on a sheet has an owner.", field="audience")
        event = CounterSet(
            old.name if old else self.name, self.character, self.value, self.by, self.limit, audience, self.remove
        )
        table.emit(event, seen_by=audience)


def _find(scene: Scene[Any], name: str, character: str | None) -> Tally | None:
    return next(
        (it for it in scene.counters if (it.name.casefold(), it.character) == (name.casefold(), character)), None
    )


class CounterSet(Event[Any], tag="counter_set"):
    seen_by = "table"

    name: str
    character: CharacterId | None
    value: int | None
    by: int | None
    limit: int | None
    shown_to: Audience
    removed: bool

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        old = _find(scene, self.name, self.character)
        value = (old.value if old else 0) + (self.by or 0) if self.value is None else self.value
        new = Tally(self.name, value, self.limit or (old.limit if old else None), self.character, self.shown_to)
        counters = [new if it is old else it for it in scene.counters] + ([] if old else [new])
        return replace(scene, counters=tuple(it for it in counters if not (self.removed and it is new)))

    def tell(self, names: Names) -> str:
        what = f"{names[self.character]}'s {self.name}" if self.character else self.name
        if self.removed:
            return f"{what} is no longer counted."
        if self.by:
            return f"{what} goes {'up' if self.by > 0 else 'down'} by {abs(self.by):,}."
        return f"{what} is being counted." if self.value is None else f"{what} is now {self.value:,}."

    def headline(self, names: Names, later: Later) -> str:
        is_hidden = self.shown_to == "gm" and self.value is None and not (self.by or self.removed)
        return f"{self.text.removesuffix('.')}, out of the players' sight." if is_hidden else self.text
