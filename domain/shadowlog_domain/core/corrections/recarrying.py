"""Plays an entry that brought characters in again, with other sheets."""

from collections.abc import Mapping
from typing import Any

import msgspec

from shadowlog_domain.core.log.edits import Carried
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.record_commands import OpenRun
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.event import Event
from shadowlog_domain.core.rules.game_time import shifted
from shadowlog_domain.core.rules.shared.cast import CharacterAdded, SheetFiled, introduce
from shadowlog_domain.core.rules.shared.counters import CounterSet
from shadowlog_domain.core.rules.table import Table


def with_sheets(entry: AnyEntry, command: Command[Any], recarried: Mapping[str, Carried]) -> Command[Any]:
    if isinstance(command, OpenRun):
        return _Opening(entry.events, tuple(recarried.values()))
    return command


class _Opening(Command[Any]):
    """No rule decides an opening, so its events are told again as they are. It is never stored."""

    events: tuple[Event[Any], ...]
    recarried: tuple[Carried, ...]

    def play(self, table: Table[Any]) -> None:
        assert table.content
        sources = {id: carried for carried in self.recarried for id in carried.link.characters}
        for event in self.events:
            if isinstance(event, CounterSet):
                if event.character in (None, *table.scene.characters):
                    table.emit(event, seen_by=event.shown_to)
            elif not isinstance(event, SheetFiled | CharacterAdded):
                table.emit(event)
            elif isinstance(event, CharacterAdded):
                continue
            elif not (carried := sources.get(event.character)):
                introduce(table, event.sheet)
            elif event.character in carried.sheets:
                sheet = msgspec.convert(carried.sheets[event.character], table.content.sheet)
                introduce(table, shifted(sheet, table.scene.clock - carried.clock))
