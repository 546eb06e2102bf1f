"""A fault in how a rule set presents something must not take a page, or a host's whole feed, down with it."""

import traceback
import warnings
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class RuleSetFault(Warning):
    """The server logs it. In a test `Game` it is an error."""


def or_else(fallback: T, present: Callable[[], T]) -> T:
    try:
        return present()
    except RuleSetFault:
        raise
    except Exception:
        report_fault()
        return fallback


def report_fault() -> None:
    """Of the exception that is being handled."""
    warnings.warn(traceback.format_exc(), RuleSetFault, stacklevel=2)
