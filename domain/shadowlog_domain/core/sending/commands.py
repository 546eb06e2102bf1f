"""From what a seat sent, a command with names in it or a typed line, to the command that is played."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from shadowlog_domain.core.basics.naming import character_called
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.unions import union
from shadowlog_domain.core.basics.values import Value, tag_of
from shadowlog_domain.core.lines.reading import read_line
from shadowlog_domain.core.lines.writing import line_for
from shadowlog_domain.core.log.awaiting_dice import ReportRoll
from shadowlog_domain.core.log.codec import codec_of
from shadowlog_domain.core.log.deciding import CommandEnvelope, Decision, Stamp, decide
from shadowlog_domain.core.log.dispute_commands import Dispute
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.record_commands import RecordCommand, Redact
from shadowlog_domain.core.log.rehearsal import stand_in_table
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.play.character_ids import new_character_ids
from shadowlog_domain.core.play.names import Json, Resolver
from shadowlog_domain.core.redaction.redact import decide_redaction
from shadowlog_domain.core.rules.asking import Asking
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.faults import or_else
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.sending.instead import with_instead_read
from shadowlog_domain.core.sending.owners_dice import decide_report, decide_with_owners
from shadowlog_domain.core.sending.typed import from_the_log


class Understood(NamedTuple):
    command: Command[Any]
    warnings: tuple[str, ...]
    line: Callable[[], str | None]
    """Writes it out as a line."""


@contextmanager
def understanding(
    rules: RuleSet, run: AnyRun, seat: Seat, command: Json | None, line: str | None = None, party: Collection[str] = ()
) -> Iterator[Understood]:
    """A refusal raised inside the block gains the choices for any name that fitted nothing."""
    if (command is None) == (line is None):
        detail = "Send either a command or a line, not both." if line else "The command is missing."
        raise Refusal("invalid", detail, field="command")
    asking = rules.asking(run.scene, seat, party)

    def new_resolver() -> Resolver:
        return Resolver(rules, asking, new_character_ids(run, str(run.seq + 1)))

    def written() -> str | None:
        return line_for(rules, asking, understood, lambda it: new_resolver().decoded(it, codec_of(rules).command, ""))

    resolver = new_resolver()
    sent = read_line(rules, asking, line or "") if command is None else command
    understood = resolver.decoded(sent, codec_of(rules).command, "command")
    try:
        yield Understood(understood, tuple(resolver.warnings), partial(or_else, None, written))
    except Refusal as refusal:
        raise resolver.explained(refusal) from None


@contextmanager
def understanding_in(
    history: History,
    seat: Seat,
    command: Json | None,
    line: str | None,
    party: Collection[str] = (),
    actor: str | None = None,
) -> Iterator[Understood]:
    """The same, for what may refer to the log. `actor` is who acts if a line lacks someone."""
    if command is None and line and (found := from_the_log(history, seat, line)):
        command, line = found, None
    if command is None and line and actor:
        line = _with_actor(history.log.rules, history.log.rules.asking(history.run.scene, seat, party), line, actor)
    with understanding(history.log.rules, history.run, seat, command, line, party) as understood:
        if isinstance(understood.command, Dispute):
            understood = understood._replace(command=with_instead_read(history, seat, understood.command, party))
        yield understood


def _with_actor(rules: RuleSet, asking: Asking[Any], line: str, actor: str) -> str:
    """Only a line that is refused as it stands is tried for the actor, so none changes its meaning."""
    for tried in (line, f'"{character_called(actor, asking.characters())}": {line}'):
        with suppress(Refusal):
            read_line(rules, asking, tried)
            return tried
    return line


def decide_sent(
    history: History,
    seat: Seat,
    envelope: CommandEnvelope[Any],
    secret: bytes,
    stamp: Stamp,
    seat_names: Sequence[str] = (),
    party: Collection[str] = (),
    *,
    owners_throw: bool = False,
) -> Decision:
    """`seat_names` is for `redact`: what the seat that it names has been called, oldest first."""
    if isinstance(envelope.command, ReportRoll):
        if envelope.secret or envelope.dice:
            raise Refusal("invalid", "A reported roll takes no other dice, and cannot be made secret.")
        return decide_report(history, seat, envelope.command, party, secret, stamp)
    if owners_throw and not isinstance(envelope.command, RecordCommand):
        return decide_with_owners(history, seat, replace(envelope, dice=envelope.dice or ()), party, secret, stamp)
    if isinstance(envelope.command, Redact):
        return decide_redaction(history, seat, envelope, stamp, seat_names)
    return decide(history, seat, envelope, secret, stamp)


def answer_query(rules: RuleSet, run: AnyRun, seat: Seat, sent: Json) -> Value:
    if not rules.queries:
        raise Refusal("invalid", f"The rule set {rules.id} has no queries.", field="query/type")
    resolver = Resolver(rules, rules.asking(run.scene, seat))
    query = resolver.decoded(sent, union(rules.queries), "query", {tag_of(kind): kind for kind in rules.queries})
    try:
        return cast(Value, query.answer(stand_in_table(rules, run, seat)))
    except Refusal as refusal:
        refusal.within("query")
        raise resolver.explained(refusal) from None
