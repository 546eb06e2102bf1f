"""A run's options."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.validation import refusal_for
from shadowlog_domain.core.basics.values import about
from shadowlog_domain.core.basics.words import listing, said, spaced
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.event import Event, Names
from shadowlog_domain.core.rules.scene import Options, Scene
from shadowlog_domain.core.rules.table import Table

Changes = Annotated[
    dict[str, Any], Meta(extra_json_schema={"x-options": True}), about("Each option to set, with its value.")
]


class SetOptions(Command[Any], tag="set_options"):
    """Change some of the run's options from now on. The others stay as they are."""

    options: Changes

    def play(self, table: Table[Any]) -> None:
        if not self.options:
            raise Refusal("invalid", "Name at least one option.", field="options")
        settled = settle(table.scene.options, self.options)
        table.emit(OptionsSet({name: settled[name] for name in sorted(self.options)}))


def settle(options: Options, changes: dict[str, Any]) -> dict[str, Any]:
    """Every option after the changes, defaults spelled out, so that a later default cannot alter an old run."""
    try:
        settled: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(_changed(options, changes)))
    except msgspec.ValidationError as error:
        refusal = refusal_for(error)
        refusal.within("options")
        raise refusal from None
    return settled


def _changed(options: Options, changes: dict[str, Any]) -> Options:
    return msgspec.json.decode(msgspec.json.encode(msgspec.to_builtins(options) | changes), type=type(options))


def require_table_dice(options: Options, seat: Seat) -> None:
    if options.table_dice == "nobody" or (options.table_dice == "gm" and not seat.is_gm):
        who = "nobody" if options.table_dice == "nobody" else "only the GM"
        raise Refusal("forbidden", f"In this run {who} may send dice thrown at the table.")


class OptionsSet(Event[Any], tag="options_set"):
    seen_by = "table"
    rank = "detail"

    options: dict[str, Any]

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        return replace(scene, options=_changed(scene.options, self.options))

    def tell(self, names: Names) -> str:
        if len(self.options) > 3:
            return f"{len(self.options)} options are set."
        changes = (f"{spaced(name)} is {said(value)}" for name, value in self.options.items())
        return f"From now on {listing(changes)}."
