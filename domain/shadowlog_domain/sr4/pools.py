"""Building a dice pool from a sheet, and reading what it rolled."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from shadowlog_domain.kit import Audience, Refusal, Table, Term, capitalised, count_of, d6, hits, reckon, spaced
from shadowlog_domain.sr4.revisions import Changes
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import Scene
from shadowlog_domain.sr4.skills import GROUP_OF
from shadowlog_domain.sr4.values import Attribute, Glitch, Modifier, Pool

# The most that one roll takes. Were a larger pool refused, a scheduled test could stop the clock.
LARGEST_POOL = 200
CRITICAL_SUCCESS = 4

_GLITCHES: dict[Glitch, str] = {"none": "", "glitch": " and a glitch", "critical": " and a critical glitch"}


class Result(NamedTuple):
    dice: int
    hits: int
    glitch: Glitch


class Thrown(NamedTuple):
    """As much of a roll as Edge needs to go on from."""

    dice: int
    hits: int
    ones: int

    @property
    def glitch(self) -> Glitch:
        """Ones on half the dice are a glitch, which is critical if nothing hit."""
        if not self.dice or 2 * self.ones < self.dice:
            return "none"
        return "glitch" if self.hits else "critical"


def told(hits: int, glitch: Glitch) -> str:
    """As in "2 hits and a glitch"."""
    return count_of(hits, "hit") + _GLITCHES[glitch]


def verdict_of(success: bool, glitch: Glitch) -> str:
    return "critical_glitch" if glitch == "critical" else "success" if success else "failure"


def verdict_of_test(net_hits: int, glitch: Glitch) -> str:
    return "critical_success" if net_hits >= CRITICAL_SUCCESS else verdict_of(net_hits >= 0, glitch)


def able(table: Table[Scene], character: str) -> Runner:
    """A character of the sender's who is in a state to act."""
    runner = table.actor(character)
    if runner.down:
        raise Refusal("incapacitated", f"{runner.name} is {runner.condition()} and cannot act.", field="character")
    return runner


def living(table: Table[Scene], runner: Runner) -> Runner:
    if runner.dead and table.has(Changes.BARS_THE_DEAD):
        raise Refusal("incapacitated", f"{runner.name} is dead.", field="character")
    return runner


def require_talent(table: Table[Scene], runner: Runner, talent: Attribute | None, what: str, field: str) -> None:
    if talent and table.scene.options.talent_required and not runner.attributes.of(talent):
        detail = f"{capitalised(what)} takes {talent.title()}, and {runner.name} has none."
        raise Refusal("against_the_rules", detail, field=field)


def as_terms(modifiers: Iterable[Modifier]) -> Iterator[Term]:
    return (Term(modifier.source, modifier.value) for modifier in modifiers)


def resistance(runner: Runner, pool: Pool, *, bonus_dice: bool = True) -> Iterator[Term]:
    """A pool that no wound or penalty touches. Drugs that raise its ratings count, and they all stack."""
    if pool.dice is not None:
        yield Term("pool", pool.dice)
    for attribute in pool.attributes:
        yield Term(attribute, runner.attributes.of(attribute))
    boosted: tuple[str, ...] = pool.attributes
    if pool.skill:
        rating = runner.rating(pool.skill)
        yield Term(spaced(pool.skill), rating) if rating else Term("defaulting", -1)
        yield Term(f"bonus to {spaced(pool.skill)}", runner.bonus_dice(pool.skill) if bonus_dice else 0)
        boosted += (pool.skill, GROUP_OF.get(pool.skill, ""))
    yield from as_terms(pool.modifiers)
    for id, habit in sorted(runner.habits.items()):
        yield Term(spaced(id), sum(map(habit.bonus, boosted)))


def action(runner: Runner, pool: Pool, *, bonus_dice: bool = True) -> Iterator[Term]:
    """A pool with everything that bears on all actions."""
    yield from resistance(runner, pool, bonus_dice=bonus_dice)
    yield Term("wounds", runner.wounds())
    for id, habit in sorted(runner.habits.items()):
        cause, dice = habit.worst_penalty()
        yield Term(f"{spaced(id)} (all actions)", habit.bonus("all"))
        yield Term(f"{spaced(id)} {spaced(cause)}", -dice)


def roll_pool(
    table: Table[Scene], runner: Runner, what: str, terms: Iterable[Term], *, seen_by: Audience = "owner"
) -> Result:
    return throw(table, runner, what, reckon(table, runner, f"{spaced(what)} pool", terms), seen_by=seen_by)


def throw(table: Table[Scene], runner: Runner, what: str, pool: int, *, seen_by: Audience = "owner") -> Result:
    rolled = roll_dice(table, runner, what, pool, seen_by=seen_by)
    return Result(rolled.dice, rolled.hits, rolled.glitch)


def roll_dice(table: Table[Scene], runner: Runner, what: str, pool: int, *, seen_by: Audience) -> Thrown:
    """Fives and sixes hit."""
    faces = table.roll(what, d6(max(0, min(pool, LARGEST_POOL))), by=runner, seen_by=seen_by)
    return Thrown(len(faces), hits(faces), faces.count(1))
