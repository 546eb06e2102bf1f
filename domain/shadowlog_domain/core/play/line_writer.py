"""Writes a command as a line that reads back as the same command."""

import re
from itertools import repeat
from typing import Any

import msgspec

from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.values import plain
from shadowlog_domain.core.basics.words import spaced
from shadowlog_domain.core.log.codec import codec_of
from shadowlog_domain.core.play.lines import read_line
from shadowlog_domain.core.play.names import Resolver, subject_of
from shadowlog_domain.core.play.verbs import verb_of
from shadowlog_domain.core.rules.asking import Asking
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.ruleset import RuleSet


def quoted(text: str) -> str:
    if re.fullmatch(r"[^\s\[{\"\u201c\u201d,][^\s,]*", text) and text.lower() not in ("none", "null"):
        return text
    return '"' + re.sub('(["\u201c\u201d\\\\])', r"\\\1", text) + '"'


def line_for(rules: RuleSet, asking: Asking[Any], command: Command[Any]) -> str:
    """It starts with every field spelled out, and takes each shorter way that still means the same."""
    kind, sent = type(command), plain(command)
    about = asking.about(sent.get("character") or subject_of(asking, "prompt", sent.get("prompt")), sent)
    fields = [
        it
        for it in fields_of(kind).values()
        if it.name in sent and (it.required or getattr(command, it.name) != it.default)
    ]
    fields.sort(key=lambda field: (field.name != "character", not field.required))
    ways = [_ways(field, sent[field.name], about) for field in fields]
    parts = [its[-1] for its in ways]

    def line() -> str:
        first = [part for part in parts if part.endswith(":")]
        return " ".join(filter(None, (*first, verb_of(kind), *(part for part in parts if part not in first))))

    def means_the_same() -> bool:
        try:
            read = Resolver(rules, asking, repeat("new")).decoded(
                read_line(rules, asking, line()), codec_of(rules).command, "command"
            )
        except Refusal:
            return False
        return bool(read == command)

    for i, its in enumerate(ways):
        for way in its:
            parts[i] = way
            if means_the_same():
                break
    return line()


def _ways(field: Field, value: Any, asking: Asking[Any]) -> list[str]:
    """Shortest first. The last always works."""
    names = {choice.value: choice.label for choice in asking.nameable(field)} if field.id_of != "prompts" else {}
    items = value if isinstance(value, list) else [value]
    spelled = quoted(value) if isinstance(value, str) else msgspec.json.encode(value).decode()
    ways = [""]
    if isinstance(value, bool):
        ways.append(("" if value else "no ") + spaced(field.name))
    elif items and all(isinstance(item, str | int) for item in items):
        spoken = " ".join(str(names.get(item, item)) for item in items)
        ways += [f"{spoken}:"] if field.name == "character" else []
        ways += [f"{spoken} {field.unit}"] if field.unit else []
        ways += [spoken] if field.required or not isinstance(value, int) else []
        ways += [quoted(spoken), f"{field.label.lower()} {spoken}"]
    return [*ways, f"{field.name}={spelled}"]
