"""The lines that are about the record, and no command of a game: `undo 3`, `amend 5 spend 2`, `log`, `again`."""

import re
from itertools import takewhile
from typing import Any, NamedTuple

from shadowlog_domain.core.lines.asides import SECOND_THOUGHT
from shadowlog_domain.core.lines.numbers import numbers_at
from shadowlog_domain.core.lines.refusals import Unread
from shadowlog_domain.core.lines.tokens import Token, tokens_of
from shadowlog_domain.core.log.edits import Accept, Amend, Insert, Redo, Restore, Revert, Rewind, SentEdit, Undo, Void

_NUMBERED = re.compile(
    r"(void|restore|unvoid|revert|amend|insert after|rewind(?: to)?|accept(?: dispute)?|undo(?= entry))(?: entry)? N\b"
)
_UNDO = re.compile(
    r"undo(?: that| it| this|(?: the| my)?(?: last)?(?: N)?(?: entry| entries| line| lines| action| roll)?)"
)
_AGAIN = re.compile(r"(?:(?:i )?(?:do|roll|try) )?(?:(?:it|that|same) )?again(?: please)?|repeat|same")
_LOG = re.compile(r"(?:show )?(?:the )?(log|history|recap)( N)?")
_BY_SEQ: dict[str, Any] = {
    "void": Void,
    "undo": Void,
    "restore": Restore,
    "unvoid": Restore,
    "revert": Revert,
    "rewind": Rewind,
    "accept": Accept,
}
_REASONS = (
    "accident bad double duplicate he i it misclick misread mistake my oops she sorry that the they typo we wrong"
)
_STARTS_A_REASON = frozenset(_REASONS.split())
"""Other words after a comma may be a second step, as in "undo, reroll"."""
_MOST_WORDS = 6
_MOST_UNDONE_PLAINLY = 5
"""A larger number is as likely to be an entry's."""
USAGE = "undo, undo 3, redo, void 5, restore 5, amend 5 ..., insert after 5 ... or rewind to 5"


class TypedCorrection(NamedTuple):
    edit: SentEdit[Any]
    reason: str | None = None
    offset: int = 0
    """Where the edit's own line starts."""


def _shape(tokens: list[Token]) -> tuple[str, list[int]]:
    """The first words, with N for each whole number, and those numbers."""
    words, numbers = [], []
    for at, token in enumerate(tokens[:_MOST_WORDS]):
        number = next((it for it in numbers_at([token._replace(before="")], 0) if not it.needs_a_unit), None)
        if number and not number.signed and number.value.denominator == 1 and 0 < number.value < 2**31:
            numbers.append(int(number.value))
            words.append("N")
        else:
            words.append(token.key if token.kind == "word" or at == 0 else "?")
    return " ".join(words), numbers


def correction_in(text: str, *, from_the_gm: bool) -> TypedCorrection | None:
    tokens = tokens_of(text)
    shape, numbers = _shape(tokens)
    found = _NUMBERED.match(shape) or _UNDO.match(shape + " ") or re.match("redo", shape)
    if not found or shape[found.end() :][:1].strip():
        if re.match(r"(void|amend|rewind|insert after)\b", shape):
            raise Unread("invalid", f"Say which entry, by its number: {USAGE}. Type log to see them.", (0, len(text)))
        return None
    used, verb = len(found[0].split()), found[0].split()[0]
    offset = tokens[used - 1].end
    if verb in ("amend", "insert"):
        if used == len(tokens):
            raise Unread("invalid", "Say what should have been played.", (len(text), len(text)))
        rest = text[offset:]
        return TypedCorrection((Amend if verb == "amend" else Insert)(numbers[0], line=rest), None, offset)
    reason = _reason(text, tokens[used:])
    if from_the_gm and verb == "undo" and {"my", "roll"} & set(found[0].split()):
        detail = "Undo takes back the latest entry, whoever's and whatever it is. Type undo, or log and then void 5."
        raise Unread("ambiguous", detail, (0, offset))
    is_a_seq = "#" in tokens[used - 1].before
    if found[0] == "rewind N" and not is_a_seq:
        n = numbers[0]
        raise Unread(
            "ambiguous", f"For the last {n} entries, type undo the last {n}. Otherwise: rewind to {n}.", (0, offset)
        )
    if found[0] == "undo N" and numbers[0] > _MOST_UNDONE_PLAINLY and not is_a_seq:
        n = numbers[0]
        raise Unread("ambiguous", f"For entry {n}, type void {n}. Otherwise: undo the last {n}.", (0, offset))
    if found.re is _NUMBERED or is_a_seq:
        return TypedCorrection(_BY_SEQ[verb](numbers[0]), reason)
    if "N" in found[0] and numbers[0] > 100:
        raise Unread(
            "invalid", "Undo goes back 100 entries at most. For one entry, type void and its number.", (0, offset)
        )
    return TypedCorrection(Redo() if verb == "redo" else Undo(numbers[0] if "N" in found[0] else 1), reason)


def _reason(text: str, rest: list[Token]) -> str | None:
    if not rest or [it.key for it in rest] == ["please"]:
        return None
    if len(rest) == 1 and rest[0].kind in ("quoted", "comment"):
        return rest[0].text or None
    if rest[0].key in ("no", "not", "dont", "wait") or SECOND_THOUGHT.search(" ".join(it.key for it in rest)):
        detail = "That reads like a second thought, so nothing was corrected. If it is the reason, put it in quotes."
        raise Unread("invalid", detail, (rest[0].start, rest[-1].end))
    is_explained = rest[0].key == "because"
    if any(";" in it.before or it.key == "then" or (it.kind in ("number", "dice") and not is_explained) for it in rest):
        detail = "That may be a second step, so nothing was corrected. If it is the reason, put it in quotes."
        raise Unread("invalid", detail, (rest[0].start, rest[-1].end))
    if is_explained and rest[1:]:
        return text[rest[1].start :].strip()
    if rest[0].key in _STARTS_A_REASON and set(rest[0].before) & set(":,-\u2014"):
        return text[rest[0].start :].strip()
    detail = f"I did not follow {rest[0].text[:80]!r}. Give one entry, and any reason in quotes."
    raise Unread("invalid", detail, (rest[0].start, rest[0].end))


def is_again(text: str) -> bool:
    return len(text) < 40 and _AGAIN.fullmatch(_shape(tokens_of(text))[0]) is not None


def is_about_a_roll(text: str) -> bool:
    """As "roll again", "I try again" and "undo my roll" are."""
    return any(
        it.key in ("roll", "try") for it in takewhile(lambda it: not it.before and it.key != "because", tokens_of(text))
    )


def reading_asked_for(text: str) -> tuple[str, int | None] | None:
    """ "log" or "recap", and how many entries."""
    shape, numbers = _shape(tokens_of(text)) if len(text) < 40 else ("", [])
    found = _LOG.fullmatch(shape)
    return ("recap" if found[1] == "recap" else "log", next(iter(numbers), None)) if found else None
