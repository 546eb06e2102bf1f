"""Campaigns: runs that share their options, their members and their characters."""

from litestar import Response, Router, delete, get, patch, post
from litestar.params import FromPath
from msgspec.structs import asdict

from shadowlog.access.run_access import CampaignAccess
from shadowlog.api.guards import Injected, bearer_key, gm_to, host_key, host_to, member_of_campaign
from shadowlog.api.inputs import AnyRequest, IdempotencyHeader, unquoted_key
from shadowlog.api.routers import opened_response
from shadowlog.application import campaigns, next_run, seats
from shadowlog.application.open_run import RunCreator
from shadowlog.application.services import Services
from shadowlog_contracts.requests import CampaignChanges, NewCampaign, NewSeat, NextRun, Page, SeatChanges, SeatFilter
from shadowlog_contracts.responses import (
    CampaignRoster,
    Campaigns,
    CampaignWithRuns,
    Members,
    NewKey,
    RunWithKey,
    SeatSummary,
    SeatWithKey,
)


@post("/v1/campaigns", guards=[host_key])
async def create_campaign(
    services: Injected[Services], creator: Injected[RunCreator], payload: Injected[NewCampaign]
) -> CampaignWithRuns:
    """Make a campaign (host)"""
    campaign = await campaigns.create_campaign(services, creator.caller, payload)
    return await campaigns.read_campaign(services, CampaignAccess(campaign, creator.caller, services.hosts))


@get("/v1/campaigns", guards=[host_key])
async def list_campaigns(
    services: Injected[Services], creator: Injected[RunCreator], params: Injected[Page]
) -> Campaigns:
    """List the host's campaigns, oldest first"""
    return await campaigns.list_campaigns(services, creator.caller, params)


@get("/")
async def get_campaign(services: Injected[Services], access: Injected[CampaignAccess]) -> CampaignWithRuns:
    """A campaign, with its runs"""
    return await campaigns.read_campaign(services, access)


@patch("/", guards=[gm_to("change the campaign")])
async def change_campaign(
    services: Injected[Services], access: Injected[CampaignAccess], payload: Injected[CampaignChanges]
) -> CampaignWithRuns:
    """Rename a campaign, or change the options of its next runs (GM)"""
    await campaigns.change_campaign(services, access, payload)
    return await campaigns.read_campaign(services, access)


@delete("/", guards=[host_to("delete it")])
async def delete_campaign(services: Injected[Services], access: Injected[CampaignAccess]) -> None:
    """Delete a campaign (host)

    Its members lose their keys. Its runs stay, as the host's.
    """
    await campaigns.delete_campaign(services, access)


@post("/runs", guards=[gm_to("open a run")])
async def create_campaign_run(
    services: Injected[Services],
    access: Injected[CampaignAccess],
    creator: Injected[RunCreator],
    payload: Injected[NextRun],
    idempotency: IdempotencyHeader = None,
) -> Response[RunWithKey]:
    """Open the next run, with the campaign's options and the characters as they last stood (GM)"""
    opened = await next_run.open_next_run(services, access, creator, payload, unquoted_key(idempotency))
    return await opened_response(services, creator, opened)


@get("/characters")
async def get_roster(services: Injected[Services], access: Injected[CampaignAccess]) -> CampaignRoster:
    """The campaign's characters as they last stood, as this member may see them"""
    return await next_run.roster_of(services, access)


@post("/members")
async def create_member(
    services: Injected[Services],
    access: Injected[CampaignAccess],
    request: AnyRequest,
    payload: Injected[NewSeat],
    idempotency: IdempotencyHeader = None,
) -> SeatWithKey:
    """Make a member, with one key for every run of the campaign (GM)"""
    member, key = await seats.create_seat(services, access, payload, bearer_key(request), unquoted_key(idempotency))
    return SeatWithKey(**asdict(member), key=key)


@get("/members", guards=[gm_to("list the members", auditors=True)])
async def list_members(access: Injected[CampaignAccess], params: Injected[SeatFilter]) -> Members:
    """List the members (GM, auditor)"""
    return Members(seats.list_seats(access, params.ref))


@patch("/members/{member:str}")
async def change_member(
    services: Injected[Services],
    access: Injected[CampaignAccess],
    member: FromPath[str],
    payload: Injected[SeatChanges],
) -> SeatSummary:
    """Change a member (GM)"""
    return await seats.change_seat(services, access, member, payload)


@post("/members/{member:str}/key")
async def rekey_member(services: Injected[Services], access: Injected[CampaignAccess], member: FromPath[str]) -> NewKey:
    """Give a member a new key (GM)"""
    return NewKey(await seats.rekey_seat(services, access, member))


@delete("/members/{member:str}")
async def revoke_member(services: Injected[Services], access: Injected[CampaignAccess], member: FromPath[str]) -> None:
    """Revoke a member (GM)"""
    await seats.revoke_seat(services, access, member)


_ONE = Router(
    "/v1/campaigns/{campaign:str}",
    guards=[member_of_campaign],
    route_handlers=[
        *(get_campaign, change_campaign, delete_campaign, create_campaign_run, get_roster),
        *(create_member, list_members, change_member, rekey_member, revoke_member),
    ],
)
router = Router("/", tags=["Campaigns"], route_handlers=[create_campaign, list_campaigns, _ONE])
