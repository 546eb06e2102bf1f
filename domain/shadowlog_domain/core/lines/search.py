"""Tries every way to read a line by the commands' trees, the cheapest first."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.lines.drafts import Draft, Opening, draft_of
from shadowlog_domain.core.lines.grammar import OWN_WORDS, tree_of
from shadowlog_domain.core.lines.pairs import Whole, readings_of
from shadowlog_domain.core.lines.patterns import Ending, Given, Node, Slot, fields_along
from shadowlog_domain.core.lines.slots import Each, Line
from shadowlog_domain.core.lines.tokens import stems_of
from shadowlog_domain.core.lines.vocabulary import FILLERS, LEAD_INS, NOT_ACTIONS
from shadowlog_domain.core.rules.asking import Asking

MAX_STEPS = 3000
MOST_BEFORE_THE_VERB = 8
_MISSING = 5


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
    def __init__(self, line: Line, starts: Iterable[Partial]) -> None:
        self.line = line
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
        while self._queue and not (self.best and self._queue[0][0] > self.best[0].cost):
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
            if len(self._seen) > MAX_STEPS:
                self.best = []
                return
            if not self.furthest or _progress(found) > _progress(self.furthest):
                self.furthest = found
            if found.verb_end is not None and self.line.past_fillers(found.at) == len(self.line.tokens):
                draft = draft_of(found.opening, found.given, self.line.asking)
                self._push(Reading(found.cost + _MISSING * len(draft.missing), draft, found))
            if found.at < len(self.line.tokens):
                for step in self._steps(found):
                    self._push(step)

    def _steps(self, now: Partial) -> Iterator[Partial]:
        line, kind, asking = self.line, now.opening.kind, now.opening.asking(now.given)
        has_verb, at = now.verb_end is not None, line.past_fillers(now.at)
        if not has_verb and now.at > now.opening.at + MOST_BEFORE_THE_VERB:
            return
        if not has_verb and at < len(line.tokens) and line.tokens[at].key in LEAD_INS:
            yield now._replace(at=at + 1, cost=now.cost + 1)
        matches = list(self._walk(tree_of(kind), _Match(now.at, (), 0), now, asking))
        if has_verb and at < len(line.tokens):
            matches += self._of_any_command(now, at, asking)
        for match, ending in matches:
            if self._may_follow(now, match, ending) and (given := _merged(now, match.given + ending.given)) is not None:
                cost = now.cost + match.cost + ending.cost + (has_verb == ending.is_verb)
                verb_end = match.end if ending.is_verb and not has_verb else now.verb_end
                yield Partial(cost, match.end, now.opening, given, verb_end, now.own_words + match.own_words)

    def _walk(self, node: Node, match: _Match, now: Partial, asking: Asking[Any]) -> Iterator[tuple[_Match, Ending]]:
        line, tokens = self.line, self.line.tokens
        yield from ((match, ending) for ending in node.endings)
        for at in range(match.end, min(line.past_fillers(match.end) + 1, len(tokens))):
            token = tokens[at]
            for mark, then in node.marks.items():
                if mark in token.before and at == match.end:
                    yield from self._walk(then, match, now, asking)
            for stem in stems_of(token.key) if token.kind != "pair" else ():
                if stem in node.words:
                    yield from self._walk(node.words[stem], match._replace(end=at + 1), now, asking)
            for slot, then in node.slots:
                is_own = slot.takes in ("name", "prose")
                if is_own and (at > match.end or (now.verb_end is None and not _leads_to_a_verb(then))):
                    continue
                if slot.takes == "prose" and now.verb_end is None and match.end <= now.at + 1:
                    if token.key in NOT_ACTIONS and (match.end == now.at or tokens[now.at].key == "i"):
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
                    further = now.opening.asking(now.given + went.given) if then.slots or then.words else asking
                    for found in self._walk(then, went, now, further):
                        if not filled.needs_a_unit or found[0].end > filled.end:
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
        field = fields.get("character")
        if field and field.id_of and (kind.role == "gm" or (now.verb_end == now.at and field.required)):
            if field.required or not any(it.kind == "text" and it.required for it in fields.values()):
                for filled in self.line.fill(kind, Slot(("character",), field), at, asking):
                    cost = filled.cost + (1 if kind.role == "gm" else 6)
                    yield _Match(filled.end, filled.given, cost), Ending((), 0, False, False, field.required)

    def _may_follow(self, now: Partial, match: _Match, ending: Ending) -> bool:
        kind, first = now.opening.kind, self.line.tokens[now.at]
        if now.verb_end is None and not ending.is_verb:
            named = (list(fields_along(kind, path))[-1] for path, _ in match.given)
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
            return first.kind in ("pair", "comment") or bool(set(first.before) & set(",;([\u2014"))
        has_a_word = ending.is_marked and (match.end - now.at > 1 or bool(ending.given) or first.kind != "word")
        return (has_a_word or bool(set(first.before) & set(",;:([\u2014"))) and not ending.is_verb


def _follows_dice(line: Line, at: int) -> bool:
    token = line.tokens[at]
    after_dice = any(it.kind == "dice" for it in line.tokens[max(0, at - 2) : at])
    is_a_modifier = token.kind == "word" and len(token.key) < 3 and token.key not in FILLERS and token.key != "to"
    return after_dice and (token.kind != "word" or is_a_modifier or not token.key[0].isalpha())


def _is_a_remark(field: Field) -> bool:
    return field.name == "text"


def _leads_to_a_verb(node: Node) -> bool:
    further = (*node.words.values(), *node.marks.values(), *(it for _, it in node.slots))
    return any(it.is_verb for it in node.endings) or any(map(_leads_to_a_verb, further))


def _progress(partial: Partial) -> tuple[bool, int, int]:
    return partial.verb_end is not None, partial.at, -partial.cost


def _merged(now: Partial, more: Given) -> Given | None:
    """None if it gives a field twice."""
    given = now.given
    for path, value in more:
        is_listed = any(field.many for field in fields_along(now.opening.kind, path))
        for other, earlier in given:
            if other == path and earlier == value and type(value) is not int and not (is_listed and path[1:]):
                break
            overlaps = other[: len(path)] == path or path[: len(other)] == other
            if overlaps and (not is_listed or Whole in (type(value), type(earlier)) or earlier == []):
                return None
            if isinstance(value, Each) and isinstance(earlier, Each):
                return None
        else:
            given += ((path, value),)
    return given
