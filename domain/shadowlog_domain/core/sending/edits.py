"""From the edits that were sent, with names, lines and undos in them, to the correction that is stored."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple, cast

from msgspec import UNSET

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import plain, tag_of
from shadowlog_domain.core.basics.words import listing
from shadowlog_domain.core.corrections.standing import as_played, in_place_of, scene_before, standing_command
from shadowlog_domain.core.corrections.undoing import redo, undo
from shadowlog_domain.core.lines.drafts import changed
from shadowlog_domain.core.lines.reading import read_line
from shadowlog_domain.core.lines.writing import line_for
from shadowlog_domain.core.log.dispute_commands import disputed_entry
from shadowlog_domain.core.log.edits import (
    Accept,
    Amend,
    Edit,
    Insert,
    Redo,
    Restore,
    Revert,
    Rewind,
    SentEdit,
    Undo,
    Void,
)
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.record_commands import Correct, RecordCommand
from shadowlog_domain.core.play.character_ids import new_character_ids
from shadowlog_domain.core.play.names import Json, Resolver
from shadowlog_domain.core.rules.asking import Asking
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.shared.cast import CharacterAdded


class UnderstoodCorrection(NamedTuple):
    correct: Correct[Any]
    line: Callable[[], str]
    """Says what its edits came to."""


def understood_correction(
    history: History, seat: Seat, sent: Sequence[SentEdit[Any]], party: Collection[str] = ()
) -> UnderstoodCorrection:
    if not seat.is_gm:
        raise Refusal("forbidden", "Only the GM corrects the record. Anyone playing may dispute an entry.")
    if isinstance(first := sent[0], Undo | Redo) and len(sent) == 1:
        edits = undo(history, first.count) if isinstance(first, Undo) else redo(history)
        correct = Correct[Any](tuple(edits), step="undo" if isinstance(first, Undo) else "redo")
        return UnderstoodCorrection(correct, lambda: "; ".join(map(_in_words, edits)))
    read = [_understood(history, seat, edit, f"edits/{i}", party) for i, edit in enumerate(sent)]
    return UnderstoodCorrection(Correct(tuple(it for it, _ in read)), lambda: "; ".join(it() for _, it in read))


def _in_words(edit: Edit[Any]) -> str:
    verb = "rewind to" if isinstance(edit, Rewind) else tag_of(type(edit))
    return f"{verb} {edit.seq}" if isinstance(edit, Void | Restore | Revert | Rewind) else verb


def _understood(
    history: History, seat: Seat, edit: SentEdit[Any], at: str, party: Collection[str]
) -> tuple[Edit[Any], Callable[[], str]]:
    """Names in an amended or inserted command mean what they did at that point in the run."""
    if isinstance(edit, Undo | Redo):
        raise Refusal("bad_edit", "An undo or a redo goes in a correction of its own.", field=at)
    if isinstance(edit, Accept):
        edit = _accepted(history, edit, at)
    if not isinstance(edit, Amend | Insert):
        return edit, lambda: _in_words(edit)
    rules, head = history.log.rules, history.run.seq
    if (seq := edit.after if isinstance(edit, Insert) else edit.seq) > head:
        raise Refusal("bad_edit", f"There is no entry {seq}; the last is {head}.", field=at)
    place = history.plan.place(seq)
    after_an_entry = isinstance(edit, Insert) and len(place) == 1
    asking = rules.asking(history.scene_at(seq) if after_an_entry else scene_before(history, seq), seat, party)

    def resolve(sent: Json) -> Any:
        if isinstance(edit, Insert):
            ids = new_character_ids(history.run, f"{place[0]}+{len(history.plan.inserted_after(place[0])) + 1}")
        else:
            ids = new_character_ids(history.run, f"{seq}/{len(history.results(seq))}", _characters_made(history, seq))
        resolver = Resolver(rules, asking, ids, amending=isinstance(edit, Amend))
        return resolver.decoded(sent, rules.game_command, f"{at}/command")

    command = resolve(_sent_in(history, asking, edit, at))
    verb = "insert after" if isinstance(edit, Insert) else "amend"
    return type(edit)(
        seq, command, edit.dice
    ), lambda: f"{verb} {seq} {line_for(rules, asking, command, resolve) or '...'}"


def _sent_in(history: History, asking: Asking[Any], edit: Amend[Any] | Insert[Any], at: str) -> Json:
    change = edit.change if isinstance(edit, Amend) else UNSET
    if [edit.command, edit.line, change].count(UNSET) != 2:
        ways = "`command`, `line` or `change`" if isinstance(edit, Amend) else "`command` or `line`"
        raise Refusal("invalid", f"Give one of {ways}.", field=f"{at}/command")
    if edit.command is not UNSET:
        return cast(Json, edit.command)
    standing = _standing(history, edit.seq, at) if isinstance(edit, Amend) else None
    about_the_grant = change and change.keys() & {"request", "command"}
    now = None if standing is None else plain(standing) if about_the_grant else as_played(standing, asking.scene)
    try:
        if isinstance(edit.line, str):
            return in_place_of(standing, read_line(history.log.rules, asking, edit.line, now))
        return in_place_of(standing, changed(now or {}, change or {}))
    except Refusal as refusal:
        refusal.within(at)
        raise


def _standing(history: History, seq: int, at: str) -> Command[Any]:
    if isinstance(command := standing_command(history.plan, history.entry(seq)), RecordCommand):
        raise Refusal("bad_edit", f"Entry {seq} is about the record itself, and cannot be edited.", field=at)
    return command


def _accepted(history: History, accept: Accept, at: str) -> Amend[Any]:
    disputes = history.run.disputes
    seq = disputed_entry(disputes, accept.seq, at)
    named = [it for it in disputes if it.raised_at == accept.seq] or [it for it in disputes if it.seq == seq]
    if not (asked := [it for it in named if it.instead]):
        detail = f"That dispute does not say what should have been played. Void or amend entry {seq}."
        raise Refusal("bad_edit", detail, field=at)
    if len(asked) > 1:
        ways = listing([f"accept {it.raised_at} for {it.name}'s" for it in asked], "or")
        raise Refusal("ambiguous", f"Entry {seq} has several disputes: {ways}.", field=at)
    return Amend(seq, in_place_of(_standing(history, seq, at), asked[0].instead or {}))


def _characters_made(history: History, seq: int) -> list[str]:
    """An amendment keeps their ids, or every later entry about them would be dropped."""
    return [it.character for it in history.state_of(history.entry(seq)).last.events if isinstance(it, CharacterAdded)]
