"""Previews a correction, or commits it."""

import hashlib
from collections import defaultdict
from contextlib import suppress
from functools import cache
from typing import Any

from msgspec.structs import asdict, replace

from shadowlog.access.run_access import RunAccess
from shadowlog.application.carrying import downstream, with_fresh_sheets
from shadowlog.application.command_handler import Committed
from shadowlog.application.idempotency import IdempotencyKey
from shadowlog.application.send_command import as_decoded
from shadowlog.application.services import Services
from shadowlog.errors import ServiceError
from shadowlog.storage.records import DiceShown
from shadowlog.storage.unit_of_work import Conflict, UnitOfWork
from shadowlog_contracts.requests import CorrectionRequest
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.unions import applied
from shadowlog_domain.core.basics.values import plain
from shadowlog_domain.core.corrections.proposal import Preview, Proposal
from shadowlog_domain.core.dice.derivation import Dice, Roll, Thrower, derive
from shadowlog_domain.core.log.deciding import Decision, Stamp
from shadowlog_domain.core.log.entry import AnyEntry, canonical
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.record_commands import Correct
from shadowlog_domain.core.play.sending import understood_edits


async def preview_correction(services: Services, access: RunAccess, request: CorrectionRequest[Any]) -> Preview:
    edits = await with_fresh_sheets(services, access.cached, request.edits)
    history, seat, secret = access.cached.history, access.seat(), access.cached.secret
    dice = _WatchedDice(secret)
    try:
        proposal = await services.scheduler.work(lambda: _propose(history, seat, dice, replace(request, edits=edits)))
    finally:  # A refusal can tell of the dice too.
        await dice.note(services, access)
    return await _preview(services, access, proposal)


class _WatchedDice:
    """Keeps what it throws. A GM who looks at dice and does not commit them has still looked."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._thrown: dict[tuple[str, str, int, int], list[int]] = defaultdict(list)

    def __call__(self, address: str, label: str, dice: Dice, index: int) -> int:
        face = derive(self._secret, address, label, dice, index)
        self._thrown[address, label, dice.sides, dice.explodes].append(face)
        return face

    async def note(self, services: Services, access: RunAccess) -> None:
        cached, work, table = access.cached, UnitOfWork(), services.store.dice_shown
        for (address, label, sides, explodes), faces in self._thrown.items():
            roll = Roll(label, sides, tuple(faces), "service", "gm", (), explodes)
            id = hashlib.sha256(canonical([cached.run.commitment, address, roll])).hexdigest()[:32]
            table.put(work, DiceShown(cached.id, id, cached.run.seq, access.caller.id, address, roll))
        if self._thrown:
            with suppress(Conflict):  # The same preview, at the same moment.
                await services.scheduler.commit(work)


class _Unconfirmed(ServiceError):
    def __init__(self, proposal: Proposal, why: str) -> None:
        super().__init__("preview_needed", f"{why} Look them over, and send it again with this `confirm`.")
        self.proposal = proposal


async def commit_correction(
    services: Services, access: RunAccess, request: CorrectionRequest[Any], key: str | None
) -> Committed:
    filled = replace(request, edits=await with_fresh_sheets(services, access.cached, request.edits))

    watched: list[_WatchedDice] = []

    def play(history: History, seat: Seat, secret: bytes, stamp: Stamp) -> Decision:
        watched[:] = [_WatchedDice(secret)]
        proposal = _propose(history, seat, watched[0], filled)
        if (proposal.needs_confirm or request.confirm) and request.confirm != proposal.confirm:
            why = "Its effects have changed since that preview." if request.confirm else "It has knock-on effects."
            raise _Unconfirmed(proposal, why)
        return proposal.decision(stamp, ref=request.ref)

    def same_as(entry: AnyEntry) -> bool:
        sent = {"type": "correct", "edits": plain(request.edits), "reason": request.reason, "settles": request.settles}
        command = as_decoded(sent, applied(Correct, access.cached.rules.game_command))
        return (entry.command, entry.secret, entry.ref) == (command, request.secret, request.ref)

    idempotency = (
        IdempotencyKey.of(access.cached.id, key, replace(request, expect=None, confirm=None), same_as) if key else None
    )
    try:
        return await services.commands.commit_entry(access, play, idempotency, request.expect, slow=True)
    except (_Unconfirmed, Refusal) as refused:
        for dice in watched:
            await dice.note(services, access)
        if isinstance(refused, _Unconfirmed):
            refused.more = asdict(await _preview(services, access, refused.proposal))
        raise


def _propose(history: History, seat: Seat, thrower: Thrower, request: CorrectionRequest[Any]) -> Proposal:
    correct = Correct(understood_edits(history, seat, request.edits), request.reason, request.settles)
    return Proposal(history, seat, correct, thrower, secret=request.secret)


async def _preview(services: Services, access: RunAccess, proposal: Proposal) -> Preview:
    later = await downstream(services, access.cached, cache(proposal.history_after))
    return replace(await services.scheduler.work(proposal.preview), downstream=later)
