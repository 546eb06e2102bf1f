"""A campaign's library: characters and encounters that the GM has prepared."""

import hashlib
from functools import partial

from msgspec.structs import replace

from shadowlog.access.run_access import CampaignAccess
from shadowlog.application.services import Services
from shadowlog.errors import ServiceError
from shadowlog.runtime.run_cache import CachedRun
from shadowlog.storage import records
from shadowlog.storage.unit_of_work import UnitOfWork
from shadowlog_contracts.requests import Preparing
from shadowlog_contracts.responses import Library, Prepared
from shadowlog_domain.core.play.preparing import prepared, prepared_again
from shadowlog_domain.core.rules.shared.arrivals import numbered

MAX_ITEMS = 500


def item_id(name: str) -> str:
    return hashlib.sha256(" ".join(name.casefold().split()).encode()).hexdigest()[:16]


async def items_of(services: Services, campaign: str) -> list[records.Prepared]:
    found = await services.scheduler.read(lambda: services.store.library.find(campaign=campaign))
    return sorted(found, key=lambda it: it.name.casefold())


async def list_library(services: Services, access: CampaignAccess) -> Library:
    items = await items_of(services, access.campaign.info.id)
    return Library(tuple(Prepared(it.id, it.name, it.contents) for it in items))


async def keep(services: Services, access: CampaignAccess, wanted: Preparing) -> Prepared:
    campaign, id = access.campaign.info.id, item_id(wanted.name)
    if wanted.run not in access.campaign.runs:
        raise ServiceError("invalid", "That is not a run of this campaign.", pointer="/run")
    taken = {it.id for it in await items_of(services, campaign)}
    if id in taken and not wanted.replace:
        detail = f"The library has \u201c{wanted.name}\u201d already. Give another name, or say to replace it."
        raise ServiceError("duplicate_id", detail, pointer="/name")
    if len(taken | {id}) > MAX_ITEMS:
        raise ServiceError("limit_exceeded", f"A library holds {MAX_ITEMS} things at most. Delete some.")
    history = (await services.authenticator.enter(access.caller, wanted.run)).cached.history
    names, commands = await services.scheduler.work(lambda: prepared(history, wanted.characters, wanted.things))
    item = records.Prepared(campaign, id, wanted.name, tuple(names), tuple(commands), wanted.run, history.run.seq)
    services.store.library.put(work := UnitOfWork(), item)
    await services.scheduler.commit(work)
    return Prepared(id, item.name, item.contents)


async def follow_redaction(services: Services, cached: CachedRun) -> None:
    """Keeps each item from this run again, from the same moment as it now reads."""
    items = await items_of(services, cached.campaign.info.id) if cached.campaign else []
    names, library, work = [it.name for it in items], services.store.library, UnitOfWork()
    for old in (it for it in items if it.run == cached.id):
        contents, commands = await services.scheduler.work(
            partial(prepared_again, cached.history, old.seq, old.commands)
        )
        if tuple(commands) == old.commands:
            continue
        name = dict(zip(old.contents, contents, strict=False)).get(old.name, old.name)
        if name != old.name:
            names += numbered(name, 1, names) if item_id(name) in map(item_id, names) else [name]
            name = names[-1]
            library.remove(work, campaign=old.campaign, id=old.id)
        library.put(work, replace(old, id=item_id(name), name=name, contents=tuple(contents), commands=tuple(commands)))
    if items:
        await services.scheduler.commit(work)


async def discard(services: Services, access: CampaignAccess, id: str) -> None:
    if not any(it.id == id for it in await items_of(services, access.campaign.info.id)):
        raise ServiceError("not_found", "The library has no such thing.")
    services.store.library.remove(work := UnitOfWork(), campaign=access.campaign.info.id, id=id)
    await services.scheduler.commit(work)
