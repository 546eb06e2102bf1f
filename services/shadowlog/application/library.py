"""A campaign's library: characters and encounters that the GM has prepared."""

import hashlib

from shadowlog.access.run_access import CampaignAccess
from shadowlog.application.services import Services
from shadowlog.errors import ServiceError
from shadowlog.storage import records
from shadowlog.storage.unit_of_work import UnitOfWork
from shadowlog_contracts.requests import Preparing
from shadowlog_contracts.responses import Library, Prepared
from shadowlog_domain.core.play.preparing import prepared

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
    if len({it.id for it in await items_of(services, campaign)} | {id}) > MAX_ITEMS:
        raise ServiceError("limit_exceeded", f"A library holds {MAX_ITEMS} things at most. Delete some.")
    history = (await services.authenticator.enter(access.caller, wanted.run)).cached.history
    names, commands = await services.scheduler.work(lambda: prepared(history, wanted.characters, wanted.things))
    item = records.Prepared(campaign, id, wanted.name, tuple(names), tuple(commands))
    services.store.library.put(work := UnitOfWork(), item)
    await services.scheduler.commit(work)
    return Prepared(id, item.name, item.contents)


async def discard(services: Services, access: CampaignAccess, id: str) -> None:
    if not any(it.id == id for it in await items_of(services, access.campaign.info.id)):
        raise ServiceError("not_found", "The library has no such thing.")
    services.store.library.remove(work := UnitOfWork(), campaign=access.campaign.info.id, id=id)
    await services.scheduler.commit(work)
