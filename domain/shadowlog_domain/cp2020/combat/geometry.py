"""Places along a line, in whole numbers, so that every machine finds the same ones."""

from collections.abc import Sequence
from itertools import pairwise
from math import isqrt

from shadowlog_domain.kit import Place, cm_between

_EDGE = 10**8

# The cosine and sine of 0 to 4 tenths of a circle, in ten-thousandths. The other five are their opposites.
_ONE = 10_000
_TENTHS = ((10_000, 0), (8090, 5878), (3090, 9511), (-3090, 9511), (-8090, 5878))


def _nearest(amount: int, over: int) -> int:
    return (2 * amount + over) // (2 * over)


def stepped(start: Place, line: tuple[Place, Place], cm: int, tenths: int = 0) -> Place:
    """So far from `start`, along the line turned clockwise by tenths of a circle. A line of no length runs across."""
    x, y = line[1].x_cm - line[0].x_cm, line[1].y_cm - line[0].y_cm
    x, y = (x, y) if x or y else (1, 0)
    length = isqrt((x * x + y * y) * _ONE * _ONE)
    cos, sin = (part if tenths % 10 < 5 else -part for part in _TENTHS[tenths % 5])
    across, down = _nearest(cm * (x * cos - y * sin), length), _nearest(cm * (x * sin + y * cos), length)
    return Place(*(min(max(-_EDGE, it), _EDGE) for it in (start.x_cm + across, start.y_cm + down)))


def first_metres(path: Sequence[Place], metres: int) -> list[Place]:
    """The path, as far as that."""
    walked, left = [path[0]], 100 * metres
    for leg in pairwise(path):
        if (length := cm_between(*leg)) > left:
            return [*walked, stepped(leg[0], leg, left)]
        walked.append(leg[1])
        left -= length
    return walked


def is_ahead(place: Place, of: Place, facing: Place) -> bool:
    across, down = facing.x_cm - of.x_cm, facing.y_cm - of.y_cm
    return (place.x_cm - of.x_cm) * across + (place.y_cm - of.y_cm) * down > 0
