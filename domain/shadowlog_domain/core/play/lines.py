"""Reads a typed line, such as `razor: shoot guard 2 with predator aim`, as a command."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from shadowlog_domain.core.basics.choices import Choice, called, folded, partly_called, some_of, suggestion
from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.basics.naming import ambiguous
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.dice import notation
from shadowlog_domain.core.play.arguments import Arguments, is_notation
from shadowlog_domain.core.play.names import Json, subject_of, takes_id_from_name
from shadowlog_domain.core.play.offers import offers_to, prompts_answered_by
from shadowlog_domain.core.play.tokens import tokens_of
from shadowlog_domain.core.play.verbs import Kind, verb_of, verbs_of
from shadowlog_domain.core.rules.asking import Asking
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.shared.chat import FreeRoll
from shadowlog_domain.core.rules.shared.requests import Request

MAX_LINE = 5000
_LONGEST_VERB = 6


class Opening(NamedTuple):
    """A line up to its verb."""

    character: str | None
    kind: Kind | None
    given: Mapping[str, Any]
    rest: str


def read_line(rules: RuleSet, asking: Asking[Any], line: str) -> Json:
    return _command(rules, asking, opening_of(rules, asking, line))


def _command(rules: RuleSet, asking: Asking[Any], opening: Opening) -> Json:
    kind, rest = opening.kind, opening.rest
    if kind is None:
        if re.match(r"[-+(\s]*[0-9]*d[0-9%]", rest, re.IGNORECASE):
            notation.parse(rest[:200], field="line")  # It says what is wrong with the dice.
        verb = rest.split()[0] if rest.split() else ""
        if not verb:
            raise Refusal("invalid", "Say what to do, or type help.", field="line")
        raise verbs_of(rules).unknown(verb, asking.seat, "line")
    if kind is Request and not opening.given and not rest.startswith("command="):
        asked = opening_of(rules, asking, rest, opening.character)
        if asked.kind is Request:
            raise Refusal("invalid", "Say what you ask for.", field="line")
        return {"type": tag_of(kind), "command": _command(rules, asking, asked)}
    arguments = arguments_of(asking, opening)
    arguments.read(rest)
    if not rest:
        _take_the_only_offer(arguments)
    _finish(arguments)
    return {"type": tag_of(kind)} | arguments.given


def opening_of(rules: RuleSet, asking: Asking[Any], line: str, character: str | None = None) -> Opening:
    line = line.strip().removeprefix("/")
    head, colon, tail = line.partition(":")
    everyone = asking.characters()
    if colon and head.strip():
        found = called(head.strip(), everyone, typed=True)
        if found or not _verb(rules, asking, None, line).kind:
            found = found or partly_called(head, everyone)
            if len(found) > 1:
                raise ambiguous(head.strip(), found, "line")
            if not found:
                detail = f"There is no character {head.strip()[:80]!r} here. {suggestion(head, everyone)}"
                raise Refusal("unknown_character", detail.strip(), field="line", choices=everyone)
            character, line = str(found[0].value), tail.strip()
    return _verb(rules, asking, character, line)


def _verb(rules: RuleSet, asking: Asking[Any], character: str | None, line: str) -> Opening:
    verbs, words = verbs_of(rules), tokens_of(line)[:_LONGEST_VERB]
    spans = [(folded(line[: word.end]), line[word.end :].strip()) for word in reversed(words)]
    # The longest phrase wins, so that "Wait, or take aim" is that button and not the verb "wait".
    buttons = _buttons(rules, asking, character)
    for phrase, rest in spans:
        if phrase in buttons and phrase not in verbs.by_word:
            return Opening(character, *buttons[phrase], rest)
        if kind := verbs.by_word.get(phrase):
            if kind is FreeRoll and rest and not re.search(r"^[0-9]|d[0-9%]|=", rest, re.IGNORECASE):
                # With no dice in it, "roll initiative" names a command, and "roll perception" a test.
                named = _verb(rules, asking, character, rest)
                is_named = named.kind and folded(rest.split()[0]) in verbs.by_word
                return named if is_named else Opening(character, verbs.by_word.get("test", kind), {}, rest)
            return Opening(character, kind, {}, rest)
    if any(is_notation(line[: word.end]) for word in words):
        return Opening(character, FreeRoll, {}, line)
    first, rest = spans[-1] if spans else ("", "")
    begun = {
        kind for word, kind in verbs.by_word.items() if len(first) > 2 and word.startswith(first) and " " not in word
    }
    return Opening(character, begun.pop(), {}, rest) if len(begun) == 1 else Opening(character, None, {}, line)


def _buttons(rules: RuleSet, asking: Asking[Any], character: str | None) -> dict[str, tuple[Kind, Mapping[str, Any]]]:
    """What a button says can be typed too: "fight back", "whisper". Of two that say the same, the first counts."""
    actor = character or only_character(asking)
    labelled = [
        (it.kind, it.offer, it.given)
        for whose in dict.fromkeys((actor, None))
        for it in offers_to(rules, asking, whose)
    ]
    if not actor:  # The character may be named after the verb: "reveal guard 2".
        for_anyone = (it for it in verbs_of(rules).open_to(asking.seat) if "character" in fields_of(it))
        labelled += [(it, offer, dict(offer.given)) for it in for_anyone for offer in it.offers(asking)]
    return {folded(offer.label): (kind, given) for kind, offer, given in reversed(labelled) if offer.label}


def only_character(asking: Asking[Any]) -> str | None:
    own = [id for id in asking.seat.characters if id in asking.scene.characters]
    return own[0] if len(own) == 1 and not asking.seat.is_gm else None


def arguments_of(asking: Asking[Any], opening: Opening) -> Arguments:
    assert opening.kind
    kind, given = opening.kind, dict(opening.given)
    field = fields_of(kind).get("character")
    character = opening.character or (only_character(asking) if not field or kind.role == "player" else None)
    if field and character:
        given["character"] = character
    teams = (it for it in fields_of(kind).values() if it.required and it.many and it.id_of == "characters")
    if not field and character and (team := next(teams, None)):
        given.setdefault(team.name, [character])
    if "prompt" in fields_of(kind) and "prompt" not in given:
        waiting = prompts_answered_by(kind, asking, opening.character)
        given |= {"prompt": waiting[0].id} if len(waiting) == 1 else {}
    about = subject_of(asking, "prompt", given.get("prompt")) or character
    return Arguments(kind, asking.about(about), given)


def _take_the_only_offer(arguments: Arguments) -> None:
    """A bare verb that lacks a list means what its button does: "start combat" is "Everyone fights"."""
    lacking = {it.name for it in arguments.fields if it.required and it.many and it.name not in arguments.given}
    offers = cast(Kind, arguments.kind).offers(arguments.asking) if lacking else ()
    if len(whole := [it.given for it in offers if lacking <= it.given.keys()]) == 1:
        arguments.given |= whole[0]


def _finish(arguments: Arguments) -> None:
    """Fills in what can be only one thing, and asks for the rest."""
    kind, asking = cast(Kind, arguments.kind), arguments.asking
    for field in arguments.fields:
        value = arguments.given.get(field.name)
        if (
            field.kind == "notation"
            and isinstance(value, str)
            and is_notation(value)
            and notation.parse(value).ambiguity
        ):
            raise Refusal("ambiguous", notation.parse(value).ambiguity, field="line")
        if kind is FreeRoll and field.kind == "notation" and str(value).isdigit():
            detail = f"There are no dice in {value}. Type {value}d6, or {value}d6>=5 to count hits."
            raise Refusal("bad_notation", detail, field="line")
        if not field.required or field.name in arguments.given or (field.name == "id" and takes_id_from_name(kind)):
            continue
        if field.name == "prompt":
            choices = [Choice(it.id, it.question) for it in prompts_answered_by(kind, asking, None)]
            if choices:
                detail = "Several questions wait for that answer. Name the character first, with a colon."
                raise Refusal("ambiguous", detail, field="line", choices=choices)
            raise Refusal("unknown_id", "No question is waiting for that answer.", field="line")
        choices = asking.choices(field)
        if len(choices) == 1 and not field.is_open:
            arguments.fill(field, choices[0].value)
            continue
        if field.name == "character" and choices:
            detail = f"Say who does it, as in \u201c{choices[0].label}: {verb_of(kind)}\u201d."
        else:
            listed = f"The choices are {some_of(choices)}." if choices else field.description
            listed = (
                "There is none to choose from yet." if field.has_choices and not (choices or field.is_open) else listed
            )
            detail = f"\u201c{kind.title()}\u201d needs its {field.label.lower()}. {listed}".strip()
        raise Refusal("invalid", detail, field="line", choices=choices)
