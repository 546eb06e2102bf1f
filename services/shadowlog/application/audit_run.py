"""Audits a stored run."""

from shadowlog.application.export_run import export_of
from shadowlog.application.services import Services
from shadowlog.runtime.run_cache import CachedRun
from shadowlog.spool import Spool
from shadowlog_domain.core.verify.audit import Audit, Previewed, audit


async def audit_of(services: Services, cached: CachedRun) -> Audit:
    export = export_of(cached.log, cached.run, cached.info.name, original=True)
    names = {id: host.name for id, host in services.hosts.current.items()} | {"admin": "Admin"}
    names |= {id: seat.name for id, seat in cached.seats.items()}

    def check() -> Audit:
        shown = sorted(services.store.dice_shown.find(run=cached.id), key=lambda it: (it.head, it.address))
        previews = [Previewed(it.head, it.seat, names.get(it.seat, "A GM"), it.address, it.roll, False) for it in shown]
        with Spool() as spool:
            return audit(export, services.rulesets, spool, previews)

    return await services.scheduler.bulk(check)
