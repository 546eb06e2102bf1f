"""The exact chances of a damage resistance test, rerolls and the rule of one included."""

from math import comb
from typing import NamedTuple

from shadowlog_domain.flashpoint.sr3 import reroll_cost, to_soak

MILLION = 1_000_000
_ENOUGH = to_soak("D")


class Chances(NamedTuple):
    """Counts of equally likely cases, out of `cases`. Fractions would spend their time on common divisors."""

    successes: tuple[int, ...]
    """Of ending on 0, 1, 2... successes. The last stands for that many or more, which soak anything."""
    disaster: int
    cases: int

    def ppm(self, count: int) -> int:
        """To the nearest part in a million."""
        return (2 * count * MILLION + self.cases) // (2 * self.cases)


def rerolls_for(karma: int) -> int:
    rerolls = 0
    while karma >= reroll_cost(rerolls):
        karma -= reroll_cost(rerolls)
        rerolls += 1
    return rerolls


def chances(pool: int, target: int, rerolls: int) -> Chances:
    """Stopping once the damage is soaked changes no outcome, so every reroll is taken as made."""
    # By the rule of six, a die reaches the target with `sixes` sixes and then a face above `short`.
    sixes, short = divmod(target - 1, 6)
    sides: int = 6 ** (sixes + 1)
    misses = sides - (6 - short)

    def plain(throws: int) -> list[int]:
        """Without the rule of one each die is on its own, and fails only by missing on every throw."""
        fails = misses**throws
        hits = sides**throws - fails
        counts, rest = [], fails ** max(0, pool - _ENOUGH + 1)
        for k in reversed(range(min(_ENOUGH, pool + 1))):
            counts.append(comb(pool, k) * hits**k * rest)
            rest *= fails
        return counts[::-1]

    # All ones, after any number of blank throws, forfeit what the later throws would have brought.
    all_ones = (sides // 6) ** pool
    blank = misses**pool - all_ones
    counts, disaster, first_at = plain(rerolls + 1), 0, all_ones
    for later in range(rerolls, -1, -1):
        counts = [count - first_at * forfeit for count, forfeit in zip(counts, plain(later), strict=True)]
        disaster = disaster * sides**pool + first_at
        first_at *= blank
    counts[0] += disaster
    cases = sides ** (pool * (rerolls + 1))
    return Chances((*counts, cases - sum(counts)), disaster, cases)
