"""A whole campaign as one file: a line that describes it, and then each run's export."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack
from itertools import islice
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from shadowlog.access import keys
from shadowlog.access.run_access import CampaignAccess, own_seat
from shadowlog.application.campaigns import read_campaign
from shadowlog.application.copy_run import copying, verified
from shadowlog.application.export_run import export_of
from shadowlog.application.library import MAX_ITEMS, item_id, items_of
from shadowlog.application.next_run import runs_of
from shadowlog.application.open_run import RunCreator, add_run, installed
from shadowlog.application.seats import MAX_SEATS, list_seats
from shadowlog.application.services import Services
from shadowlog.clock import microseconds
from shadowlog.errors import ServiceError
from shadowlog.runtime.campaign_cache import Campaign
from shadowlog.runtime.roster import Roster
from shadowlog.spool import Spool
from shadowlog.storage.ids import ID_DIGITS, new_id
from shadowlog.storage.records import CampaignInfo, CarriedTo, Prepared, SeatInfo
from shadowlog.storage.unit_of_work import UnitOfWork
from shadowlog_contracts.requests import Characters, Expiry
from shadowlog_contracts.responses import ImportedCampaign, SeatWithKey
from shadowlog_domain.core.basics.seats import Role
from shadowlog_domain.core.basics.validation import refusal_for
from shadowlog_domain.core.basics.values import END, Id, Name, Ref, Seq, Value
from shadowlog_domain.core.log.record_commands import Reopen
from shadowlog_domain.core.rules.requirements import require_distinct
from shadowlog_domain.core.rules.shared.options import settle
from shadowlog_domain.core.verify.chain import VerificationError


class _Member(Value):
    id: Annotated[str, Meta(pattern=f"^s{ID_DIGITS}{END}")]
    name: Name
    role: Role
    characters: Characters
    ref: Ref | None
    made_by_host: bool
    reserved: Characters
    expires_at: Expiry | None


class _Item(Value):
    name: Name
    contents: tuple[Name, ...]
    commands: tuple[dict[str, Any], ...]
    run: str = ""
    seq: int = 0


class _Run(Value):
    ids: Annotated[tuple[Id, ...], Meta(min_length=1)]
    """Its own, and those that it had on earlier servers."""
    name: Name
    ref: Ref | None
    entries: Seq


class _Contents(Value):
    format: Literal["shadowlog-campaign/1"]
    name: Name
    ruleset: Id
    options: dict[str, Any]
    ref: Ref | None
    members: Annotated[tuple[_Member, ...], Meta(max_length=MAX_SEATS)]
    library: Annotated[tuple[_Item, ...], Meta(max_length=MAX_ITEMS)]
    runs: Annotated[tuple[_Run, ...], Meta(max_length=1000)]


async def export_campaign(services: Services, campaign: Campaign) -> Generator[bytes, None, None]:
    info, runs = campaign.info, [(it, it.run) for it in await runs_of(services, campaign)]
    members = (_Member(*(getattr(it, name) for name in _Member.__struct_fields__)) for it in campaign.seats.values())
    library = (_Item(it.name, it.contents, it.commands, it.run, it.seq) for it in await items_of(services, info.id))
    listed = (
        _Run((it.id, *(old for old, id in info.former_ids.items() if id == it.id)), it.info.name, it.info.ref, run.seq)
        for it, run in runs
    )
    described = (info.name, info.ruleset, info.options, info.ref, tuple(members), tuple(library), tuple(listed))

    def lines() -> Generator[bytes, None, None]:
        yield msgspec.json.encode(_Contents("shadowlog-campaign/1", *described))
        for cached, run in runs:
            yield from export_of(cached.log, run, cached.info.name, original=False)

    return lines()


async def import_campaign(services: Services, creator: RunCreator, file: Iterator[bytes]) -> ImportedCampaign:
    await services.quota.require_room(creator.caller.id)
    lines = (line for line in file if line.strip())
    id, new_keys = await services.scheduler.bulk(lambda: _stored(services, creator, lines))
    access: CampaignAccess = await services.authenticator.enter_campaign(creator.caller, id)
    members = tuple(SeatWithKey(**asdict(it), key=new_keys[it.id]) for it in list_seats(access))
    return ImportedCampaign(**asdict(await read_campaign(services, access)), members=members)


def _stored(services: Services, creator: RunCreator, lines: Iterator[bytes]) -> tuple[str, dict[str, str]]:
    """Nothing exists until the one commit at the end."""
    contents, store, work = _contents_in(lines), services.store, UnitOfWork()
    rules, ids = installed(services, contents.ruleset), [new_id("r") for _ in contents.runs]
    here = {old: id for run, id in zip(contents.runs, ids, strict=True) for old in run.ids}
    options, host = settle(rules.default_options, contents.options), creator.caller.id
    info = CampaignInfo(new_id("c"), contents.name, rules.id, options, contents.ref, host, microseconds(), here)
    (campaign := Roster(services.scheduler, info)).describe(work)
    new_keys = {it.id: keys.seat_key(info.id, it.id) for it in contents.members}
    for member in contents.members:
        campaign.add(work, SeatInfo(**asdict(member), key_hash=keys.hash_of(new_keys[member.id])))
    for item in contents.library:
        try:
            msgspec.convert({"type": "batch", "commands": item.commands}, rules.game_command)
        except msgspec.ValidationError:
            raise ServiceError("bad_export", f"\u201c{item.name}\u201d in its library is damaged.") from None
        store.library.add(
            work, Prepared(info.id, item_id(item.name), **asdict(replace(item, run=here.get(item.run, ""))))
        )
    seat = own_seat(creator.caller, services.hosts)
    with ExitStack() as copies:
        for run, id in zip(contents.runs, ids, strict=True):
            with Spool() as spool:
                try:
                    _, origin = verified(services, islice(lines, run.entries + 1), spool)
                except ServiceError as error:
                    raise ServiceError(error.code, f"In the run \u201c{run.name}\u201d: {error.detail}") from None
                if origin.log.rules.id != rules.id:
                    raise ServiceError("bad_export", f"The run \u201c{run.name}\u201d is of another game.")
                stored, reopen = (spool[i] for i in range(len(spool))), Reopen(run.ids[0], run.name, restored=True)
                last = copies.enter_context(copying(services, id, seat, origin, origin.log, stored, reopen))
            add_run(services, work, id, creator, rules.id, run.ref, *last, campaign, run.name)
            for source in {here[link.run] for link in origin.run.links if link.run in here}:
                store.carried_to.put(work, CarriedTo(source, id))
        if next(lines, None):
            raise ServiceError("bad_export", "The file goes on after its last run. Export it again.")
        store.commit(work)
    return info.id, new_keys


def _contents_in(lines: Iterator[bytes]) -> _Contents:
    try:
        first = next(lines, b"")
        if b"shadowlog/1" in first[:200]:
            raise ServiceError("bad_export", "That is the export of one run. Import it as a run.")
        contents = msgspec.json.decode(first, type=_Contents)
    except VerificationError as error:
        raise ServiceError("bad_export", error.failure.reason) from None
    except msgspec.ValidationError as error:
        raise ServiceError("bad_export", f"That is not a campaign's export. {refusal_for(error).detail}") from None
    except (msgspec.DecodeError, RecursionError):
        raise ServiceError("bad_export", "That is not a campaign's export, or it is cut off.") from None
    require_distinct((item_id(it.name) for it in contents.library), "library")
    return contents
