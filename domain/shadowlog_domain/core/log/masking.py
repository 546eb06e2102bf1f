"""Reads a log through its redactions. All that is served or played comes from this, so nothing else knows of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from shadowlog_domain.core.basics.values import plain
from shadowlog_domain.core.log.codec import codec_of
from shadowlog_domain.core.log.entry import AnyEntry, Mask, canonical
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.log.source import Log
from shadowlog_domain.core.rules.ruleset import RuleSet


def as_redacted(log: Log, run: AnyRun) -> Log:
    return log if log.redacted_upto >= run.redacted_upto else _MaskedLog(log, run)


class _MaskedLog:
    def __init__(self, log: Log, run: AnyRun) -> None:
        self.rules = log.rules
        self.redacted_upto = run.redacted_upto
        self._log = log
        self._masked = run.masked
        self._lasting = run.lasting_redactions
        self._masks: dict[int, dict[int, list[Mask]]] = {}

    def entries(self, after: int, upto: int) -> Iterator[AnyEntry]:
        for entry in self._log.entries(after, upto):
            if redactions := self._masked.get(entry.seq):
                pending = (by for by in redactions if by > self._log.redacted_upto)
                entry = masked(self.rules, entry, (mask for by in pending for mask in self._masks_of(by)[entry.seq]))
            yield entry

    def _masks_of(self, redaction: int) -> dict[int, list[Mask]]:
        if redaction not in self._masks:
            (entry,) = self._log.entries(redaction - 1, redaction)
            self._masks[redaction] = by_entry(entry.redacts.masks if entry.redacts else ())
        return self._masks[redaction]

    def checkpoint(self, at_most: int) -> AnyRun | None:
        """One from between a lasting redaction and the words that it removed still has those words."""
        while run := self._log.checkpoint(at_most):
            at_most = min((first - 1 for by, first in self._lasting if first <= run.seq < by), default=run.seq)
            if at_most == run.seq:
                return run
        return None


def by_entry(masks: Iterable[Mask]) -> dict[int, list[Mask]]:
    found = defaultdict(list)
    for mask in masks:
        found[mask.seq].append(mask)
    return found


def masked(rules: RuleSet, entry: AnyEntry, masks: Iterable[Mask]) -> AnyEntry:
    """It keeps its hash, which is its receipt."""
    document = plain(entry)
    for mask in masks:
        holder = document
        for step in mask.path[:-1]:
            holder = holder[step]
        holder[mask.path[-1]] = plain(mask.value)
    return codec_of(rules).entries.decode(canonical(document))


def masks_between(old: AnyEntry, new: AnyEntry) -> list[Mask]:
    return [Mask(old.seq, path, value) for path, value in _changes(plain(old), plain(new), ())]


def _changes(old: Any, new: Any, path: tuple[str | int, ...]) -> Iterator[tuple[tuple[str | int, ...], Any]]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() <= new.keys():
        for key in new:
            yield from _changes(old.get(key, ...), new[key], (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for i, pair in enumerate(zip(old, new, strict=True)):
            yield from _changes(pair[0], pair[1], (*path, i))
    else:
        yield path, new
