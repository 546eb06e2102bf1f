"""What each field of a half-filled form could name, so that nobody has to type an id."""

from collections.abc import Iterable, Iterator
from typing import Any

from shadowlog_domain.core.basics.choices import Choice
from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.play.names import Json, subject_of
from shadowlog_domain.core.play.verbs import verbs_of
from shadowlog_domain.core.rules.asking import Asking
from shadowlog_domain.core.rules.ruleset import RuleSet


def pickers_for(rules: RuleSet, asking: Asking[Any], draft: Json) -> dict[str, tuple[Choice, ...]]:
    """By the path of each field, such as `targets/character`. A map's own path gives its keys."""
    kind = next((it for it in rules.shapes if tag_of(it) == draft.get("type")), None)
    if not kind:
        raise verbs_of(rules).unknown(str(draft.get("type", "")), asking.seat, "command/type")
    given: Json = {}
    # Whose command it is comes first, since the other choices depend on it.
    for field in sorted(fields_of(kind).values(), key=lambda it: it.name not in ("character", "prompt")):
        value = draft.get(field.name)
        # A lookup is shown only values that were on offer, as it is by an action.
        if not field.many and any(value == it.value for it in asking.about(asking.character, given).nameable(field)):
            given[field.name] = value
            asking = asking.about(subject_of(asking, field.name, value) or asking.character, given)
    return dict(_pickers(fields_of(kind).values(), asking, ""))


def _pickers(fields: Iterable[Field], asking: Asking[Any], path: str) -> Iterator[tuple[str, tuple[Choice, ...]]]:
    for field in fields:
        named = field.key or field
        if named.id_of or named.lookup:
            yield path + field.name, tuple(asking.choices(named))
        for group in (field.item or field).groups:
            yield from _pickers(fields_of(group).values(), asking, f"{path}{field.name}/")
