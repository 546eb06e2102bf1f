"""Refuses a goal or a reason that says more than what something is for: when, whether, how much, or who does it."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from shadowlog_domain.core.basics.choices import folded
from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.lines.action_verbs import starts_an_action
from shadowlog_domain.core.lines.grammar import UNSPOKEN, labels_of, words_that_give
from shadowlog_domain.core.lines.names import WHOLE
from shadowlog_domain.core.lines.patterns import FLAVOUR
from shadowlog_domain.core.lines.scenery import PEOPLE
from shadowlog_domain.core.lines.search import OwnWords, Partial
from shadowlog_domain.core.lines.slots import Line
from shadowlog_domain.core.lines.tokens import Token, keys_of, stems_of
from shadowlog_domain.core.lines.vocabulary import ARTICLES, PREPOSITIONS, SMALL_WORDS
from shadowlog_domain.core.log.record_commands import RecordCommand
from shadowlog_domain.core.rules.shared.chat import FreeRoll, Note

Doubt = tuple[int, int, str]
"""The tokens that it is about, and what to say."""

IN_QUOTES = "If it is part of your own words, put those in quotes."
BEFORE_A_REASON = ("for", "on", "to", "because", "since", "reason")

_PUT_OFF = re.compile(
    r"""(?<!see\ )(?<!check\ )(?<!tell\ )(?<!know\ )(?<!notice\ )(?<!out\ )(?<!ask\ )(?<!as\ )(?<!even\ )\bif\b
    | \b(unless|whenever|tomorrow|yesterday|later|maybe|perhaps|or\ not|in\ case|as\ soon\ as|provided\ that)\b
    | (?<!see\ )(?<!know\ )(?<!out\ )(?<!ask\ )(?<!at\ )\b(when|once)\ \w
    | \bnext\ (week|time|session)\b
    | ^(after|before|until|while)\b""",
    re.VERBOSE,
)
_NO_START = ("with", "using", "from", "by", "out", "and", "or", "but", "not", "for", "nothing", "then", "was", "is")
_NO_END = ("for", "of", "than", "to", "from", "at", "as")
_ADDING_OR_SPARING = ("and", "plus", "also", "except", "but", "not", "without", "minus")
_OF_THE_RULES = (
    "twice",
    "thrice",
    "halved",
    "doubled",
    "tripled",
    "extended",
    "penalty",
    "penalties",
    "modifier",
    "modifiers",
    "malus",
    "difficulty",
    "threshold",
    "dc",
    "tn",
)
_WITH_A_WEAPON = frozenset(("shoot", "blast", "fire", "snipe", "stab", "slash", "slice", "tase", "zap"))
_COURTESIES = ("please", "thanks")
_OF_THE_BODY = frozenset(("hand", "bare", "fist", "foot", "feet", "boot", "shoulder", "teeth", "head", "body", "back"))
_ONCE_MORE = ("it", "that", "this", "again", "the", "same", "thing")
_DENIALS = ("not", "dont", "doesnt", "wont", "cant", "never", "instead")


def doubts_about_own_words(line: Line, partial: Partial) -> Iterator[Doubt]:
    if issubclass(partial.opening.kind, RecordCommand | Note):
        return
    for words in (it for it in partial.own_words if it.slot.takes != "name"):
        if words.slot.path == FLAVOUR.path:
            yield from _more_than_flavour(line, partial, words)
        yield from _cut_short(line, words)
        yield from _tells_whom(line, words)
        if all(it.key in _ONCE_MORE for it in line.tokens[words.start : words.end]) and "again" in line.stems:
            yield words.start, words.end, "To repeat your last command, type: again."
        if words.start < (partial.verb_end or 0):
            yield from _only_narration(line, partial, words)
        if not words.slot.is_a_story and ":" not in line.tokens[words.start].before:
            yield from _put_off(line, partial, words)
            yield from _no_reason(line, partial, words)
            yield from _second_figure(line.tokens, words)
            yield from _second_amount(line, partial, words)
            yield from _changes_the_play(line, partial, words)
            yield from _second_clause(line.tokens, words)
            yield from _second_command(line, words)
            yield from _unknown_means(line, partial, words)
        yield from _someone_hidden(line, partial, words)


def _cut_short(line: Line, words: OwnWords) -> Iterator[Doubt]:
    """The phrase that follows may be their own end: "bluff rather than using stealth", "get even with Wren"."""
    tokens, end = line.tokens, words.end
    if end == len(tokens) or tokens[end].before or tokens[end].kind in ("pair", "comment"):
        return
    if tokens[end - 1].key in _NO_END or (tokens[end].key in ("hidden", "secret") and tokens[words.start].key == "to"):
        yield end - 1, end + 1, f"If it is meant to count, put a comma before it. {IN_QUOTES}"
    for at in (at for at in range(words.start, end) if tokens[at].key in _DENIALS):
        yield at, at + 1, f"Say only what is done. {IN_QUOTES}"
    if words.slot.is_a_story and not line.numbers[end]:
        yield end, len(tokens), f"If it is meant to count, put a comma before it. {IN_QUOTES}"
    may_go_on = tokens[end].key == "with" or (words.slot.field.name == "reason" and tokens[end].key in PREPOSITIONS)
    for stop, _, _ in line.characters_at(end + 1, None) if may_go_on and tokens[end + 1 :] else ():
        if stop == len(tokens) or tokens[stop].key != "'s":
            yield end, stop, f"If they take part, put a comma before it. {IN_QUOTES}"


def _tells_whom(line: Line, words: OwnWords) -> Iterator[Doubt]:
    """In "tackle the guard with the pistol" it may be his. A shot needs a gun, so there it is one's own."""
    keys, end = [it.key for it in line.tokens], words.end
    if keys[end : end + 1] == ["with"] and ARTICLES.intersection(keys[end + 1 : end + 2]):
        is_someone = PEOPLE.intersection(stems_of(keys[end - 1])) or keys[end - 1] == "one"
        if is_someone and not line.tokens[end].before and not _WITH_A_WEAPON.intersection(stems_of(keys[words.start])):
            yield end, end + 3, f"If it is what is used, put a comma before it. {IN_QUOTES}"


def _more_than_flavour(line: Line, partial: Partial, words: OwnWords) -> Iterator[Doubt]:
    """Words that go nowhere must name nobody, and nothing that the command could still be given."""
    kind, asking = partial.opening.kind, partial.opening.asking(partial.given)
    said = {path[0] for path, _ in partial.given}
    left = [it for it in fields_of(kind).values() if it.name not in (*said, *UNSPOKEN)]
    known = {key for it in left for name in labels_of(it) for key in keys_of(name)[-1:]}
    known |= {keys_of(choice.label)[-1] for it in left for choice in asking.nameable(it) if keys_of(choice.label)}
    known |= words_that_give(kind)
    for at in (at for at in range(words.start, words.end) if line.tokens[at].key not in SMALL_WORDS):
        if known.intersection(stems_of(line.tokens[at].key)) or any(line.characters_at(at, None, sure=False)):
            yield at, at + 1, "It would count for nothing there. To keep it as a comment, put # before it."


def _only_narration(line: Line, partial: Partial, words: OwnWords) -> Iterator[Doubt]:
    """A GM's "the guard runs off" asks for no roll, and nor does a player's "break time" or "I have to run"."""
    is_bare = line.past_fillers(words.end) == len(line.tokens) and words.start == partial.opening.at
    is_told = (line.asking.seat.is_gm and ":" not in line.tokens[words.start].before) or not partial.opening.subjects
    is_a_need = any(it.key in ("need", "needs", "have", "has") for it in line.tokens[partial.opening.at : words.start])
    if (is_bare and is_told) or is_a_need:
        yield words.start, words.start + 1, "To roll for it, say: try to. To tell the table, start with note."


def found_among(line: Line, words: OwnWords, expression: str | re.Pattern[str]) -> tuple[int, int] | None:
    """The tokens of its first match."""
    said = " ".join(it.key or "''" for it in line.tokens[words.start : words.end])
    if not (found := re.search(expression, said)):
        return None
    at = words.start + said[: found.start()].count(" ")
    return at, at + 1 + found[0].strip().count(" ")


def _put_off(line: Line, partial: Partial, words: OwnWords) -> Iterator[Doubt]:
    keys = [it.key for it in line.tokens[words.start : words.end]]
    if found := found_among(line, words, _PUT_OFF):
        yield found[0], words.end, f"A line is played at once, so type it when the time comes. {IN_QUOTES}"
    # Where any words are an action, "then" would make two of one.
    if "then" in keys[1:-1] and not any("..." in it for it in partial.opening.kind.also_called):
        at = words.start + keys.index("then", 1)
        yield at, words.end, f"Type that as a line of its own. {IN_QUOTES}"


def _no_reason(line: Line, partial: Partial, words: OwnWords) -> Iterator[Doubt]:
    """In "give Vee 3 grenades" and "gets 500 from Max", the words belong to the figure."""
    first, before = line.tokens[words.start], line.tokens[words.start - 1]
    if not words.start or before.key in BEFORE_A_REASON or words.end < (partial.verb_end or 0):
        return
    if first.key in _NO_START or (first.kind == "number" and words.slot.field.name != "reason"):
        yield words.start, words.end, f"It would count for nothing there. {IN_QUOTES}"
    elif words.slot.field.name == "reason" and not first.before and partial.opening.kind is not FreeRoll:
        title = partial.opening.kind.title()
        yield words.start, words.end, f"If it is the reason for \u201c{title}\u201d, put \u201cfor\u201d before it."


def _second_figure(tokens: Sequence[Token], words: OwnWords) -> Iterator[Doubt]:
    """As in "500 for the info and 200 for the ammo", "damage x2" and "50 for each grenade"."""
    for at in (at for at in range(words.start - 1, words.end - 1) if words.slot.field.name == "reason"):
        if tokens[at].key in ("each", "every", "per") and tokens[at - 1].key in BEFORE_A_REASON:
            yield at, words.end, "Give the whole amount."
    for at in (at for at in range(words.start + 1, words.end) if tokens[at].kind == "number"):
        if tokens[at - 1].key in ("and", "plus", "minus", "less", "x", "times") or set(tokens[at].before) & set(",*"):
            yield at - 1, at + 1, f"That figure would count for nothing there. {IN_QUOTES}"


def _second_clause(tokens: Sequence[Token], words: OwnWords) -> Iterator[Doubt]:
    """What follows a comma is more often meant to count, as in "for the plan, same for Oda"."""
    for at in range(words.start + 1, words.end):
        if set(tokens[at].before) & set(",;(") and tokens[at].key not in _COURTESIES and tokens[at].kind != "comment":
            yield at, words.end, f"It would count for nothing there. {IN_QUOTES}"


def _second_command(line: Line, words: OwnWords) -> Iterator[Doubt]:
    """As in "to loop the feed and Vee shoots Max", and "to run and takes 3 damage"."""
    tokens = line.tokens
    for at in (at for at in range(words.start + 1, words.end - 2) if tokens[at].key in ("and", "while", "as")):
        after_a_name = [end for end, _, _ in line.characters_at(at + 1, None, sure=False) if end < words.end]
        has_a_figure = tokens[at + 2].kind in ("number", "dice")
        for verb in after_a_name or [at + 1] * has_a_figure:
            if line.any_verbs.keys() & stems_of(tokens[verb].key) or starts_an_action(tokens[verb : verb + 2]):
                yield at, words.end, f"Type that as a line of its own. {IN_QUOTES}"


def _unknown_means(line: Line, partial: Partial, words: OwnWords) -> Iterator[Doubt]:
    """In "with my toolkit" and "with cyberdek" something is meant to help, and nothing on the sheet is called that."""
    fields, asking = fields_of(partial.opening.kind).values(), partial.opening.asking(partial.given)
    for at in (at for at in range(words.start, words.end - 1) if line.tokens[at].key in ("with", "using")):
        known = [folded(choice.label) for it in fields if it.lookup for choice in asking.nameable(it)]
        is_own = line.tokens[at + 1].key in ("my", "his", "her", "their")
        thing = line.tokens[min(line.past_fillers(at + 1), words.end - 1)].key
        if (
            known
            and not _OF_THE_BODY.intersection(stems_of(thing))
            and (is_own or get_close_matches(thing, known, 1, 0.8))
        ):
            yield at, words.end, f"It would count for nothing there. Name it as the sheet does. {IN_QUOTES}"


def _second_amount(line: Line, partial: Partial, words: OwnWords) -> Iterator[Doubt]:
    """As in "500 for the job, Oda 300". The 2 of "Guard 2" is none."""
    last = words.end - 1
    has_an_amount = any(type(it) is int for _, it in partial.given)
    if has_an_amount and words.slot.field.name == "reason" and line.tokens[last].kind == "number":
        names = (line.characters_at(at, None, sure=False, several=False) for at in range(words.start, last))
        if all(end != words.end for found in names for end, _, _ in found):
            yield last, words.end, f"That figure would count for nothing there. {IN_QUOTES}"


def _changes_the_play(line: Line, partial: Partial, words: OwnWords) -> Iterator[Doubt]:
    """As in "for the run, except Oda" and "to shoot him twice"."""
    is_for_people = words.slot.field.name == "reason" and partial.opening.kind.role == "gm"
    for at in range(words.start, words.end):
        key = line.tokens[at].key
        names = line.characters_at(at + 1, None, sure=False) if is_for_people and key in _ADDING_OR_SPARING else ()
        is_a_figure = key in ("plus", "minus") and line.numbers[at]
        is_a_die = key in ("die", "dice") and line.tokens[at - 1].key in ("more", "extra", "less", "bonus")
        if key in _OF_THE_RULES or is_a_figure or is_a_die or any(names):
            yield at, words.end, f"It would count for nothing there. {IN_QUOTES}"


def _someone_hidden(line: Line, partial: Partial, words: OwnWords) -> Iterator[Doubt]:
    cast, actor = line.asking.scene.characters, partial.opening.asking(partial.given).character
    if line.asking.seat.is_gm and not partial.is_secret and not (actor in cast and cast[actor].hidden):
        for at in range(words.start, words.end):
            for named in line.cast.at(line.tokens, at, WHOLE):
                if cast[str(named.value)].hidden:
                    yield at, named.end, f"They are hidden, and the table would read the name. {IN_QUOTES}"
