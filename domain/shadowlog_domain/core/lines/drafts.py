"""From what a line has said to a command as JSON, with what it may leave unsaid."""

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from shadowlog_domain.core.basics.choices import Choice
from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.lines.grammar import term_parts
from shadowlog_domain.core.lines.pairs import Whole
from shadowlog_domain.core.lines.patterns import Given, Implied, Path, field_at, fields_along
from shadowlog_domain.core.lines.slots import Each
from shadowlog_domain.core.lines.vocabulary import SMALLER
from shadowlog_domain.core.play.names import Json, subject_of, takes_id_from_name
from shadowlog_domain.core.play.offers import prompts_answered_by
from shadowlog_domain.core.play.verbs import Kind
from shadowlog_domain.core.rules.asking import Asking
from shadowlog_domain.core.rules.faults import or_else
from shadowlog_domain.core.rules.shared.adjust import NO_REASON


class Opening(NamedTuple):
    """A line up to where its verb may start."""

    kind: Kind
    at: int
    subjects: tuple[str, ...]
    about: Asking[Any]
    amended: Json | None = None
    """The command that the line changes, if it gives only what differs."""

    def asking(self, given: Given) -> Asking[Any]:
        """For the choices of the next field."""
        character, known = self.about.character, dict(self.amended or {})
        for path, value in given:
            value = value.values[0] if isinstance(value, Each) else value
            character = subject_of(self.about, path[-1], value) or character
            if isinstance(value, str) and not path[1:] and (field := fields_of(self.kind)[path[0]]).has_choices:
                known |= {} if field.many else {field.name: value}
        return self.about.about(character, known)


class Draft(NamedTuple):
    kind: Kind
    commands: tuple[Json, ...]
    missing: tuple[Path, ...]

    @property
    def command(self) -> Json:
        return batch_of(list(self.commands))

    def is_like(self, other: "Draft") -> bool:
        """The same, but for fields that are given their defaults."""
        defaults = {it.name: it.default for it in fields_of(self.kind).values() if not it.required}
        return [defaults | it for it in self.commands] == [defaults | it for it in other.commands]


def singles_of(command: Json) -> list[Json]:
    return list(command["commands"]) if command["type"] == "batch" else [command]


def batch_of(commands: list[Json]) -> Json:
    singles = [it for command in commands for it in singles_of(command)]
    return commands[0] if len(commands) == 1 else {"type": "batch", "commands": singles}


def changed(command: Json, change: Json) -> Json:
    """A group keeps the fields that the change does not name."""
    inner = {name: it for name, it in change.items() if isinstance(it, dict) and isinstance(command.get(name), dict)}
    return command | change | {name: changed(command[name], it) for name, it in inner.items() if "type" not in it}


def only_character(asking: Asking[Any]) -> str | None:
    own = [id for id in asking.seat.characters if id in asking.scene.characters]
    return own[0] if len(own) == 1 and not asking.seat.is_gm else None


def draft_of(opening: Opening, given: Given, asking: Asking[Any]) -> Draft:
    each = next((value.values for _, value in given if isinstance(value, Each)), (None,))
    spread = [tuple((path, one if isinstance(value, Each) else value) for path, value in given) for one in each]
    finished = [_finished(opening, it) for it in spread]
    missing = dict.fromkeys(path for _, paths in finished for path in paths)
    return Draft(opening.kind, tuple(command for command, _ in finished), tuple(missing))


def _finished(opening: Opening, given: Given) -> tuple[Json, list[Path]]:
    kind = opening.kind
    command: Json = {"type": tag_of(kind)}
    for path, value in given:
        if not isinstance(value, Implied):
            _put(kind, command, path, value)
    if opening.amended:
        return changed(_without_its_time(opening.amended, command), command), []
    fields, asking = fields_of(kind), opening.asking(given)
    if "character" in fields and kind.role == "player" and (own := only_character(asking)):
        command.setdefault("character", own)
    _join_the_team(kind, command, asking)
    missing: list[Path] = []
    for path, value in _unsaid(kind, given, asking.about(asking.character, command)).items():
        if _has(command, path):
            continue
        if value is ...:
            is_outright = any(said == path[:1] and isinstance(it, Whole) for said, it in given)
            missing += [] if is_outright else [path]
        else:
            _put(kind, command, path, Whole(value))
    for field in sorted(fields.values(), key=lambda it: it.name not in ("prompt", "character")):
        if field.required and field.name not in command and not (field.name == "id" and takes_id_from_name(kind)):
            asking = asking.about(command.get("character") or asking.character, command)
            if (value := _the_only_one(opening, field, asking)) is None:
                missing.append((field.name,))
            else:
                command[field.name] = value
        elif field.name in command:
            missing += _lacking(field, command[field.name], (field.name,))
    return command, sorted(missing, key=lambda it: not field_at(kind, it).required)


def _without_its_time(old: Json, change: Json) -> Json:
    """A length of time is replaced whole: "30 minutes" in place of 2 hours is not both."""
    units = {*SMALLER, "seconds", "months"}
    kept = {name: it for name, it in old.items() if name not in units or not units & change.keys()}
    groups = (name for name, it in kept.items() if isinstance(it, dict) and isinstance(change.get(name), dict))
    return kept | {name: _without_its_time(kept[name], change[name]) for name in groups}


def _unsaid(kind: Kind, given: Given, asking: Asking[Any]) -> dict[Path, Any]:
    """What the command and its verb mean by fields that are left out. `...` is for one that must be said."""
    found = {tuple(name.split(".")): it for name, it in or_else(Json(), lambda: dict(kind.unsaid(asking))).items()}
    for path, value in given:
        if isinstance(value, Implied) and (aliases := field_at(kind, path).aliases):
            known: Iterable[Choice] = or_else((), partial(aliases, asking))
            fitting = [it.value for it in known if it.label == value.alias]
            found[path] = fitting[0] if len(fitting) == 1 else ...
    return found


def _join_the_team(kind: Kind, command: Json, asking: Asking[Any]) -> None:
    """A player who names nobody, or only others, is in it too."""
    team = team_field(kind)
    if team and team.required and kind.role == "player" and (own := only_character(asking)):
        command[team.name] = list(dict.fromkeys((own, *command.get(team.name, ()))))


def team_field(kind: Kind) -> Field | None:
    """The list that a subject goes to, in a command that is no one character's."""
    fields = fields_of(kind)
    lists = (it for it in fields.values() if it.many and it.id_of == "characters")
    named = (it for it in lists if it.required or it.name == "characters")
    return None if {"character", "prompt"} & fields.keys() else next(named, None)


def _the_only_one(opening: Opening, field: Field, asking: Asking[Any]) -> Any:
    """Never someone whom it is done to."""
    if field.name == "reason":
        return NO_REASON
    if field.name == "prompt":
        waiting = prompts_answered_by(opening.kind, asking, None)
        return waiting[0].id if len(waiting) == 1 and not opening.subjects else None
    if field.is_open or (
        field.id_of == "characters" and not field.lookup and (field.name, opening.kind.role) != ("character", "player")
    ):
        return None
    choices = asking.choices(field)
    return (
        None
        if len(choices) != 1 or field.name.startswith("target")
        else [choices[0].value]
        if field.many
        else choices[0].value
    )


def _lacking(field: Field, value: Any, path: Path) -> list[Path]:
    found: list[Path] = []
    for group in (value if isinstance(value, list) else [value]) if len(field.groups) == 1 else ():
        if isinstance(group, dict) and "type" not in group:
            if parts := term_parts(field):
                group.setdefault(parts["text"], "modifier")
            for inner in fields_of(field.groups[0]).values():
                if inner.name in group:
                    found += _lacking(inner, group[inner.name], (*path, inner.name))
                elif inner.required and inner.name != "id":
                    found.append((*path, inner.name))
    return found


def _has(holder: Any, path: Path) -> bool:
    if isinstance(holder, list):
        return all(_has(it, path) for it in holder)
    return not path or not isinstance(holder, dict) or (path[0] in holder and _has(holder[path[0]], path[1:]))


def _put(kind: Kind, holder: Json, path: Path, value: Any) -> None:
    """In a list of groups, a field that the last one has already starts the next."""
    for i, field in enumerate(fields_along(kind, path[:-1])):
        if not field.many:
            holder = holder.setdefault(field.name, {})
            continue
        items = holder.setdefault(field.name, [])
        if not items or (_has(items[-1], path[i + 1 :]) and not field_at(kind, path).many):
            items.append({})
        holder = items[-1]
    if isinstance(value, Whole):
        holder[path[-1]] = value.value
    elif field_at(kind, path).many and not isinstance(value, list):
        holder.setdefault(path[-1], []).append(value)
    else:
        holder[path[-1]] = value
