"""Stat, skill and a d10 that explodes on a 10, and on a 1 leaves it to luck."""

from collections.abc import Iterable
from typing import NamedTuple

from shadowlog_domain.cp2020.checks.luck import spend_luck
from shadowlog_domain.cp2020.revisions import Changes
from shadowlog_domain.cp2020.scene import Scene, SheetEvent
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.kit import ALWAYS, Audience, Later, Names, Outcome, Table, Term, d10, reckon

LUCK_DIFFICULTY = 12
DIVE = "dive for cover"


class Result(NamedTuple):
    total: int
    critical: bool
    """A natural 10."""
    fumbled: bool
    made: bool = False

    def meets(self, difficulty: int) -> bool:
        return not self.fumbled and self.total >= difficulty

    def beats(self, defence: "Result") -> bool:
        """A tie goes to the defender, and a critical failure loses to anything but another."""
        return not self.fumbled and (defence.fumbled or self.total > defence.total)


def open_d10(table: Table[Scene], what: str, by: Punk, seen_by: Audience = "table") -> int:
    dice = d10().exploding(ALWAYS if table.scene.options.tens_keep_exploding else 1)
    return table.roll(what, dice, by=by, seen_by=seen_by)[0]


def roll_check(table: Table[Scene], character: str, what: str, terms: Iterable[Term], luck: int = 0) -> Result:
    """Luck is spent first, for +2 a point. A 1 is a critical failure unless LUCK and a d10 make 12."""
    spent = spend_luck(table, character, luck, what)
    punk = table.scene.punk(character)
    face = open_d10(table, what.lower().replace(" ", "_"), punk)
    fumbled = face == 1 and not _lucky(table, punk)
    tired = Term("fatigue", -punk.weariness if table.has(Changes.FATIGUE_TIRES) else 0)
    total = reckon(table, punk, what, (*terms, tired, Term("Luck", 2 * spent), Term("d10", face)))
    return Result(total, critical=face >= 10, fumbled=fumbled)


def _lucky(table: Table[Scene], punk: Punk) -> bool:
    (face,) = table.roll("luck", d10(), by=punk, seen_by="table")
    lucky = reckon(table, punk, "luck roll", (Term("LUCK", punk.stats.luck), Term("d10", face))) >= LUCK_DIFFICULTY
    table.emit(LuckRolled(punk.id, lucky))
    return lucky


def attempt(
    table: Table[Scene], character: str, what: str, terms: Iterable[Term], difficulty: int, luck: int = 0
) -> Result:
    """A check against a number, with its outcome told."""
    result = roll_check(table, character, what, terms, luck)
    made = result.meets(difficulty)
    table.emit(Checked(character, what, result.total, difficulty, made, result.fumbled))
    return result._replace(made=made)


class LuckRolled(SheetEvent, tag="cp2020.luck_rolled"):
    seen_by = "table"
    rank = "detail"

    made: bool

    def told(self, name: str) -> str:
        return f"{name} rolls a 1, {'but luck holds' if self.made else 'and luck fails'}."


class Checked(SheetEvent, tag="cp2020.checked"):
    seen_by = "table"

    what: str
    total: int
    difficulty: int
    made: bool
    fumbled: bool

    def told(self, name: str) -> str:
        outcome = "a critical failure" if self.fumbled else "a success" if self.made else "a failure"
        return f"{name}'s {self.what}: {self.total} against {self.difficulty}, {outcome}."

    def verdict(self) -> str:
        return "fumble" if self.fumbled else "success" if self.made else "failure"

    def headline(self, names: Names, later: Later) -> str:
        return self.text

    def outcomes(self) -> Iterable[Outcome]:
        yield from super().outcomes()
        if self.what == DIVE:  # Suppressive fire has no roll of its own, and its shooter may be hidden.
            yield Outcome("attack", "", target=self.character, result="miss" if self.made else "hit")
