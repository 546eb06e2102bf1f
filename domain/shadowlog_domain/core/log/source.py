"""Where the entries of one run are read from."""

from collections.abc import Iterator
from typing import Protocol

from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.rules.ruleset import RuleSet


class Log(Protocol):
    @property
    def rules(self) -> RuleSet: ...

    @property
    def redacted_upto(self) -> int:
        """The last redaction whose masks it applies. It is 0 for the entries as they were stored."""

    def entries(self, after: int, upto: int) -> Iterator[AnyEntry]: ...

    def checkpoint(self, at_most: int) -> AnyRun | None:
        """A run folded earlier, as late as there is one. It only saves time."""
