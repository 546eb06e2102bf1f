"""A rule set as one value."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from types import ModuleType
from typing import Any, get_args, get_type_hints

import msgspec

from shadowlog_domain.core.basics.refusal import BrokenRule, Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.unions import applied, declared, union
from shadowlog_domain.core.dice.sources import DiceSource
from shadowlog_domain.core.rules import narration
from shadowlog_domain.core.rules.asking import Asking, asking_in
from shadowlog_domain.core.rules.command import Command, Query
from shadowlog_domain.core.rules.event import Event
from shadowlog_domain.core.rules.fight import events, placing, turns
from shadowlog_domain.core.rules.fight.rules import FightRules
from shadowlog_domain.core.rules.importing import Imported, Importer, read_with
from shadowlog_domain.core.rules.registration import check_rule_set
from shadowlog_domain.core.rules.revisions import Revision
from shadowlog_domain.core.rules.scene import Options, Scene
from shadowlog_domain.core.rules.shared import (
    adjust,
    arrivals,
    cast,
    chat,
    clock,
    counters,
    editing,
    giving,
    hiding,
    options,
    prompts,
    requests,
    working,
)
from shadowlog_domain.core.rules.shared.batch import Batch
from shadowlog_domain.core.rules.table import Table
from shadowlog_domain.core.rules.templates import Template
from shadowlog_domain.core.rules.timetable import Schedule
from shadowlog_domain.core.rules.tour import Tour

Topics = Iterable[ModuleType] | Mapping[str, Iterable[ModuleType]]

_SHARED = {
    "Table": (chat, clock, counters),
    "Fight": (turns, placing),
    "Characters": (adjust, editing, cast, hiding, arrivals, giving),
    "Rulings": (options, prompts),
}
_SHARED_TOPICS = tuple(chain.from_iterable(_SHARED.values()))
SHARED_COMMANDS: tuple[type[Command[Any]], ...] = (*declared(Command, _SHARED_TOPICS), requests.Deny)
WRAPPERS: tuple[type[Command[Any]], ...] = (requests.Request, requests.Grant, Batch)
"""The shared commands that hold others."""
SHARED_EVENTS = tuple(
    kind
    for kind in declared(Event, (*_SHARED_TOPICS, working, requests, narration, events))
    if kind is not cast.SheetFiled
)


class RuleSet:
    """Its commands, events and queries are whatever its `topics` define. Give those by activity, for menus.

    Raise `revision` whenever a released command could come out differently. `schedule` lists what will
    fall due in a scene. The `tour` becomes the demo run and the catalogue's examples.
    """

    def __init__(
        self,
        *,
        id: str,
        name: str,
        summary: str,
        revision: int,
        scene: type[Scene[Any]],
        topics: Topics,
        schedule: Schedule = lambda scene: (),
        tour: Tour | None = None,
        importers: Iterable[Importer] = (),
        templates: Iterable[Template] = (),
        recommended_options: Mapping[str, Any] = {},
        fight: FightRules[Any] | None = None,
        belongings: giving.Belongings[Any] | None = None,
    ) -> None:
        grouped = {
            name: tuple(its) for name, its in (topics if isinstance(topics, Mapping) else {"Game": topics}).items()
        }
        topics = tuple(chain.from_iterable(grouped.values()))
        self.id = id
        self.game = id
        """In a variant, the id of the game whose sheets it shares."""
        self.name = name
        self.summary = summary
        self.revision = revision
        self.scene = scene
        self.schedule = schedule
        self.tour = tour
        self.fight = fight or FightRules()
        self.belongings = belongings or giving.Belongings()
        self.importers = tuple(importers)
        self.commands = declared(Command, topics)
        self.templates = tuple(templates)
        self.recommended_options = {"approval": "claims", **recommended_options}
        self.groups = {
            kind: name for name, its in (*grouped.items(), *_SHARED.items()) for kind in declared(Command, its)
        }
        """Each command's activity, in the order of the topics."""
        self.events = declared(Event, topics)
        self.queries = declared(Query, topics)
        self.options = type(scene().options)
        self.view: Any = get_type_hints(scene.view).get("return")
        self.sheet = next(get_args(base)[0] for base in scene.__orig_bases__ if get_args(base))  # type: ignore[attr-defined]
        self._base_revisions: tuple[int, ...] = ()
        check_rule_set(id, (*self.commands, *self.events, *self.queries), scene, self.sheet)

    def extended(
        self,
        *,
        id: str,
        name: str,
        summary: str,
        topics: Topics,
        base_revisions: Sequence[int],
        without: Iterable[type[Command[Any]]] = (),
        tour: Tour | None = None,
    ) -> "RuleSet":
        """A variant with house rules: all of this game but the commands in `without`, and the `topics` besides.

        `base_revisions` has an item for each revision of the variant: the revision of this game that it plays on.
        Add one to take up a newer game, or when a house rule changes.
        """
        if not base_revisions or not all(1 <= revision <= self.revision for revision in base_revisions):
            raise BrokenRule(f"The base_revisions of {id} must be revisions of {self.id}, from 1 to {self.revision}.")
        variant = RuleSet(
            id=id,
            name=name,
            summary=summary,
            revision=len(base_revisions),
            scene=self.scene,
            topics=topics,
            schedule=self.schedule,
            tour=tour or self.tour,
            importers=self.importers,
            templates=self.templates,
            recommended_options=self.recommended_options,
            fight=self.fight,
            belongings=self.belongings,
        )
        dropped = set(without)
        variant._base_revisions = tuple(map(self._game_revision, base_revisions))
        variant.commands = (*(kind for kind in self.commands if kind not in dropped), *variant.commands)
        variant.game = self.game
        variant.groups = self.groups | variant.groups
        variant.events = (*self.events, *variant.events)
        variant.queries = (*self.queries, *variant.queries)
        return variant

    @cached_property
    def game_command(self) -> Any:
        """The union of what can be played on the table, and so edited or inserted by a correction."""
        return union(self.shapes.values())

    @cached_property
    def shapes(self) -> dict[type[Command[Any]], Any]:
        """Each game command, with the type that it decodes to."""
        singles = (*self.commands, *SHARED_COMMANDS)
        batch = applied(Batch, union(singles))
        asked = union(singles) | batch
        shapes: dict[type[Command[Any]], Any] = {kind: kind for kind in singles}
        return shapes | {kind: batch if kind is Batch else applied(kind, asked) for kind in WRAPPERS}

    @cached_property
    def default_options(self) -> Options:
        """Of a new run. The defaults on the class say only what old logs leave out."""
        return msgspec.convert(self.recommended_options, self.options)

    @cached_property
    def tour_options(self) -> dict[str, Any]:
        """A tour is written for its own options over the defaults on the class, and not for the recommended ones."""
        plain = msgspec.to_builtins(self.options())
        return {name: plain[name] for name in self.recommended_options} | (self.tour.options if self.tour else {})

    def group_of(self, kind: type[Command[Any]]) -> str:
        return self.groups.get(kind, "Rulings")

    def asking(self, scene: Scene[Any], seat: Seat, party: Collection[str] = ()) -> Asking[Any]:
        return asking_in(scene, seat, self, party)

    def read_character(self, data: bytes, id: str) -> Imported:
        if not self.importers:
            raise Refusal(
                "invalid", f"A file can be imported only under a rule set that has an importer, not {self.id}."
            )
        return read_with(self.importers, data, id)

    @property
    def newest(self) -> Revision:
        return Revision(self.revision)

    def table(
        self, scene: Scene[Any], seat: Seat, dice: DiceSource, address: str, revision: Revision | None = None
    ) -> Table[Any]:
        own, core = revision or self.newest
        game = self._game_revision(own)
        return Table(
            scene,
            seat,
            dice,
            address,
            self.schedule,
            revision=game,
            house_revision=own,
            core_revision=core,
            content=self,
        )

    def _game_revision(self, own: int) -> int:
        return self._base_revisions[own - 1] if self._base_revisions else own
