"""Ways to go on with a half-typed line."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain, islice
from typing import Annotated, Any

from shadowlog_domain.core.basics.choices import Choice, folded, partly_called
from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.values import Value, about
from shadowlog_domain.core.basics.words import spaced
from shadowlog_domain.core.lines.drafts import only_character
from shadowlog_domain.core.lines.grammar import UNSPOKEN
from shadowlog_domain.core.lines.help import first_word
from shadowlog_domain.core.lines.openings import starts_of, subjects_in
from shadowlog_domain.core.lines.pairs import path_of
from shadowlog_domain.core.lines.patterns import Implied, field_at
from shadowlog_domain.core.lines.search import Reading, Search
from shadowlog_domain.core.lines.slots import Line
from shadowlog_domain.core.lines.spelling import lead_of, quoted, spoken
from shadowlog_domain.core.lines.vocabulary import FILLERS, PREPOSITIONS
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.play.actions import actions_of
from shadowlog_domain.core.play.verbs import Kind, verb_of, verbs_of
from shadowlog_domain.core.rules.asking import Asking
from shadowlog_domain.core.rules.ruleset import RuleSet

MAX_COMPLETIONS = 25
MAX_WORDS = 40


class Completion(Value):
    line: Annotated[str, about("The whole line, with this taken.")]
    label: str


def completions_of(rules: RuleSet, run: AnyRun, asking: Asking[Any], text: str) -> list[Completion]:
    if len((line := Line(text, asking)).tokens) > MAX_WORDS:
        return []
    first, space, rest = text.lstrip().partition(" ")
    if space and first_word(text) in ("ask", "request") and first_word(rest) not in ("ask", "request"):
        asked = completions_of(rules, run, asking, rest)
        return [Completion(f"{first} {it.line}", it.label) for it in asked if first_word(it.line) != "request"]
    found: dict[str, Completion] = {}
    for it in chain(_phrases(rules, line), _verbs(rules, run, line)):
        found[it.line] = it
        if len(found) == MAX_COMPLETIONS:
            break
    return list(found.values())


def _verbs(rules: RuleSet, run: AnyRun, line: Line) -> Iterator[Completion]:
    asking, tokens, text = line.asking, line.tokens, line.text
    named = [(end, ids[0]) for end, ids, _ in line.characters_at(0, None, sure=False, several=False)]
    end, character = (
        named[0] if len(named) == 1 and text[tokens[named[0][0] - 1].end :][:1] in (":", " ") else (0, None)
    )
    before = f"{text[: tokens[end - 1].end]}: " if end else ""
    typed = (text[tokens[end - 1].end :] if end else text).strip(" :/!")
    if first_word(typed) == "help" and " " in text:
        before, typed, character = "help ", typed[4:].strip(), None
    wanted, verbs = f" {folded(typed)}", verbs_of(rules)
    kinds = [it for it, names in _names_of(rules).items() if wanted in names and verbs.is_open_to(it, asking.seat)]
    kinds = [
        it for it in kinds if not character or it.role == "player" or {"character", "prompt"} & fields_of(it).keys()
    ]
    actor = character or only_character(asking)
    # The answers to a prompt go by their own words, whatever their commands are called.
    asked = [kind for kind in rules.commands if "prompt" in fields_of(kind) or kind in kinds]
    asked += [kind for kind in kinds if kind not in asked]
    for action in (it for it in actions_of(rules, run, asking, actor, asked) if not it.blocked):
        kind = verbs.by_tag[action.command["type"]]
        if action.group == "Answers" and action.label != kind.title() and before != "help ":
            yield from [Completion(before + action.label.lower(), action.label)] * (
                wanted in f" {folded(action.label)}"
            )
        elif kind in kinds:
            yield _verb(before, kind)
    if not before:
        cast = (
            it for it in asking.characters() if asking.scene.is_played_by(it.value, asking.seat) and it.value != actor
        )
        yield from (
            Completion(f"{spoken(it.label)}: ", f"{it.label}:") for it in cast if wanted in f" {folded(it.label)}"
        )
    yield from (_verb(before, kind) for kind in kinds if "prompt" not in fields_of(kind) or before == "help ")


@cache
def _names_of(rules: RuleSet) -> dict[Kind, str]:
    return {it: f" {folded(verb_of(it))}\n {folded(it.title())}" for it in verbs_of(rules).kinds}


def _verb(before: str, kind: Kind) -> Completion:
    return Completion(f"{before}{verb_of(kind)} ", kind.title())


def _phrases(rules: RuleSet, line: Line) -> Iterator[Completion]:
    """The last few words may be the start of a name. Longer starts are tried first."""
    text, tokens = line.text, line.tokens
    starts = [it.start for it in tokens[1:][-3:] if not it.joined] + [len(text)] * text.endswith((" ", "="))
    subject = max(end for end, _, _ in subjects_in(line))
    for start in starts:
        kept = [it for it in tokens if it.start < start]
        small = len(kept)
        while small > 1 and kept[small - 1].key in FILLERS | PREPOSITIONS:
            small -= 1
        if small <= subject:  # There is no verb yet.
            continue
        said = text[: kept[small].start] if kept[small:] else text[:start]
        for reading in line.asking.once((Reading, said), partial(_read_so_far, rules, line.another(said))):
            leads: dict[tuple[str, bool], str | None] = {}
            for field, words, label in _next_words(reading, text[start:].strip()):
                # What holds for one of a field's choices holds for the rest, so only the first is read.
                if (way := (field.name, words.startswith(spaced(field.name)))) not in leads:
                    tried = (
                        ("", lead_of(reading.draft.kind, field)) if field.has_choices and "=" not in words else ("",)
                    )
                    wholes = ((it, line.another(text[:start] + it + words)) for it in dict.fromkeys(tried))
                    leads[way] = next((it for it, whole in wholes if _gives(rules, whole, reading, field)), None)
                if leads[way] is not None:
                    yield Completion(f"{text[:start]}{leads[way]}{words} ", label)


def _read_so_far(rules: RuleSet, said: Line) -> list[Reading]:
    return Search(said, starts_of(rules, said), enough=1).best


def _gives(rules: RuleSet, line: Line, before: Reading, field: Field) -> bool:
    """It reads on from where the line was read to, unless words of one's own may now end elsewhere."""
    starts = starts_of(rules, line, [before.draft.kind]) if before.partial.own_words else [before.partial]
    if len(best := Search(line, starts, enough=2).best) != 1:
        return False
    return any(path[0] == field.name for path, _ in best[0].partial.given)


def _next_words(reading: Reading, typed: str) -> Iterable[tuple[Field, str, str]]:
    kind, asking = reading.draft.kind, reading.partial.opening.asking(reading.partial.given)
    name, equals, begun = typed.partition("=")
    if equals:
        field = field_at(kind, path) if (path := path_of(kind, name)) else None
        found = partly_called(begun.strip('"'), asking.choices(field)) if field else []
        return [(field, f"{name}={quoted(it.label)}", it.label) for it in found[:MAX_COMPLETIONS] if field]
    said = {path[0] for path, it in reading.partial.given if not isinstance(it, Implied)}
    fields = [it for it in fields_of(kind).values() if it.name not in UNSPOKEN and (it.many or it.name not in said)]
    missing = sorted(
        (it for it in fields if (it.name,) in reading.draft.missing), key=lambda it: it.name != "character"
    )
    needed = missing or [it for it in fields if it.required and it.name not in (*said, "character")]
    # While something is missing, an untyped word is that.
    ways = (
        way for it in (fields if typed or not missing else missing[:1]) for way in _for(it, it in needed, typed, asking)
    )
    return islice(ways, MAX_COMPLETIONS)


def _for(field: Field, is_needed: bool, typed: str, asking: Asking[Any]) -> Iterator[tuple[Field, str, str]]:
    label = spaced(field.name)
    choices = [it for it in asking.choices(field) if it.value != field.default]
    choices = [it for it in choices if field.name == "character" or it.value != asking.character]
    is_its_name = bool(partly_called(typed, [Choice(field.name, label)]))
    for choice in partly_called(typed, choices) if typed or is_needed else ():
        yield field, spoken(choice.label), f"{choice.label} ({field.label.lower()})"
    if is_its_name and field.kind == "flag":
        yield field, f"no {label}" if field.default else label, field.label
    elif is_its_name and field.kind == "number" and not field.many:
        yield field, f"{label} {max(field.least or 0, 1)}", field.label
    elif is_its_name and choices and typed:
        yield from ((field, f"{label} {spoken(it.label)}", f"{it.label} ({field.label.lower()})") for it in choices)
