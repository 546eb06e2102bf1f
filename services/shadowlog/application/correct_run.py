"""Previews a correction, or commits it."""

from functools import cache, partial
from typing import Any

from msgspec.structs import asdict, replace

from shadowlog.access.run_access import RunAccess
from shadowlog.application.carrying import downstream, with_fresh_sheets
from shadowlog.application.command_handler import Committed
from shadowlog.application.send_command import as_decoded
from shadowlog.application.services import Services
from shadowlog.errors import ServiceError
from shadowlog.storage.idempotency import IdempotencyKey
from shadowlog_contracts.requests import CorrectionRequest
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.unions import applied
from shadowlog_domain.core.basics.values import plain
from shadowlog_domain.core.corrections.proposal import Preview, Proposal
from shadowlog_domain.core.dice.derivation import derive
from shadowlog_domain.core.log.deciding import Decision, Stamp
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.record_commands import Correct
from shadowlog_domain.core.play.sending import understood_edits


async def preview_correction(services: Services, access: RunAccess, request: CorrectionRequest[Any]) -> Preview:
    edits = await with_fresh_sheets(services, access.live, request.edits)
    history, seat, secret = access.live.history, access.seat(), access.live.secret
    proposal = await services.store.work(lambda: _propose(history, seat, secret, replace(request, edits=edits)))
    return await _preview(services, access, proposal)


class _Unconfirmed(ServiceError):
    def __init__(self, proposal: Proposal, why: str) -> None:
        super().__init__("preview_needed", f"{why} Look them over, and send it again with this `confirm`.")
        self.proposal = proposal


async def commit_correction(
    services: Services, access: RunAccess, request: CorrectionRequest[Any], key: str | None
) -> Committed:
    filled = replace(request, edits=await with_fresh_sheets(services, access.live, request.edits))

    def play(history: History, seat: Seat, secret: bytes, stamp: Stamp) -> Decision:
        proposal = _propose(history, seat, secret, filled)
        if (proposal.needs_confirm or request.confirm) and request.confirm != proposal.confirm:
            why = "Its effects have changed since that preview." if request.confirm else "It has knock-on effects."
            raise _Unconfirmed(proposal, why)
        return proposal.decision(stamp, ref=request.ref)

    def same_as(entry: AnyEntry) -> bool:
        sent = {"type": "correct", "edits": plain(request.edits), "reason": request.reason, "settles": request.settles}
        command = as_decoded(sent, applied(Correct, access.live.rules.game_command))
        return (entry.command, entry.secret, entry.ref) == (command, request.secret, request.ref)

    once = IdempotencyKey.of(access.live.id, key, replace(request, expect=None, confirm=None), same_as) if key else None
    try:
        return await services.commands.commit_entry(access, play, once, request.expect, slow=True)
    except _Unconfirmed as unconfirmed:
        unconfirmed.more = asdict(await _preview(services, access, unconfirmed.proposal))
        raise


def _propose(history: History, seat: Seat, secret: bytes, request: CorrectionRequest[Any]) -> Proposal:
    correct = Correct(understood_edits(history, seat, request.edits), request.reason, request.settles)
    return Proposal(history, seat, correct, partial(derive, secret), secret=request.secret)


async def _preview(services: Services, access: RunAccess, proposal: Proposal) -> Preview:
    later = await downstream(services, access.live, cache(proposal.history_after))
    return replace(await services.store.work(proposal.preview), downstream=later)
