"""Writes a command as a line that reads back as the same command."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.values import MAX_LINE, plain
from shadowlog_domain.core.lines.reading import read_line
from shadowlog_domain.core.lines.spelling import field_by_field, in_words
from shadowlog_domain.core.play.names import Json
from shadowlog_domain.core.play.verbs import verbs_of
from shadowlog_domain.core.rules.asking import Asking
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.ruleset import RuleSet


def line_for(
    rules: RuleSet, asking: Asking[Any], command: Command[Any], resolve: Callable[[Json], Command[Any]]
) -> str | None:
    """The plainest way that `resolve` turns back into it. None if it is too long to be a line."""
    for line in _ways(rules, asking, plain(command)):
        with suppress(Refusal):
            if len(line) <= MAX_LINE and resolve(read_line(rules, asking, line)) == command:
                return line
    return None


def _ways(rules: RuleSet, asking: Asking[Any], command: Json) -> Iterator[str]:
    def spelled(sent: Json, *, with_ids: bool) -> str:
        if sent["type"] == "request":
            return f"ask {spelled(sent['command'], with_ids=with_ids)}"
        if sent["type"] == "batch":
            return "; ".join(spelled(it, with_ids=with_ids) for it in sent["commands"])
        return in_words(verbs_of(rules).by_tag[sent["type"]], sent, asking, with_ids=with_ids)

    yield from dict.fromkeys(spelled(command, with_ids=it) for it in (False, True))
    yield field_by_field(verbs_of(rules).by_tag[command["type"]], command, asking)
