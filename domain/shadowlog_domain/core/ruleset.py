"""A rule set as one value, and the types that its commands, events and entries decode to."""

import operator
from collections.abc import Iterable
from functools import cached_property, reduce
from types import ModuleType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import msgspec

from shadowlog_domain.core.record import motions
from shadowlog_domain.core.record.entry import AnyEntry, Entry
from shadowlog_domain.core.refusal import BrokenRule
from shadowlog_domain.core.rule import Command, Event, Query
from shadowlog_domain.core.scene import Scene
from shadowlog_domain.core.shared import adjust, cast, chat, clock, options, prompts, working
from shadowlog_domain.core.shared.batch import Batch
from shadowlog_domain.core.table import Schedule
from shadowlog_domain.core.values import tag_of

T = TypeVar("T", bound=msgspec.Struct)

_SHARED = (chat, clock, adjust, cast, options, prompts, working)
MOTIONS = (motions.Dispute, motions.DismissDispute, motions.RevealDice, motions.CloseRun)


def declared(base: type[T], modules: Iterable[ModuleType]) -> tuple[type[T], ...]:
    """The tagged subclasses that the modules define, in the order they are written."""
    return tuple(
        found
        for module in modules
        for found in vars(module).values()
        if isinstance(found, type)
        and issubclass(found, base)
        and found.__module__ == module.__name__
        and tag_of(found) != found.__name__  # a base class with no tag of its own goes by its name
    )


def union(kinds: Iterable[Any]) -> Any:
    return reduce(operator.or_, kinds)


def members(kinds: Any) -> tuple[Any, ...]:
    """The classes of a union, without their type arguments."""
    return tuple(get_origin(kind) or kind for kind in get_args(kinds))


def applied(generic: Any, *arguments: Any) -> Any:
    """`generic[arguments]`, for types that are known only at run time."""
    return generic[arguments]


SHARED_COMMANDS = declared(Command, _SHARED)
SHARED_EVENTS = tuple(kind for kind in declared(Event, (*_SHARED, motions)) if kind is not cast.SheetFiled)


class RuleSet:
    """Its commands, events and queries are whatever its `topics` define.

    Raise `revision` whenever a released command could come out differently. `schedule` lists what will
    fall due in a scene.
    """

    def __init__(
        self,
        *,
        id: str,
        name: str,
        summary: str,
        revision: int,
        scene: type[Scene[Any]],
        topics: Iterable[ModuleType],
        schedule: Schedule = lambda scene: (),
    ) -> None:
        topics = tuple(topics)
        self.id = id
        self.name = name
        self.summary = summary
        self.revision = revision
        self.scene = scene
        self.schedule = schedule
        self.commands = declared(Command, topics)
        self.events = declared(Event, topics)
        self.queries = declared(Query, topics)
        self.options = type(scene().options)
        self.view = get_type_hints(scene.view)["return"]
        self.sheet = next(get_args(base)[0] for base in vars(scene)["__orig_bases__"] if get_args(base))
        for kind in (*self.commands, *self.events, *self.queries):
            if not tag_of(kind).startswith(f"{id}."):
                raise BrokenRule(f"The tag of {kind.__name__} must start with '{id}.'.")
        for event in self.events:
            if not hasattr(event, "seen_by"):
                raise BrokenRule(f"{event.__name__} does not say who sees it.")

    @cached_property
    def game_command(self) -> Any:
        """What a correction can edit or insert."""
        single = union((*self.commands, *SHARED_COMMANDS))
        return single | applied(Batch, single)

    @cached_property
    def command(self) -> Any:
        """What a seat can send."""
        return union((self.game_command, *MOTIONS))

    @cached_property
    def event(self) -> Any:
        return union((*self.events, *SHARED_EVENTS, applied(cast.SheetFiled, self.sheet)))

    @cached_property
    def entries(self) -> msgspec.json.Decoder[AnyEntry]:
        routed = (motions.OpenRun, motions.Reopen, applied(motions.Correct, self.game_command))
        return msgspec.json.Decoder(applied(Entry, union((self.command, *routed)), self.event))
