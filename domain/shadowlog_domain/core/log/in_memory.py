"""A log that needs no database."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Protocol

from shadowlog_domain.core.log.codec import codec_of
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.rules.ruleset import RuleSet

CHECKPOINT_EVERY = 200
_FEW_CORRECTIONS = 200


class Lines(Protocol):
    """A list will do. A long log is better spooled to a file."""

    def append(self, line: bytes, /) -> None: ...
    def __getitem__(self, index: int, /) -> bytes: ...
    def __len__(self) -> int: ...


class LinesLog:
    redacted_upto = 0

    def __init__(self, rules: RuleSet, lines: Lines) -> None:
        self.rules = rules
        self.lines = lines
        self._checkpoints: list[AnyRun] = []

    def __iter__(self) -> Iterator[bytes]:
        return (self.lines[i] for i in range(len(self.lines)))

    def entries(self, after: int, upto: int) -> Iterator[AnyEntry]:
        return (codec_of(self.rules).entries.decode(self.lines[i]) for i in range(after, min(upto, len(self.lines))))

    def checkpoint(self, at_most: int) -> AnyRun | None:
        found = bisect_right(self._checkpoints, at_most, key=lambda run: run.seq)
        return self._checkpoints[found - 1] if found else None

    def passed(self, run: AnyRun) -> None:
        """Tells the log of each state in turn, so that it can keep some."""
        if worth_keeping(run):
            if self._checkpoints and self._checkpoints[-1].seq % spacing(run):
                self._checkpoints.pop()
            self._checkpoints.append(run)


def spacing(run: AnyRun) -> int:
    """Of the checkpoints that last. Each lists every correction, so they thin out as that list grows."""
    return CHECKPOINT_EVERY << (len(run.corrections) // _FEW_CORRECTIONS).bit_length()


def worth_keeping(run: AnyRun) -> bool:
    """After a correction or a redaction too, until the next checkpoint, since folding through one goes back."""
    went_back = [*(it.seq for it in run.corrections[-1:]), *(by for by, _ in run.lasting_redactions[-1:])]
    return run.seq % CHECKPOINT_EVERY == 0 or run.seq in went_back
