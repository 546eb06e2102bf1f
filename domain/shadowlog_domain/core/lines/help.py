"""The answer to `help` and `help shoot`."""

from collections import defaultdict
from typing import Any

from shadowlog_domain.core.basics.choices import either
from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.words import spaced
from shadowlog_domain.core.lines.grammar import UNSPOKEN, declared, verbs_in
from shadowlog_domain.core.lines.patterns import words_in
from shadowlog_domain.core.lines.tokens import keys_of
from shadowlog_domain.core.play.verbs import Kind, verb_of, verbs_of
from shadowlog_domain.core.rules.asking import Asking
from shadowlog_domain.core.rules.ruleset import RuleSet

_HOW = (
    "Say who does what: Razor shoots guard 2 with the predator. Give a figure with its name, as in spend 2, "
    "and your own words in quotes. Dice such as 2d6+1 are a roll. Type help and a verb for more."
)
_OF_THE_RECORD = (
    "The record: log, recap, again, undo, redo, void N, restore N, amend N ..., insert after N ..., rewind to N"
)


def first_word(line: str) -> str:
    return next(iter(line.strip().lstrip("/!").lower().split()), "")


def help_for(rules: RuleSet, asking: Asking[Any], line: str) -> str | None:
    """None unless the line asks for help."""
    if first_word(line) not in ("help", "?"):
        return None
    verbs, topic = verbs_of(rules), " ".join(line.split()[1:])
    if not topic:
        groups: dict[str, list[str]] = defaultdict(list)
        for it in verbs.open_to(asking.seat):
            groups[rules.group_of(it)].append(verb_of(it))
        return "\n".join([_HOW, *(f"{group}: {', '.join(names)}" for group, names in groups.items()), _OF_THE_RECORD])
    keys = keys_of(topic[:200])
    if not (kinds := [it for it in verbs.kinds if (it, keys) in verbs_in(rules).spoken]):
        raise verbs.unknown(topic, asking.seat, "line")
    return "\n\n".join(map(_explained, [it for it in kinds if keys_of(verb_of(it)) == keys] or kinds))


def _explained(kind: Kind) -> str:
    rule = " ".join((kind.__doc__ or "").replace("`", "").split())
    fields = sorted((it for it in fields_of(kind).values() if it.name not in UNSPOKEN), key=lambda it: not it.required)
    usage = " ".join([verb_of(kind), *(it.label.upper() for it in fields if it.required and it.name != "character")])
    others = [words_in(it) for it in (*kind.also_called, *declared(kind, "phrases"))]
    return "\n".join(
        [usage, rule, *map(_field, fields), *([f"Also: {'; '.join(dict.fromkeys(others))}"] * bool(others))]
    )


def _field(field: Field) -> str:
    unit = f" (in {field.unit})" if field.unit and field.unit != field.name else ""
    values = f" One of {either(map(spaced, field.values))}." if field.values else ""
    return f"  {spaced(field.name)}{unit}: {field.description}{values}"
