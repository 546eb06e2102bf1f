"""Where a roll's faces come from: the run's secret, or the hands of the people at the table."""

from collections.abc import Sequence
from typing import Protocol

from shadowlog_domain.core.basics.refusal import DiceNeeded, DiceRefusal
from shadowlog_domain.core.basics.words import count_of
from shadowlog_domain.core.dice.derivation import Dice, Faces, Source, Thrower, derive


class DiceSource(Protocol):
    def throw(self, label: str, dice: Dice, *, by_hand: bool) -> tuple[Faces, Source]:
        """`by_hand` says whether the sender may throw this roll."""


class TableDice:
    """The lists of faces that came with a command, one a roll."""

    def __init__(self, lists: Sequence[Faces]) -> None:
        self._lists = lists
        self._used = 0

    def take(self, label: str, dice: Dice) -> Faces:
        if self._used == len(self._lists):
            raise DiceNeeded(label, dice.count, dice.sides, dice.explodes)
        faces = self._lists[self._used]
        if len(faces) != dice.count:
            given = f"{count_of(len(faces), 'face')} {'was' if len(faces) == 1 else 'were'} given"
            raise self._bad(f"{label} takes {dice.count}d{dice.sides}, one face for each die, but {given}.")
        for face in faces:
            if not dice.can_show(face):
                kind = "An exploding d" if dice.explodes else "A d"
                hint = f" Roll each {dice.sides} again, and give the total." if dice.explodes else ""
                raise self._bad(f"{kind}{dice.sides} cannot show {face} (in {label}).{hint}")
        self._used += 1
        return faces

    def refuse_leftovers(self) -> None:
        if self._used < len(self._lists):
            raise self._bad(f"You throw {self._used} of this command's rolls, but sent {len(self._lists)}.")

    def _bad(self, detail: str) -> DiceRefusal:
        return DiceRefusal("bad_dice", detail, field=str(self._used))


class FreshDice:
    """The dice of a command that is played for the first time."""

    def __init__(self, thrower: Thrower, address: str, hand: TableDice | None = None) -> None:
        self._thrower = thrower
        self._address = address
        self._hand = hand

    def throw(self, label: str, dice: Dice, *, by_hand: bool) -> tuple[Faces, Source]:
        if self._hand and by_hand:
            return self._hand.take(label, dice), "table"
        return tuple([self._thrower(self._address, label, dice, i) for i in range(dice.count)]), "service"


def stand_in(address: str, label: str, dice: Dice, index: int) -> int:
    """A thrower for rehearsals, whose dice nobody sees."""
    return derive(b"", address, label, dice, index)


def lowest(_address: str, _label: str, _dice: Dice, _index: int) -> int:
    return 1


def highest(_address: str, _label: str, dice: Dice, _index: int) -> int:
    return dice.sides * (dice.explodes + 1)
