"""Makes, lists, changes and deletes campaigns."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import asdict, replace

from shadowlog.access.keys import Caller
from shadowlog.access.run_access import CampaignAccess
from shadowlog.application.carrying import require_same_game
from shadowlog.application.list_runs import listed_runs, relabel_run
from shadowlog.application.open_run import installed
from shadowlog.application.services import Services
from shadowlog.clock import microseconds
from shadowlog.errors import ServiceError
from shadowlog.storage.campaign_cache import Campaign
from shadowlog.storage.database import EVENTS
from shadowlog.storage.event_store import Conflict
from shadowlog.storage.ids import new_id
from shadowlog.storage.records import CampaignFiled, Pointer, Row, SeatRevoked
from shadowlog.storage.roster import Roster
from shadowlog.storage.run_cache import CachedRun
from shadowlog.storage.run_rows import relabelling
from shadowlog_contracts.answers import Campaigns, CampaignSummary, CampaignWithRuns
from shadowlog_contracts.requests import CampaignChanges, NewCampaign, Page, given_in
from shadowlog_domain.core.rules.shared.options import settle


async def create_campaign(services: Services, caller: Caller, wanted: NewCampaign) -> Campaign:
    while True:
        first = (await services.authenticator.enter(caller, wanted.from_run)).live if wanted.from_run else None
        filed = _filed(services, caller, wanted, first)
        campaign: Campaign = Roster(f"campaign:{filed.id}", filed)
        rows = [
            Row(campaign.stream, 1, filed),
            *(Row(it, filed.listed_at, Pointer(filed.id)) for it in _listings(filed)),
        ]
        with suppress(Conflict):
            await services.store.write([*rows, *(_adoption(campaign, first) if first else ())])
            if first:
                await first.catch_up()
                services.notifier.announce(first.id)
            return (await services.authenticator.enter_campaign(caller, filed.id)).campaign


def _filed(services: Services, caller: Caller, wanted: NewCampaign, first: CachedRun | None) -> CampaignFiled:
    if not (ruleset := wanted.ruleset or (first.rules.id if first else None)):
        raise ServiceError("invalid", "Name a rule set, or a run to start from.", pointer="/ruleset")
    rules = installed(services, ruleset)
    if first and first.campaign:
        raise ServiceError("invalid", "That run is part of a campaign already.", pointer="/from_run")
    if first:
        require_same_game(first, rules, "/from_run")
    options = settle(first.run.scene.options if first else rules.default_options, wanted.options)
    host = first.filed.host if first else caller.id
    return CampaignFiled(new_id("c"), wanted.name, rules.id, options, wanted.ref, host, microseconds())


def _listings(filed: CampaignFiled) -> tuple[str, str]:
    return "campaigns", f"campaigns:{filed.host}"


def _adoption(campaign: Campaign, run: CachedRun) -> Iterator[Row]:
    """The run's seats become members, with the same ids and keys."""
    seats = list(run.roster.seats.values())
    yield from (campaign.row(record, i) for i, record in enumerate((Pointer(run.id), *seats)))
    yield from relabelling(run.roster, campaign=campaign.filed.id)
    yield from (run.roster.row(SeatRevoked(seat.id), i) for i, seat in enumerate(seats, 1))
    yield Row(f"adopted:{run.id}", 1, Pointer(campaign.filed.id))


async def list_campaigns(services: Services, caller: Caller, page: Page) -> Campaigns:
    stream = "campaigns" if caller.kind == "admin" else f"campaigns:{caller.id}"
    rows = await services.store.read(lambda: services.store.events.page(stream, page.after, page.limit + 1))
    shown = rows[: page.limit]
    found = [await services.runs.campaigns.find(row.record.id) for row in shown]
    summaries = tuple(_summary(campaign.filed) for campaign in found if campaign)
    return Campaigns(summaries, shown[-1].originator_version if shown else page.after, len(rows) > page.limit)


def _summary(filed: CampaignFiled) -> CampaignSummary:
    return CampaignSummary(filed.id, filed.name, filed.ruleset, filed.options, filed.ref, filed.host)


async def read_campaign(services: Services, access: CampaignAccess) -> CampaignWithRuns:
    events, ids = services.store.events, list(access.campaign.runs)
    filed = await services.store.read(lambda: [events.at(f"roster:{id}", 1) for id in ids])
    runs = await listed_runs(services, list(filter(None, filed)), sees_all=access.seat().sees_all)
    return CampaignWithRuns(**asdict(_summary(access.campaign.filed)), runs=tuple(runs))


async def change_campaign(services: Services, access: CampaignAccess, changes: CampaignChanges) -> None:
    campaign = access.campaign
    while True:
        defaults = installed(services, campaign.filed.ruleset).scene().options
        options = settle(defaults, campaign.filed.options | changes.options)
        try:
            await services.store.write(
                rows := [campaign.row(replace(campaign.filed, **given_in(changes) | {"options": options}))]
            )
        except Conflict:
            await services.authenticator.enter_campaign(access.caller, campaign.filed.id)
        else:
            return campaign.fold(rows)


async def delete_campaign(services: Services, access: CampaignAccess) -> None:
    """Its members lose their keys. Its runs stay, as the host's."""
    campaign, runs = access.campaign, list(access.campaign.runs)
    for id in runs:
        if live := await services.runs.find(id):
            await relabel_run(services, live, {"campaign": None})
            await live.catch_up()
    rows: list[tuple[str, str, int | None]] = [
        (EVENTS, it, campaign.filed.listed_at) for it in _listings(campaign.filed)
    ]
    rows += [(EVENTS, stream, None) for stream in (campaign.stream, *(f"adopted:{id}" for id in runs[:1]))]
    await services.store.work(lambda: services.store.events.database.erase(rows))
    await services.store.work(services.store.events.database.purge)
    campaign.reset()
    services.notifier.announce_seats(runs)
