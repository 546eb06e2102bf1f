"""Makes, lists, changes and deletes campaigns."""

from contextlib import suppress
from typing import Any

from msgspec.structs import asdict

from shadowlog.access.keys import Caller
from shadowlog.access.run_access import CampaignAccess
from shadowlog.application.carrying import is_stale, require_same_game
from shadowlog.application.list_runs import listed_runs, relabel_run
from shadowlog.application.next_run import runs_of
from shadowlog.application.open_run import installed
from shadowlog.application.services import Services
from shadowlog.clock import microseconds
from shadowlog.errors import ServiceError
from shadowlog.runtime.campaign_cache import Campaign
from shadowlog.runtime.roster import Roster
from shadowlog.runtime.run_cache import CachedRun
from shadowlog.storage.ids import new_id
from shadowlog.storage.records import Adoption, CampaignInfo, RunJoined, SeatRevoked
from shadowlog.storage.unit_of_work import Conflict, UnitOfWork
from shadowlog_contracts.requests import CampaignChanges, NewCampaign, Page, given_in
from shadowlog_contracts.responses import Campaigns, CampaignSummary, CampaignWithRuns
from shadowlog_domain.core.rules.shared.options import settle


async def create_campaign(services: Services, caller: Caller, wanted: NewCampaign) -> Campaign:
    while True:
        first = (await services.authenticator.enter(caller, wanted.from_run)).cached if wanted.from_run else None
        campaign: Campaign = Roster(services.scheduler, _info(services, caller, wanted, first))
        campaign.describe(work := UnitOfWork())
        if first:
            _adopt(services, work, campaign, first)
        with suppress(Conflict):
            await services.scheduler.commit(work)
            if first:
                await first.catch_up()
                services.notifier.announce(first.id)
            return (await services.authenticator.enter_campaign(caller, campaign.info.id)).campaign


def _info(services: Services, caller: Caller, wanted: NewCampaign, first: CachedRun | None) -> CampaignInfo:
    if not (ruleset := wanted.ruleset or (first.rules.id if first else None)):
        raise ServiceError("invalid", "Name a rule set, or a run to start from.", pointer="/ruleset")
    rules = installed(services, ruleset)
    if first and first.campaign:
        raise ServiceError("invalid", "That run is part of a campaign already.", pointer="/from_run")
    if first:
        require_same_game(first, rules, "/from_run")
    options = settle(first.run.scene.options if first else rules.default_options, wanted.options)
    host = first.info.host if first else caller.id
    return CampaignInfo(new_id("c"), wanted.name, rules.id, options, wanted.ref, host, microseconds())


def _adopt(services: Services, work: UnitOfWork, campaign: Campaign, run: CachedRun) -> None:
    """The run's seats become members, with the same ids and keys."""
    campaign.add(work, RunJoined(run.id))
    run.roster.describe(work, campaign=campaign.info.id)
    for seat in run.roster.seats.values():
        campaign.add(work, seat)
        run.roster.add(work, SeatRevoked(seat.id))
    services.store.adoptions.put(work, Adoption(run.id, campaign.info.id))


async def list_campaigns(services: Services, caller: Caller, page: Page) -> Campaigns:
    whose: dict[str, Any] = {} if caller.kind == "admin" else {"host": caller.id}
    found = await services.scheduler.read(
        lambda: services.store.campaigns.page("listed_at", page.after, page.limit + 1, **whose)
    )
    shown = found[: page.limit]
    return Campaigns(tuple(map(_summary, shown)), shown[-1].listed_at if shown else page.after, len(found) > page.limit)


def _summary(info: CampaignInfo) -> CampaignSummary:
    return CampaignSummary(info.id, info.name, info.ruleset, info.options, info.ref, info.host)


async def read_campaign(services: Services, access: CampaignAccess) -> CampaignWithRuns:
    ids = list(access.campaign.runs)
    found = await services.scheduler.read(lambda: {it.id: it for it in services.store.runs.among("id", ids)})
    runs = await listed_runs(services, [found[id] for id in ids if id in found], sees_all=access.seat().sees_all)
    known = await runs_of(services, access.campaign) if access.seat().is_gm else []
    stale = [cached.id for cached in known if await is_stale(services, cached)]
    return CampaignWithRuns(**asdict(_summary(access.campaign.info)), runs=tuple(runs), stale=tuple(stale))


async def change_campaign(services: Services, access: CampaignAccess, changes: CampaignChanges) -> None:
    campaign = access.campaign

    def change(work: UnitOfWork) -> None:
        options = settle(
            installed(services, campaign.info.ruleset).scene().options, campaign.info.options | changes.options
        )
        campaign.describe(work, **given_in(changes) | {"options": options})

    await campaign.change(change)


async def delete_campaign(services: Services, access: CampaignAccess) -> None:
    """Its members lose their keys. Its runs stay, as the host's."""
    campaign, runs = access.campaign, list(access.campaign.runs)
    for id in runs:
        if cached := await services.runs.find(id):
            await relabel_run(services, cached, {"campaign": None})
            await cached.catch_up()
    campaign.stream.remove(work := UnitOfWork())
    services.store.campaigns.remove(work, id=campaign.info.id)
    services.store.library.remove(work, campaign=campaign.info.id)
    for id in runs[:1]:
        services.store.adoptions.remove(work, first_run=id)
    await services.scheduler.commit(work)
    if not await services.scheduler.work(services.store.purge):
        services.scheduler.later(services.store.purge, delay=3)
    campaign.reset()
    services.notifier.announce_seats(runs)
