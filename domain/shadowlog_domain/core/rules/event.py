"""What a command causes, and how it is told."""

import re
from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import Any, ClassVar, Generic, Literal, TypeVar

from shadowlog_domain.core.basics.mentions import mentions
from shadowlog_domain.core.basics.seats import Audience
from shadowlog_domain.core.basics.values import CharacterId, Value
from shadowlog_domain.core.rules.outcomes import Outcome
from shadowlog_domain.core.rules.scene import C, Scene

_BAD = {"miss", "failure", "failed", "fumble", "glitch", "disaster", "lost", "loss", "fizzles", "no", "not"}
_GOOD = {"hit", "success", "critical", "partial", "made", "won", "win", "works", "found", "reached", "soaked"}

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

    def went_well(self) -> bool | None:
        """For whoever rolled, as the audit judges it. Override it if a `verdict` has none of the usual words."""
        words = set(re.split("[ _]", self.verdict() or ""))
        return False if words & _BAD else True if words & _GOOD else None

    def outcomes(self) -> Iterable[Outcome]:
        """For a tabletop. They may say no more than the event does. One with a `verdict` is a test by default."""
        verdict = self.verdict()
        return [Outcome("test", "", actor=getattr(self, "character", None), result=verdict)] if verdict else []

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
