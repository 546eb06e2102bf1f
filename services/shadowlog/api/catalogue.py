"""A rule set's commands with their schemas and examples: enough to build a form for each."""

import inspect
from functools import cache
from typing import Any

from msgspec import UNSET, Struct
from msgspec.structs import replace

from shadowlog.api.schemas import standalone
from shadowlog_contracts.responses import Catalogue, CatalogueField, CatalogueItem, RuleSetSummary
from shadowlog_domain.core.basics.choices import words
from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.unions import members
from shadowlog_domain.core.basics.values import plain, tag_of
from shadowlog_domain.core.basics.words import capitalised
from shadowlog_domain.core.log.codec import RECORD_COMMANDS, codec_of
from shadowlog_domain.core.play.names import takes_id_from_name
from shadowlog_domain.core.play.verbs import verb_of
from shadowlog_domain.core.rules.asking import Asking
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.shared.editing import editable_fields


def summary_of(rules: RuleSet) -> RuleSetSummary:
    return RuleSetSummary(rules.id, rules.name, rules.summary, rules.revision)


@cache
def catalogue_of(rules: RuleSet) -> Catalogue:
    examples = examples_of(rules)
    options, defaults = standalone(rules.options), plain(rules.default_options)
    for name, value in rules.recommended_options.items():
        options["properties"][name]["default"] = value
    blank = rules.asking(rules.scene(), Seat("", "", "gm"))

    def item(kind: Any, shape: Any = None) -> CatalogueItem:
        summary, _, rest = (inspect.getdoc(kind) or "").partition("\n\n")
        schema = standalone(shape or kind, rules.options)
        if takes_id_from_name(kind):
            schema["required"] = [it for it in schema["required"] if it != "id"]
        return CatalogueItem(
            type=tag_of(kind),
            label=kind.title() if issubclass(kind, Command) else capitalised(verb_of(kind)),
            group=rules.group_of(kind) if issubclass(kind, Command) else "Questions",
            actor=next((name for name in ("character", "prompt") if name in fields_of(kind)), None),
            fields=_described(kind, blank),
            summary=" ".join(summary.split()),
            description=" ".join(rest.split()),
            role=getattr(kind, "role", "spectator"),
            schema=schema,
            example=getattr(kind, "example", None) or examples.get(tag_of(kind), {"type": tag_of(kind)}),
        )

    return Catalogue(
        rules.id,
        rules.name,
        rules.summary,
        rules.revision,
        commands=(*(item(kind, shape) for kind, shape in rules.shapes.items()), *map(item, RECORD_COMMANDS)),
        queries=tuple(map(item, rules.queries)),
        events=tuple(map(tag_of, members(codec_of(rules).event))),
        options=options,
        option_fields=tuple(replace(it, default=defaults[it.name]) for it in _described(rules.options, blank)),
        sheet_fields=tuple(replace(_field(it, blank), section=section) for section, it in editable_fields(rules.sheet)),
        recommended_options=rules.recommended_options,
        templates=rules.templates,
        imports=(*(importer.name for importer in rules.importers), "a character saved from Shadowlog"),
    )


def _described(kind: type[Struct], blank: Asking[Any]) -> tuple[CatalogueField, ...]:
    """Who and what come first, then the rest in the order that the rule declares them."""
    fields = [
        field._replace(required=False) if field.name == "id" and takes_id_from_name(kind) else field
        for field in fields_of(kind).values()
    ]
    fields.sort(
        key=lambda field: (
            field.name not in ("character", "prompt") and (field.name, field.required) != ("name", True),
            not field.required,
        )
    )
    return tuple(_field(field, blank) for field in fields)


def _field(field: Field, blank: Asking[Any]) -> CatalogueField:
    """`blank` is an empty scene: what can be named even there, such as the game's skills, is the same in every run."""
    parts = tuple(_field(part, blank) for part in (field.key, field.item) if part)
    return CatalogueField(
        name=field.name,
        label=field.label,
        description=field.description,
        kind=field.kind,
        required=field.required,
        many=field.many,
        default=None if field.default is UNSET else field.default,
        unit=field.unit,
        decimals=field.decimals,
        least=field.least,
        most=field.most,
        values=tuple(words(field.values) or blank.choices(field)),
        names_something=bool(field.id_of or field.lookup),
        claim=field.claim,
        is_open=field.is_open,
        fields=_described(field.groups[0], blank) if len(field.groups) == 1 else parts,
        variants=tuple(_variant(group, blank) for group in field.groups) if len(field.groups) > 1 else (),
    )


def _variant(group: type[Struct], blank: Asking[Any]) -> CatalogueField:
    config = group.__struct_config__
    return CatalogueField(
        name=str(config.tag),
        label=words([str(config.tag)])[0].label,
        description="",
        kind="group",
        required=True,
        default={config.tag_field: config.tag},
        fields=_described(group, blank),
    )


def examples_of(rules: RuleSet) -> dict[str, dict[str, Any]]:
    """The first use of each command in the tour, and the shared commands with the tour's first character."""
    toured = list(rules.tour.commands()) if rules.tour else []
    adding = next((command for command in toured if command["type"].endswith(".add_character")), {"id": "kit"})
    character = adding["id"]
    note = {"type": "note", "text": "The van is parked behind the noodle bar."}
    roll = {"type": "roll", "dice": "2d6+1", "reason": "how long the rain lasts"}
    spot = {"x_cm": 300, "y_cm": 750}
    shared: list[dict[str, Any]] = [
        note,
        roll,
        {"type": "advance_time", "hours": 8},
        {"type": "adjust", "character": character, "figure": "name", "to": "Nightjar", "reason": "a new street name"},
        {"type": "set_hidden", "character": character, "hidden": True},
        {"type": "remove_character", "character": character},
        {"type": "set_options", "options": {"table_dice": "all"}},
        {"type": "cancel_prompt", "prompt": "p12"},
        {"type": "set_counter", "name": "Heat", "value": 2, "limit": 6},
        {"type": "spawn", "count": 2}
        | ({"template": rules.templates[-1].id} if rules.templates else {"copy": character}),
        {"type": "bring_character", "id": "nightjar", "name": "Nightjar", "sheet": {}},
        {"type": "update_character", "character": character, "command": adding},
        {"type": "request", "command": {"type": "advance_time", "hours": 8}},
        {"type": "grant", "request": "q12"},
        {"type": "deny", "request": "q12", "reason": "Not with the alarm ringing."},
        {"type": "batch", "commands": [note, roll]},
        {"type": "dispute", "seq": 2, "reason": "That was never said at the table."},
        {"type": "reply", "seq": 2, "text": "I heard it too."},
        {"type": "withdraw_dispute", "seq": 2},
        {"type": "dismiss_dispute", "seq": 2, "reason": "It was, just before the break."},
        {"type": "place", "character": character, "at": spot},
        {"type": "move_to", "character": character, "at": spot},
        {"type": "set_cover", "character": character, "cover": None},
        {"type": "start_fight"},
        {"type": "join_fight", "character": character},
        {"type": "leave_fight", "character": character},
        {"type": "set_initiative", "character": character, "to": 12},
        {"type": "end_zone", "zone": "z12"},
        {"type": "give", "character": character, "to": "nightjar", "money": 100},
        {"type": "edit_sheet", "character": character, "changes": {"skills": adding.get("skills", {})}},
        {"type": "report_roll", "faces": [7]},
        {"type": "stop_waiting"},
        {"type": "reveal_dice"},
        {"type": "close_run"},
        {"type": "open_record"},
        {"type": "redact", "seqs": [2], "reason": "A real name."},
    ]
    return {command["type"]: command for command in (*reversed(toured), *shared)}
