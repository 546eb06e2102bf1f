"""An entry's outcomes, from the events that a seat sees."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace

from shadowlog_domain.core.rules.event import Event
from shadowlog_domain.core.rules.faults import or_else
from shadowlog_domain.core.rules.outcomes import Outcome


def outcomes_of(events: Iterable[Event[Any]]) -> tuple[Outcome, ...]:
    return tuple(it for event in events for it in or_else(list[Outcome](), partial(_of, event)))


def _of(event: Event[Any]) -> list[Outcome]:
    return [it if it.label else replace(it, label=event.text) for it in event.outcomes()]


def gravity_of(event: Event[Any]) -> int:
    """2 if someone dies of it, 1 if someone falls, or else 0."""
    results = {it.result for it in outcomes_of([event]) if it.kind == "condition"}
    return 2 if "dead" in results else 1 if results & {"dying", "unconscious", "out cold", "down"} else 0
