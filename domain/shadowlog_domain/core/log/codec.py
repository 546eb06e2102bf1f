"""The types that a rule set's commands, events and entries decode to."""

from functools import cache, cached_property
from typing import Any

import msgspec

from shadowlog_domain.core.basics.refusal import BrokenRule, Refusal
from shadowlog_domain.core.basics.unions import applied, declared, members, union
from shadowlog_domain.core.log import awaiting_dice, dispute_commands, record_commands
from shadowlog_domain.core.log.awaiting_dice import AwaitDice, ReportRoll, StopWaiting
from shadowlog_domain.core.log.dispute_commands import DismissDispute, Dispute, Reply, WithdrawDispute
from shadowlog_domain.core.log.entry import MAX_ENTRY_BYTES, AnyEntry, Entry
from shadowlog_domain.core.log.record_commands import (
    CloseRun,
    Correct,
    OpenRecord,
    OpenRun,
    Redact,
    Reopen,
    RevealDice,
    SpendDice,
)
from shadowlog_domain.core.rules.event import Event
from shadowlog_domain.core.rules.ruleset import SHARED_EVENTS, RuleSet
from shadowlog_domain.core.rules.shared.cast import SheetFiled

RECORD_COMMANDS = (
    Dispute,
    Reply,
    WithdrawDispute,
    DismissDispute,
    ReportRoll,
    StopWaiting,
    RevealDice,
    CloseRun,
    OpenRecord,
    Redact,
)
RECORD_EVENTS = declared(Event, (awaiting_dice, dispute_commands, record_commands))


class Codec:
    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self.command: Any = union((rules.game_command, *RECORD_COMMANDS))
        """What a seat can send."""
        self.event: Any = union((*rules.events, *SHARED_EVENTS, *RECORD_EVENTS, applied(SheetFiled, rules.sheet)))

    @cached_property
    def entries(self) -> msgspec.json.Decoder[AnyEntry]:
        routed = (
            OpenRun,
            Reopen,
            *(applied(kind, self._rules.game_command) for kind in (Correct, SpendDice, AwaitDice)),
        )
        return msgspec.json.Decoder(applied(Entry, union((self.command, *routed)), self.event))

    def require_readable(self, entry: AnyEntry, line: bytes) -> None:
        """An entry that broke its own bounds could never be loaded again, and would take the run with it."""
        if len(line) > MAX_ENTRY_BYTES:
            raise Refusal("limit_exceeded", f"An entry can hold {MAX_ENTRY_BYTES >> 20} MiB. Take smaller steps.")
        try:
            self.entries.decode(line)
        except msgspec.ValidationError as error:
            if strays := {type(event) for event in entry.events} - set(members(self.event)):
                raise BrokenRule(f"{strays.pop().__name__} is in none of the rule set's topics.") from None
            raise Refusal("limit_exceeded", f"The result would be out of range: {error}.") from None


codec_of = cache(Codec)
