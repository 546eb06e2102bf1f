"""The die of fate."""

from typing import Annotated, Literal

from shadowlog_domain.kit import Command, Event, Name, Names, Table, about, d6
from shadowlog_domain.neon.scene import Scene

Fortune = Literal["dire", "bad", "poor", "fair", "good", "excellent"]
_FORTUNES: tuple[Fortune, ...] = ("dire", "bad", "poor", "fair", "good", "excellent")


class RollFate(Command[Scene], tag="neon.fate"):
    """Leave something to chance on one d6: the lower, the worse for the players."""

    also_called = (
        "die_of_fate|fate_die",
        "roll|ask [the] fate|die_of_fate|fate_die",
        "oracle",
        "fate roll",
        "leave it to fate",
        "let fate|die_of_fate decide",
    )
    phrases = ("<question...>",)

    question: Annotated[Name | None, about("What is left to chance.")] = None

    def play(self, table: Table[Scene]) -> None:
        (face,) = table.roll("fate", d6(), by=None, seen_by="table")
        table.emit(FateRolled(self.question, face, _FORTUNES[face - 1]))


class FateRolled(Event[Scene], tag="neon.fate_rolled"):
    seen_by = "table"

    question: str | None
    face: int
    fortune: Fortune

    def tell(self, names: Names) -> str:
        about = f" ({self.question})" if self.question else ""
        return f"The die of fate{about} shows {self.face}: {self.fortune} luck."

    def verdict(self) -> str:
        return self.fortune
