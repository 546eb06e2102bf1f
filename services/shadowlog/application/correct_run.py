"""Previews a correction, or commits it."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import Any

from msgspec.structs import asdict, replace

from shadowlog.access.run_access import RunAccess
from shadowlog.application.arrivals import filled
from shadowlog.application.carrying import downstream, with_fresh_sheets
from shadowlog.application.command_handler import Committed
from shadowlog.application.idempotency import IdempotencyKey
from shadowlog.application.send_command import as_decoded
from shadowlog.application.services import Services
from shadowlog.errors import ServiceError
from shadowlog.storage.records import DiceShown
from shadowlog.storage.unit_of_work import Conflict, UnitOfWork
from shadowlog_contracts.requests import CommandRequest, CorrectionRequest
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.unions import applied
from shadowlog_domain.core.basics.values import plain
from shadowlog_domain.core.corrections.proposal import Preview, Proposal
from shadowlog_domain.core.dice.derivation import Dice, Roll, Thrower, derive
from shadowlog_domain.core.lines.record_lines import TypedCorrection, correction_in
from shadowlog_domain.core.log.deciding import Decision, Stamp
from shadowlog_domain.core.log.edits import Accept, Amend, Insert
from shadowlog_domain.core.log.entry import AnyEntry, canonical
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.record_commands import Correct
from shadowlog_domain.core.sending.edits import understood_correction


async def preview_correction(services: Services, access: RunAccess, request: CorrectionRequest[Any]) -> Preview:
    edits = await _filled_in(services, access, request.edits)
    history, seat, secret = access.cached.history, access.seat(), access.cached.secret
    dice = _WatchedDice(secret)
    try:
        proposal, _ = await services.scheduler.work(
            partial(_propose, history, seat, dice, replace(request, edits=edits), access.party)
        )
    finally:  # A refusal can tell of the dice too.
        await dice.note(services, access)
    return await _preview(services, access, proposal)


async def _filled_in(services: Services, access: RunAccess, edits: Sequence[Any]) -> tuple[Any, ...]:
    """With the sheets that come from other runs."""
    return tuple(
        [
            replace(it, command=await filled(services, access, it.command, []))
            if isinstance(it, Amend | Insert)
            else it
            for it in await with_fresh_sheets(services, access.cached, edits)
        ]
    )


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
        self.why = why


async def commit_correction(
    services: Services, access: RunAccess, request: CorrectionRequest[Any], key: str | None, *, is_typed: bool = False
) -> Committed:
    whole = replace(request, edits=await _filled_in(services, access, request.edits))

    watched: list[_WatchedDice] = []
    reading: list[str | None] = [None]

    def play(history: History, seat: Seat, secret: bytes, stamp: Stamp) -> Decision:
        watched[:] = [_WatchedDice(secret)]
        proposal, line = _propose(history, seat, watched[0], whole, access.party)
        reading[0] = line() if is_typed else None
        if (proposal.needs_confirm or request.confirm) and request.confirm != proposal.confirm:
            first = "This is what was asked for." if proposal.is_unseen else "It has knock-on effects."
            why = "Its effects have changed since that preview." if request.confirm else first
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
        committed = await services.commands.commit_entry(access, play, idempotency, request.expect, slow=True)
        return committed._replace(line=reading[0])
    except (_Unconfirmed, Refusal) as refused:
        for dice in watched:
            await dice.note(services, access)
        if isinstance(refused, _Unconfirmed):
            preview = await _preview(services, access, refused.proposal)
            refused.more = asdict(preview)
            if is_typed:
                refused.detail = f"{refused.why}\n{preview.in_words()}"
        raise


def typed_correction(access: RunAccess, request: CommandRequest[Any]) -> TypedCorrection | None:
    """From anyone but the GM it is a dispute, and so a command."""
    if not request.line or request.command or not access.seat().is_gm:
        return None
    with marking(None, request.line):
        return correction_in(request.line, from_the_gm=True)


@contextmanager
def marking(typed: TypedCorrection | None, line: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.mark(line, typed.offset if typed else 0)
        refusal.field = "line" if refusal.span else refusal.field
        raise


async def commit_typed(
    services: Services, access: RunAccess, sent: CommandRequest[Any], typed: TypedCorrection, key: str | None
) -> Committed:
    edit = replace(typed.edit, dice=sent.dice) if isinstance(typed.edit, Amend | Insert) else typed.edit
    reason = typed.reason and typed.reason[:4000]
    request = CorrectionRequest[Any]((edit,), reason, sent.confirm or None, (), sent.secret, sent.ref, sent.expect)
    with marking(typed, sent.line or ""):
        return await commit_correction(services, access, request, key, is_typed=True)


def _propose(
    history: History, seat: Seat, thrower: Thrower, request: CorrectionRequest[Any], party: Collection[str]
) -> tuple[Proposal, Callable[[], str]]:
    correct, line = understood_correction(history, seat, request.edits, party)
    correct = replace(correct, reason=request.reason, settles=request.settles)
    is_unseen = any(isinstance(edit, Accept) for edit in request.edits)
    return Proposal(history, seat, correct, thrower, secret=request.secret, is_unseen=is_unseen), line


async def _preview(services: Services, access: RunAccess, proposal: Proposal) -> Preview:
    later = await downstream(services, access.cached, cache(proposal.history_after))
    return replace(await services.scheduler.work(proposal.preview), downstream=later)
