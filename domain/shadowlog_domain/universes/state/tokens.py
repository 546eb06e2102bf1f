"""The tokens that a character holds. They lie face down, so only where they came from tells them apart."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal

from msgspec.structs import replace

from shadowlog_domain.kit import GameTime, Value, listing, spaced
from shadowlog_domain.universes.state.basics import PoolName

Source = Literal["refresh", "recharge", "shortcut", "gm"]
Guard = Literal["defence", "drone_defence", "counterspelling", "banishing", "matrix_defence"]

GUARDS: dict[Guard, PoolName] = {
    "defence": "combat",
    "drone_defence": "rigging",
    "counterspelling": "magic",
    "banishing": "magic",
    "matrix_defence": "hacking",
}
"""Stored events are folded with this, so a guard never moves to another pool."""


class Lot(Value):
    """Like tokens of one pool. Those with a `guard` are set aside for it, and cannot be spent."""

    pool: PoolName
    tokens: int
    source: Source
    expires: GameTime | None = None
    guard: Guard | None = None
    authority: str | None = None
    """Whose systems a hacking refresh touched. Its tokens are no good against any other authority."""

    def serves(self, authority: str | None) -> bool:
        return authority is None or self.authority in (None, authority)


Lots = tuple[Lot, ...]
_Order = tuple[str, bool, int, bool, str, str, str]


def in_words(lots: Lots) -> str:
    held: Counter[str] = Counter()
    for lot in lots:
        held[spaced(lot.guard or lot.pool)] += lot.tokens
    return f"{listing(f'{tokens} {kind}' for kind, tokens in held.items())} tokens" if held else "no tokens"


def count(lots: Lots, pool: PoolName, guard: Guard | None = None, authority: str | None = None) -> int:
    return sum(lot.tokens for lot in lots if lot.pool == pool and lot.guard == guard and lot.serves(authority))


def gathered(lots: Iterable[Lot]) -> Lots:
    """Like lots as one, in the order they are spent: those that expire soonest, then those of a refresh."""
    if len(held := [lot for lot in lots if lot.tokens]) < 2:
        return tuple(held)
    merged: dict[_Order, Lot] = {}
    for lot in held:
        like = merged.get(order := _spending_order(lot))
        merged[order] = replace(lot, tokens=like.tokens + lot.tokens) if like else lot
    return tuple([merged[order] for order in sorted(merged)])


def _spending_order(lot: Lot) -> _Order:
    by_age = lot.pool, lot.expires is None, lot.expires or 0
    return *by_age, lot.source != "refresh", lot.source, lot.guard or "", lot.authority or ""


def split(
    lots: Lots, pool: PoolName, tokens: int, guard: Guard | None = None, authority: str | None = None
) -> tuple[Lots, Lots]:
    """The next tokens to be spent, as many as there are, and the rest."""
    taken, left = [], []
    for lot in lots:
        share = min(tokens, lot.tokens) if (lot.pool, lot.guard) == (pool, guard) and lot.serves(authority) else 0
        tokens -= share
        if share:
            taken.append(replace(lot, tokens=share))
        left.append(replace(lot, tokens=lot.tokens - share) if share else lot)
    return gathered(taken), gathered(left)


def spent(lots: Lots, pool: PoolName, tokens: int, guard: Guard | None = None, authority: str | None = None) -> Lots:
    return split(lots, pool, tokens, guard, authority)[1]


def moved(lots: Lots, pool: PoolName, tokens: int, origin: Guard | None, to: Guard | None) -> Lots:
    taken, left = split(lots, pool, tokens, origin)
    return gathered((*left, *(replace(lot, guard=to) for lot in taken)))


def lost(lots: Lots, pool: PoolName, tokens: int) -> Lots:
    """A loss falls on the tokens in hand first, then on those set aside."""
    for guard in (None, *(guard for guard in GUARDS if GUARDS[guard] == pool)):
        taken, lots = split(lots, pool, tokens, guard)
        tokens -= count(taken, pool, guard)
    return lots


def discarding(lots: Lots, unwanted: Callable[[Lot], bool]) -> Lots:
    return tuple(lot for lot in lots if not unwanted(lot))


def released(lots: Lots, *guards: Guard) -> Lots:
    return gathered(replace(lot, guard=None) if lot.guard in guards else lot for lot in lots)
