"""Decides a `redact`."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.log.deciding import CommandEnvelope, Decision, SeatChange, Stamp, conclude, decide
from shadowlog_domain.core.log.entry import Redaction
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.record_commands import Redact
from shadowlog_domain.core.redaction.following import Followed, NeedsTheWords, follow
from shadowlog_domain.core.redaction.places import PLACEHOLDER, Eraser, names_the_character, names_typed_for
from shadowlog_domain.core.rules.shared.arrivals import unnumbered


def decide_redaction(
    history: History, seat: Seat, envelope: CommandEnvelope[Any], stamp: Stamp, seat_names: Sequence[str]
) -> Decision:
    redact: Redact = envelope.command
    words = [it for it in ([redact.words] if isinstance(redact.words, str) else redact.words or ()) if it.strip()]
    reason = Eraser(history, words, None).erased(redact.reason)[:4000] if words and redact.reason else redact.reason
    bare = decide(history, seat, replace(envelope, command=replace(redact, words=UNSET, reason=reason)), b"", stamp)
    if redact.words and not words:
        raise Refusal("invalid", "Those words are only spaces.", field="command/words")
    new_name: list[str] = []

    def erase(eraser: Eraser) -> None:
        for seq in redact.seqs:
            eraser.in_entry(seq)
        if redact.character:
            _erase_character(history, eraser, redact.character, every_name=bool(words))
        if redact.seat:
            new_name[:] = _erase_seat(history, eraser, redact.seat, seat_names, every_name=bool(words))
        if eraser.unseen:
            detail = f"{eraser.unseen[0][:80]!r} was not typed there. It may come from an earlier entry."
            raise Refusal("invalid", detail, field="command/words")
        if not (eraser.entries or new_name or (redact.seat and len(set(seat_names)) > 1)):
            raise Refusal("invalid", "Nothing that was typed there is left to remove.", field="command/seqs")

    try:
        followed = erased_and_followed(history, words, erase)
    except NeedsTheWords as needed:
        detail = f"The rules read some of that text in entry {needed.seq}. Give just the words that should go."
        raise Refusal("against_the_rules", detail, field="command/words") from None
    by = replace(seat, name=new_name[0]) if new_name and seat.id == redact.seat else seat
    decision = with_masks(history, bare._replace(entry=replace(bare.entry, by=by)), followed)
    return decision._replace(seat_changes=tuple(SeatChange(redact.seat or "", name=name) for name in new_name))


def erased_and_followed(
    history: History, words: Sequence[str], erase: Callable[[Eraser], None], *, whole: bool = False
) -> Followed:
    def attempt(number: int | None) -> Followed:
        erase(eraser := Eraser(history, words, number, whole=whole))
        return (
            follow(history, eraser.entries, eraser.renames)
            if eraser.entries
            else Followed(Redaction(), history.run, history.log)
        )

    try:
        return attempt(None)
    except NeedsTheWords:  # Two things on one sheet may not have the same name.
        return attempt(history.run.seq + 1)


def with_masks(history: History, decision: Decision, followed: Followed) -> Decision:
    entry = replace(decision.entry, redacts=followed.redaction, hash="")
    return conclude(history.log.rules, followed.run, entry, followed.run.scene)


def _erase_character(history: History, eraser: Eraser, character: str, *, every_name: bool) -> None:
    if character not in history.run.character_ids:
        raise Refusal("unknown_character", "This run has never had that character.", field="command/character")
    names = list(names_typed_for(history, history.log.entries(0, history.run.seq), character))
    sheet = history.run.scene.characters.get(character)
    present = {sheet.name, unnumbered(sheet.name)} if sheet else set()
    going = set(names) if every_name else _going(names, present)
    for entry in history.log.entries(0, history.run.seq):
        eraser.erase(entry, lambda place, text: text in going and names_the_character(place, character))


def _erase_seat(history: History, eraser: Eraser, seat: str, known_as: Sequence[str], *, every_name: bool) -> list[str]:
    """Gives the seat's new name, if its present one goes."""
    sent = [entry for entry in history.log.entries(0, history.run.seq) if entry.by.id == seat]
    if not (names := [*(entry.by.name for entry in sent), *known_as]):
        raise Refusal("unknown_id", "This run has never had that seat.", field="command/seat")
    going = set(names) if every_name else _going(names, {names[-1]})
    for entry in sent:
        eraser.erase(entry, lambda place, text: False, sender=entry.by.name in going)
    now = eraser.erased(names[-1])[:200] if names[-1] in going else names[-1]
    return [now] if now != names[-1] else []


def _going(names: Sequence[str], present: set[str]) -> set[str]:
    """Every former name. The present one goes only if there has never been another."""
    return {name for name in set(names) - present or present if not re.fullmatch(PLACEHOLDER, name)}
