"""A rule set's commands, by their tags and by the words that people call them."""

from functools import cache
from typing import Any

from shadowlog_domain.core.basics.choices import Choice, folded, suggestion
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.basics.words import spaced
from shadowlog_domain.core.log.codec import RECORD_COMMANDS
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.ruleset import RuleSet

Kind = type[Command[Any]]


def verb_of(kind: Kind) -> str:
    return spaced(tag_of(kind).rpartition(".")[2])


class Verbs:
    def __init__(self, rules: RuleSet) -> None:
        self.kinds: tuple[Kind, ...] = (*rules.shapes, *RECORD_COMMANDS)
        self.by_tag = {tag_of(kind): kind for kind in self.kinds}
        self.by_word: dict[str, Kind] = {}
        # A command's own verb comes before another's alias, and a variant's before its base's.
        for kind in sorted(self.kinds, key=lambda kind: not tag_of(kind).startswith(f"{rules.id}.")):
            self.by_word.setdefault(folded(verb_of(kind)), kind)
        for kind in self.kinds:
            for name in (tag_of(kind), kind.title(), *(it for it in kind.also_called if it.replace(" ", "").isalpha())):
                self.by_word.setdefault(folded(name), kind)

    def open_to(self, seat: Seat) -> list[Kind]:
        return [it for it in self.kinds if self.is_open_to(it, seat)]

    def is_open_to(self, kind: Kind, seat: Seat) -> bool:
        return seat.is_gm or seat.role in (kind.role, *getattr(kind, "also", ()))

    def unknown(self, verb: str, seat: Seat, field: str) -> Refusal:
        choices = [Choice(tag_of(kind), verb_of(kind)) for kind in self.open_to(seat)]
        where = "in this game, and no button says that now" if field == "line" else "in this game"
        detail = f"There is no command {verb[:80]!r} {where}. {suggestion(verb.rpartition('.')[2], choices)}"
        detail = f"{detail.strip()} Type help to see them all." if field == "line" else detail
        return Refusal("invalid", detail.strip(), field=field, choices=choices)


verbs_of = cache(Verbs)
