"""The chance of each way that a whole Flashpoint can end for one character.

The staffer is taken to draw each action from the whole table, and to buy every reroll that could help.
"""

from collections import Counter, defaultdict
from functools import cache, lru_cache
from math import comb
from typing import Literal, NamedTuple, cast, get_args

from shadowlog_domain.flashpoint.chances import MILLION, rerolls_for
from shadowlog_domain.flashpoint.draws import WAYS
from shadowlog_domain.flashpoint.fitting import best_attribute, best_skill
from shadowlog_domain.flashpoint.sheet import Runner, Wounds
from shadowlog_domain.flashpoint.sr3 import LOWEST_TARGET, Level, Track, reroll_cost, staged, to_soak
from shadowlog_domain.flashpoint.tables import ACTIONS, DAMAGE, FORCE_SHIFTS

MAX_KARMA_COUNTED = 28
"""Seven rerolls of one test. The work grows faster than the Karma does."""
_MOST_REROLLS = rerolls_for(MAX_KARMA_COUNTED)
_NEGLIGIBLE = 1e-10

Fate = Literal["achieved unharmed", "achieved with wounds", "out cold", "dying", "dead"]
FATES: tuple[Fate, ...] = get_args(Fate)
Pools = tuple[tuple[int, int], ...]
"""Each number of dice, with the ways to draw an action that gives it."""
Hit = tuple[Level, Track] | None


class Entrant(NamedTuple):
    """All of a sheet that the chances depend on."""

    pools: Pools
    karma: int
    wounds: Wounds
    body: int

    @classmethod
    def of(cls, runner: Runner) -> "Entrant":
        """An attribute stands in for a missing skill. An action with none of its attributes does not apply."""
        ways = Counter[int]()
        for total, row in ACTIONS.items():
            if attribute := best_attribute(runner, row.action):
                rating, skill = runner.attribute(attribute), best_skill(runner, row.action)
                ways[rating + (runner.skills[skill] if skill else rating)] += WAYS[total]
        karma = min(runner.karma_pool, MAX_KARMA_COUNTED)
        return cls(tuple(sorted(ways.items())), karma, runner.wounds(), runner.body())


@lru_cache(maxsize=1024)
def fates(entrant: Entrant, force: int, actions: int) -> tuple[int, ...]:
    """In the order of `FATES`, in parts that add up to a million."""
    ends = dict.fromkeys(FATES, 0.0)
    standing = {entrant.wounds: {entrant.karma: 1.0}}
    for _ in range(actions):
        after: dict[Wounds, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for wounds, by_karma in standing.items():
            for karma, chance in by_karma.items():
                if chance > _NEGLIGIBLE:
                    for hit, costs in _action(entrant.pools, force + wounds.penalty(), rerolls_for(karma)).items():
                        then = after[_taking(wounds, hit)]
                        for cost, share in costs.items():
                            then[karma - cost] += chance * share
        standing = {wounds: by_karma for wounds, by_karma in after.items() if not wounds.fill_a_track()}
        for wounds in (it for it in after if it not in standing):
            ends[cast(Fate, wounds.condition(entrant.body))] += sum(after[wounds].values())
    for wounds, by_karma in standing.items():
        ends["achieved unharmed" if wounds == entrant.wounds else "achieved with wounds"] += sum(by_karma.values())
    parts = [round(chance * MILLION) for chance in ends.values()]
    parts[parts.index(max(parts))] += MILLION - sum(parts)
    return tuple(parts)


@cache
def _taking(wounds: Wounds, hit: Hit) -> Wounds:
    if not hit:
        return wounds
    stun, physical = wounds.boxes_from(*hit)
    return Wounds(wounds.stun + stun, wounds.physical + physical)


@lru_cache(maxsize=1024)
def _action(pools: Pools, target: int, rerolls: int) -> dict[Hit, dict[int, float]]:
    """The chance of each wound with each cost in Karma, over all that the two tables can give."""
    found: dict[Hit, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for shift, shifted in _shifts().items():
        for total, damage in DAMAGE.items():
            drawn = shifted * _on_2d6(total)
            endings = _test(pools, max(LOWEST_TARGET, target + shift), damage.level)[rerolls]
            for (left, cost), chance in endings.items():
                found[(left, damage.track) if left else None][cost] += drawn * chance
    return found


def _on_2d6(total: int) -> float:
    return (6 - abs(total - 7)) / 36


@cache
def _shifts() -> dict[int, float]:
    """For each sum of Force shifts, the chance that the damage is rolled with that sum standing."""
    found: dict[int, float] = defaultdict(float)
    waiting = [(0, 1.0)]
    while waiting:
        shift, chance = waiting.pop()
        found[shift] += chance
        if chance > _NEGLIGIBLE:
            waiting += [(shift + more, chance * _on_2d6(total)) for total, more in FORCE_SHIFTS.items()]
    return found


Endings = dict[tuple[Level | None, int], float]
"""The chance of each level of damage left, with the Karma that it cost."""


@lru_cache(maxsize=1024)
def _test(pools: Pools, target: int, level: Level) -> list[Endings]:
    """By the number of rerolls that can be paid for."""
    found: list[Endings] = [defaultdict(float) for _ in range(_MOST_REROLLS + 1)]
    all_ways = sum(ways for _, ways in pools)
    for dice, ways in pools:
        for mixed, endings in zip(found, _test_with(dice, target, level), strict=True):
            for ending, chance in endings.items():
                mixed[ending] += chance * ways / all_ways
    return found


@lru_cache(maxsize=2048)
def _test_with(dice: int, target: int, level: Level) -> list[Endings]:
    sixes, short = divmod(target - 1, 6)
    reaches = (6 - short) / 6 ** (sixes + 1)
    best = staged(level, dice)
    enough = next(successes for successes in range(to_soak(level) + 1) if staged(level, successes) == best)
    found: list[Endings] = []
    over: Endings = defaultdict(float)
    holding, cost = {0: 1.0}, 0
    for made in range(_MOST_REROLLS + 1):
        after: dict[int, float] = defaultdict(float)
        for held, chance in holding.items():
            failed = dice - held
            too_few = [comb(failed, k) * reaches**k * (1 - reaches) ** (failed - k) for k in range(enough - held)]
            over[best, cost] += chance * (1 - sum(too_few))
            if not held:  # The rule of one.
                too_few[0] -= (all_ones := 6.0**-dice)
                over[level, cost] += chance * all_ones
            for new, share in enumerate(too_few):
                after[held + new] += chance * share
        found.append(over.copy())
        for held, chance in after.items():
            found[-1][staged(level, held), cost] += chance
        holding, cost = after, cost + reroll_cost(made)
    return found
