"""The odds of each way that a command can come out. They are found by playing it with stand-in dice."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from typing import Annotated, Any, NamedTuple

from msgspec.structs import replace

from shadowlog_domain.core.basics.refusal import Interruption, Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import Value, about
from shadowlog_domain.core.dice.derivation import Dice, Faces, Source
from shadowlog_domain.core.dice.sources import DiceSource, stand_in
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.event import Event
from shadowlog_domain.core.rules.faults import or_else
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.shared.batch import Batch

MAX_PLAYS = 400
MAX_SAMPLED_DICE = 12_000
MAX_IN_A_BATCH = 5
"""Odds are of the first verdict, which is looked for only so far into a batch."""
_FEWEST_PLAYS = 25
MILLION = 1_000_000
_NEGLIGIBLE = Fraction(1, 10**8)
_NO_VERDICT = "no result"


class Chance(Value):
    outcome: Annotated[str, about("The rule's own word for it.")]
    ppm: Annotated[int, about("Parts per million.")]


class Odds(NamedTuple):
    chances: tuple[Chance, ...]
    margin_ppm: int
    """0 when every throw was counted. Otherwise, how far off a figure may be, 19 times in 20."""


class _Decided(Interruption):
    pass


class _Unthrown(Interruption):
    def __init__(self, dice: Dice) -> None:
        self.dice = dice


class _Scripted:
    """Gives the faces of the rolls so far, and stops at the first roll past them."""

    def __init__(self, rolls: Iterable[Faces]) -> None:
        self._rolls = iter(rolls)

    def throw(self, label: str, dice: Dice, *, by_hand: bool) -> tuple[Faces, Source]:
        if (faces := next(self._rolls, None)) is None:
            raise _Unthrown(dice)
        return faces, "service"


class _Sampled:
    def __init__(self) -> None:
        self._thrown = 0
        self.left = MAX_SAMPLED_DICE

    def throw(self, label: str, dice: Dice, *, by_hand: bool) -> tuple[Faces, Source]:
        self._thrown += 1
        self.left -= dice.count
        if self.left < 0:
            raise _Unthrown(dice)
        return tuple([stand_in(str(self._thrown), "", dice, i) for i in range(dice.count)]), "service"


def odds_of(rules: RuleSet, run: AnyRun, seat: Seat, command: Command[Any]) -> Odds | None:
    if isinstance(command, Batch):
        command = replace(command, commands=command.commands[:MAX_IN_A_BATCH])

    def verdict(dice: DiceSource) -> str:
        def watch(event: Event[Any]) -> None:
            if seat.sees(event) and (word := or_else(None, event.verdict)):
                raise _Decided(word)

        table = rules.table(run.scene, seat, dice, str(run.seq + 1))
        table.on_event = watch
        try:
            table.play(command)
        except _Decided as decided:
            return str(decided)
        except Refusal:
            pass
        return _NO_VERDICT

    shares, margin = _counted(verdict), 0
    if shares is None:
        dice, thrown = _Sampled(), Counter[str]()
        with suppress(_Unthrown):
            thrown.update(verdict(dice) for _ in range(MAX_PLAYS))
        if (plays := thrown.total()) < _FEWEST_PLAYS:
            return None
        shares = {outcome: Fraction(times, plays) for outcome, times in thrown.items()}
        margin = round(MILLION * 0.98 / math.sqrt(plays))
    chances = (Chance(outcome, round(share * MILLION)) for outcome, share in shares.items())
    return None if set(shares) == {_NO_VERDICT} else Odds(tuple(sorted(chances, key=lambda it: -it.ppm)), margin)


def _counted(verdict: Callable[[DiceSource], str]) -> dict[str, Fraction] | None:
    """Every throw up to the verdict, or None if they are too many. The order within a roll is taken not to matter."""
    shares: dict[str, Fraction] = defaultdict(Fraction)
    waiting: deque[tuple[tuple[Faces, ...], Fraction]] = deque([((), Fraction(1))])
    plays = 0
    while waiting:
        rolls, share = waiting.popleft()
        plays += 1
        try:
            shares[verdict(_Scripted(rolls))] += share
        except _Unthrown as wanted:
            dice = wanted.dice
            faces = _faces(dice.sides, dice.explodes)
            if plays + len(waiting) + math.comb(len(faces) + dice.count - 1, dice.count) > MAX_PLAYS:
                return None
            for throw in combinations_with_replacement(faces, dice.count):
                orders = math.factorial(dice.count) // math.prod(map(math.factorial, Counter(throw).values()))
                chance = orders * math.prod(its for _, its in throw)
                waiting.append(((*rolls, tuple(face for face, _ in throw)), share * chance))
    return shares


@cache
def _faces(sides: int, explodes: int) -> tuple[tuple[int, Fraction], ...]:
    """Each total of one die, with its chance. The longest runs of explosions are too rare to count."""
    found = []
    for explosions in range(explodes + 1):
        if (chance := Fraction(1, sides ** (explosions + 1))) < _NEGLIGIBLE:
            break
        found += [(explosions * sides + face, chance) for face in range(1, sides + (explosions == explodes))]
    return tuple(found)
