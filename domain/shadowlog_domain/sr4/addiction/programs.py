"""Rehab and support groups."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated

from msgspec.structs import replace

from shadowlog_domain.kit import (
    MONTH,
    WEEK,
    Asking,
    CharacterId,
    Command,
    Due,
    Later,
    Names,
    Offer,
    Refusal,
    Table,
    TimePassed,
    about,
    dropping,
    one_of,
    words,
)
from shadowlog_domain.sr4.addiction.habit import Program
from shadowlog_domain.sr4.addiction.ladder import addictions
from shadowlog_domain.sr4.characters import pay
from shadowlog_domain.sr4.choices import on_the_sheet
from shadowlog_domain.sr4.pools import living
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import Scene, SheetEvent

REHAB_NUYEN = 2500

_TERM: dict[Program, int] = {"rehab": MONTH, "support_group": WEEK}
_A_TERM_OF: dict[Program, str] = {"rehab": "a month of rehab", "support_group": "a week of a support group"}
_NAME: dict[Program, str] = {"rehab": "rehab", "support_group": "a support group"}


def _price(scene: Scene, program: Program) -> int:
    return REHAB_NUYEN if program == "rehab" else scene.options.support_group_nuyen


class JoinProgram(Command[Scene], tag="sr4.join_program"):
    """Enter rehab, for +4 on Craving Tests, or a weekly support group, for +2. Only the better one counts.

    Rehab costs 2,500 nuyen a month in advance and provides a low lifestyle. It ends when it cannot be paid for.
    """

    role = "player"
    also_called = (
        "join",
        "check_into|check_in_to|go_to|go_into|enter|start|attend <program>",
        "check myself|himself|herself into <program>",
    )

    character: Annotated[CharacterId, about("Who seeks help.")]
    program: Annotated[Program, about("Rehab, or a support group.")]

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (runner := asking.actor()) and not runner.dead and addictions(runner):
            for program in _TERM:
                if program not in runner.programs:
                    yield Offer(f"Join {_NAME[program]}", {"program": program})

    def play(self, table: Table[Scene]) -> None:
        runner = living(table, table.actor(self.character))
        if self.program in runner.programs:
            raise Refusal("duplicate_id", f"{runner.name} is in {_NAME[self.program]} already.", field="program")
        _begin_term(table, runner, self.program)


def _begin_term(table: Table[Scene], runner: Runner, program: Program) -> None:
    pay(table, runner, _price(table.scene, program), _A_TERM_OF[program])
    table.emit(TermBegan(runner.id, program, _TERM[program]))


class TermBegan(SheetEvent, tag="sr4.program_term_began"):
    program: Program
    ms: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, programs={**runner.programs, self.program: scene.clock + self.ms})

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} begins {_A_TERM_OF[self.program]}."

    def headline(self, names: Names, later: Later) -> str:
        """One that merely renews as time passes is no news."""
        return "" if any(isinstance(it, TimePassed) for it in later.events) else self.text


def due(runner: Runner) -> Iterator[Due[Scene]]:
    for program, at in sorted(runner.programs.items()):
        yield Due(at, partial(_renew, character=runner.id, program=program))


def _renew(table: Table[Scene], character: str, program: Program) -> None:
    runner = table.scene.characters[character]
    if runner.nuyen < _price(table.scene, program):
        table.emit(ProgramLeft(character, program, unpaid=True))
    else:
        _begin_term(table, runner, program)


class LeaveProgram(Command[Scene], tag="sr4.leave_program"):
    """Leave rehab or a support group. Nothing is paid back."""

    role = "player"
    also_called = ("leave", "quit")

    character: Annotated[CharacterId, about("Who leaves.")]
    program: Annotated[Program, one_of(on_the_sheet(lambda it: words(sorted(it.programs)))), about("What they leave.")]

    def play(self, table: Table[Scene]) -> None:
        runner = table.actor(self.character)
        if self.program not in runner.programs:
            raise Refusal("against_the_rules", f"{runner.name} is not in {_NAME[self.program]}.", field="program")
        table.emit(ProgramLeft(runner.id, self.program, unpaid=False))


class ProgramLeft(SheetEvent, tag="sr4.program_left"):
    program: Program
    unpaid: bool

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, programs=dropping(runner.programs, self.program))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} {'can no longer pay for' if self.unpaid else 'leaves'} {_NAME[self.program]}."
