"""What Undo and Redo come to. Undo goes further back each time, and never undoes an undo."""

from collections.abc import Iterator
from typing import Any

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.log.edits import Edit, Revert, Void
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.record_commands import Correct, RecordCommand
from shadowlog_domain.core.log.run import Correction

_AT_ONCE = 50


def newest_first(history: History) -> Iterator[AnyEntry]:
    for upto in range(history.run.seq, 0, -_AT_ONCE):
        yield from reversed(list(history.log.entries(max(0, upto - _AT_ONCE), upto)))


def require_not_waiting(history: History, entry: AnyEntry) -> None:
    """It has not been played yet, and to pass over it would mean an earlier command than the user has in mind."""
    if any(it.seq == entry.seq for it in history.run.awaited):
        raise Refusal("bad_edit", f"Entry {entry.seq} is still waiting for dice. To call it off, type: stop waiting")


def undo(history: History, count: int) -> list[Edit[Any]]:
    edits, plan = list[Edit[Any]](), history.plan
    for entry in newest_first(history):
        require_not_waiting(history, entry)
        if isinstance(entry.command, Correct):
            if (
                entry.command.step
                or entry.seq in plan.reverted
                or (entry.seq in plan.inserted and plan.is_void(entry.seq))
            ):
                continue
            edits.append(Revert(entry.seq))
            plan = history.plan.after(Correction(history.run.seq + 1, tuple(edits), 0, history.log.rules.newest))
        elif isinstance(entry.command, RecordCommand) or plan.is_void(entry.seq):
            continue
        elif plan is not history.plan or history.state_of(entry).status != "dropped":
            edits.append(Void(entry.seq))
        if len(edits) == count:
            return edits
    raise Refusal(
        "bad_edit", f"There {'are only ' + str(len(edits)) if edits else 'is nothing'} to undo.", field="edits"
    )


def redo(history: History) -> list[Edit[Any]]:
    for entry in newest_first(history):
        step = entry.command.step if isinstance(entry.command, Correct) else None
        if step == "undo" and entry.seq not in history.plan.reverted:
            return [Revert(entry.seq)]
        if not step and (step is not None or not isinstance(entry.command, RecordCommand)):
            break
    raise Refusal("bad_edit", "There is nothing to redo.", field="edits")
