"""Refuses edits that name nothing editable, or that would do nothing."""

from collections.abc import Sequence
from typing import Any

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.log.edits import Amend, Edit, Insert, Recarry, Restore, Revert, Rewind, Void
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.plan import Plan
from shadowlog_domain.core.log.record_commands import RecordCommand
from shadowlog_domain.core.log.run import Correction
from shadowlog_domain.core.rules.revisions import Revision


def plan_with(history: History, edits: Sequence[Edit[Any]], revision: Revision) -> Plan:
    """The plan after a further correction. Each edit is judged after those before it."""
    run = history.run
    plan = history.plan
    for i, edit in enumerate(edits):
        if objection := _objection(history, plan, edit, edits[:i]):
            raise Refusal("bad_edit", objection, field=f"edits/{i}")
        plan = history.plan.after(Correction(run.seq + 1, tuple(edits[: i + 1]), 0, revision))
    for i, edit in enumerate(edits):
        if isinstance(edit, Amend | Insert) and plan.is_void(edit.seq if isinstance(edit, Amend) else run.seq + 1):
            detail = "This command would be void, and so never played. Restore its entry in the same correction."
            if isinstance(edit, Insert):
                detail = "A later rewind voids this command. Put the rewind first."
            raise Refusal("bad_edit", detail, field=f"edits/{i}")
    return plan


def _objection(history: History, plan: Plan, edit: Edit[Any], earlier: Sequence[Edit[Any]]) -> str | None:
    if isinstance(edit, Recarry):
        return None if edit.carried else "The characters in this run are as their earlier runs have them already."
    seq = edit.after if isinstance(edit, Insert) else edit.seq
    if seq > history.run.seq:
        return f"There is no entry {seq}; the last is {history.run.seq}."
    match edit:
        case Rewind():
            return None
        case Insert():
            return "A correction inserts one command; a batch holds more." if _any(Insert, earlier) else None
        case Revert() if seq not in plan.corrections:
            return f"Entry {seq} is not a correction, so it cannot be reverted. Void it instead."
        case Revert():
            return f"Correction {seq} is reverted already." if seq in plan.reverted else None
    if seq in plan.reverted:
        return f"Correction {seq} is reverted. To bring it back, revert the correction that reverted it."
    if seq in plan.corrections and seq not in plan.inserted:
        return f"Entry {seq} is a correction. To take it back, revert it."
    if seq not in plan.inserted and isinstance(history.entry(seq).command, RecordCommand):
        return f"Entry {seq} is about the record itself, and cannot be edited."
    match edit:
        case Void() if plan.is_void(seq):
            return f"Entry {seq} is void already."
        case Restore() if not plan.is_void(seq):
            return f"Entry {seq} is not void. A dropped entry returns by itself once it is legal again."
        case Amend() if any(isinstance(other, Amend) and other.seq == seq for other in earlier):
            return f"This correction amends entry {seq} twice."
    return None


def _any(kind: type, edits: Sequence[object]) -> bool:
    return any(isinstance(edit, kind) for edit in edits)
