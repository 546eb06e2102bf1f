"""A command with table dice that waits for a roll from the roll's owner."""

from typing import Annotated, Generic

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Audience, Seat
from shadowlog_domain.core.basics.values import CharacterId, Seq, about
from shadowlog_domain.core.dice.derivation import MAX_DICE, Faces
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.record_commands import RecordCommand
from shadowlog_domain.core.log.run import AnyRun, AwaitedRoll, RecordEvent
from shadowlog_domain.core.rules.event import Names
from shadowlog_domain.core.rules.shared.batch import CommandT

MAX_AWAITED_A_SEAT = 20

WaitingSeq = Annotated[Seq | None, about("The entry that waits for it, if more than one does.", label="Entry")]


def awaited_seen_by(run: AnyRun, seat: Seat) -> tuple[AwaitedRoll, ...]:
    return tuple(
        it
        for it in run.awaited
        if seat.sees_all
        or it.sender == seat.id
        or (it.character and it.audience != "gm" and seat.controls(it.character))
        or (it.character and it.audience == "table" and run.scene.shows(it.character, seat))
    )


def _the_one(awaited: list[AwaitedRoll], seq: int | None, none: str) -> AwaitedRoll:
    if not (found := [it for it in awaited if seq in (None, it.seq)]):
        raise Refusal("unknown_id", none, field="seq")
    if found[1:]:
        which = "; ".join(f"entry {it.seq}, {it.what}" for it in found[:5])
        raise Refusal("ambiguous", f"Say which roll, by its entry: {which}.", field="seq")
    return found[0]


class DiceAwaited(RecordEvent, tag="dice_awaited"):
    seen_by = "owner"

    character: CharacterId | None
    what: str
    count: int
    sides: int
    explodes: int

    def mark(self, run: AnyRun, entry: AnyEntry) -> AnyRun:
        sent = entry.command
        wanted = (self.character, self.what, self.count, self.sides, self.explodes, sent.audience)
        return replace(run, awaited=(*run.awaited, AwaitedRoll(entry.seq, entry.by.id, *wanted)))

    def tell(self, names: Names) -> str:
        whose = f"{names[self.character]}'s " if self.character else ""
        return f"Waiting for {whose}{self.what}: throw {self.count}d{self.sides}, and report the roll."


class AwaitDice(RecordCommand, Generic[CommandT], tag="await_dice"):
    """A command that waits for someone's table dice. The service writes it, for `owners_throw`."""

    also = ("player",)

    command: CommandT
    dice: tuple[Faces, ...]
    """Those thrown so far."""
    character: str | None
    what: str
    count: int
    sides: int
    explodes: int
    audience: Audience

    def decide(self, run: AnyRun, seat: Seat, next_commitment: str) -> RecordEvent:
        return DiceAwaited(self.character, self.what, self.count, self.sides, self.explodes)

    def told_to(self) -> Audience | None:
        return "table" if self.character and self.audience == "table" else None


class ReportRoll(RecordCommand, tag="report_roll"):
    """Give the faces of the table roll that is asked of you. The command that waits for it is then played."""

    role = "player"
    also = ("player",)
    phrases = ("<faces>", "for|on entry <seq>")

    faces: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=1_000_000)], ...],
        Meta(min_length=1, max_length=MAX_DICE),
        about("What each die shows. An exploding die is given as its total."),
    ]
    seq: WaitingSeq = None

    def roll(self, run: AnyRun, seat: Seat) -> AwaitedRoll:
        """The GM may throw for anyone, since a player may have left."""
        own = [
            it
            for it in awaited_seen_by(run, seat)
            if seat.is_gm or (seat.controls(it.character) if it.character else it.sender == seat.id)
        ]
        return _the_one(own, self.seq, "No such roll is asked of you.")

    def decide(self, run: AnyRun, seat: Seat, next_commitment: str) -> RecordEvent:
        """Only a check comes here. What is stored is the command that waited."""
        return WaitEnded(self.roll(run, seat).seq, seat.name)


class StopWaiting(RecordCommand, tag="stop_waiting"):
    """Give up a command of yours that waits for someone's table dice."""

    role = "player"
    also = ("player",)
    phrases = ("[entry] <seq>",)

    seq: WaitingSeq = None

    def decide(self, run: AnyRun, seat: Seat, next_commitment: str) -> RecordEvent:
        own = [it for it in run.awaited if seat.is_gm or it.sender == seat.id]
        return WaitEnded(_the_one(own, self.seq, "No such command of yours waits for dice.").seq, seat.name)


class WaitEnded(RecordEvent, tag="wait_ended"):
    seq: int
    name: str

    def mark(self, run: AnyRun, entry: AnyEntry) -> AnyRun:
        return replace(run, awaited=tuple(it for it in run.awaited if it.seq != self.seq))

    def tell(self, names: Names) -> str:
        return f"{self.name} calls off entry {self.seq}, which was waiting for dice."
