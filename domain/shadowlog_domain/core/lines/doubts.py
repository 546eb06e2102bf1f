"""Refuses a reading that takes every word, and still may not be what was meant."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache

from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.lines.declared_doubts import declared_doubts, ends_of_a_value
from shadowlog_domain.core.lines.grammar import labels_of, term_parts, tree_of
from shadowlog_domain.core.lines.names import WHOLE
from shadowlog_domain.core.lines.namesakes import doubts_about_namesakes
from shadowlog_domain.core.lines.own_words import BEFORE_A_REASON, IN_QUOTES, Doubt
from shadowlog_domain.core.lines.patterns import Path, Slot
from shadowlog_domain.core.lines.payments import doubts_about_payments
from shadowlog_domain.core.lines.search import OwnWords, Partial, Search
from shadowlog_domain.core.lines.slots import Each, Line
from shadowlog_domain.core.lines.tokens import keys_of, stems_of
from shadowlog_domain.core.lines.vocabulary import FILLERS, NEGATIONS, SMALL_WORDS, UNITS
from shadowlog_domain.core.log.record_commands import RecordCommand
from shadowlog_domain.core.play.verbs import Kind, verb_of
from shadowlog_domain.core.rules.shared.chat import FreeRoll, Note

_LONGEST_PHRASE = 6
_GIVE_EITHER = "The rules give their own figure for that. Give either, or both with a comma between."
_OTHER_FIGURES = """
    ammo ap armour damage dc defence difficulty drain dv easier edge harder hit m metre needed piercing round shot
    success threshold tn token
"""
_NO_MODIFIERS = frozenset(_OTHER_FIGURES.split())
_THE_OTHER_SIDE = frozenset(("target", "defender", "opponent", "enemy", "him", "them"))
_AGAINST_ITS_SIGN = {"penalty": "+", "malus": "+", "cover": "+", "bonus": "-"}
_DEALING = frozenset(("deal", "do", "inflict", "apply", "give", "roll", "harm"))
_WHAT_IS_ROLLED = ("skill", "attribute", "stat")


def doubts_about(line: Line, partial: Partial) -> Iterator[Doubt]:
    kind = partial.opening.kind
    yield from declared_doubts(line, partial)
    keys = [it.key for it in line.tokens]
    is_shared = any(path == ("character",) and isinstance(value, Each) for path, value in partial.given)
    if (
        is_shared
        and "and" in keys
        and not {"each", "both", "all"} & set(keys)
        and any(map(_is_an_amount, partial.given))
    ):
        yield keys.index("and"), keys.index("and") + 1, "If the figure is for each of them, add: each."
    if not issubclass(kind, RecordCommand | Note):
        yield from doubts_about_payments(line, partial)
        yield from doubts_about_namesakes(line, partial)
        yield from _unsettled_figures(line, partial)
        yield from _counted_twice(line, partial)
        yield from _meant_for_a_figure(line, partial)
        yield from _dealt_by_them(line, partial)
        yield from _someone_elses(line, partial)
        yield from _in_sight_already(line, partial)
        for words in partial.own_words:
            yield from _figures_among(line, partial, words)
    for words in (
        it for it in partial.own_words if it.slot.field.name != "text" and not issubclass(kind, RecordCommand)
    ):
        yield from _phrases_among(line, partial, words)
    for words in (it for it in partial.own_words if it.end < len(line.tokens)):
        if line.tokens[words.end - 1].key in NEGATIONS and line.tokens[words.end].kind == "word":
            yield words.end - 1, words.end + 1, "Leave out what is not meant."


def _unsettled_figures(line: Line, partial: Partial) -> Iterator[Doubt]:
    """As in "force 4 or 5", and "50 each" of things that are not counted."""
    tokens, is_shared = line.tokens, any(isinstance(it, Each) or path[-1].endswith("s") for path, it in partial.given)
    for at in (i for i in range(1, len(tokens) - 1) if tokens[i - 1].kind == "number"):
        if tokens[at].key == "or" and tokens[at + 1].kind == "number":
            yield at - 1, at + 2, "Give one figure."
        elif tokens[at].key in ("each", "apiece", "per") and not is_shared:
            yield at - 1, at + 1, "Give the whole amount."
    for at in (i for i, it in enumerate(tokens) if "=" in it.before and it.key[:1] in ("+", "-")):
        if any(path == ("by",) for path, _ in partial.given):
            yield at, at + 1, "To set it, say: to. To change it, leave out the equals sign."
    is_modified = any(path[0] in ("modifier", "modifiers") for path, _ in partial.given)
    for at in (i for i, it in enumerate(tokens) if is_modified and it.key[:1] == "-" and " " in it.text):
        yield at, at + 1, "If the dash is a minus, put no space after it. Otherwise use a comma."


def _counted_twice(line: Line, partial: Partial) -> Iterator[Doubt]:
    """In "-2 partial light" the words may only say what the figure is for, and the rule would add its own."""
    if not any(path[0] in ("modifier", "modifiers") for path, _ in partial.given):
        return
    fields, asking, names = fields_of(partial.opening.kind), partial.opening.asking(partial.given), set[str]()
    for path, value in partial.given:
        field = fields[path[0]]
        is_extra = not field.required and field.name not in _WHAT_IS_ROLLED
        if value and is_extra and (field.kind == "flag" or (field.has_choices and not field.id_of)):
            labels = [it.label for it in asking.nameable(field) if it.value == value] if field.has_choices else []
            names.update(key for it in (*labels, field.name) for key in keys_of(it))
    tokens = line.tokens
    for at in (i for i, it in enumerate(tokens) if it.kind == "number" and it.key[0] in "+-"):
        after = next((i for i in range(at + 1, len(tokens)) if tokens[i].key not in SMALL_WORDS), at)
        for word, start, last in ((at - 1, at - 1, at), (after, at, after)):
            is_set_off = any(set(it.before) & set(",;") for it in tokens[start + 1 : last + 1])
            if (
                word >= 0
                and tokens[word].kind == "word"
                and names.intersection(stems_of(tokens[word].key))
                and not is_set_off
            ):
                yield start, last + 1, _GIVE_EITHER


@cache
def _figures_by_name(kind: Kind) -> Mapping[tuple[str, ...], str]:
    figures = (it for it in fields_of(kind).values() if it.takes_numbers and it.name != "modifier")
    return {keys_of(name): it.label.lower() for it in figures for name in labels_of(it)}


def _meant_for_a_figure(line: Line, partial: Partial) -> Iterator[Doubt]:
    """ "+1 threshold" is no modifier that happens to be called "threshold"."""
    labels = _figures_by_name(partial.opening.kind)
    for words in (it for it in partial.own_words if it.slot.path[0] == "modifiers"):
        keys = tuple(it.key for it in line.tokens[words.start : words.end] if it.key not in SMALL_WORDS)
        is_a_cause = line.tokens[words.start - 1].key in ("for", "from")
        if keys in labels:
            yield words.start, words.end, f"Give the {labels[keys]} as its total, with no sign."
        elif _THE_OTHER_SIDE.issuperset(keys) or line.cast.at(line.tokens, words.start, WHOLE):
            yield words.start, words.end, "A signed number changes the roll of whoever acts, and nobody else's."
        elif keys and _AGAINST_ITS_SIGN.get(keys[-1]) == line.tokens[words.start - 1].key[:1]:
            yield words.start - 1, words.end, "A plus helps whoever acts, and a minus hinders them."
        elif keys and "wound" in stems_of(keys[0]):
            yield words.start, words.end, "The rules count wounds already."
        elif keys and not is_a_cause and _NO_MODIFIERS.intersection(stems_of(keys[-1])):
            yield words.start, words.end, "A signed number changes only the roll. Give other figures without a sign."


def _dealt_by_them(line: Line, partial: Partial) -> Iterator[Doubt]:
    """The subject of `damage` or `award` is who takes it, which in "Juno deals 3" she is not."""
    others = [it for path, it in partial.given if path == ("characters",) and it not in partial.opening.subjects]
    if partial.opening.subjects and others and verb_of(partial.opening.kind) == "award":
        yield (
            0,
            partial.opening.at,
            "Name all who get it together. If it is theirs to give, say that they hand it over.",
        )
    if partial.opening.subjects and verb_of(partial.opening.kind) == "damage":
        for at in range(partial.opening.at, partial.verb_end or 0):
            key = line.tokens[at].key
            if (
                _DEALING.intersection(stems_of(key))
                or key == "damages"
                or (key, line.tokens[at - 1].key) == ("damage", "'s")
            ):
                yield at, at + 1, "Say who takes the damage, and not who deals it."


def _someone_elses(line: Line, partial: Partial) -> Iterator[Doubt]:
    """In "shoot Max's gun", the gun is not the one that fires."""
    fields, actor = fields_of(partial.opening.kind), partial.opening.asking(partial.given).character
    own = [Slot(path, fields[path[0]]) for path, _ in partial.given if not path[1:] and fields[path[0]].aliases]
    for at in range(len(line.tokens)) if own and any(it.key == "'s" for it in line.tokens) else ():
        for end, ids, _ in line.characters_at(at, None, several=False):
            is_theirs = actor not in ids and end + 1 < len(line.tokens) and line.tokens[end].key == "'s"
            for slot in own if is_theirs and not any(path == ("owner",) for path, _ in partial.given) else ():
                for stop in ends_of_a_value(line, partial, slot, end + 1):
                    yield at, stop, "It would be taken for that of whoever acts."


def _in_sight_already(line: Line, partial: Partial) -> Iterator[Doubt]:
    """In "the guards appear" the group is those in sight, and the hidden ones were meant."""
    if verb_of(partial.opening.kind) == "set hidden" and (("hidden",), False) in partial.given:
        groups = (it.values for _, it in partial.given if isinstance(it, Each))
        if any(not any(line.asking.scene.characters[id].hidden for id in ids) for ids in groups):
            yield 0, len(line.tokens), "They are in sight already. For those who are hidden, start with: reveal."


def _is_an_amount(said: tuple[Path, object]) -> bool:
    return said[0][-1] not in ("difficulty", "threshold") and str(said[1]).isdigit()


@cache
def _words_for_figures(kind: Kind) -> frozenset[str]:
    figures = [it for it in fields_of(kind).values() if it.takes_numbers or term_parts(it)]
    return frozenset(word for it in figures for word in (*labels_of(it), it.unit or "", *UNITS.get(it.unit or "", ())))


def _figures_among(line: Line, partial: Partial, words: OwnWords) -> Iterator[Doubt]:
    """A figure in the middle of a goal or a reason would be lost."""
    kind, is_the_deed = partial.opening.kind, words.start < (partial.verb_end or 0)
    tokens, labels = line.tokens, _words_for_figures(kind)
    is_announced = tokens[words.start - 1].key in BEFORE_A_REASON or (
        kind is FreeRoll and tokens[words.start].key == "to"
    )
    is_unannounced = words.slot.field.name == "reason" and not is_announced and not is_the_deed
    for at in range(words.start, words.end):
        token = tokens[at]
        if is_unannounced and (token.key in NEGATIONS or (token.kind == "number" and kind is not FreeRoll)):
            yield at, at + 1, IN_QUOTES
        elif token.kind == "dice" or (token.kind == "number" and token.key[0] in "+-" and not token.joined):
            yield at, at + 1, f"That would count for nothing there. {IN_QUOTES}"
        elif token.kind == "number":
            before = tokens[at - 1].key if at > words.start and not token.before else ""
            after = tokens[at + 1].key if at + 1 < words.end and not tokens[at + 1].before else ""
            if len(before) > 2 and get_close_matches(before, labels, 1, 0.8):
                yield at - 1, at + 1, f"That reads like a figure. Give it last, and spelt as in help. {IN_QUOTES}"
            elif after and labels.intersection(stems_of(after)):
                yield at, at + 2, f"That reads like a figure. Give it last. {IN_QUOTES}"


def _phrases_among(line: Line, partial: Partial, words: OwnWords) -> Iterator[Doubt]:
    """As in "pick the lock with my trusty deck": a phrase, or all but one word of one, that was taken for own words."""
    tokens, starts = line.tokens, tree_of(partial.opening.kind).words
    is_a_name = words.slot.takes == "name" and words.end > words.start + 1
    is_an_action = words.slot.field.name == "action"
    for at in range(words.start, words.end):
        if tokens[at].kind == "quoted":
            yield at, at + 1, "Put all of your own words in one pair of quotes, and the rest after them."
        if (
            not is_a_name
            and not is_an_action
            and tokens[at].kind != "number"
            and not any(stem in starts for stem in stems_of(tokens[at].key))
        ):
            continue
        window = [i for i in range(at, min(words.end, at + _LONGEST_PHRASE)) if i == at or tokens[i].key not in FILLERS]
        for left_out in (None, *window[1:3]):
            kept = [i for i in window if i != left_out]
            if left_out is None or tokens[left_out].key not in NEGATIONS:
                part = Line(" ".join(tokens[i].text for i in kept), line.asking)
                if end := Search(part, ()).reads_a_phrase(partial, even_bare=is_a_name or is_an_action):
                    yield (
                        at,
                        kept[min(end, len(kept)) - 1] + 1,
                        f"If it is meant to count, give it last, with no other word. {IN_QUOTES}",
                    )
