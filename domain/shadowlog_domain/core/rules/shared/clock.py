"""Game time. It moves only by command, and whatever falls due happens in order as it passes."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.core.basics.mentions import mentions
from shadowlog_domain.core.basics.refusal import BrokenRule, Refusal
from shadowlog_domain.core.basics.values import about
from shadowlog_domain.core.basics.words import capitalised
from shadowlog_domain.core.rules.asking import Asking, Offer
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.event import Event, Later, Names
from shadowlog_domain.core.rules.game_time import DAY, HOUR, MINUTE, MONTH, SECOND, WEEK, duration
from shadowlog_domain.core.rules.scene import Scene
from shadowlog_domain.core.rules.table import Table
from shadowlog_domain.core.rules.timetable import Agenda

MAX_STEP = 366 * DAY


class AdvanceTime(Command[Any], tag="advance_time"):
    """Move the game clock on, by a year at most. The amounts add up, and a month is 30 days."""

    takes_long = True
    also_called = (
        "wait",
        "time",
        "advance|skip|jump|fast_forward [ahead|forward|on] [time|the_clock]",
        "move ahead|forward|on|time|the_clock",
        "pass|later|elapse|go_by|downtime",
        "next day {days=1}",
        "next week {weeks=1}",
        "<weeks> week of downtime",
        "<days> day of downtime",
        "it pass",
    )
    phrases = ("ahead|forward", "<hours> h <minutes> m", "of downtime")
    doubts = {"wait [one] second|sec|minute|min": "To move the clock, say: advance 1 minute."}

    seconds: Annotated[int, Meta(ge=0, le=MAX_STEP // SECOND), about("How many seconds go by.", unit="seconds")] = 0
    minutes: Annotated[int, Meta(ge=0, le=MAX_STEP // MINUTE), about("How many minutes go by.", unit="minutes")] = 0
    hours: Annotated[int, Meta(ge=0, le=MAX_STEP // HOUR), about("How many hours go by.", unit="hours")] = 0
    days: Annotated[int, Meta(ge=0, le=MAX_STEP // DAY), about("How many days go by.", unit="days")] = 0
    weeks: Annotated[int, Meta(ge=0, le=MAX_STEP // WEEK), about("How many weeks go by.", unit="weeks")] = 0
    months: Annotated[int, Meta(ge=0, le=MAX_STEP // MONTH), about("How many months go by.", unit="months")] = 0

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        yield Offer("An hour passes", {"hours": 1})
        yield Offer("A day passes", {"days": 1})

    def play(self, table: Table[Any]) -> None:
        ms = self.seconds * SECOND + self.minutes * MINUTE + self.hours * HOUR
        ms += self.days * DAY + self.weeks * WEEK + self.months * MONTH
        if ms == 0:
            raise Refusal("invalid", "Say how long: seconds, minutes, hours, days, weeks or months.")
        if ms > MAX_STEP:
            raise Refusal("limit_exceeded", "The clock moves by a year at most in one command.")
        pass_time(table, ms)


def pass_time(table: Table[Any], ms: int) -> None:
    """Moves the clock. What falls due at the same moment happens in the order the schedule lists it."""
    end, agenda = table.scene.clock + ms, Agenda(table.schedule)
    due = agenda.next(table.scene, ())
    while due and due.at <= end:
        if due.at > table.scene.clock:
            table.emit(MomentReached(due.at - table.scene.clock))
        before, told = table.scene, len(table.events)
        due.happen(table)
        if table.scene is before:
            raise BrokenRule(f"{due.happen} fell due and changed nothing.")
        due = agenda.next(table.scene, [id for event in table.events[told:] for id in mentions(event)])
    table.emit(TimePassed(ms))


class MomentReached(Event[Any], tag="moment_reached"):
    """Something falls due while time is passing. When it does may be a secret."""

    seen_by = "gm"
    rank = "working"

    ms: int

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        return replace(scene, clock=scene.clock + self.ms, lapsed=scene.lapsed + self.ms)

    def tell(self, names: Names) -> str:
        return f"{duration(self.ms)} later:"


class TimePassed(Event[Any], tag="time_passed"):
    """The whole span, the moments reached in it included."""

    seen_by = "table"

    ms: int

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        return replace(scene, clock=scene.clock - scene.lapsed + self.ms, lapsed=0)

    def tell(self, names: Names) -> str:
        return f"The clock has moved on by {duration(self.ms)}."

    def headline(self, names: Names, later: Later) -> str:
        return (
            f"{capitalised(duration(self.ms))} {'passes' if re.fullmatch('1 [a-z]+', duration(self.ms)) else 'pass'}."
        )
