"""Makes a new run from another's entries: a fork of a stored run, or an import of an export."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import TypeVar

from msgspec.structs import replace

from shadowlog.access.run_access import RunAccess, own_seat
from shadowlog.application.command_handler import stamp
from shadowlog.application.open_run import RunCreator, add_run
from shadowlog.application.services import Services
from shadowlog.errors import ServiceError
from shadowlog.runtime.charting import CHARTED_EVERY
from shadowlog.spool import Spool
from shadowlog.storage.backup import Progress
from shadowlog.storage.ids import new_id
from shadowlog.storage.runs import mark_unfinished, tidy
from shadowlog.storage.store import StorageError
from shadowlog.storage.stored_charts import kept_trends
from shadowlog.storage.stored_log import StoredLog
from shadowlog.storage.stream import PAGE
from shadowlog.storage.unit_of_work import UnitOfWork
from shadowlog_contracts.requests import NewFork, RunImport
from shadowlog_domain.core.basics.seats import ALL_SEEING, Seat
from shadowlog_domain.core.log.deciding import CommandEnvelope, Decision, decide
from shadowlog_domain.core.log.history import History, fold
from shadowlog_domain.core.log.in_memory import LinesLog
from shadowlog_domain.core.log.record_commands import Reopen
from shadowlog_domain.core.log.run import AnyRun, Run
from shadowlog_domain.core.log.source import Log
from shadowlog_domain.core.redaction.old_words import with_old_words_masked, without_old_words
from shadowlog_domain.core.redaction.scrubbing import scrub
from shadowlog_domain.core.verify.chain import Header
from shadowlog_domain.core.verify.verifier import verify
from shadowlog_domain.core.views.trends import viewer_of

T = TypeVar("T")


async def fork_run(services: Services, creator: RunCreator, access: RunAccess, wanted: NewFork) -> str:
    await services.quota.require_room(creator.caller.id)
    cached = access.cached
    seat, history, at = access.seat(), cached.history, wanted.at or cached.run.seq
    if at > cached.run.seq:
        raise ServiceError("cursor_past_head", f"The last entry is {cached.run.seq}.", pointer="/at")
    if wanted.scrub and (wanted.original or not history.run.redacted_upto):
        why = "The original is not scrubbed" if wanted.original else "Nothing in this run is redacted"
        raise ServiceError("invalid", f"{why}, so there is nothing to scrub.", pointer="/scrub")
    if wanted.original and at < history.run.redacted_upto:
        detail = f"A copy of the original must reach its last redaction, entry {history.run.redacted_upto}."
        raise ServiceError("invalid", detail, pointer="/at")

    def copy() -> str:
        reopen = Reopen(cached.id, wanted.name or cached.info.name)
        with Spool() as spool:
            if wanted.original or not history.run.redacted_upto:
                log: Log = cached.log
                run, lines = cached.log.run_at(at), cached.log.lines(0, at)
            else:
                scrub(history, cached.log.lines(0, at), spool)
                log = scrubbed = LinesLog(cached.rules, spool)
                run, lines = _folded(scrubbed), iter(scrubbed)
            return _store_copy(services, creator, seat, log, run, lines, reopen, wanted.ref)

    return await services.scheduler.bulk(copy)


async def import_run(
    services: Services,
    creator: RunCreator,
    export: Iterable[bytes],
    wanted: RunImport,
    progress: Progress = lambda *_: None,
) -> str:
    await services.quota.require_room(creator.caller.id)
    seat = own_seat(creator.caller, services.hosts)

    def copy() -> str:
        with Spool() as spool:
            header, origin = verified(services, export, spool, progress)
            reopen, lines = (
                Reopen(header.run, wanted.name or header.name[:200] or origin.run.name),
                (spool[i] for i in range(len(spool))),
            )
            return _store_copy(services, creator, seat, origin.log, origin.run, lines, reopen, wanted.ref)

    return await services.scheduler.bulk(copy)


def _store_copy(
    services: Services,
    creator: RunCreator,
    seat: Seat,
    source: Log,
    run: AnyRun,
    lines: Iterable[bytes],
    reopen: Reopen,
    ref: str | None,
) -> str:
    id, work = new_id("r"), UnitOfWork()
    with copying(services, id, seat, History(source, run), source, lines, reopen) as (decision, secret):
        add_run(services, work, id, creator, source.rules.id, ref, decision, secret)
        services.store.commit(work)
    return id


def verified(
    services: Services, export: Iterable[bytes], spool: Spool, progress: Progress = lambda *_: None
) -> tuple[Header, History]:
    verdict, header, origin, _ = verify(
        export, services.rulesets, lines=spool, on_entry=lambda entry, _: progress(entry.seq, len(spool))
    )
    if verdict.failure:
        seq, reason = verdict.failure.seq, verdict.failure.reason
        raise ServiceError("bad_export", f"Entry {seq} fails. {reason}" if seq else reason, more={"seq": seq})
    assert header and origin
    return header, origin


@contextmanager
def copying(
    services: Services, id: str, seat: Seat, origin: History, source: Log, lines: Iterable[bytes], reopen: Reopen
) -> Iterator[tuple[Decision, bytes]]:
    """Copies in short commits, so as to hold up no one. The run exists only if the block commits its last entry."""
    stamped, log = stamp(), StoredLog(store := services.store, id, source.rules)
    reopen = replace(reopen, name=without_old_words(origin, reopen.name))
    decision = with_old_words_masked(origin, decide(origin, seat, CommandEnvelope(command=reopen), b"", stamped))
    mark_unfinished(store, id)
    try:
        for chunk in _chunks(enumerate(lines, 1), PAGE // 2):
            work = UnitOfWork()
            for seq, line in chunk:
                log.stream.append(work, seq, line)
            store.commit(work)
        for runs in _chunks(_checkpoints(source, origin.run.seq), 20):
            log.keep(runs)
        if origin.run.seq > CHARTED_EVERY:
            kept_trends(store, id, origin, viewer_of(ALL_SEEING), is_new=True)
        yield decision, stamped.next_secret
    finally:
        with suppress(StorageError):
            tidy(store, id)


def _folded(log: LinesLog) -> AnyRun:
    run: AnyRun = Run(scene=log.rules.scene())
    for entry in log.entries(0, len(log.lines)):
        log.passed(run := fold(log, run, [entry]))
    return run


def _checkpoints(log: Log, at_most: int) -> Iterator[AnyRun]:
    while run := log.checkpoint(at_most):
        yield run
        at_most = run.seq - 1


def _chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while chunk := list(islice(rest, size)):
        yield chunk
