"""Lists and finds a host's runs, sums one up, and renames one."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, cast

from msgspec.structs import asdict

from shadowlog.access.keys import Caller
from shadowlog.access.run_access import RunAccess
from shadowlog.application.carrying import carried_from
from shadowlog.application.services import Services
from shadowlog.storage.event_store import Conflict, EventStore
from shadowlog.storage.records import Row, RunFiled, RunStatus
from shadowlog.storage.run_cache import CachedRun
from shadowlog.storage.run_rows import relabelling, status_of
from shadowlog_contracts.answers import ListedRun, Runs, RunSummary
from shadowlog_contracts.requests import RunFilter
from shadowlog_domain.core.basics.choices import folded

_SCANNED_AT_ONCE = 250


async def list_runs(services: Services, caller: Caller, wanted: RunFilter) -> Runs:
    stream = "listing" if caller.kind == "admin" else f"listing:{caller.id}"
    found: list[tuple[int, ListedRun]] = []
    cursor = wanted.after
    while len(found) <= wanted.limit:
        rows = await services.store.read(partial(_rows_after, services.store.events, stream, cursor, wanted))
        listed = await listed_runs(services, [row.record for row in rows], sees_all=True)
        found += [(row.originator_version, run) for row, run in zip(rows, listed, strict=True) if _fits(run, wanted)]
        if len(rows) < _SCANNED_AT_ONCE:
            break
        cursor = rows[-1].originator_version
    shown = found[: wanted.limit]
    return Runs(tuple(run for _, run in shown), shown[-1][0] if shown else wanted.after, len(found) > wanted.limit)


def _rows_after(events: EventStore, stream: str, cursor: int, wanted: RunFilter) -> list[Row]:
    if wanted.order == "oldest":
        return events.page(stream, cursor, _SCANNED_AT_ONCE)
    return cast(
        list[Row],
        list(events.events.get(stream, lte=cursor - 1 if cursor else None, desc=True, limit=_SCANNED_AT_ONCE)),
    )


def _fits(run: ListedRun, wanted: RunFilter) -> bool:
    return (
        all(word in folded(run.name) for word in folded(wanted.q or "").split())
        and wanted.ref in (None, run.ref)
        and wanted.closed in (None, run.closed)
        and wanted.disputed in (None, run.open_disputes > 0)
    )


async def listed_runs(services: Services, runs: Sequence[RunFiled], *, sees_all: bool) -> list[ListedRun]:
    """From rows that are written with the entries, so that no run need be loaded."""
    events = services.store.events
    streams = [f"{kind}:{run.id}" for run in runs for kind in ("label", "status")]
    latest, heads = await services.store.read(
        lambda: (events.latest(streams), events.database.heads([f"run:{run.id}" for run in runs]))
    )
    found = []
    for filed in runs:
        label, status = (latest.get(f"{kind}:{filed.id}") for kind in ("label", "status"))
        filed = label.record if label else filed
        found.append(_listed(filed, heads[f"run:{filed.id}"], status.record if status else RunStatus(), sees_all))
    return found


async def summarise_run(services: Services, access: RunAccess) -> RunSummary:
    run, seat = access.live.run, access.seat()
    return RunSummary(
        **asdict(_listed(access.live.filed, run.seq, status_of(run), seat.sees_all)),
        hash=run.hash,
        carried_from=await carried_from(services, access),
        commitment=run.commitment,
        disputes=tuple(dispute for dispute in run.disputes if seat.sees_all or not dispute.secret),
        record_open=run.record_open,
    )


def _listed(filed: RunFiled, seq: int, status: RunStatus, sees_all: bool) -> ListedRun:
    disputes = status.disputes + status.secret_disputes * sees_all
    return ListedRun(
        filed.id,
        filed.ruleset,
        filed.name,
        filed.ref,
        filed.host,
        filed.opened_at,
        seq,
        status.closed,
        disputes,
        filed.campaign,
    )


async def relabel_run(services: Services, live: CachedRun, changes: Mapping[str, Any]) -> None:
    """The name in the log's first entry stays as it was."""
    while True:
        try:
            await services.store.write(rows := relabelling(live.roster, **changes))
        except Conflict:
            await live.catch_up()
        else:
            live.fold_rosters(rows)
            return services.notifier.announce(live.id)
