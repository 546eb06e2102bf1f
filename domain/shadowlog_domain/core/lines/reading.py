"""Reads a typed line, such as `Razor shoots guard 2 with the predator`, as a command."""

from contextlib import suppress
from itertools import chain, islice, pairwise
from typing import Any

from shadowlog_domain.core.basics.choices import MAX_NAMED, Choice
from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.lines import refusals
from shadowlog_domain.core.lines.amending import doubts_about_an_amendment, is_secret, keep_what_is_unsaid
from shadowlog_domain.core.lines.arrivals import arrival_in
from shadowlog_domain.core.lines.asides import require_no_aside
from shadowlog_domain.core.lines.doubts import doubts_about
from shadowlog_domain.core.lines.drafts import Opening, batch_of, singles_of
from shadowlog_domain.core.lines.new_names import doubts_about_new_names
from shadowlog_domain.core.lines.openings import buttons_in, starts_of, subjects_in
from shadowlog_domain.core.lines.own_words import doubts_about_own_words
from shadowlog_domain.core.lines.refusals import Unread
from shadowlog_domain.core.lines.roll_labels import doubts_about_labels
from shadowlog_domain.core.lines.search import Partial, Search
from shadowlog_domain.core.lines.slots import Line
from shadowlog_domain.core.play.names import Json, subject_of
from shadowlog_domain.core.play.verbs import verb_of, verbs_of
from shadowlog_domain.core.rules.asking import Asking
from shadowlog_domain.core.rules.ruleset import RuleSet

_ASKS = ("ask", "asks", "request", "requests")
_MOST_PARTS = 100
_LONGEST_TRIED = 300


class _Unclear(Unread):
    """Each part of the line is read, and how they go together is not."""


def read_line(rules: RuleSet, asking: Asking[Any], text: str, amended: Json | None = None) -> Json:
    """With `amended`, the line may give only what differs from that command."""
    line = Line(text, asking)
    try:
        command = _read(rules, line, amended)
    except Unread as refusal:
        tries = [it for it in dict.fromkeys(refusal.tries) if len(it) <= _LONGEST_TRIED][: 2 * MAX_NAMED]
        working = (it for it in tries if _is_read(rules, line.another(it), amended))
        refusal.choices = tuple(Choice(it, it) for it in islice(working, MAX_NAMED))
        refusal.mark(text)
        raise
    if amended:
        keep_what_is_unsaid(verbs_of(rules), command, amended)
    return command


def _is_read(rules: RuleSet, line: Line, amended: Json | None) -> bool:
    with suppress(Refusal):
        return bool(_read(rules, line, amended))
    return False


def _read(rules: RuleSet, line: Line, amended: Json | None = None) -> Json:
    try:
        return _one_command(rules, line, amended)
    except Unread as refusal:
        ends = (end for end, _, _ in subjects_in(line) if line.tokens[end:] and line.tokens[end].key in _ASKS)
        if (at := next(ends, None)) is not None:
            try:
                return {"type": "request", "command": _asked_for(rules, line, at)}
            except Unread:
                # "request gear" is a command of its own.
                if refusal.needs == "command" or not (refusal.needs or _starts_a_verb(rules, line, at)):
                    raise
        if len(parts := _parts(line)) > 1:
            try:
                return _one_after_another(rules, line, parts)
            except _Unclear:
                raise
            except Unread:
                _require_an_actor(rules, line, parts[0])
        raise refusal


def _starts_a_verb(rules: RuleSet, line: Line, at: int) -> bool:
    own = {tuple(verb_of(it).split()) for it in verbs_of(rules).kinds}
    return any(("request", it.key) in own for it in line.tokens[at + 1 : at + 2])


def search_of(rules: RuleSet, line: Line, amended: Json | None = None) -> Search:
    starts = list(chain(starts_of(rules, line), _changes(rules, line, amended)))
    search = Search(line, starts)
    # Buttons are costly to work out, and are needed only where the verbs leave something to be desired.
    is_plain = search.best and not (search.best[0].draft.missing or search.best[0].partial.own_words)
    buttons = [] if is_plain else list(buttons_in(rules, line))
    return Search(line, chain(starts, buttons)) if buttons else search


def _changes(rules: RuleSet, line: Line, amended: Json | None) -> list[Partial]:
    if not amended or not (kind := verbs_of(rules).by_tag.get(amended["type"])):
        return []
    character = amended.get("character") or subject_of(line.asking, "prompt", amended.get("prompt"))
    return [Partial(3, 0, Opening(kind, 0, (), line.asking.about(character), amended), (), 0)]


def _one_command(rules: RuleSet, line: Line, amended: Json | None = None) -> Json:
    search = search_of(rules, line, amended)
    if line.allowance.steps < 0:
        detail = "That could be read in too many ways. Give each figure its name, and one command to a line."
        raise Unread("ambiguous", detail, (0, len(line.text)))
    for partial in [it.partial for it in search.best] or filter(None, [search.furthest]):
        for doubt in doubts_about(line, partial):
            raise refusals.doubted(line, partial, doubt)
        if search.best and line.tokens:
            require_no_aside(line, partial)
    for partial in (it.partial for it in search.best if not it.draft.missing):
        checks = (doubts_about_new_names, doubts_about_own_words, doubts_about_labels)
        for doubt in (it for check in checks for it in check(line, partial)):
            raise refusals.doubted(line, partial, doubt)
    if not (search.furthest and search.furthest.verb_end) and (arrival := arrival_in(line.text)):
        detail = f"Nothing called {arrival.words[:80]!r} is in the library, another run or the game's templates."
        raise Unread("unknown_id", detail, arrival.span)
    if not search.best or not line.tokens:
        raise refusals.unread(rules, line, search.furthest)
    if all(it.draft.missing for it in search.best) and len({it.draft.missing for it in search.best}) == len(
        search.best
    ):
        refusal = refusals.incomplete(line, search.best[0])
        refusal.needs = search.best[0].draft.missing[0][0]
        raise refusal
    if len(search.best) > 1:
        raise refusals.ambiguous(line, search.best)
    command = search.best[0].draft.command
    if amended:
        for doubt in doubts_about_an_amendment(line, search.best[0].partial, amended):
            raise refusals.doubted(line, search.best[0].partial, doubt)
    return command


def _asked_for(rules: RuleSet, line: Line, at: int) -> Json:
    """The word that asks is blanked out, so that a refusal's places hold."""
    end = at + 1 + (at + 1 < len(line.tokens) and line.tokens[at + 1].key in ("to", "for"))
    if end == len(line.tokens) or line.tokens[end].key in _ASKS:
        raise Unread("invalid", "Say what you ask for.", (len(line.text), len(line.text)))
    start, stop = line.tokens[at].start, line.tokens[end - 1].end
    try:
        return _one_command(rules, line.another(line.text[:start] + " " * (stop - start) + line.text[stop:]))
    except Unread as refusal:
        refusal.tries = [f"ask {it}" for it in refusal.tries]
        raise


def _parts(line: Line) -> list[str]:
    """At each semicolon and "then", and between two rolls that have words after them."""
    tokens, cuts = line.tokens, [0]
    for before, token in pairwise(tokens):
        is_a_roll = token.kind == "dice" and ("," in token.before or before.key == "and")
        if ";" in token.before or token.key == "then" or is_a_roll:
            cuts.append(before.start if before.key == "and" else token.start)
    parts = [line.text[start:end].strip(" ,;") for start, end in pairwise((*cuts, None))]
    return parts if len(parts) <= _MOST_PARTS else []


def _require_an_actor(rules: RuleSet, line: Line, first: str) -> None:
    try:
        _one_command(rules, line.another(first))
    except Unread as refusal:
        if refusal.needs == "character":
            refusal.tries = [it.replace(first, line.text.strip()) for it in refusal.tries]
            raise


def _one_after_another(rules: RuleSet, whole: Line, parts: list[str]) -> Json:
    first = whole.another(parts[0])
    at, subjects, _ = max(subjects_in(first), key=lambda it: it[0])
    subject = f"{parts[0][: first.tokens[at - 1].end]}: " if subjects else ""
    commands = [_one_command(rules, first)]
    for part in parts[1:]:
        line = whole.another(part)
        if line.tokens and line.tokens[0].kind == "dice":
            line = whole.another(part := f"roll {part}")
        has_its_own = len(subjects_in(line)) > 1
        command = _one_command(rules, line if has_its_own else whole.another(subject + part))
        if subjects and not has_its_own and _may_be_for_the_target(rules, commands[-1], command):
            raise _Unclear("ambiguous", f"Say who {part[:80]!r} is for.", (0, len(whole.text)))
        commands.append(command)
    if is_secret(commands[0]) and any(it["type"] == commands[0]["type"] and not is_secret(it) for it in commands):
        raise _Unclear("ambiguous", "Say of each whether it is secret.", (0, len(whole.text)))
    return batch_of(commands)


def _may_be_for_the_target(rules: RuleSet, before: Json, command: Json) -> bool:
    """In "Max shoots Vee; damage 8", the damage is not Max's."""
    earlier, kind = (verbs_of(rules).by_tag[singles_of(it)[0]["type"]] for it in (before, command))
    others = (it.name for it in fields_of(earlier).values() if it.id_of == "characters" and it.name != "character")
    has_a_target = any(singles_of(before)[0].get(name) for name in others) or "action" in before
    return has_a_target and (
        kind.role == "gm" or bool({"save", "damage"} & set(tag_of(kind).replace(".", "_").split("_")))
    )
