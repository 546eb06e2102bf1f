"""The named schemas of the OpenAPI document: the API's own types, then each rule set's under its prefix."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, get_type_hints

from shadowlog.api.catalogue import examples_of
from shadowlog.api.placeholders import AskedCommand, GameCommand, SingleCommand
from shadowlog.api.schemas import COMPONENTS, Schema, components, reachable, ref, renamed
from shadowlog_domain.core.corrections.proposal import Preview
from shadowlog_domain.core.log import record_commands
from shadowlog_domain.core.log.awaiting_dice import AwaitDice
from shadowlog_domain.core.log.codec import RECORD_COMMANDS, RECORD_EVENTS
from shadowlog_domain.core.rules.ruleset import SHARED_COMMANDS, SHARED_EVENTS, RuleSet
from shadowlog_domain.core.rules.scene import Character, Glimpse
from shadowlog_domain.core.rules.shared.batch import Batch
from shadowlog_domain.core.rules.shared.cast import SheetFiled
from shadowlog_domain.core.rules.shared.requests import Grant, Request
from shadowlog_domain.core.views.serving import HiddenCorrection, HiddenEntry, ServedEntry

_ROUTED = (
    record_commands.OpenRun,
    record_commands.Reopen,
    record_commands.Correct[GameCommand],
    record_commands.SpendDice[GameCommand],
    AwaitDice[GameCommand],
)
_WRAPPERS = (Batch[SingleCommand], Request[AskedCommand], Grant[AskedCommand])
_SHARED_EVENTS = (*SHARED_EVENTS, *RECORD_EVENTS, SheetFiled[Character])
_ALIASES = {"Value": "Answer", "View": "AnyState", "Character": "Sheet", "Served": "Entry", "SentCommand": "Command"}


class Components:
    def __init__(self, kinds: Iterable[Any], rulesets: Sequence[RuleSet]) -> None:
        self._rulesets = rulesets
        shared = (*SHARED_COMMANDS, *_WRAPPERS, *RECORD_COMMANDS, *_ROUTED, *_SHARED_EVENTS)
        kinds = (*kinds, *shared, Glimpse, Preview, ServedEntry, HiddenEntry, HiddenCorrection)
        schemas, found = components(kinds)
        names = {name: _plain_name(name) for name in found}
        assert len(set(names.values())) == len(names), (
            f"two schemas have one name: {Counter(names.values()).most_common(1)}"
        )
        self.of = dict(zip(kinds, renamed(schemas, names), strict=True))
        self.named: dict[str, Schema] = {names[name]: renamed(schema, names) for name, schema in found.items()}
        for rules in rulesets:
            self._add(rules, found)
        self._fill_in()

    def _add(self, rules: RuleSet, shared: dict[str, Schema]) -> None:
        declared = (
            *rules.commands,
            *rules.events,
            *rules.queries,
            *_answers(rules),
            rules.view,
            rules.sheet,
            rules.options,
        )
        # A variant's inherited types, and the kit's own options, are named already.
        kinds = tuple(kind for kind in dict.fromkeys(declared) if kind not in self.of)
        schemas, found = components(kinds)
        prefix = _camel(rules.id)
        names: dict[str, str] = {}
        # A class with the name of one of the core's keeps that name, and the core's stays shared.
        cores = {name: name.rpartition(".")[2] for name in found if name.startswith("shadowlog_domain.core.")}
        cores = {name: short for name, short in cores.items() if found[name] == shared.get(short)}
        schemas, found = (
            renamed(schemas, cores),
            {name: renamed(it, cores) for name, it in found.items() if name not in cores},
        )
        for name, schema in found.items():
            if (short := name.rpartition(".")[2]) in cores.values():
                names[name] = prefix + short
            elif schema != shared.get(name):
                # Where two of a rule set's classes share a name, msgspec puts the module before it.
                names[name] = prefix + _camel(re.sub(r"^shadowlog_domain_+[a-z0-9]+_+", "", name))
        if rules.view in kinds:
            names[schemas[kinds.index(rules.view)]["$ref"].removeprefix(COMPONENTS)] = f"{prefix}State"
        assert len(set(names.values())) == len(names), f"two schemas of {rules.id} have one name"
        self.named |= {names[name]: renamed(found[name], names) for name in names}
        self.of |= dict(zip(kinds, renamed(schemas, names), strict=True))
        examples = examples_of(rules)
        for kind in (*rules.commands, *SHARED_COMMANDS, *RECORD_COMMANDS):
            schema = self.resolve(self.of[kind])
            if _tag(schema) in examples:
                schema.setdefault("examples", [examples[_tag(schema)]])

    def _fill_in(self) -> None:
        every = self._rulesets
        singles = [*(kind for rules in every for kind in rules.commands), *SHARED_COMMANDS]
        game = [*singles, *_WRAPPERS]
        states = [self.of[view] for view in dict.fromkeys(rules.view for rules in every)]
        served = [self.resolve(state)["properties"]["characters"]["additionalProperties"] for state in states]
        sheets = [option for union in served for option in union["anyOf"] if option != self.of[Glimpse]]
        sheets += [self.of[rules.sheet] for rules in every if self.of[rules.sheet] not in sheets]
        self.named |= {
            "SingleCommand": self._one_of(singles),
            "AskedCommand": self._one_of([*singles, Batch[SingleCommand]]),
            "GameCommand": self._one_of(game),
            "Command": self._one_of([*game, *RECORD_COMMANDS]),
            "RecordedCommand": self._one_of([*game, *RECORD_COMMANDS, *_ROUTED]),
            "Event": self._one_of([*(kind for rules in every for kind in rules.events), *_SHARED_EVENTS]),
            "AnyQuery": self._one_of([kind for rules in every for kind in rules.queries]),
            "Answer": {"anyOf": [self.of[kind] for rules in every for kind in _answers(rules)]},
            "Entry": {"anyOf": [self.of[ServedEntry], self.of[HiddenCorrection], self.of[HiddenEntry]]},
            "AnyState": {"anyOf": states},
            "Sheet": {"anyOf": sheets},
            "Seen": {"anyOf": [ref("Sheet"), self.of[Glimpse]]},
        }

    def _one_of(self, kinds: list[Any]) -> Schema:
        options = [self.of[kind] for kind in dict.fromkeys(kinds)]
        mapping = {_tag(self.resolve(option)): option["$ref"] for option in options}
        return {"oneOf": options, "discriminator": {"propertyName": "type", "mapping": mapping}}

    def resolve(self, reference: Schema) -> Schema:
        return self.named[reference["$ref"].removeprefix(COMPONENTS)]

    def settle(self, requests: list[Schema], everything: Any) -> dict[str, Schema]:
        """Those in use. What is only ever served may gain fields in a later version, so it is left open."""
        sent = reachable(requests, self.named)
        whole = reachable([ref("Event"), ref("AnyState"), ref("Answer")], self.named) - sent
        used = reachable([everything], self.named)
        for name in used - sent:
            self.named[name].pop("additionalProperties", None)
        for name in whole:
            # A default of a served field says only what old logs leave out.
            schema = self.named[name]
            if "properties" in schema and not name.endswith("Options"):
                schema["required"] += [field for field, its in schema["properties"].items() if "default" in its]
        return {name: self.named[name] for name in sorted(used)}


def _camel(name: str) -> str:
    return "".join(part[:1].upper() + part[1:] for part in re.split("[_.-]", name))


def _answers(rules: RuleSet) -> list[Any]:
    return [get_type_hints(query.answer)["return"] for query in rules.queries]


def _tag(schema: Schema) -> str:
    return str(schema["properties"]["type"]["enum"][0])


def _plain_name(name: str) -> str:
    """Drops a generic's arguments, but keeps apart an edit as it is sent and as it is served."""
    base, _, arguments = name.partition("_")
    if base == "Command" or "command.Command" in arguments:
        return f"Recorded{base}"
    return _ALIASES.get(base, base)
