"""The parts that a rule is written with: a command, the events it causes, and a question that changes nothing."""

from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.basics.mentions import mentions
from shadowlog_domain.core.basics.seats import Audience, Role, Seat
from shadowlog_domain.core.basics.values import CharacterId, Value, tag_of
from shadowlog_domain.core.basics.words import capitalised, spaced
from shadowlog_domain.core.rules.asking import Asking, Offer
from shadowlog_domain.core.rules.scene import C, Scene

if TYPE_CHECKING:
    from shadowlog_domain.core.rules.table import Table

S = TypeVar("S", bound=Scene[Any])


class Names:
    """Characters' names, for sentences: `names["razor"]`."""

    def __init__(self, name_of: Callable[[str], str]) -> None:
        self._name_of = name_of

    def __getitem__(self, character: str) -> str:
        return self._name_of(character)


class Cost(Value):
    """As in `Cost(2, "hacking token")`. Give `text` where adding an s would not make a phrase of them."""

    amount: int
    what: str
    text: str = ""


E = TypeVar("E", bound="Event[Any]")


class Later:
    """The rest of an entry's events, as far as the reader may see them, for a headline to draw on."""

    def __init__(self, events: Iterable["Event[Any]"]) -> None:
        self.events = list(events)

    def take(self, kind: type[E], *, before: type["Event[Any]"] | None = None, **equal: object) -> list[E]:
        """Those of a kind whose fields are as given, up to the next `before`. They get no headline of their own."""
        near = takewhile(lambda event: not (before and isinstance(event, before)), self.events)
        taken = [
            it
            for it in near
            if isinstance(it, kind) and all(getattr(it, name) == value for name, value in equal.items())
        ]
        gone = set(map(id, taken))
        self.events = [event for event in self.events if id(event) not in gone]
        return taken


class Command(Value, Generic[S], tag_field="type"):
    """What a seat asks for. Its docstring states the rule, and the catalogue shows it."""

    role: ClassVar[Role] = "gm"
    """Set it to "player" if players may send this as well as the GM."""
    titled: ClassVar[str] = ""
    """What a button says, if its tag does not say it well."""
    also_called: ClassVar[tuple[str, ...]] = ()
    """Other verbs for a typed line."""
    known_beforehand: ClassVar[tuple[str, ...]] = ()
    """For one that reads secrets, what a check may show a player all the same: "costs", "odds", or a sum's name."""
    takes_long: ClassVar[bool] = False
    """Set it if much can happen in one of these, as when days pass. Other tables then need not wait for it."""

    @classmethod
    def title(cls) -> str:
        return cls.titled or capitalised(spaced(tag_of(cls).rpartition(".")[2]))

    @classmethod
    def offers(cls, asking: Asking[S]) -> Iterable[Offer]:
        """The ways to use it that make sense now. Each is tried before it is offered, so repeat no rule here."""
        return (Offer(),)

    def claims(self, scene: S) -> bool:
        """Whether it asserts something that the GM should judge: by default, if it sets a field marked as a claim."""
        return _sets_a_claim(self)

    def as_foreseen(self, scene: S, seat: Seat) -> "Command[S]":
        """What a check plays for its costs and working, where the sender has left a choice to a secret."""
        return self

    def is_known_beforehand(self, what: str, scene: S, seat: Seat) -> bool:
        """Override it where that depends on the scene."""
        return what in self.known_beforehand or not self.reads_secrets(seat)

    def play(self, table: "Table[S]") -> None:
        """Refuses first, then rolls, then emits."""
        raise NotImplementedError

    def reads_secrets(self, seat: Seat) -> bool:
        """Whether what this comes to could depend on something that the sender may not see.

        It is taken to if it names anything but the sender's own characters. Override it for one that reaches
        a secret without naming it. The answer itself must not depend on any secret.
        """
        return not seat.sees_all and not (
            mentions(self, None) == (characters := mentions(self)) and all(map(seat.controls, characters))
        )


def _sets_a_claim(value: object) -> bool:
    if isinstance(value, Struct):
        given = zip(fields_of(type(value)).values(), astuple(value), strict=True)
        return any(it != field.default if field.claim else _sets_a_claim(it) for field, it in given)
    return isinstance(value, tuple | dict) and any(
        map(_sets_a_claim, value.values() if isinstance(value, dict) else value)
    )


class Event(Value, Generic[S], kw_only=True, tag_field="type"):
    """A fact that a command caused. It holds the change, never a running total."""

    seen_by: ClassVar[Audience]
    """Every event declares it. There is no default."""
    rank: ClassVar[Literal["result", "detail", "working"]] = "result"
    """A headline is made of the results."""

    # Settled by `Table.emit`.
    audience: Audience = "gm"
    owners: tuple[str, ...] = ()
    text: str = ""

    def apply(self, scene: S) -> S:
        """The scene after this. It decides nothing: old logs fold through it for ever."""
        return scene

    def tell(self, names: Names) -> str:
        """One sentence, which says no more than the event's audience may know."""
        raise NotImplementedError

    def headline(self, names: Names, later: Later) -> str:
        """A result's part of the headline. Override it to tell several events as one."""
        return self.text

    def spends(self) -> Iterable[Cost]:
        """What it takes from the one who acts, for a check to show."""
        return ()

    def verdict(self) -> str | None:
        """The rule's word for how a roll came out, such as "partial". Odds are given of a command's first."""
        return None

    def whose(self) -> tuple[str, ...]:
        """The characters whose owners see an `owner` event: its `character`, or else all that it names."""
        character = getattr(self, "character", None)
        return (character,) if isinstance(character, str) else mentions(self)


class SheetEvent(Event[S], Generic[S, C]):
    """Something that happens to one character. It is their owner's business unless it says otherwise."""

    seen_by: ClassVar[Audience] = "owner"

    character: CharacterId

    def change(self, sheet: C, scene: S, /) -> C:
        """The sheet after this. An event holds lengths of time, and counts them from the scene's clock here."""
        return sheet

    def told(self, name: str) -> str:
        """The sentence, given the character's name. Write `tell` instead if it names others."""
        raise NotImplementedError

    def apply(self, scene: S) -> S:
        return scene.with_character(self.change(scene.characters[self.character], scene))

    def tell(self, names: Names) -> str:
        return self.told(names[self.character])


class Query(Value, Generic[S], tag_field="type"):
    """A question about the scene. It stores and rolls nothing."""

    example: ClassVar[dict[str, Any]]
    """For the catalogue. It must be valid at the end of the tour, which is where commands get theirs."""

    def answer(self, table: "Table[S]") -> Value:
        raise NotImplementedError


class Due(NamedTuple, Generic[S]):
    """Something that happens when the clock reaches `at`. It must emit an event that takes it off the schedule."""

    at: int
    happen: "Callable[[Table[S]], None]"


def due_event(at: int, event: Event[S]) -> Due[S]:
    """For something that falls due and needs no ruling."""
    return Due(at, lambda table: table.emit(event))
