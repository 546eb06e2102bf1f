"""Gives every run a new dice secret, after a restore."""

from functools import partial

import msgspec

from shadowlog.access.keys import AS_ADMIN
from shadowlog.application.services import Services
from shadowlog.errors import ServiceError
from shadowlog.settings import SetupError
from shadowlog.storage.backup import Progress, set_restored
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.log.deciding import CommandEnvelope, Decision, Stamp, decide
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.record_commands import Reopen


async def renew_secrets(services: Services, progress: Progress) -> int:
    """Seals a new secret for every run. The old one is not revealed: another copy may still be playing with it.

    A restored run would otherwise throw again the dice that its table saw after the backup was made.
    """
    events = services.store.events
    runs = [row.record.id for row in events.read("listing")]
    for done, run in enumerate(runs, 1):
        try:
            access = await services.authenticator.enter(AS_ADMIN, run)
        except (ServiceError, msgspec.MsgspecError) as error:
            raise SetupError(
                f"The run {run} cannot be read, so it cannot be given a new dice secret: {error} "
                f"`shadowlog export {run}` saves it as it is, and `shadowlog erase {run}` removes it."
            ) from None
        await services.commands.commit_entry(access, partial(_renewal, run), None, None, slow=False)
        progress(done, len(runs))
    set_restored(events, False)
    return len(runs)


def _renewal(run: str, history: History, seat: Seat, secret: bytes, stamp: Stamp) -> Decision:
    return decide(history, seat, CommandEnvelope(command=Reopen(run, history.run.name, restored=True)), secret, stamp)
