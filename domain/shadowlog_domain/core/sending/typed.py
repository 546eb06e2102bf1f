"""The lines whose meaning is in the log: `again`, `log`, `recap`, and a correction from a player."""

from itertools import islice
from typing import Any

from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import ONLOOKER, Seat
from shadowlog_domain.core.basics.values import plain, tag_of
from shadowlog_domain.core.corrections.undoing import newest_first, require_not_waiting
from shadowlog_domain.core.lines.record_lines import correction_in, is_about_a_roll, is_again, reading_asked_for
from shadowlog_domain.core.log.edits import Accept, Amend, Insert, Recarry, Redo, Undo
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.record_commands import RecordCommand
from shadowlog_domain.core.play.names import Json, takes_id_from_name
from shadowlog_domain.core.play.verbs import verbs_of
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.views.recap import recap_of
from shadowlog_domain.core.views.serving import ServedEntry, serve

_FURTHEST_BACK = 1000
_USUAL_LOG, _LONGEST_LOG = 10, 100


def from_the_log(history: History, seat: Seat, line: str) -> Json | None:
    """The command that the line stands for, if it is one of these."""
    if is_again(line):
        return dict(_afresh(history.log.rules, plain(_last_sent(history, seat, line, "do again").command)))
    if not (typed := correction_in(line, from_the_gm=False)):
        return None
    if isinstance(edit := typed.edit, Redo | Recarry | Accept):
        raise Refusal("forbidden", f"Only the GM can {tag_of(type(edit))}.", field="line")
    if isinstance(edit, Insert):  # As a dispute its line would be told to the table, and it may be a whisper.
        detail = f"Only the GM can insert. To say that something is missing, type: dispute {edit.after} because ..."
        raise Refusal("forbidden", detail, field="line")
    seq = _last_sent(history, seat, line, "take back").seq if isinstance(edit, Undo) else edit.seq
    if isinstance(edit, Amend):  # The table hears the reason, and the line may be a whisper.
        return {"type": "dispute", "seq": seq, "reason": "Something else was meant.", "instead": edit.line}
    return {"type": "dispute", "seq": seq, "reason": typed.reason or line.strip()[:4000]}


def repeats_a_secret(history: History, seat: Seat, line: str) -> bool:
    return is_again(line) and _last_sent(history, seat, line, "do again").secret


def _last_sent(history: History, seat: Seat, line: str, what: str) -> AnyEntry:
    recent, wants_a_roll = islice(newest_first(history), _FURTHEST_BACK), is_about_a_roll(line)
    for entry in (it for it in recent if it.by.id == seat.id):
        require_not_waiting(history, entry)
        if isinstance(entry.command, RecordCommand) or (wants_a_roll and not entry.rolls):
            continue
        if wants_a_roll and entry.command.role == "gm":
            detail = f"Your last dice were for \u201c{entry.command.title()}\u201d. To play that once more, type it."
            raise Refusal("ambiguous", detail, field="line")
        return entry
    raise Refusal("invalid", f"You have played nothing lately to {what}.", field="line")


def _afresh(rules: RuleSet, command: Any) -> Any:
    """Without the ids of what it made, so that it makes more."""
    if isinstance(command, list):
        return [_afresh(rules, it) for it in command]
    kind = verbs_of(rules).by_tag[command["type"]]
    made = {"ids", *(["id"] * takes_id_from_name(kind))}
    inner = {
        name: _afresh(rules, command[name])
        for name in ("command", "commands")
        if command.get(name) and fields_of(kind)[name].groups
    }
    return {name: value for name, value in (command | inner).items() if name not in made}


def told_from_the_log(history: History, seat: Seat, line: str, name: str) -> str | None:
    """The answer to `log` or `recap`."""
    if not (asked := reading_asked_for(line)):
        return None
    if asked[0] == "recap":
        days = recap_of(history, ONLOOKER, name).days
        return (
            "\n".join(text for it in days for text in (f"Day {it.day}", *(beat.text for beat in it.beats)))
            or "Nothing yet."
        )
    served = (serve(history, entry, seat) for entry in islice(newest_first(history), _FURTHEST_BACK))
    seen = list(islice((it for it in served if isinstance(it, ServedEntry)), min(asked[1] or _USUAL_LOG, _LONGEST_LOG)))
    marks = {it.seq: "" if it.status == "standing" else f" [{it.status}]" for it in seen}
    return "\n".join(f"{it.seq}{marks[it.seq]}  {it.headline}" for it in reversed(seen))
