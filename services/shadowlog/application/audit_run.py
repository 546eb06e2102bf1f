"""Audits a stored run. The last few audits are kept, and go on from where they were."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from shadowlog.application.export_run import export_of
from shadowlog.application.services import Services
from shadowlog.runtime.run_cache import CachedRun
from shadowlog.spool import Spool
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.verify.audit import Audit, Auditor, Previewed
from shadowlog_domain.core.verify.verifier import verify


class _Kept(NamedTuple):
    auditor: Auditor
    entries: int
    digest: bytes
    """Of the lines that it has checked. They are read again, since someone may have altered the database."""


_kept: LRUCache[str, _Kept] = LRUCache(4)
_lock = Lock()


async def audit_of(services: Services, cached: CachedRun) -> Audit:
    run = cached.run
    names = {id: host.name for id, host in services.hosts.current.items()} | {"admin": "Admin"}
    names |= {id: seat.name for id, seat in cached.seats.items()}

    def check() -> Audit:
        shown = sorted(services.store.dice_shown.find(run=cached.id), key=lambda it: (it.head, it.address))
        previews = [Previewed(it.head, it.seat, names.get(it.seat, "A GM"), it.address, it.roll, False) for it in shown]
        earlier = forget_audit(cached.id)  # So that no other thread goes on with it meanwhile.
        done = (earlier and _checked(services, cached, run, earlier)) or _checked(services, cached, run, None)
        assert done
        report = done.auditor.report(previews)
        with _lock:
            _kept[cached.id] = done
        return report

    return await services.scheduler.bulk(check)


def forget_audit(run: str) -> _Kept | None:
    with _lock:
        return _kept.pop(run, None)


def _checked(services: Services, cached: CachedRun, run: AnyRun, earlier: _Kept | None) -> _Kept | None:
    """None if the earlier audit cannot go on."""
    export, digest = export_of(cached.log, run, cached.info.name, original=True), hashlib.sha256()

    def digested(lines: Iterable[bytes]) -> Iterator[bytes]:
        for line in lines:
            digest.update(line + b"\n")
            yield line

    header, lines = next(export), digested(export)
    if not earlier:
        auditor = Auditor(verify(chain([header], lines), services.rulesets, lines=Spool()))
        return _Kept(auditor, run.seq, digest.digest())
    for _ in islice(lines, earlier.entries):
        pass
    if digest.digest() == earlier.digest and earlier.auditor.go_on(chain([header], lines)):
        return _Kept(earlier.auditor, run.seq, digest.digest())
    return None
