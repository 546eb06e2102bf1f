"""A resolution shows its working: the sum that a rule uses is the sum that the entry holds."""

from collections.abc import Iterable, Sequence
from typing import Any

from shadowlog_domain.core.basics.seats import Audience
from shadowlog_domain.core.basics.values import CharacterId, Value
from shadowlog_domain.core.rules.event import Event, Names
from shadowlog_domain.core.rules.scene import Character
from shadowlog_domain.core.rules.table import Table


class Term(Value):
    """One part of a sum, with where it comes from: `Term("wounds", -1)`."""

    source: str
    value: int


def total_of(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


class Reckoned(Event[Any], tag="reckoned"):
    """The working behind a figure."""

    seen_by = "owner"
    rank = "working"

    character: CharacterId | None
    what: str
    terms: tuple[Term, ...]
    total: int

    def tell(self, names: Names) -> str:
        what = f"{names[self.character]}'s {self.what}" if self.character else f"The {self.what}"
        return f"{what} is {self.total}{in_brackets(self.terms)}."


def in_brackets(terms: Sequence[Term]) -> str:
    """As in " (agility 4, wounds -1)". A lone term only says where the figure is from."""
    if len(terms) == 1:
        return f", from {terms[0].source}"
    told = ", ".join(f"{term.source} {term.value:{'+' if i else ''}}" for i, term in enumerate(terms))
    return f" ({told})" if told else ""


def reckon(
    table: Table[Any], who: Character | None, what: str, terms: Iterable[Term], *, seen_by: Audience = "owner"
) -> int:
    """Adds up the terms and records them, but for zeros after the first. Sheet figures are their owner's."""
    shown = tuple(term for i, term in enumerate(terms) if term.value or i == 0)
    total = total_of(shown)
    table.emit(Reckoned(who.id if who else None, what, shown, total), seen_by=seen_by)
    return total
