"""Lets long work on a thread stop once nobody is waiting for it."""

from collections.abc import Callable
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

from shadowlog.errors import overloaded

T = TypeVar("T")
_abandoned: ContextVar[tuple[Event, ...]] = ContextVar("abandoned", default=())


class _Abandoned(BaseException):
    """Like a cancellation, it passes handlers that would take it for a fault in the log."""


def until_abandoned(work: Callable[[], T], abandoned: Event) -> T:
    token = _abandoned.set((*_abandoned.get(), abandoned))
    try:
        return work()
    except _Abandoned:
        raise overloaded() from None
    finally:
        _abandoned.reset(token)


def stop_if_abandoned() -> None:
    """Whatever reads a log calls this, since all long work does."""
    for abandoned in _abandoned.get():
        if abandoned.is_set():
            raise _Abandoned
