"""Tells all that one attack, or one stretch of time, did to someone as a single phrase."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from shadowlog_domain.cp2020.scene import SheetEvent
from shadowlog_domain.kit import ConditionChanged, Event, Later, Names, count_of, listing


class Consequence(NamedTuple):
    """A later consequence on the same `matter` takes the place of an earlier one, and their counts add up."""

    matter: str
    words: str
    number: int = 0
    plural: str | None = None

    def __str__(self) -> str:
        return count_of(self.number, self.words, self.plural) if self.number else self.words


HURT, MAIMED, DEAD = 1, 2, 3

E = TypeVar("E", bound=Event[Any])
_MOST_NAMED = 6


class _Unsorted(Later):
    """Events that are being told one by one, to be put in order afterwards."""


class _Part(NamedTuple):
    words: str
    gravity: int
    dead: list[str]


def gravest_first(headline: Callable[[E, Names, Later], str]) -> Callable[[E, Names, Later], str]:
    """For an event that harm may follow. A long headline loses its end, so the worst must not be there."""

    def in_order(first: E, names: Names, later: Later) -> str:
        if isinstance(later, _Unsorted) or not (_gravity(first) or any(map(_gravity, later.events))):
            return headline(first, names, later)
        parts = sorted(_parts(_Unsorted((first, *later.events)), names), key=lambda part: -part.gravity)
        told = [part.words for part in parts]
        if (dead := [id for part in parts for id in part.dead])[1:]:
            told.insert(0, _toll(dead, names))
        later.events = [Event(text=words) for words in told[1:]]
        return told[0] if told else ""

    return in_order


def _gravity(event: Event[Any]) -> int:
    return event.gravity() if isinstance(event, Aftermath) else 0


def _parts(later: _Unsorted, names: Names) -> Iterator[_Part]:
    while later.events:
        if (event := later.events.pop(0)).rank != "result":
            continue
        rest = later.events
        try:
            words = event.headline(names, later)
        except LookupError:  # Someone has left the run since.
            words, later.events = event.text, rest
        left = set(map(id, later.events))
        taken = [it for it in (event, *rest) if id(it) not in left and isinstance(it, Aftermath)]
        if words:
            dead = [it.character for it in taken if it.gravity() == DEAD]
            yield _Part(words, max(map(_gravity, taken), default=0), dead)


def _toll(dead: list[str], names: Names) -> str:
    told = []
    for character in dead[:_MOST_NAMED]:
        with suppress(LookupError):
            told.append(names[character])
    rest = [count_of(len(dead) - len(told), "other")] if len(dead) > len(told) else []
    return f"{listing([*told, *rest])} die." if told else f"{len(dead)} people die."


class Aftermath(SheetEvent):
    """Something that befalls a character, and is told together with whatever else befalls them."""

    def consequences(self) -> Iterable[Consequence]:
        raise NotImplementedError

    def is_slight(self) -> bool:
        return False

    def gravity(self) -> int:
        return 0

    @gravest_first
    def headline(self, names: Names, later: Later) -> str:
        consequences = consequences_for(self.character, later, first=self)
        if list(consequences.values()) == list(self.consequences()):
            return self.text
        return f"{names[self.character]}: {in_a_row(consequences)}." if consequences else ""


def consequences_for(
    character: str, later: Later, *, first: Aftermath | None = None, before: type[Event[Any]] | None = None
) -> dict[str, Consequence]:
    events = [*filter(None, [first]), *later.take(Aftermath, character=character, before=before)]
    # What merely wears off is not worth a word beside other news.
    if any(it.rank == "result" and not isinstance(it, ConditionChanged) for it in later.events):
        told = [event for event in events if not event.is_slight()]
    else:
        told = events
    consequences: dict[str, Consequence] = {}
    for consequence in (it for event in told for it in event.consequences()):
        earlier = consequences.get(consequence.matter)
        consequences[consequence.matter] = consequence._replace(
            number=consequence.number + (earlier.number if earlier else 0)
        )
    if "death" in consequences:
        consequences = {matter: it for matter, it in consequences.items() if it.number or matter == "death"}
    # Any change for the worse has been told already, in the rules' own words.
    for changed in later.take(ConditionChanged, character=character) if events else ():
        if "healing" in consequences and "death" not in consequences:
            consequences["state"] = Consequence("state", changed.condition.partition(",")[0])
    return consequences


def in_a_row(consequences: dict[str, Consequence]) -> str:
    return ", ".join(map(str, consequences.values()))
