"""What the table is told for its own sake."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from shadowlog_domain.core.basics.values import CharacterId
from shadowlog_domain.core.rules.event import Event, Names
from shadowlog_domain.core.rules.outcomes import Outcome


class ConditionChanged(Event[Any], tag="condition_changed"):
    """What anyone can see of a character has changed. Like a sentence, it is ignored when outcomes are compared."""

    seen_by = "table"

    character: CharacterId
    condition: str

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} is now {self.condition}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result=self.condition)


def facts(events: Iterable[Event[Any]]) -> tuple[Event[Any], ...]:
    """Without the sentences, which may be reworded without changing the game."""
    return tuple(replace(event, text="") for event in events if not isinstance(event, ConditionChanged))
