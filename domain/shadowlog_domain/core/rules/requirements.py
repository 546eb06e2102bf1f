"""Checks that every game makes before something is added or bought."""

from collections.abc import Callable, Iterable
from typing import Any

from shadowlog_domain.core.basics.refusal import Refusal, RefusalCode
from shadowlog_domain.core.rules.event import Event
from shadowlog_domain.core.rules.scene import Character
from shadowlog_domain.core.rules.table import Table


def require_distinct(items: Iterable[str], field: str, *, code: RefusalCode = "invalid") -> None:
    """For ids. Pass names through `str.casefold` first."""
    seen = set()
    for item in items:
        if item in seen:
            raise Refusal(code, f"{item!r} is listed twice.", field=field)
        seen.add(item)


def require_capacity(
    listed: int, limit: int, things: str, *, on: Character | None = None, adding: int = 1, field: str | None = None
) -> None:
    """Room in a list on a sheet, or without `on` in the run."""
    if listed + adding > limit:
        holder = f"{on.name}'s sheet" if on else "A run"
        raise Refusal("limit_exceeded", f"{holder} has no room for more {things}: {limit:,} at most.", field=field)


def require_funds(
    payer: Character, has: int, price: int, unit: str | Callable[[int], str], field: str | None = None
) -> None:
    """`unit` is the currency's name, or a function that writes an amount of it."""
    if has < price:
        held, needed = (f"{has:,} {unit}", f"{price:,}") if isinstance(unit, str) else (unit(has), unit(price))
        raise Refusal("not_enough", f"{payer.name} has {held}; this needs {needed}.", field=field)


def charge(
    table: Table[Any],
    payer: Character,
    has: int,
    price: int,
    unit: str | Callable[[int], str],
    paid: Event[Any],
    field: str | None = None,
) -> None:
    """Refuses a price that cannot be met, and emits `paid` unless the price is nothing."""
    require_funds(payer, has, price, unit, field)
    if price:
        table.emit(paid)
