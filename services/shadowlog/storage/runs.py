"""What is written along with a run's entries, and how a run is erased so that a crash cannot leave it half done."""

from collections.abc import Iterable

from shadowlog.clock import microseconds
from shadowlog.storage.ids import is_id_of
from shadowlog.storage.records import CarriedTo, EntryRange, RunInfo, RunStatus, Unfinished
from shadowlog.storage.store import Store
from shadowlog.storage.unit_of_work import UnitOfWork
from shadowlog_domain.core.log.edits import Link
from shadowlog_domain.core.log.run import AnyRun

ABANDONED_AFTER = 3600 * 10**6
"""Microseconds after which a run that is still being copied in must have lost its node."""


def status_of(id: str, run: AnyRun) -> RunStatus:
    secret = sum(dispute.secret for dispute in run.disputes)
    return RunStatus(id, run.closed, len(run.disputes) - secret, secret, bool(run.redacted_upto or run.unmasked_words))


def publish(store: Store, work: UnitOfWork, info: RunInfo, before: AnyRun | None, after: AnyRun) -> None:
    """For whatever reads across runs: the feed, the list of runs, and the runs that characters came from."""
    store.feed.announce(work, EntryRange(info.host, info.id, before.seq + 1 if before else 1, after.seq))
    if not before or status_of(info.id, before) != status_of(info.id, after):
        store.statuses.put(work, status_of(info.id, after))
    links: Iterable[Link] = after.links[len(before.links) if before else 0 :]
    for source in {link.run for link in links if is_id_of("r", link.run)}:
        store.carried_to.put(work, CarriedTo(source, info.id))


def mark_unfinished(store: Store, run: str) -> None:
    """Notes that rows of this run may be left behind, until `tidy` is called."""
    store.write(lambda work: store.unfinished.put(work, Unfinished(run, microseconds())))


def erase(store: Store, info: RunInfo) -> None:
    """Follow it with `tidy`."""
    mark_unfinished(store, info.id)
    work = _removal(store, info.id)
    store.runs.remove(work, id=info.id)
    # A demo keeps its idempotency key, so that the next start does not play it again.
    for used in () if info.is_demo else store.keys_used.find(scope=info.host):
        if used.run == info.id:
            store.keys_used.remove(work, scope=used.scope, key=used.key)
    store.commit(work)


def tidy(store: Store, run: str) -> bool:
    """False if the rows are gone, but a reader keeps them in the database's files. Try again."""
    if not store.roster(run).at(1):
        store.commit(_removal(store, run))
        if not store.database.purge():
            return False
    store.write(lambda work: store.unfinished.remove(work, id=run))
    return True


def sweep(store: Store) -> None:
    """Removes what a crash left of runs that were being copied in or erased."""
    store.database.purge()
    for unfinished in list(store.unfinished):
        if unfinished.since < microseconds() - ABANDONED_AFTER:
            tidy(store, unfinished.id)


def _removal(store: Store, run: str) -> UnitOfWork:
    work = UnitOfWork()
    for stream in (store.roster(run), store.entries(run), store.secrets(run)):
        stream.remove(work)
    for table in store.tables:
        if table.key[0] == "run":
            table.remove(work, run=run)
    store.keys_used.remove(work, scope=run)
    store.snapshots.remove(work, run)
    return work
