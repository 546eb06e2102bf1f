"""The course that wounds take as the clock runs: bleeding, dying, coming round and healing."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from shadowlog_domain.cp2020.harm.conditions import relieve
from shadowlog_domain.cp2020.harm.injuries import InjuryMended
from shadowlog_domain.cp2020.harm.saves import can_come_round, death_save, try_to_come_round
from shadowlog_domain.cp2020.harm.wounds import Marking, mark
from shadowlog_domain.cp2020.headlines import Aftermath, Consequence
from shadowlog_domain.cp2020.scene import ROUND, Options, Scene, SheetEvent
from shadowlog_domain.cp2020.sheet.anatomy import CRITICAL, MORTAL, ORGANS, SERIOUS
from shadowlog_domain.cp2020.sheet.card import STUN_GAUGE, WOUNDS_GAUGE
from shadowlog_domain.cp2020.sheet.punk import Care, Process, Punk, Timer
from shadowlog_domain.kit import DAY, HOUR, MINUTE, SECOND, Due, Outcome, Table, count_of, dropping, due_event, duration

_BLEEDS_EVERY = {SERIOUS: MINUTE, CRITICAL: 30 * SECOND, MORTAL: 10 * SECOND}

# In half boxes a day.
_HEALING: dict[Care, int] = {"first_aid": 1, "medical_tech": 2}


def _periods(punk: Punk, options: Options) -> Iterator[tuple[Process, int]]:
    """What is under way in this body, and how often each comes round."""
    if punk.care is None:
        if punk.real_level >= SERIOUS:
            yield "bleeding", _BLEEDS_EVERY[min(punk.real_level, MORTAL)]
        elif punk.wounds and options.light_wounds_fester:
            yield "bleeding", DAY // 2
        if punk.real_level >= MORTAL:
            yield "death_save", ROUND
    elif punk.wounds and not any(injury.kind in ORGANS for injury in punk.injuries):
        yield "healing", 2 * DAY // (_HEALING[punk.care] + 2 * punk.speed_drugs + 2 * punk.nanotech)
    if punk.stun_boxes:
        yield "rest", HOUR


def bodily_dues(scene: Scene, punk: Punk) -> Iterator[Due[Scene]]:
    """A timer starts as the clock next moves, and again whenever its rate changes."""
    for process, every in _periods(punk, scene.options):
        timer = punk.timers.get(process)
        if timer and timer.every == every and timer.at >= scene.clock:
            yield Due(timer.at, partial(_tick, character=punk.id, process=process))
        else:
            yield due_event(scene.clock, TimerStarted(punk.id, process, every))
    for condition, until in sorted(punk.conditions.items()):
        if until == "until_lifted":
            continue
        if condition not in ("stunned", "knocked_out"):
            yield Due(until, partial(relieve, character=punk.id, condition=condition))
        elif can_come_round(punk):
            yield Due(until, partial(try_to_come_round, character=punk.id, condition=condition))
    for injury in punk.injuries:
        if injury.mends_at is not None:
            yield due_event(injury.mends_at, InjuryMended(punk.id, injury.kind, injury.location))


def _tick(table: Table[Scene], character: str, process: Process) -> None:
    match process:
        case "bleeding":
            mark(table, Bled(character, 1))
        case "death_save":
            death_save(table, character, table.scene.punk(character).luck_plan)
        case "healing":
            table.emit(Healed(character, 1))
        case "rest":
            table.emit(StunCleared(character))


class TimerStarted(SheetEvent, tag="cp2020.timer_started"):
    seen_by = "owner"
    rank = "detail"

    process: Process
    every: int

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return replace(punk, timers={**punk.timers, self.process: Timer(self.every, scene.clock + self.every)})

    def told(self, name: str) -> str:
        every = duration(self.every).removeprefix("1 ")
        return {
            "bleeding": f"{name} is getting worse by a wound every {every}.",
            "death_save": f"{name} must make a death save every round until stabilised.",
            "healing": f"{name} is healing a wound every {every}.",
            "rest": f"{name} needs {duration(self.every)} to shake off the blast.",
        }[self.process]


class Bled(Marking, tag="cp2020.bled"):
    seen_by = "owner"

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return self.marked(punk).restarted("bleeding", scene.clock)

    def told(self, name: str) -> str:
        return f"Untreated, {name} takes {count_of(self.boxes, 'more wound')}."

    def consequences(self) -> Iterable[Consequence]:
        yield Consequence("bleeding", "wound from bleeding", self.boxes, "wounds from bleeding")


class Healed(Aftermath, tag="cp2020.healed"):
    """Drugs and nanotech are spent with the last wound."""

    seen_by = "owner"

    boxes: int

    def change(self, punk: Punk, scene: Scene) -> Punk:
        if punk.wounds > self.boxes:
            return replace(punk, wounds=punk.wounds - self.boxes).restarted("healing", scene.clock)
        timers = dropping(punk.timers, "healing")
        return replace(punk, wounds=0, care=None, speed_drugs=False, nanotech=False, timers=timers)

    def told(self, name: str) -> str:
        return f"{name} heals {count_of(self.boxes, 'wound')}."

    def consequences(self) -> Iterable[Consequence]:
        yield Consequence("healing", "wound healed", self.boxes, "wounds healed")

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("heal", "", target=self.character, amount=self.boxes, gauge=WOUNDS_GAUGE)


class StunCleared(Aftermath, tag="cp2020.stun_cleared"):
    seen_by = "owner"

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return replace(punk, stun_boxes=0, timers=dropping(punk.timers, "rest"))

    def told(self, name: str) -> str:
        return f"{name}'s stun boxes clear."

    def consequences(self) -> Iterable[Consequence]:
        yield Consequence("stun", "stun boxes cleared")

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("heal", "", target=self.character, result="cleared", gauge=STUN_GAUGE)
