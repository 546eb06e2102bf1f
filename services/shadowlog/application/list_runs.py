"""Lists and finds a host's runs, sums one up, and renames one."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import asdict

from shadowlog.access.keys import Caller
from shadowlog.access.run_access import RunAccess
from shadowlog.application.carrying import carried_from
from shadowlog.application.services import Services
from shadowlog.runtime.run_cache import CachedRun
from shadowlog.storage.records import RunInfo, RunStatus
from shadowlog.storage.runs import status_of
from shadowlog_contracts.requests import RunFilter
from shadowlog_contracts.responses import ListedRun, Runs, RunSummary
from shadowlog_domain.core.basics.choices import folded
from shadowlog_domain.core.log.awaiting_dice import awaited_seen_by
from shadowlog_domain.core.log.dispute_commands import disputes_seen_by

_SCANNED_AT_ONCE = 250


async def list_runs(services: Services, caller: Caller, wanted: RunFilter) -> Runs:
    whose: dict[str, Any] = {} if caller.kind == "admin" else {"host": caller.id}
    page = partial(
        services.store.runs.page, "listed_at", limit=_SCANNED_AT_ONCE, backwards=wanted.order == "newest", **whose
    )
    found: list[tuple[int, ListedRun]] = []
    cursor = wanted.after
    while len(found) <= wanted.limit:
        runs = await services.scheduler.read(partial(page, cursor))
        listed = await listed_runs(services, runs, sees_all=True)
        found += [(info.listed_at, run) for info, run in zip(runs, listed, strict=True) if _fits(run, wanted)]
        if len(runs) < _SCANNED_AT_ONCE:
            break
        cursor = runs[-1].listed_at
    shown = found[: wanted.limit]
    return Runs(tuple(run for _, run in shown), shown[-1][0] if shown else wanted.after, len(found) > wanted.limit)


def _fits(run: ListedRun, wanted: RunFilter) -> bool:
    return (
        all(word in folded(run.name) for word in folded(wanted.q or "").split())
        and wanted.ref in (None, run.ref)
        and wanted.closed in (None, run.closed)
        and wanted.disputed in (None, run.open_disputes > 0)
    )


async def listed_runs(services: Services, runs: Sequence[RunInfo], *, sees_all: bool) -> list[ListedRun]:
    """From rows that are written with the entries, so that no run need be loaded."""
    store, ids = services.store, [run.id for run in runs]
    statuses = await services.scheduler.read(lambda: {it.run: it for it in store.statuses.among("run", ids)})
    heads = await services.scheduler.read(lambda: store.heads(map(store.entries, ids)))
    return [_listed(it, heads[store.entries(it.id)], statuses.get(it.id, RunStatus(it.id)), sees_all) for it in runs]


async def summarise_run(services: Services, access: RunAccess) -> RunSummary:
    run, seat = access.cached.run, access.seat()
    return RunSummary(
        **asdict(_listed(access.cached.info, run.seq, status_of(access.cached.id, run), seat.sees_all)),
        hash=run.hash,
        carried_from=await carried_from(services, access),
        commitment=run.commitment,
        disputes=disputes_seen_by(run, seat),
        awaited_rolls=awaited_seen_by(run, seat),
        record_open=run.record_open,
    )


def _listed(info: RunInfo, seq: int, status: RunStatus, sees_all: bool) -> ListedRun:
    disputes = status.disputes + status.secret_disputes * sees_all
    return ListedRun(
        info.id,
        info.ruleset,
        info.name,
        info.ref,
        info.host,
        info.opened_at,
        seq,
        status.closed,
        disputes,
        info.campaign,
    )


async def relabel_run(services: Services, cached: CachedRun, changes: Mapping[str, Any]) -> None:
    """The name in the log's first entry stays as it was."""
    await cached.roster.change(lambda work: cached.roster.describe(work, **changes))
    services.notifier.announce_seats([cached.id])
