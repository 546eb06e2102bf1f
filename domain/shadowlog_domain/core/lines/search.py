"""Tries every way to read a line by the commands' trees, the cheapest first."""

from collections.abc import Iterable, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.lines.action_verbs import starts_an_action
from shadowlog_domain.core.lines.dice import is_notation
from shadowlog_domain.core.lines.drafts import Draft, Opening, draft_of, only_character
from shadowlog_domain.core.lines.grammar import OWN_WORDS, tree_of
from shadowlog_domain.core.lines.names import WHOLE
from shadowlog_domain.core.lines.pairs import Whole, readings_of
from shadowlog_domain.core.lines.patterns import (
    FLAVOUR,
    Ending,
    Given,
    Implied,
    Node,
    Path,
    Slot,
    field_at,
    fields_along,
)
from shadowlog_domain.core.lines.slots import Each, Line
from shadowlog_domain.core.lines.tokens import present_of, stems_of
from shadowlog_domain.core.lines.vocabulary import FILLERS, LEAD_INS, NOT_ACTIONS
from shadowlog_domain.core.play.verbs import Kind
from shadowlog_domain.core.rules.asking import Asking

MAX_STEPS = 1000
"""Of one search. A long stat line takes about 300."""
MAX_GIVEN = 150
MOST_BEFORE_THE_VERB = 8
_MISSING, _NOBODY = 5, 8
"""What it costs to leave out a field, and to leave out whose command it is."""
_GOING_ON = frozenset(("spend", "use", "burn", "need"))
_TO_BE = ("is", "am", "'m", "are", "'re")
_PASSIVE = ("is", "are", "gets", "get")


class OwnWords(NamedTuple):
    slot: Slot
    start: int
    end: int


class Partial(NamedTuple):
    """A reading as far as the token `at`."""

    cost: int
    at: int
    opening: Opening
    given: Given
    verb_end: int | None = None
    own_words: tuple[OwnWords, ...] = ()

    def is_own_word(self, at: int) -> bool:
        return any(it.start <= at < it.end for it in self.own_words)

    @property
    def is_secret(self) -> bool:
        return any(value and path[0] in ("private", "hidden") for path, value in self.given)


class Reading(NamedTuple):
    cost: int
    draft: Draft
    partial: Partial


class _Match(NamedTuple):
    end: int
    given: Given
    cost: int
    own_words: tuple[OwnWords, ...] = ()


class Search:
    def __init__(self, line: Line, starts: Iterable[Partial], enough: int = MAX_STEPS) -> None:
        """It stops at `enough` readings."""
        self.line = line
        self._enough = enough
        self.best: list[Reading] = []
        """The cheapest that read every word. More than one is an ambiguity."""
        self.furthest: Partial | None = None
        self._queue: list[tuple[int, int, Partial | Reading]] = []
        self._serials = count()
        self._seen: set[object] = set()
        for start in starts:
            self._push(start)
        self._run()

    def _push(self, found: Partial | Reading) -> None:
        heappush(self._queue, (found.cost, next(self._serials), found))

    def _run(self) -> None:
        while (
            self._queue and len(self.best) < self._enough and not (self.best and self._queue[0][0] > self.best[0].cost)
        ):
            found = heappop(self._queue)[2]
            if isinstance(found, Reading):
                self.best += [found] * all(not it.draft.is_like(found.draft) for it in self.best)
                continue
            is_past_words = bool(found.own_words) and found.own_words[-1].end == found.at
            stage = (found.at, found.verb_end == found.at, found.verb_end is None, is_past_words)
            opening = found.opening
            if (key := (stage, opening.kind, opening.subjects, not opening.amended, repr(found.given))) in self._seen:
                continue
            self._seen.add(key)
            self.line.allowance.steps -= 1
            if len(self._seen) > MAX_STEPS or self.line.allowance.steps < 0:
                self.best, self.line.allowance.steps = [], -1
                return
            if not self.furthest or _progress(found) > _progress(self.furthest):
                self.furthest = found
            if found.verb_end is not None and self.line.past_fillers(found.at) == len(self.line.tokens):
                draft = draft_of(found.opening, found.given, self.line.asking)
                # An optional field that must be said costs nothing, or another command would win by it.
                needed = (it for it in draft.missing if field_at(draft.kind, it).required)
                lack = sum(_NOBODY if it == ("character",) else _MISSING for it in needed)
                self._push(Reading(found.cost + lack, draft, found))
            if found.at < len(self.line.tokens):
                for step in self._steps(found):
                    self._push(step)

    def _steps(self, now: Partial) -> Iterator[Partial]:
        line, kind, asking = self.line, now.opening.kind, now.opening.asking(now.given)
        has_verb, at = now.verb_end is not None, line.past_fillers(now.at)
        if not has_verb and now.at > now.opening.at + MOST_BEFORE_THE_VERB:
            return
        if not has_verb and at < len(line.tokens) and line.tokens[at].key in LEAD_INS and not _is_a_subject(line, at):
            yield now._replace(at=at + 1, cost=now.cost + 1)
        if now.verb_end == now.at and _only_links(line, now):
            yield now._replace(at=now.at + 1, cost=now.cost + 1)
        if has_verb and (end := _past_oneself(line, now, at)):
            yield now._replace(at=end, cost=now.cost + 1)
        matches = list(self._walk(tree_of(kind), _Match(now.at, (), 0), now, asking))
        if has_verb and at < len(line.tokens):
            matches += self._of_any_command(now, at, asking)
        for match, ending in matches:
            if self._may_follow(now, match, ending) and (given := _merged(now, match.given + ending.given)) is not None:
                cost = now.cost + 1 + match.cost + ending.cost + (has_verb == ending.is_verb)
                verb_end = match.end if ending.is_verb and not has_verb else now.verb_end
                yield Partial(cost, match.end, now.opening, given, verb_end, now.own_words + match.own_words)

    def _walk(self, node: Node, match: _Match, now: Partial, asking: Asking[Any]) -> Iterator[tuple[_Match, Ending]]:
        line, tokens = self.line, self.line.tokens
        yield from ((match, ending) for ending in node.endings)
        for at in range(match.end, min(line.past_fillers(match.end) + 1, len(tokens))):
            token = tokens[at]
            for mark, then in node.marks.items():
                if at == match.end and (mark in token.before or (mark == ":" and token.quoted)):
                    yield from self._walk(then, match, now, asking)
            # Only what the GM does to someone can be said the other way round: "Guard 1 is revealed".
            is_passive = now.opening.subjects and now.opening.kind.role == "gm" and tokens[at - 1].key in _PASSIVE
            for stem in (
                (*stems_of(token.key), *(present_of(token.key) if is_passive else ())) if token.kind != "pair" else ()
            ):
                if stem in node.words:
                    yield from self._walk(node.words[stem], match._replace(end=at + 1), now, asking)
            for slot, then in node.slots if line.numbers[at] else _without_numbers(node):
                is_own = slot.takes in ("name", "prose")
                # Before the verb, only the verb's own pattern may name someone or hold words of one's own.
                is_early = now.verb_end is None and (is_own or slot.field.id_of == "characters")
                if (is_own and at > match.end) or (is_early and not _leads_to_a_verb(then)):
                    continue
                opens_the_line = is_own and is_early and all(it.key in LEAD_INS for it in tokens[now.at : at])
                if opens_the_line and not _may_open(line, slot, at):
                    continue
                for filled in line.fill(now.opening.kind, slot, at, asking):
                    words = (
                        (OwnWords(slot, at, filled.end),)
                        if is_own and not (token.quoted and filled.end == at + 1)
                        else ()
                    )
                    went = _Match(
                        filled.end, match.given + filled.given, match.cost + filled.cost, match.own_words + words
                    )
                    further = now.opening.asking(now.given + went.given) if _leads_to_a_slot(then) else asking
                    for found in self._walk(then, went, now, further):
                        if not filled.needs_more or found[0].end > filled.end:
                            yield found

    def _of_any_command(self, now: Partial, at: int, asking: Asking[Any]) -> Iterator[tuple[_Match, Ending]]:
        kind, token = now.opening.kind, self.line.tokens[at]
        fields, sure = fields_of(kind), Ending((), 0, False, True, False)
        own = next((name for name in OWN_WORDS if name in fields and all(it != (name,) for it, _ in now.given)), None)
        if token.kind == "pair":
            yield from ((_Match(at + 1, it, 0), sure) for it in readings_of(kind, token, asking.nameable))
        elif token.kind == "comment":
            yield _Match(at + 1, (((own,), token.text),) if own and token.text else (), 0), sure
        elif token.kind == "quoted" and own:
            yield _Match(at + 1, (((own,), token.text),), 3), sure
        # Whose command it is may stand bare: anywhere if the GM does it to them, and otherwise just after the verb.
        if not (field := fields.get("character")) or not field.id_of:
            return
        if field.required:
            # Not where it may be done to them, as in "intimidate Max" and "treat Oda".
            has_an_object = any(it.required and it.id_of == "characters" and it != field for it in fields.values())
            may_stand = kind.role == "gm" or (now.verb_end == now.at and not (now.given or has_an_object))
        else:  # It could be the start of someone's own words.
            may_stand = kind.role == "gm" and not any(it.kind == "text" and it.required for it in fields.values())
        for filled in self.line.fill(kind, Slot(("character",), field), at, asking) if may_stand else ():
            cost = filled.cost + (1 if kind.role == "gm" else 6)
            yield _Match(filled.end, filled.given, cost), Ending((), 0, False, False, field.required)

    def reads_a_phrase(self, now: Partial, *, even_bare: bool) -> int:
        """Where a phrase ends that starts the line, and that would give this reading one more field. Otherwise 0."""
        kind, start, asking = now.opening.kind, now._replace(at=0, verb_end=0), now.opening.asking(now.given)
        for match, ending in self._walk(tree_of(now.opening.kind), _Match(0, (), 0), start, asking):
            said = match.given + ending.given
            given = tuple(it for it in said if it[0] != ("character",) and it[1] != field_at(kind, it[0]).default)
            counts = (
                (ending.is_marked or (even_bare and not match.cost))
                and not match.own_words
                and (bool(ending.given) or not ending.is_verb)
            )
            if counts and _merged(now, given) not in (None, now.given):
                return match.end
        return 0

    def _runs_on(self, now: Partial, match: _Match, ending: Ending) -> bool:
        """Whether the phrase belongs to a second command, or says how things are and not what is done."""
        tokens = self.line.tokens
        first = tokens[min(self.line.past_fillers(now.at), match.end - 1)]
        if now.verb_end is None:
            is_a_state = now.at > 0 and tokens[now.at - 1].key in _TO_BE and not first.key.endswith(("ing", "ed"))
            is_a_bare_name = match.end - now.at == 1 and bool(match.given)
            return is_a_state and ending.is_verb and (now.opening.kind.role == "gm" or is_a_bare_name)
        if ";" in tokens[now.at].before and not match.own_words:
            return True
        is_said_again = any(first.key in stems_of(it.key) for it in tokens[now.opening.at : now.verb_end])
        is_next = any(it.key == "then" for it in tokens[now.at : match.end if ending.is_verb else now.at + 1])
        return is_next or (ending.is_verb and is_said_again)

    def _may_follow(self, now: Partial, match: _Match, ending: Ending) -> bool:
        kind, first = now.opening.kind, self.line.tokens[now.at]
        if self._runs_on(now, match, ending):
            return False
        if now.verb_end is None and not ending.is_verb:
            named = (field_at(kind, path) for path, _ in match.given)
            return not match.own_words and not any(it.id_of == "characters" for it in named)
        if match.own_words and ending.is_verb and now.verb_end is not None:
            return False
        if match.own_words and match.own_words[0].start == now.at:
            # What was typed in the middle of a word or of dice starts nothing new.
            is_cut = (first.joined and not first.before) or _follows_dice(self.line, now.at)
            if is_cut or (now.own_words and now.own_words[-1].end == now.at and not first.before):
                return False
        if not now.own_words or now.own_words[-1].end != now.at:
            return True
        slot, is_set_off = now.own_words[-1].slot, bool(set(first.before) & set(",;:(.[\u2014")) or first.kind != "word"
        if slot.takes == "name":
            return ending.is_marked or ending.is_required or is_set_off
        if _is_a_remark(slot.field):
            return first.kind == "pair" or bool(set(first.before) & set(",;([\u2014"))
        has_a_word = ending.is_marked and (match.end - now.at > 1 or bool(ending.given) or first.kind != "word")
        return (has_a_word or bool(set(first.before) & set(",;:([\u2014"))) and not ending.is_verb


def _is_a_subject(line: Line, at: int) -> bool:
    """ "will shoot", at a table that has a Will."""
    return at == 0 and bool(line.cast.at(line.tokens, at, WHOLE))


def _only_links(line: Line, now: Partial) -> bool:
    """The "of" of "a test of clubs". After a value, or before a figure or someone's name, it says more."""
    if line.tokens[now.at].key != "of" or any(path != ("character",) for path, _ in now.given):
        return False
    at = line.past_fillers(now.at + 1)
    return at < len(line.tokens) and not line.numbers[at] and not any(line.characters_at(at, None, sure=False))


def _past_oneself(line: Line, now: Partial, at: int) -> int:
    """The "I" of a player's "athletics 4, I spend 2". Otherwise 0."""
    keys = [it.key for it in line.tokens[at : at + 3]]
    is_own = keys[:1] == ["i"] and now.opening.about.character == only_character(line.asking) is not None
    end = 1 + (keys[1:2] in (["'m"], ["am"], ["'ll"], ["will"]))
    return (
        at + end if is_own and keys[end:] and _GOING_ON.intersection(stems_of(keys[end])) and not now.own_words else 0
    )


def _may_open(line: Line, slot: Slot, at: int) -> bool:
    """With no verb of the game's before them, words of one's own are played only if they say what someone does."""
    token = line.tokens[at]
    if token.key in NOT_ACTIONS or line.verbs.intersection(stems_of(token.key)):
        return False
    if slot.path == FLAVOUR.path and any(it in line.any_verbs for it in stems_of(token.key)):
        return False  # "I punch him, brawling" is no plain check.
    return slot.takes == "name" or token.quoted or starts_an_action(line.tokens[at:])


def _follows_dice(line: Line, at: int) -> bool:
    token = line.tokens[at]
    after_dice = any(it.kind == "dice" for it in line.tokens[max(0, at - 2) : at])
    is_a_modifier = token.kind == "word" and len(token.key) < 3 and token.key not in FILLERS and token.key != "to"
    return after_dice and (token.kind != "word" or is_a_modifier or not token.key[0].isalpha())


def _is_a_remark(field: Field) -> bool:
    return field.name == "text"


@cache
def _without_numbers(node: Node) -> list[tuple[Slot, Node]]:
    """The slots that are worth trying where no number stands."""
    return [(slot, then) for slot, then in node.slots if slot.field.kind != "number"]


@cache
def _leads_to_a_slot(node: Node) -> bool:
    further = (*node.words.values(), *node.marks.values())
    return bool(node.slots) or any(map(_leads_to_a_slot, further))


@cache
def _leads_to_a_verb(node: Node) -> bool:
    further = (*node.words.values(), *node.marks.values(), *(it for _, it in node.slots))
    return any(it.is_verb for it in node.endings) or any(map(_leads_to_a_verb, further))


def _progress(partial: Partial) -> tuple[bool, int, int]:
    return partial.verb_end is not None, partial.at, -partial.cost


def _may_be_said_twice(value: object) -> bool:
    """A second number, or a second roll, is meant to count."""
    return type(value) is not int and not (isinstance(value, str) and is_notation(value))


def _is_an_object(kind: Kind, path: Path) -> bool:
    """Named again, they start a clause of their own: "Max shoots Vee, Vee spends 2"."""
    return not path[1:] and path != ("character",) and field_at(kind, path).id_of == "characters"


def _merged(now: Partial, more: Given) -> Given | None:
    """None if it gives a field twice."""
    given = now.given
    if len(given) > MAX_GIVEN:
        return None
    for path, value in more:
        is_listed = any(field.many for field in fields_along(now.opening.kind, path))
        for other, earlier in given:
            if Implied in (type(value), type(earlier)) and None not in (value, earlier):
                continue
            if other == path and earlier == value and _is_an_object(now.opening.kind, path):
                return None
            if other == path and earlier == value and _may_be_said_twice(value) and not (is_listed and path[1:]):
                break
            overlaps = other[: len(path)] == path or path[: len(other)] == other
            if overlaps and (not is_listed or Whole in (type(value), type(earlier)) or earlier == []):
                return None
            if isinstance(value, Each) and isinstance(earlier, Each):
                return None
        else:
            given += ((path, value),)
    return given
