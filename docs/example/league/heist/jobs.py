"""Joining the crew, cracking a job, and lying low."""

from typing import Annotated

from msgspec.structs import replace

from league.heist.scene import FULL_NERVE, Cool, Scene, Thief
from shadowlog_domain.kit import (
    CharacterId,
    Command,
    Name,
    NewCharacter,
    Refusal,
    SheetEvent,
    Table,
    about,
    d6,
    hits,
    introduce,
)

Who = Annotated[CharacterId, about("Who does it.")]


class AddCharacter(NewCharacter[Scene], tag="heist.add_character"):
    """Add a thief to the crew."""

    cool: Cool

    def play(self, table: Table[Scene]) -> None:
        introduce(table, Thief(**self.identity(), cool=self.cool))


class Crack(Command[Scene], tag="heist.crack"):
    """Roll a d6 for each point of cool. Any 5 or 6 cracks the job; a miss costs a point of nerve."""

    role = "player"

    character: Who
    job: Annotated[Name, about("What they try to crack.")]

    def play(self, table: Table[Scene]) -> None:
        thief = table.actor(self.character)
        if not thief.nerve:
            raise Refusal("not_enough", f"{thief.name} has no nerve left.")
        faces = table.roll("crack", d6(thief.cool), by=thief, seen_by="table")
        table.emit(JobTried(thief.id, self.job, cracked=hits(faces) > 0))


class JobTried(SheetEvent[Scene, Thief], tag="heist.job_tried"):
    seen_by = "table"

    job: str
    cracked: bool

    def change(self, thief: Thief, scene: Scene) -> Thief:
        return thief if self.cracked else replace(thief, nerve=max(0, thief.nerve - 1))

    def told(self, name: str) -> str:
        return f"{name} {'cracks' if self.cracked else 'fails to crack'} {self.job}."

    def verdict(self) -> str:
        return "cracked" if self.cracked else "missed"


class LieLow(Command[Scene], tag="heist.lie_low"):
    """Get all your nerve back."""

    role = "player"

    character: Who

    def play(self, table: Table[Scene]) -> None:
        table.emit(LayLow(table.actor(self.character).id, FULL_NERVE))


class LayLow(SheetEvent[Scene, Thief], tag="heist.lay_low"):
    nerve: int

    def change(self, thief: Thief, scene: Scene) -> Thief:
        return replace(thief, nerve=self.nerve)

    def told(self, name: str) -> str:
        return f"{name} lies low."
