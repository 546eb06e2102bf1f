"""From what a seat sent, a command with names in it or a typed line, to the command that is played."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.unions import union
from shadowlog_domain.core.basics.values import Value, tag_of
from shadowlog_domain.core.log.codec import codec_of
from shadowlog_domain.core.log.deciding import CommandEnvelope, Decision, Stamp, decide
from shadowlog_domain.core.log.edits import Amend, Edit, Insert
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.record_commands import Redact
from shadowlog_domain.core.log.rehearsal import stand_in_table
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.play.character_ids import new_character_ids
from shadowlog_domain.core.play.lines import read_line
from shadowlog_domain.core.play.names import Json, Resolver
from shadowlog_domain.core.redaction.redact import decide_redaction
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.shared.cast import CharacterAdded


class Understood(NamedTuple):
    command: Command[Any]
    warnings: tuple[str, ...]


@contextmanager
def understanding(
    rules: RuleSet, run: AnyRun, seat: Seat, command: Json | None, line: str | None = None
) -> Iterator[Understood]:
    """A refusal raised inside the block gains the choices for any name that fitted nothing."""
    if (command is None) == (line is None):
        detail = "Send either a command or a line, not both." if line else "The command is missing."
        raise Refusal("invalid", detail, field="command")
    asking = rules.asking(run.scene, seat)
    resolver = Resolver(rules, asking, new_character_ids(run, str(run.seq + 1)))
    sent = read_line(rules, asking, line or "") if command is None else command
    understood = resolver.decoded(sent, codec_of(rules).command, "command")
    try:
        yield Understood(understood, tuple(resolver.warnings))
    except Refusal as refusal:
        raise resolver.explained(refusal) from None


def understood_edits(history: History, seat: Seat, edits: Sequence[Edit[Any]]) -> tuple[Edit[Any], ...]:
    """Names in an amended or inserted command mean what they did at that point in the run."""
    rules = history.log.rules

    def understood(i: int, edit: Edit[Any]) -> Edit[Any]:
        if not isinstance(edit, Amend | Insert):
            return edit
        seq = min(edit.after if isinstance(edit, Insert) else edit.seq, history.run.seq)
        place = history.plan.place(seq)
        # An inserted entry sits between two others, so the scene is taken from the later.
        at = min(place[0] + 1, history.run.seq) if len(place) > 1 else seq if isinstance(edit, Insert) else seq - 1
        if isinstance(edit, Insert):
            ids = new_character_ids(history.run, f"{place[0]}+{len(history.plan.inserted_after(place[0])) + 1}")
        else:
            ids = new_character_ids(history.run, f"{seq}/{len(history.results(seq))}", _characters_made(history, seq))
        resolver = Resolver(rules, rules.asking(history.scene_at(at), seat), ids, amending=isinstance(edit, Amend))
        return replace(edit, command=resolver.decoded(edit.command, rules.game_command, f"edits/{i}/command"))

    return tuple(understood(i, edit) for i, edit in enumerate(edits))


def _characters_made(history: History, seq: int) -> list[str]:
    """An amendment keeps their ids, or every later entry about them would be dropped."""
    return [it.character for it in history.state_of(history.entry(seq)).last.events if isinstance(it, CharacterAdded)]


def decide_sent(
    history: History,
    seat: Seat,
    envelope: CommandEnvelope[Any],
    secret: bytes,
    stamp: Stamp,
    seat_names: Sequence[str] = (),
) -> Decision:
    """`seat_names` is for `redact`: what the seat that it names has been called, oldest first."""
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
