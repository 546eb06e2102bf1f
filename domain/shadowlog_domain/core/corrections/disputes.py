"""Which disputes a correction closes, and which it opens again."""

from typing import Any, NamedTuple, cast

from shadowlog_domain.core.corrections.replay import Replayed
from shadowlog_domain.core.log.dispute_commands import disputed_entry
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.record_commands import Correct, Corrected
from shadowlog_domain.core.rules.revisions import CoreChange, Revision


class DisputeEffect(NamedTuple):
    settles: tuple[int, ...]
    reopens: tuple[int, ...]
    public: bool
    """Whether the table knows of any of them."""


def effect_on_disputes(
    history: History, correct: Correct[Any], replayed: Replayed, revision: Revision
) -> DisputeEffect:
    run = history.run
    if not revision.has(CoreChange.DISPUTES_ARE_NAMED):
        answered, reopened = {it.result.seq for it in replayed.touched}, []
    else:
        before = history.plan.reverted
        answered = {it.result.seq for it in replayed.touched if it.edited}
        answered |= {disputed_entry(run.disputes, seq, f"settles/{i}") for i, seq in enumerate(correct.settles)}
        for brought_back in before - replayed.reverted:
            (told,) = history.entry(brought_back).events
            answered.update(cast(Corrected, told).settles)
        newly = replayed.reverted - before
        undone = (it for it in run.corrections if it.seq in newly)
        reopened = [dispute for correction in undone for dispute in correction.settled]
    settled = [dispute for dispute in run.disputes if dispute.seq in answered]
    settles, reopens = (tuple(sorted({dispute.seq for dispute in these})) for these in (settled, reopened))
    return DisputeEffect(settles, reopens, any(not dispute.secret for dispute in (*settled, *reopened)))
