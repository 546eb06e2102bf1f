"""Two views compared field by field, and told in the game's words and units."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec import UNSET, Struct
from msgspec.structs import astuple, replace

from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.values import Value, plain
from shadowlog_domain.core.basics.words import listing, said, spaced
from shadowlog_domain.core.rules.faults import or_else
from shadowlog_domain.core.rules.fight_state import Stance
from shadowlog_domain.core.rules.scene import OpenPrompt, OpenRequest, View

_MAX_NAMED = 8


class Difference(Value):
    path: str
    before: Any
    after: Any
    text: str


class _Step(NamedTuple):
    """One step into a view: its key in a path, and its word in a sentence."""

    key: str
    word: str
    field: Field | None = None


class _Verbs(NamedTuple):
    """In tenses that suit "wounds" as well as "hp"."""

    go: str
    become: str
    appear: str
    disappear: str
    gain: str
    lose: str
    change: str


_Path = tuple[_Step, ...]
_FORESEEN = _Verbs(*(f"would {verb}" for verb in _Verbs._fields))
_RECALLED = _Verbs("went", "became", "appeared", "disappeared", "gained", "lost", "changed")


def between_states(before: object, after: object) -> tuple[Difference, ...]:
    """What a correction would do."""

    def subject(path: _Path) -> str:
        if path[0].key == "stances":
            return _of(names.get(path[1].key, ""), path[2:])
        return _of(path[1].word, path[2:]) if path[0].key == "characters" else f"The {_words(path)}"

    names = {id: it.name for view in (before, after) for id, it in getattr(view, "characters", {}).items()}
    unlike = _unlike(_comparable(before, names), _comparable(after, names), ())
    return tuple(_told(subject(path), _FORESEEN, path, was, now, names) for path, was, now in unlike)


def _comparable(view: Any, cast: Iterable[str]) -> Any:
    """Without what only repeats the rest, and with a stance for everyone, so that a first place is told as a place."""
    if not isinstance(view, View):
        return view
    return replace(view, conditions={}, fights=0, stances=dict.fromkeys(cast, Stance()) | view.stances)


def between_sheets(before: Any, after: Any) -> tuple[Difference, ...]:
    """What an entry did. None stands for a character who is not there."""
    name = _name_of(after or before) or ""
    return tuple(_told(_of(name, path), _RECALLED, path, was, now, {}) for path, was, now in _unlike(before, after, ()))


def _of(name: str, path: _Path) -> str:
    return f"{name}'s {_words(path)}" if path else name


def _words(path: _Path) -> str:
    return " ".join(step.word for step in path if step.word.strip())


def _name_of(value: Any) -> str | None:
    if isinstance(value, OpenPrompt | OpenRequest):
        return f"\u201c{value.question if isinstance(value, OpenPrompt) else value.text}\u201d"
    name = value.get("name") if isinstance(value, dict) else getattr(value, "name", None)
    return name if isinstance(name, str) else None


def _parts(value: Any, field: Field | None) -> dict[str, tuple[_Step, Any]] | None:
    if isinstance(value, Struct):
        described = zip(fields_of(type(value)).values(), astuple(value), strict=True)
        return {
            it.name: (_Step(it.name, _in_a_sentence(it.label), it), part) for it, part in described if part is not UNSET
        }
    if isinstance(value, dict):
        return {
            str(key): (_Step(str(key), spaced(str(key)), field and field.item), part) for key, part in value.items()
        }
    if isinstance(value, tuple | list):
        return {str(i): (_Step(str(i), f"#{i + 1}", field), part) for i, part in enumerate(value)}
    return None


def _in_a_sentence(label: str) -> str:
    return label if label[:2].isupper() else label[:1].lower() + label[1:]


def _unlike(old: Any, new: Any, path: _Path) -> Iterator[tuple[_Path, Any, Any]]:
    if old == new:
        return
    field = path[-1].field if path else None
    was, now = _parts(old, field), _parts(new, field)
    is_one_value = field and field.say and not isinstance(old, dict)
    if was is None or now is None or is_one_value or (isinstance(old, tuple | list) and len(was) != len(now)):
        yield path, old, new
        return
    for key, (step, _) in (was | now).items():
        before, after = (side[key][1] if key in side else None for side in (was, now))
        yield from _unlike(before, after, (*path, step._replace(word=_name_of(after) or _name_of(before) or step.word)))


def _told(subject: str, verbs: _Verbs, path: _Path, was: Any, now: Any, names: Mapping[str, str]) -> Difference:
    field = path[-1].field if path else None
    told = Difference(".".join(step.key for step in path), plain(was), plain(now), "")
    if field and field.id_of == "characters":
        was, now = (
            tuple(names.get(id, id) for id in it) if isinstance(it, tuple) else names.get(it, it) for it in (was, now)
        )
    if now is None:
        happened = verbs.disappear
    elif was is None:
        happened = (
            verbs.appear
            if isinstance(now, dict | Struct) and not (field and field.say)
            else f"{verbs.become} {_said(now, field)}"
        )
    elif isinstance(now, tuple | list) and not (field and field.say):
        happened = _gains_and_losses(verbs, was, now)
    elif (before := _said(was, field)) == (after := _said(now, field)):
        happened = verbs.change
    else:
        happened = f"{verbs.go} from {before} to {after}"
    return replace(told, text=f"{subject} {happened}.")


def _gains_and_losses(verbs: _Verbs, was: Sequence[Any], now: Sequence[Any]) -> str:
    before, after = (Counter(_name_of(item) or said(plain(item)) for item in side) for side in (was, now))
    changes = ((verbs.gain, list((after - before).elements())), (verbs.lose, list((before - after).elements())))
    told = (f"{verb} {listing(items) if len(items) <= _MAX_NAMED else len(items)}" for verb, items in changes if items)
    return " and ".join(told) or verbs.change


def _said(value: Any, field: Field | None) -> str:
    if field and field.say:
        return or_else(str(value), partial(field.say, value))
    if isinstance(value, str) and field and field.kind == "text":
        return value
    return said(plain(value)) + (f" {field.unit}" if field and field.unit else "")
