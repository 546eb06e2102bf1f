"""Seeded commands that fit their schema and may make no sense at all."""

import copy
from collections.abc import Iterator
from random import Random
from typing import Any

from msgspec import inspect

from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.rules.ruleset import SHARED_COMMANDS, RuleSet
from shadowlog_domain.core.rules.tour import Step, Tour
from shadowlog_domain.testing.game import Game, Json, plain

NOTATIONS = ["1d6", "2d6+1", "3d10", "0", "7", "1d6-9", "1d6/2", "20d10", "3d6!", "999999"]


def leaves(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(child, (*path, str(key)))
    else:
        yield path, value


class Fuzzer:
    def __init__(self, rules: RuleSet, tour: Tour, random: Random) -> None:
        self.random = random
        self.tour = tour
        kinds = (*rules.commands, *SHARED_COMMANDS)
        self.types: dict[str, Any] = dict(zip(map(tag_of, kinds), inspect.multi_type_info(kinds), strict=True))
        self.options: Any = inspect.type_info(rules.options)
        self._seen: tuple[Any, Any] = None, None
        self.known: dict[str, list[Any]] = {}
        for step in tour.steps:
            for path, value in leaves(step.command):
                name = next(part for part in reversed(path) if not part.isdigit())
                self.known.setdefault(name, []).append(value)

    @property
    def state(self) -> Any:
        """Most commands are refused, and leave it as it was."""
        if self._seen[0] is not self.game.scene:
            self._seen = self.game.scene, self.game.state()
        return self._seen[1]

    def command(self, game: Game) -> Any:
        """A step of the tour with some fields changed, or a command made from nothing."""
        self.game = game
        roll = self.random.random()
        if roll < 0.08 and game.scene.characters:
            return self.adjustment(game)
        if roll < 0.11:
            field = self.random.choice(self.options.fields)
            return {"type": "set_options", "options": {field.name: self.value(field.type, field.name)}}
        if roll < 0.4:
            return self.value(self.random.choice(list(self.types.values())), "")
        return self.varied(game, self.random.choice(self.tour.steps), self.random.randrange(3))

    def varied(self, game: Game, step: Step, changes: int) -> Json:
        self.game = game
        command = copy.deepcopy(step.naming(game.scene.prompts))
        fields = self.types[command["type"]].fields if command["type"] in self.types else ()
        for field in self.random.sample(fields, min(len(fields), changes)):
            command[field.encode_name] = self.value(field.type, field.name)
        return command

    def adjustment(self, game: Game) -> Json:
        character = self.random.choice(list(game.scene.characters))
        sheet = self.random.choice([self.state["characters"][character], plain(game.sheet(character))])
        path, now = self.random.choice([leaf for leaf in leaves(sheet) if isinstance(leaf[1], int)])
        to = not now if isinstance(now, bool) else self.random.choice([0, 1, -1, now + 1, now * 2, 12, 100])
        return {"type": "adjust", "character": character, "figure": ".".join(path), "to": to, "reason": "why"}

    def value(self, info: inspect.Type, name: str) -> Any:
        choice = self.random.choice
        match info:
            case inspect.Metadata(extra_json_schema={"x-id-of": "characters"}) if self.game.scene.characters:
                return choice(list(self.game.scene.characters))
            case inspect.Metadata(extra_json_schema={"x-id-of": kind}) if self.state.get(kind):
                return choice(list(self.state[kind]))
            case inspect.Metadata(extra_json_schema={"examples": ["2d6+1"]}):
                return choice(NOTATIONS)
            case inspect.Metadata():
                return self.value(info.type, name)
            case inspect.UnionType():
                return self.value(choice(info.types), name)
            case inspect.StructType():
                tag = {info.tag_field: info.tag} if info.tag_field else {}
                wanted = [field for field in info.fields if field.required or self.random.random() < 0.3]
                return tag | {field.encode_name: self.value(field.type, field.name) for field in wanted}
            case inspect.IntType(ge=int(low), le=int(high)):
                small = min(max(self.random.randint(-1, 7), low), high)
                return choice([low, high, small, small, small, small])
            case inspect.LiteralType():
                return choice(info.values)
            case inspect.BoolType():
                return choice([True, False])
            case inspect.StrType():
                return choice([v for v in self.known.get(name, []) if isinstance(v, str)] * 2 + ["x", "y"])
            case inspect.CollectionType():
                return [self.value(info.item_type, name) for _ in range(choice([0, 1, 1, 2, 2, 3]))]
            case inspect.DictType():
                count = self.random.randrange(3)
                return {self.value(info.key_type, "skill"): self.value(info.value_type, name) for _ in range(count)}
        return None


def backwards(value: Any) -> Any:
    """The same JSON with every object's keys in the other order."""
    if isinstance(value, dict):
        return {key: backwards(value[key]) for key in reversed(value)}
    return list(map(backwards, value)) if isinstance(value, list) else value
