"""Ways to go on with a half-typed line."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Annotated, Any

from shadowlog_domain.core.basics.choices import Choice, folded, partly_called
from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.values import Value, about
from shadowlog_domain.core.basics.words import spaced
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.play.actions import actions_of
from shadowlog_domain.core.play.arguments import Arguments
from shadowlog_domain.core.play.field_names import field_called
from shadowlog_domain.core.play.help import first_word
from shadowlog_domain.core.play.line_writer import quoted
from shadowlog_domain.core.play.lines import Opening, arguments_of, only_character, opening_of
from shadowlog_domain.core.play.tokens import tokens_of
from shadowlog_domain.core.play.verbs import Kind, verb_of, verbs_of
from shadowlog_domain.core.rules.asking import Asking
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.shared.requests import Request

MAX_COMPLETIONS = 25
MAX_WORDS = 40


class Completion(Value):
    line: Annotated[str, about("The whole line, with this taken.")]
    label: str


def completions_of(rules: RuleSet, run: AnyRun, asking: Asking[Any], line: str) -> list[Completion]:
    if len(line.split()) > MAX_WORDS:
        return []
    try:
        opening = opening_of(rules, asking, line)
    except Refusal:
        return []
    found: Iterable[Completion] = _verbs(rules, run, asking, line, opening.character)
    if opening.kind and (opening.rest or line.endswith(" ")):
        before = line[: len(line.rstrip()) - len(opening.rest)] if opening.rest else line
        if opening.kind is Request and not opening.given:
            asked = completions_of(rules, run, asking, line[len(before) :])
            return [Completion(before + it.line, it.label) for it in asked]
        found = chain(_arguments(asking, opening, before, line[len(before) :]), found)
    return list(islice({it.line: it for it in found}.values(), MAX_COMPLETIONS))


def _verbs(rules: RuleSet, run: AnyRun, asking: Asking[Any], line: str, character: str | None) -> Iterator[Completion]:
    head, colon, typed = line.partition(":") if character else ("", "", line)
    before, typed = f"{head}: " if colon else "", typed.strip().removeprefix("/")
    if first_word(typed) == "help" and " " in line:
        before, typed = f"{before}help ", typed[4:].strip()
    wanted, verbs = f" {folded(typed)}", verbs_of(rules)
    kinds = [
        it
        for it in verbs.open_to(asking.seat)
        if any(wanted in f" {folded(name)}" for name in (verb_of(it), it.title()))
    ]
    actor = character or only_character(asking)
    # The answers to a prompt go by their own words, whatever their commands are called.
    asked = [kind for kind in rules.commands if "prompt" in fields_of(kind) or kind in kinds]
    asked += [kind for kind in kinds if kind not in asked]
    offered = actions_of(rules, run, asking, actor, asked)
    for action in (it for it in offered if not it.blocked):
        kind = verbs.by_tag[action.command["type"]]
        is_answer = (
            action.group == "Answers" and action.label != kind.title() and folded(action.label) not in verbs.by_word
        )
        if is_answer and wanted in f" {folded(action.label)}":
            yield Completion(before + action.label.lower(), action.label)
        elif kind in kinds:
            yield _verb(before, kind)
    if not before:
        cast = [
            it for it in asking.characters() if asking.scene.is_played_by(it.value, asking.seat) and it.value != actor
        ]
        yield from (Completion(f"{it.label}: ", f"{it.label}:") for it in cast if wanted in f" {folded(it.label)}")
    yield from (_verb(before, kind) for kind in kinds)


def _verb(before: str, kind: Kind) -> Completion:
    return Completion(f"{before}{verb_of(kind)} ", kind.title())


def _arguments(asking: Asking[Any], opening: Opening, before: str, rest: str) -> Iterator[Completion]:
    """The last few words may be the start of a name. Longer starts are tried first."""
    words = tokens_of(rest)
    starts = [word.start for word in words[-3:]] + ([len(rest)] if not rest or rest.endswith(" ") else [])
    for start in starts:
        arguments = arguments_of(asking, opening)
        try:
            arguments.read(rest[:start])
        except Refusal:
            continue
        for text, label in _next_words(arguments, rest[start:].strip()):
            yield Completion(before + rest[:start] + text, label)


def _next_words(arguments: Arguments, typed: str) -> Iterator[tuple[str, str]]:
    name, equals, begun = typed.partition("=")
    if equals:
        if field := field_called(arguments.kind, name):
            for choice in partly_called(begun.strip('"'), arguments.asking.choices(field)):
                yield f"{name}={quoted(choice.label)} ", choice.label
        return
    fields = [field for field in arguments.open() if field.name not in ("id", "prompt", "ref")]
    missing = [field for field in fields if field.required and field.name not in arguments.given]
    # While something is missing, an untyped word is that.
    for field in fields if typed or not missing else missing[:1]:
        choices = [
            it for it in arguments.asking.choices(field) if it.value not in (field.default, arguments.asking.character)
        ]
        for choice in partly_called(typed, choices) if typed or field in missing else ():
            yield f"{choice.label} ", f"{choice.label} ({field.label.lower()})"
        if partly_called(typed, [Choice(field.name, field.label)]) and not (choices and field in missing):
            yield f"{spaced(field.name)} " if field.kind == "flag" else f"{field.name}=", field.label
