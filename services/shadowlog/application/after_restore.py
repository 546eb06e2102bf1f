"""Notices that the database has been put back to an earlier time, and makes it safe to play on."""

import asyncio
import logging
import secrets
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

import msgspec
from msgspec.structs import replace

from shadowlog.access.keys import ADMIN, AS_ADMIN
from shadowlog.application.services import Services
from shadowlog.delivery.notifier import POLL_SECONDS
from shadowlog.errors import ServiceError
from shadowlog.runtime.roster import Roster
from shadowlog.settings import SetupError
from shadowlog.storage.records import SeatRevoked
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.log.deciding import CommandEnvelope, Decision, Stamp, decide
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.record_commands import Reopen

NOTICE = (
    "This database was restored or copied, so each run has been given a new dice secret. What happened after the copy"
    " was made cannot be known: entries are gone, erased runs and redacted words are back, and so are keys that were"
    " revoked or replaced through another machine. Look over the seats and hosts, and erase and redact again."
)
_POLLS_AN_IDENTITY = 20

log = logging.getLogger(__name__)


async def recover_if_restored(services: Services) -> None:
    store, witness = services.store, services.witness
    identity = await services.scheduler.read(store.identity)
    is_elsewhere = store.formatted.identity not in ("", identity)
    if store.formatted.restored or is_elsewhere or witness.is_a_copy() or await _has_gone_back(services):
        await recover(services)
        services.notices.append(NOTICE)
    await services.scheduler.work(lambda: store.change_meta(identity=identity))


async def keep_watching(services: Services) -> None:
    """A database can also go back under a running node, as when a standby that was behind takes over."""
    store = services.store
    try:
        for poll in count():
            await asyncio.sleep(POLL_SECONDS)
            with suppress(ServiceError, SetupError):
                if await _has_gone_back(services):
                    await recover(services)
                elif poll % _POLLS_AN_IDENTITY == 0:  # It may have moved with nothing lost.
                    await services.scheduler.work(lambda: store.change_meta(identity=store.identity()))
    finally:
        with suppress(ServiceError):
            await _has_gone_back(services)


async def _has_gone_back(services: Services) -> bool:
    seen = services.witness.cursor()  # First, since another process may be adding to both.
    if (head := await services.feed.head(ADMIN)) > seen:
        services.witness.saw(head)
    return head < seen


async def recover(services: Services) -> int:
    """Gives every run a new secret, or it would throw again the dice that its table has seen.

    The old one is not revealed: another copy may still be playing with it.
    """
    store, scheduler = services.store, services.scheduler
    await scheduler.work(lambda: store.change_meta(restored=True))  # So that it goes on if it is cut short.
    runs = await scheduler.read(lambda: list(store.runs))
    await services.hosts.catch_up()
    await scheduler.work(lambda: store.feed.skip_ahead({*services.hosts.current, *(run.host for run in runs)}))
    await _end_keys_again(services)
    for run in runs:
        try:
            access = await services.authenticator.enter(AS_ADMIN, run.id)
        except (ServiceError, msgspec.MsgspecError) as error:
            raise SetupError(
                f"The run {run.id} cannot be read, so it cannot be given a new dice secret: {error} "
                f"`shadowlog export {run.id}` saves it as it is, and `shadowlog erase {run.id}` removes it."
            ) from None
        await services.commands.commit_entry(access, partial(_renewal, run.id), None, None, slow=False)
    await scheduler.work(lambda: store.change_meta(restored=False, identity=store.identity()))
    services.witness.saw(await services.feed.head(ADMIN))
    log.warning(NOTICE)
    return len(runs)


def _renewal(run: str, history: History, seat: Seat, secret: bytes, stamp: Stamp) -> Decision:
    return decide(history, seat, CommandEnvelope(command=Reopen(run, history.run.name, restored=True)), secret, stamp)


async def _end_keys_again(services: Services) -> None:
    """Those that this machine saw end. One that was replaced gets a key that nobody has, until it is replaced again."""
    for owner, key_hash, revoked in list(services.witness.ended_keys()):
        if (host := services.hosts.current.get(owner)) and host.key_hash == key_hash:
            await (services.hosts.revoke(owner) if revoked else services.hosts.rekey(owner))
        for roster in await _rosters_of(services, owner):
            for seat in [it for it in roster.seats.values() if it.key_hash == key_hash]:
                ended = SeatRevoked(seat.id) if revoked else replace(seat, key_hash=secrets.token_hex(32))
                await roster.change(partial(roster.add, record=ended))


async def _rosters_of(services: Services, id: str) -> list[Roster[Any]]:
    campaign = await services.runs.campaigns.find(id)
    run = None if campaign else await services.runs.find(id)
    return [it for it in (campaign, run and run.roster, run and run.campaign) if it]
