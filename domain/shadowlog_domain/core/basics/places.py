"""Places on a flat map, in whole centimetres, since the record holds only integers."""

from collections.abc import Sequence
from itertools import pairwise
from math import isqrt
from typing import Annotated, Literal

from msgspec import Meta

from shadowlog_domain.core.basics.values import CharacterId, Value, about

Centimetres = Annotated[int, Meta(ge=-(10**8), le=10**8)]


class Place(Value):
    """Sent in centimetres. People type and read metres."""

    x_cm: Annotated[Centimetres, about("Across.", label="X", unit="m", decimals=2)]
    y_cm: Annotated[Centimetres, about("Down.", label="Y", unit="m", decimals=2)]

    def __str__(self) -> str:
        return f"({in_metres(self.x_cm)}, {in_metres(self.y_cm)})"


def in_metres(cm: int) -> str:
    whole, part = divmod(abs(cm), 100)
    return f"{'-' * (cm < 0)}{whole}.{part:02}".rstrip("0").rstrip(".")


def cm_between(one: Place, other: Place) -> int:
    """The straight line, rounded up."""
    squared = (one.x_cm - other.x_cm) ** 2 + (one.y_cm - other.y_cm) ** 2
    return isqrt(squared - 1) + 1 if squared else 0


def metres_along(*path: Place) -> int:
    """The sum of its legs, rounded up to a metre."""
    return -(-sum(cm_between(*leg) for leg in pairwise(path)) // 100)


class Zone(Value, kw_only=True):
    """A circle around `at`, or a strip from `at` to `to`. It stands until it ends."""

    id: str
    label: str
    shape: Literal["circle", "strip"]
    at: Place
    to: Place | None = None
    size_cm: Annotated[int, about("A circle's radius, or a strip's width.", unit="cm")]
    by: CharacterId | None = None
    """Whose it is. It is hidden if they are, and ends when they leave."""

    def holds(self, place: Place) -> bool:
        return self.meets((place, place))

    def meets(self, path: Sequence[Place]) -> bool:
        """Whether any of the path is in it, its edge included."""
        return any(self._meets_leg(*leg) for leg in pairwise(path))

    def _meets_leg(self, start: Place, end: Place) -> bool:
        if self.to is None or self.to == self.at:
            return _passes_within(_from(self.at, start), _from(self.at, end), self.size_cm)
        # In the strip's own frame, where each figure is times its length so as to stay whole.
        x, y = _from(self.at, self.to)
        length, half = x * x + y * y, self.size_cm * cm_between(self.at, self.to) // 2
        (a, b), (c, d) = ((px * x + py * y, px * y - py * x) for px, py in (_from(self.at, start), _from(self.at, end)))
        if max(a, c) < 0 or min(a, c) > length or max(b, d) < -half or min(b, d) > half:
            return False
        sides = [(c - a) * (v - b) - (d - b) * (u - a) for u in (0, length) for v in (-half, half)]
        return min(sides) <= 0 <= max(sides)


def _from(origin: Place, place: Place) -> tuple[int, int]:
    return place.x_cm - origin.x_cm, place.y_cm - origin.y_cm


def _passes_within(start: tuple[int, int], end: tuple[int, int], radius: int) -> bool:
    """Of the origin."""
    (a, b), (c, d) = start, end
    length, along = (c - a) ** 2 + (d - b) ** 2, -(a * (c - a) + b * (d - b))
    if not 0 < along < length:
        return min(a * a + b * b, c * c + d * d) <= radius * radius
    return (a * d - b * c) ** 2 <= radius * radius * length
