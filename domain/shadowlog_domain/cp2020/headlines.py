"""Tells all that one attack, or one stretch of time, did to someone as a single phrase."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from shadowlog_domain.cp2020.scene import SheetEvent
from shadowlog_domain.kit import ConditionChanged, Event, Later, Names, count_of


class Consequence(NamedTuple):
    """A later consequence on the same `matter` takes the place of an earlier one, and their counts add up."""

    matter: str
    words: str
    number: int = 0
    plural: str | None = None

    def __str__(self) -> str:
        return count_of(self.number, self.words, self.plural) if self.number else self.words


class Aftermath(SheetEvent):
    """Something that befalls a character, and is told together with whatever else befalls them."""

    def consequences(self) -> Iterable[Consequence]:
        raise NotImplementedError

    def is_slight(self) -> bool:
        return False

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
