"""Checks that a redaction takes words out, and changes nothing else."""

import re
from functools import reduce
from operator import getitem

from shadowlog_domain.core.basics.values import plain
from shadowlog_domain.core.log.entry import AnyEntry, Mask, Redaction
from shadowlog_domain.core.log.history import History, Outcome
from shadowlog_domain.core.log.masking import by_entry, masked
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.redaction.following import NeedsTheWords, follow
from shadowlog_domain.core.redaction.places import PLACEHOLDER
from shadowlog_domain.core.rules.revisions import CoreChange
from shadowlog_domain.core.verify.chain import VerificationError


def checked_redaction(history: History, redaction: Redaction) -> AnyRun:
    """The run without the words."""
    seq, rules = history.run.seq + 1, history.log.rules
    claimed: dict[int, AnyEntry] = {}
    for at, masks in by_entry(redaction.masks).items():
        entry = history.entry(at) if 0 < at < seq else None
        if not entry or not all(_only_removes(entry, mask) for mask in masks):
            raise VerificationError(seq, f"It does more to entry {at} than remove words.")
        claimed[at] = masked(rules, entry, masks)
    if not claimed:
        return history.run
    try:
        followed = follow(history, claimed)
    except NeedsTheWords as needed:
        raise VerificationError(seq, f"Its masks change the game in entry {needed.seq}.") from None
    due = by_entry(followed.redaction.masks)
    for at in sorted({*due, *claimed}):
        entry = history.entry(at)
        if not _tell_the_same(masked(rules, entry, due[at]), claimed.get(at, entry)):
            raise VerificationError(seq, f"Its masks of entry {at} are not what the rules give.")
    if followed.redaction.lasting and not redaction.lasting:
        raise VerificationError(seq, "Its masks change the state, and it says that they do not.")
    return followed.run


def _only_removes(entry: AnyEntry, mask: Mask) -> bool:
    """Outcomes are checked by playing them again. Here it is what was sent."""
    if mask.path[0] in ("events", "results", "stopped"):
        return True
    if mask.path[0] not in ("command", "ref") and mask.path != ("by", "name"):
        return False
    if mask.path[-1] in ("ids", "command") and not entry.played_under.has(CoreChange.OPAQUE_IDS):
        return len(mask.path) > 1
    old = reduce(getitem, mask.path, plain(entry))
    if not (isinstance(old, str) and isinstance(mask.value, str)):
        return False
    kept = re.split(PLACEHOLDER, mask.value)
    kept[-1] = kept[-1].rpartition("[")[0] or kept[-1]  # A field's limit may have cut a placeholder short.
    return all(part.casefold() in old.casefold() for part in kept)


def _tell_the_same(one: AnyEntry, other: AnyEntry) -> bool:
    def outcomes(entry: AnyEntry) -> list[Outcome]:
        return [Outcome(entry.rolls, entry.events), *(Outcome(it.rolls, it.events) for it in entry.results)]

    def statuses(entry: AnyEntry) -> object:
        return [(it.seq, it.status, it.audience, it.owners) for it in entry.results]

    return statuses(one) == statuses(other) and all(map(Outcome.matches, outcomes(one), outcomes(other)))
