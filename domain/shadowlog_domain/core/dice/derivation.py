"""Dice are addressed, not streamed: each is derived on its own, so taking one away moves no other."""

import hashlib
import hmac
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import count
from typing import Annotated, Literal

from msgspec import UNSET, UnsetType

from shadowlog_domain.core.basics.seats import Audience
from shadowlog_domain.core.basics.values import Value, about

MAX_DICE = 200
ALWAYS = 50
"""How often a die that "keeps exploding" may do so. Totals need a bound, and nobody will meet this one."""

_DIGESTS = 2**256

Faces = tuple[int, ...]
Source = Literal["service", "table", "mixed"]


class Dice(Value):
    """A handful of like dice. One that shows its top face is thrown again and added, `explodes` times at most."""

    count: int
    sides: int
    explodes: int = 0

    def exploding(self, times: int = ALWAYS) -> "Dice":
        return Dice(self.count, self.sides, times)

    def can_show(self, face: int) -> bool:
        highest = self.sides * (self.explodes + 1)
        return face == highest or (1 <= face < highest and face % self.sides != 0)


def d(sides: int, count: int = 1) -> Dice:
    return Dice(count, sides)


def d6(count: int = 1) -> Dice:
    return Dice(count, 6)


def d10(count: int = 1) -> Dice:
    return Dice(count, 10)


def hits(faces: Iterable[int], target: int = 5) -> int:
    """How many dice reach the target."""
    return sum(face >= target for face in faces)


class Roll(Value):
    """Labelled dice that a command threw. An exploding die is given as its total."""

    label: str
    sides: int
    faces: Faces
    source: Source
    audience: Audience
    owners: tuple[str, ...] = ()
    explodes: int = 0
    caption: (
        Annotated[str, about("The label in words, with the roller's present name. It is never stored.")] | UnsetType
    ) = UNSET


Thrower = Callable[[str, str, Dice, int], int]
"""Gives the face for an address, a label, a kind of die and the die's index in its roll."""


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


@lru_cache(maxsize=256)
def _keyed(secret: bytes) -> hmac.HMAC:
    """Copying this is quicker than `hmac.digest`, which also gives up the GIL for every die."""
    return hmac.new(secret, digestmod="sha256")


def derive(secret: bytes, address: str, label: str, dice: Dice, index: int) -> int:
    """One die, as docs/record.md specifies it."""
    sides, keyed = dice.sides, _keyed(secret)
    fair_below = _DIGESTS - _DIGESTS % sides
    total, explosions = 0, 0
    for draw in count():
        mac = keyed.copy()
        mac.update(f"{address}\n{label}\n{sides}\n{index}\n{draw}".encode())
        number = int.from_bytes(mac.digest())
        if number >= fair_below:
            continue
        face = number % sides + 1
        total += face
        if face < sides or explosions == dice.explodes:
            break
        explosions += 1
    return total
