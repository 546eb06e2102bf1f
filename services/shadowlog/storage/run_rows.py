"""The rows that go with a run's entries, in the same commit, for whatever reads across runs."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from shadowlog.clock import microseconds
from shadowlog.storage.ids import is_id_of
from shadowlog.storage.outbox import outbox_row
from shadowlog.storage.records import Pointer, Row, RunFiled, RunStatus, Stretch
from shadowlog.storage.roster import Roster
from shadowlog_domain.core.log.edits import Link
from shadowlog_domain.core.log.run import AnyRun


def status_of(run: AnyRun) -> RunStatus:
    secret = sum(dispute.secret for dispute in run.disputes)
    return RunStatus(run.closed, len(run.disputes) - secret, secret, bool(run.redacted_upto or run.unmasked_words))


def first_rows(filed: RunFiled, run: AnyRun) -> list[Row]:
    """For a run that is new, or new to this format of the database."""
    stretch = Stretch(filed.host, filed.id, 1, run.seq)
    return [Row(f"status:{filed.id}", 1, status_of(run)), outbox_row(stretch), *_carried(filed, run.links)]


def next_rows(filed: RunFiled, before: AnyRun, after: AnyRun) -> list[Row]:
    rows = [
        outbox_row(Stretch(filed.host, filed.id, after.seq, after.seq)),
        *_carried(filed, after.links[len(before.links) :]),
    ]
    if (status := status_of(after)) != status_of(before):
        rows.append(Row(f"status:{filed.id}", after.seq, status))
    return rows


def relabelling(roster: Roster[RunFiled], **changes: Any) -> list[Row]:
    filed = replace(roster.filed, **changes)
    return [roster.row(filed), Row(f"label:{filed.id}", roster.version + 1, filed)]


def _carried(filed: RunFiled, links: Iterable[Link]) -> list[Row]:
    return [
        Row(f"carried:{run}", microseconds(), Pointer(filed.id))
        for run in {link.run for link in links}
        if is_id_of("r", run)
    ]
