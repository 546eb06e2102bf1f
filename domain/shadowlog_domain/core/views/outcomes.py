"""An entry's outcomes, from the events that a seat sees."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace

from shadowlog_domain.core.rules.event import Event
from shadowlog_domain.core.rules.faults import or_else
from shadowlog_domain.core.rules.outcomes import Outcome

FALLS = ("dead", "dying", "down")
"""The gravest first."""
_FALL_OF = {"dead": "dead", "dying": "dying", "mortal": "dying"} | dict.fromkeys(("unconscious", "out cold"), "down")


def outcomes_of(events: Iterable[Event[Any]]) -> tuple[Outcome, ...]:
    return tuple(it for event in events for it in or_else(list[Outcome](), partial(_of, event)))


def _of(event: Event[Any]) -> list[Outcome]:
    return [it if it.label else replace(it, label=event.text) for it in event.outcomes()]


def falls_in(outcomes: Iterable[Outcome]) -> dict[str | None, str]:
    """Who dies or goes down, each with the word of `FALLS` for how they end up."""
    return {it.target: _FALL_OF[it.result] for it in outcomes if it.kind == "condition" and it.result in _FALL_OF}
