"""Says why a line was not read: which words, and what might have been meant."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from shadowlog_domain.core.basics.choices import MAX_NAMED, Choice, either, folded, some_of, suggestion
from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.refusal import Refusal, RefusalCode
from shadowlog_domain.core.dice import notation
from shadowlog_domain.core.lines.drafts import draft_of
from shadowlog_domain.core.lines.grammar import UNSPOKEN, declared, labels_of, verbs_in
from shadowlog_domain.core.lines.names import IN_PART
from shadowlog_domain.core.lines.openings import subjects_in
from shadowlog_domain.core.lines.own_words import Doubt
from shadowlog_domain.core.lines.patterns import FLAVOUR, Implied, field_at, ways_of
from shadowlog_domain.core.lines.scenery import is_scenery
from shadowlog_domain.core.lines.search import Partial, Reading
from shadowlog_domain.core.lines.slots import Line
from shadowlog_domain.core.lines.spelling import in_words, lead_of, quoted, spoken, words_for_none
from shadowlog_domain.core.lines.vocabulary import FILLERS, LEAD_INS, NEGATIONS, PREPOSITIONS, SMALL_WORDS, THE_PARTY
from shadowlog_domain.core.play.offers import prompts_answered_by
from shadowlog_domain.core.play.verbs import verb_of, verbs_of
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.shared.chat import FreeRoll

_LONGEST_STORY = 12
_A_SLIP = 0.75
"""How like a known word a typed one must be."""
_SECRECY = ("secret", "secretly", "privately", "private")


class Unread(Refusal):
    """`tries` are whole lines that may work. Those that do become its choices."""

    def __init__(self, code: RefusalCode, detail: str, span: tuple[int, int], tries: Sequence[str] = ()) -> None:
        super().__init__(code, detail.strip(), field="line")
        self.span = span
        self.tries = tries


def _span(line: Line, start: int, end: int) -> tuple[int, int]:
    return line.tokens[start].start, line.tokens[min(end, len(line.tokens)) - 1].end


def _swapped(line: Line, span: tuple[int, int], words: str) -> str:
    return re.sub(" +", " ", line.text[: span[0]] + words + line.text[span[1] :]).strip(" ,")


def _shown(line: Line, span: tuple[int, int]) -> str:
    return repr(line.text[slice(*span)][:80])


def doubted(line: Line, partial: Partial, doubt: Doubt) -> Unread:
    span = _span(line, *doubt[:2])
    own = [_span(line, it.start, it.end) for it in partial.own_words if it.start <= doubt[0] < it.end]
    tries = [_swapped(line, it, quoted(line.text[slice(*it)])) for it in own]
    heads = ((it[0], line.tokens[doubt[0] - 1].end) for it in own if it[0] < span[0])
    tries[:0] = [_swapped(line, it, quoted(line.text[slice(*it)])) for it in heads]
    return Unread("ambiguous", f"It is not clear what {_shown(line, span)} means here. {doubt[2]}", span, tries)


def ambiguous(line: Line, readings: list[Reading]) -> Unread:
    one, other = (it.draft.commands[0] for it in readings[:2])
    kind, told = readings[0].draft.kind, [in_words(it.draft.kind, it.draft.commands[0], line.asking) for it in readings]
    span, meanings = _span(line, 0, len(line.tokens)), [f"\u201c{it[:100]}\u201d" for it in told]
    differing = [name for name in one.keys() | other.keys() if one.get(name) != other.get(name)]
    if len(differing) == 1 and differing != ["type"] and (field := fields_of(kind)[differing[0]]).has_choices:
        labels = {
            repr(it.value): it.label
            for it in readings[0].partial.opening.asking(readings[0].partial.given).nameable(field)
        }
        values = [it.draft.commands[0].get(field.name) for it in readings]
        if all(repr(it) in labels for it in values):
            meanings = [labels[repr(it)] for it in values]
            shared = [
                i for i, it in enumerate(line.tokens) if it.key and all(it.key in folded(name) for name in meanings)
            ]
            span = _span(line, shared[-1], shared[-1] + 1) if shared else span
    detail = f"{_shown(line, span)} could mean {either(list(dict.fromkeys(meanings))[:MAX_NAMED])}. Say which."
    return Unread("ambiguous", detail, span, told)


def incomplete(line: Line, reading: Reading) -> Unread:
    kind, end = reading.draft.kind, len(line.text.rstrip())
    asking, field = reading.partial.opening.asking(reading.partial.given), field_at(kind, reading.draft.missing[0])
    text = line.text.strip().rstrip(".!?")
    if field.name == "prompt":
        waiting = [] if reading.partial.opening.subjects else prompts_answered_by(kind, asking, None)
        if not waiting:
            return Unread("unknown_id", "No question is waiting for that answer.", (0, end))
        names = [spoken(it.label) for it in asking.characters() if any(it.value in p.blocks for p in waiting)]
        detail = "Several questions wait for that answer. Name the character first, with a colon."
        return Unread("ambiguous", detail, (0, end), [f"{name}: {text}" for name in names])
    numbers = (at for at, it in enumerate(line.tokens) if it.kind == "number")
    if kind is FreeRoll and (at := next(numbers, None)) is not None:
        return _bad_dice(line, at, has_none=True) or Unread("bad_notation", "There are no dice in that.", (0, end))
    choices = asking.choices(field)
    if field.name == "character" and choices:
        who = "does it" if kind.role == "player" else "it is for"
        detail = f"Say who {who}, as in \u201c{choices[0].label}: {verb_of(kind)}\u201d."
        return Unread("invalid", detail, (end, end), [f"{spoken(it.label)}: {text}" for it in choices])
    listed = f"The choices are {some_of(choices)}." if choices else field.description
    if field.has_choices and not (choices or field.is_open):
        listed = "There is none to choose from yet."
    detail = f"\u201c{kind.title()}\u201d needs its {field.label.lower()}. {listed}"
    others = (it for it in choices if it.value != asking.character)
    tries = [f"{text} {spoken(it.label)}" for it in others]
    if words := words_for_none(kind, field):
        detail, tries = f"{detail} Or say \u201c{words}\u201d.", [*tries, f"{text} {words}"]
    return Unread("invalid", detail, (end, end), tries)


def unread(rules: RuleSet, line: Line, furthest: Partial | None) -> Unread:
    if not line.tokens:
        return Unread("invalid", "Say what to do, or type help.", (0, len(line.text)))
    if not furthest or furthest.verb_end is None:
        return _no_verb(rules, line)
    tokens, kind, at = line.tokens, furthest.opening.kind, min(furthest.at, len(line.tokens) - 1)
    while at + 1 < len(tokens) and tokens[at].key in SMALL_WORDS:
        at += 1
    at = _past_scenery(line, furthest, at)
    token, asking = tokens[at], furthest.opening.asking(furthest.given)
    missing = [field_at(kind, it) for it in draft_of(furthest.opening, furthest.given, line.asking).missing]
    if refusal := _bad_dice(line, at, has_none=kind is FreeRoll and bool(missing)):
        return refusal
    if token.kind == "pair":
        names = [Choice(name, name) for name in fields_of(kind)]
        detail = f"This takes nothing called {token.key[:80]!r}. {suggestion(token.key, names)}"
        if token.key in fields_of(kind):
            detail = f"{token.key} is given twice, or a bracket or a quote is out of place in it."
        near = get_close_matches(token.key, fields_of(kind), 3)
        return Unread(
            "invalid",
            detail,
            _span(line, at, at + 1),
            [_swapped(line, (token.start, token.start + len(token.key)), it) for it in near],
        )
    if token.key in NEGATIONS:
        span = _span(line, at, line.past_fillers(at + 1) + 1)
        return Unread("invalid", f"I did not follow {_shown(line, span)}. Say only what is meant.", span)
    if token.key in _SECRECY:  # No other line is offered, since it would be played in the open.
        detail = "A line cannot make that secret. The GM can, with the Secret box on its form."
        return Unread("invalid", detail, _span(line, at, at + 1))
    if token.kind == "number" and token.joined and token.key[0] == "+" and tokens[at - 1].kind == "number":
        span = _span(line, at - 1, at + 1)
        return Unread("invalid", f"Give {_shown(line, span)} as its total.", span)
    later = {it.key for it in tokens[at + 1 :]} & PREPOSITIONS
    missing = [it for it in missing if it.name not in later]  # "give this to Max" does not lack its "to".
    wanted = [it for it in missing if it.has_choices] or _expected(furthest, tokens[at - 1].key)
    spoken_fields = [it for it in fields_of(kind).values() if it.name not in UNSPOKEN]
    known = {it.label: it for field in spoken_fields for it in asking.nameable(field)}
    known |= {name: Choice(name, name) for field in spoken_fields for name in labels_of(field)}
    among_wanted = {it.label: it for field in wanted for it in asking.nameable(field)}
    # A slip for some other word that it takes, as "lnog" is, is no attempt at what is wanted.
    if not _near(token.text, list(among_wanted)) and get_close_matches(token.key, list(map(folded, known)), 1, _A_SLIP):
        wanted = []
    known = among_wanted if wanted else known
    after = tokens[at + 1] if at + 1 < len(tokens) and not tokens[at + 1].before else None
    is_numbered = after is not None and any(it.endswith(f" {after.key}") for it in known)
    span = _span(line, at, at + 1 + is_numbered)
    words = line.text[slice(*span)]
    labels = (*known, *(it.label for it in line.asking.characters()))
    if (not wanted or wanted[0].id_of == "characters") and (named := line.cast.at(tokens, at, IN_PART)):
        return _out_of_place(line, furthest, _span(line, at, named[0].end), False)
    if token.kind == "number" and (unknown := _unknown_after(line, furthest, at)):
        return unknown
    if token.kind == "number" or any(folded(words) == folded(it) for it in labels):
        return _out_of_place(line, furthest, span, token.kind == "number")
    hint = suggestion(words, list(known.values()))
    code: RefusalCode = (
        "invalid" if not wanted else "unknown_character" if wanted[0].id_of == "characters" else "unknown_id"
    )
    if code == "unknown_character":
        detail = f"Nothing here is called {words[:80]!r}. {hint}"
    else:  # It may well be the name of something that this command does not take.
        is_a_slip = len(token.key) > 2 and get_close_matches(token.key, list(map(folded, known)), 1, _A_SLIP)
        advice = hint if wanted or is_a_slip else _see_help(furthest)
        detail = f"I did not follow {words[:80]!r} in \u201c{kind.title()}\u201d. {advice}"
    tries = [_swapped(line, span, spoken(it)) for it in _near(words, list(known))]
    tries += [_swapped(line, span, quoted(words))] if any(it.is_open for it in wanted) else []
    return Unread(code, detail, span, tries or [line.text[: tokens[furthest.at - 1].end]])


def _past_scenery(line: Line, partial: Partial, at: int) -> int:
    """In "run for the door backwards" the door is not at fault."""
    tokens, kind = line.tokens, partial.opening.kind
    leads = {it.key for it in tokens[partial.at : at]}
    ways = (way for it in declared(kind, "phrases") if "<...>" in it for way in ways_of(kind, it))
    if not any(way[-2] in leads for way in ways if way[-1] == FLAVOUR):
        return at
    return next((i for i in range(at, min(len(tokens), at + _LONGEST_STORY)) if not is_scenery(tokens[at : i + 1])), at)


def _unknown_after(line: Line, partial: Partial, at: int) -> Unread | None:
    """In "spawn 3 enforcers" the fault is not in the number."""
    after = line.tokens[at + 1] if at + 1 < len(line.tokens) else None
    if not after or after.kind != "word" or after.before or after.key in SMALL_WORDS:
        return None
    span = _span(line, at, at + 2)
    detail = f"I did not follow {_shown(line, span)} in \u201c{partial.opening.kind.title()}\u201d."
    return Unread("invalid", f"{detail} {_see_help(partial)}", span)


def _expected(partial: Partial, after: str) -> list[Field]:
    """The things not named yet that a word such as "with" leads to, or that the command cannot do without."""
    kind, named = (
        partial.opening.kind,
        {"character", "prompt", *(path[0] for path, it in partial.given if not isinstance(it, Implied))},
    )
    left = [it for it in fields_of(kind).values() if it.has_choices and it.name not in named]
    return [it for it in left if after in PREPOSITIONS and (it.required or lead_of(kind, it) == f"{after} ")]


def _see_help(partial: Partial) -> str:
    return f"Type help {verb_of(partial.opening.kind)} to see what it takes."


def _out_of_place(line: Line, partial: Partial, span: tuple[int, int], is_a_number: bool) -> Unread:
    words, fields = line.text[slice(*span)], fields_of(partial.opening.kind).values()
    figures: list[Field] = [
        it for it in fields if it.takes_numbers and all(path != (it.name,) for path, _ in partial.given)
    ]
    if is_a_number and figures:
        meanings = [f"{it.label.lower()} {words}" for it in figures]
        detail = f"{words[:80]!r} could mean {either(meanings[:MAX_NAMED])}. Say which."
        detail = detail if meanings[1:] else f"Say what {words[:80]!r} is, with its name or its unit."
        return Unread("ambiguous", detail, span, [_swapped(line, span, it) for it in meanings])
    return Unread("invalid", f"I did not follow {words[:80]!r} there. {_see_help(partial)}", span)


def _bad_dice(line: Line, at: int, *, has_none: bool) -> Unread | None:
    token = line.tokens[at]
    if has_none and token.kind == "number":
        count, span = token.key.lstrip("+-"), _span(line, at, at + 1)
        detail = f"There are no dice in {token.text[:80]}. Type {count[:9]}d6, or {count[:9]}d6>=5 to count hits."
        return Unread("bad_notation", detail, span)
    try:
        notation.parse(token.text[:200] if token.kind == "dice" else "1")
    except Refusal as refusal:
        return Unread("bad_notation", refusal.detail, _span(line, at, at + 1))
    return None


def _no_verb(rules: RuleSet, line: Line) -> Unread:
    tokens, asking = line.tokens, line.asking
    at, subjects, _ = max(subjects_in(line), key=lambda it: it[0])
    if at == len(tokens):
        return Unread("invalid", "Say what they do, or type help.", (len(line.text), len(line.text)))
    while at + 1 < len(tokens) and tokens[at].key in FILLERS | LEAD_INS:
        at += 1
    colon = next((i for i, it in enumerate(tokens[:5]) if i and ":" in it.before), 0)
    if refusal := _bad_dice(line, at, has_none=False):
        return refusal
    span = _span(line, at, at + 1)
    if tokens[at].key in NEGATIONS:
        return Unread("invalid", f"I did not follow {_shown(line, span)}. Say only what is meant.", span)
    if not asking.party and (tokens[at].key,) in THE_PARTY:
        detail = "The party is whoever the players' seats hold, and that is nobody yet. Name the characters."
        return Unread("unknown_character", detail, span)
    cast = asking.characters()
    if subjects and (rest := _without_a_subject(rules, line, at)):
        detail = f"\u201c{rest}\u201d is for the whole table, and not for one character."
        return Unread("invalid", detail, _span(line, 0, at), [line.text[tokens[at].start :]])
    is_numbered = at + 1 < len(tokens) and tokens[at + 1].kind == "number"
    head = _span(line, 0, colon or 1 + is_numbered)
    name = line.text[slice(*head)]
    if not subjects and (
        colon or (_near(name, [it.label for it in cast]) and _without_a_subject(rules, line, at + 1 + is_numbered))
    ):
        detail = f"There is no character {name[:80]!r} here. {suggestion(name, cast)}"
        return Unread(
            "unknown_character",
            detail,
            head,
            [_swapped(line, head, spoken(it)) for it in _near(name, [it.label for it in cast])],
        )
    word, verbs = line.text[slice(*span)], [verb_of(it) for it in verbs_of(rules).open_to(asking.seat)]
    detail = verbs_of(rules).unknown(word, asking.seat, "line").detail
    tries = [_swapped(line, span, it) for it in (*_near(word, verbs), f"try to {word}")]
    return Unread("invalid", detail, span, [*_later_clauses(line, at, bool(subjects)), *tries])


def _later_clauses(line: Line, verb: int, has_a_subject: bool) -> Iterator[str]:
    """The command may follow a piece of story, as in "Ilse mutters a prayer and casts"."""
    tokens = line.tokens
    for at in range(verb + 1, min(len(tokens), verb + _LONGEST_STORY)):
        if tokens[at - 1].key in ("and", "so") or set(tokens[at].before) & set(",.!"):
            rest = line.text[tokens[at].start :]
            yield f"{line.text[: tokens[verb].start]}{rest}" if has_a_subject else rest


def _without_a_subject(rules: RuleSet, line: Line, at: int) -> str | None:
    """The title of a command whose verb stands there."""
    ways = (tuple(it.key for it in line.tokens[at:end]) for end in range(at + 1, at + 4))
    kinds: Iterator[Any] = (
        kind for way in ways for kind in verbs_in(rules).kinds if (kind, way) in verbs_in(rules).spoken
    )
    return next((str(kind.title()) for kind in kinds), None)


def _near(words: str, names: list[str]) -> list[str]:
    by_key, wanted = {folded(it): it for it in names}, folded(words[:80])
    begun = [it for it in by_key if f" {wanted}" in f" {it}"]
    return [by_key[it] for it in begun or get_close_matches(wanted, by_key, 3)]
