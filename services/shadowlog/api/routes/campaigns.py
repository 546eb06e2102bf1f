"""Campaigns: runs that share their options, their members and their characters."""

from typing import IO

from litestar import Response, Router, delete, get, patch, post
from litestar.params import FromPath
from msgspec.structs import asdict

from shadowlog.access.run_access import CampaignAccess
from shadowlog.api.bodies import MIB
from shadowlog.api.guards import Injected, bearer_key, gm_to, host_key, host_to, member_of_campaign
from shadowlog.api.inputs import AnyRequest, IdempotencyHeader, unquoted_key
from shadowlog.api.routers import as_a_file, opened_response
from shadowlog.api.streaming import Streamed
from shadowlog.application import campaigns, library, move_campaign, next_run, seats
from shadowlog.application.open_run import RunCreator
from shadowlog.application.services import Services
from shadowlog.errors import ServiceError
from shadowlog.spool import lines_of
from shadowlog_contracts.requests import (
    CampaignChanges,
    NewCampaign,
    NewSeat,
    NextRun,
    Page,
    Preparing,
    SeatChanges,
    SeatFilter,
)
from shadowlog_contracts.responses import (
    CampaignRoster,
    Campaigns,
    CampaignWithRuns,
    ImportedCampaign,
    Library,
    Members,
    NewKey,
    Prepared,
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


@post("/v1/campaigns/import", guards=[host_key], request_max_body_size=256 * MIB)
async def import_campaign(
    services: Injected[Services], creator: Injected[RunCreator], upload: Injected[IO[bytes]]
) -> ImportedCampaign:
    """Make a new campaign from an export (host)

    Every run is verified first. If any entry fails, nothing is stored. Its members get new keys.
    """
    try:
        return await move_campaign.import_campaign(services, creator, lines_of(upload))
    except OSError:
        raise ServiceError("unavailable", "The server has no room to check this export.") from None


@get("/export", guards=[gm_to("export it")], media_type="application/x-ndjson", opt={"streams": True})
async def export_campaign(services: Injected[Services], access: Injected[CampaignAccess]) -> Streamed:
    """The campaign as one file: its runs, members, options and library, secrets and all (GM)"""
    return as_a_file(services, await move_campaign.export_campaign(services, access.campaign), access.campaign.info.id)


@get("/library", guards=[gm_to("read the library")])
async def list_library(services: Injected[Services], access: Injected[CampaignAccess]) -> Library:
    """What has been prepared (GM)

    In a run, the line `bring in NAME` brings one in, hidden.
    """
    return await library.list_library(services, access)


@post("/library", guards=[gm_to("add to the library")])
async def keep_in_library(
    services: Injected[Services], access: Injected[CampaignAccess], payload: Injected[Preparing]
) -> Prepared:
    """Keep characters and things of a run, to bring in later (GM)"""
    return await library.keep(services, access, payload)


@delete("/library/{item:str}", guards=[gm_to("change the library")])
async def discard_from_library(
    services: Injected[Services], access: Injected[CampaignAccess], item: FromPath[str]
) -> None:
    """Take something out of the library (GM)"""
    await library.discard(services, access, item)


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
        *(export_campaign, list_library, keep_in_library, discard_from_library),
        *(create_member, list_members, change_member, rekey_member, revoke_member),
    ],
)
router = Router("/", tags=["Campaigns"], route_handlers=[create_campaign, list_campaigns, import_campaign, _ONE])
