"""Quick ways into a run: from a template, as a copy, or with a sheet from elsewhere."""

import re
from collections.abc import Iterable, Iterator
from itertools import count as counting
from itertools import islice
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.core.basics.choices import Choice, slug
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.validation import refusal_for
from shadowlog_domain.core.basics.values import CharacterId, Id, Name, Seq, about
from shadowlog_domain.core.rules.asking import Asking, Offer, one_of
from shadowlog_domain.core.rules.game_time import shifted
from shadowlog_domain.core.rules.requirements import require_capacity
from shadowlog_domain.core.rules.rule import Command, Event, Names
from shadowlog_domain.core.rules.scene import Scene, dropping
from shadowlog_domain.core.rules.shared.cast import MAX_CHARACTERS, Hidden, NewCharacter, SheetFiled, introduce
from shadowlog_domain.core.rules.table import Table

MAX_SPAWNED = 50


def _templates(asking: Asking[Any]) -> Iterable[Choice]:
    return [Choice(template.id, template.name) for template in asking.templates]


class Spawn(Command[Any], tag="spawn"):
    """Add ready-made characters or foes, or copies of someone who is here. Several are numbered: Guard 1, Guard 2."""

    takes_long = True

    template: Annotated[Id | None, one_of(_templates), about("Which of the ready-made ones.")] = None
    copy: Annotated[CharacterId | None, about("Whom to copy, in place of a template.")] = None
    count: Annotated[int, Meta(ge=1, le=MAX_SPAWNED), about("How many.")] = 1
    name: Annotated[Annotated[str, Meta(min_length=1, max_length=190)] | None, about("What to call them.")] = None
    hidden: Hidden = False

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        yield Offer(choose=("template",), now=not asking.scene.characters)

    def play(self, table: Table[Scene[Any]]) -> None:
        assert table.content
        if self.template and self.copy:
            detail = "Name a template or someone to copy, not both. For a name like someone's here, type name=."
            raise Refusal("invalid", detail, field="template")
        if not (self.template or self.copy):
            ready = [Choice(it.id, it.name) for it in table.content.templates]
            detail = f"Name someone to copy, or a template: {', '.join(it.label for it in ready)}."
            raise Refusal("invalid", detail, field="template", choices=ready)
        require_capacity(len(table.scene.characters), MAX_CHARACTERS, "characters", adding=self.count)
        if self.copy:
            sheet = table.scene.carried(table.target(self.copy, "copy"))
            for id, name in self._identities(table, re.sub(r" [0-9]+$", "", sheet.name)[:190]):
                introduce(table, replace(sheet, id=id, name=name, hidden=self.hidden, ref=None))
            return
        template = table.find({it.id: it for it in table.content.templates}, self.template or "", "template")
        for id, name in self._identities(table, template.name):
            table.read_command(template.command | {"id": id, "name": name, "hidden": self.hidden}).play(table)

    def _identities(self, table: Table[Scene[Any]], usual: str) -> Iterator[tuple[str, str]]:
        base, taken = self.name or usual, {sheet.name.casefold() for sheet in table.scene.cast()}
        alone = self.count == 1 and taken.isdisjoint((base.casefold(), f"{base} 1".casefold()))
        numbers = counting(2 if base.casefold() in taken else 1)  # A plain "Guard" is the first.
        names = [base] if alone else (name for n in numbers if (name := f"{base} {n}").casefold() not in taken)
        for name in islice(names, self.count):
            yield slug(name, table.scene.characters), name


class BringCharacter(NewCharacter[Any], tag="bring_character"):
    """Add a character with a whole sheet from another run. Whatever falls due keeps its remaining time.

    For a run on this server, send only `run` and `character`, and the service fills in the rest.
    """

    sheet: Annotated[dict[str, Any], about("The sheet, as in a saved character's file.")]
    clock: Annotated[int, Meta(ge=0, le=2**52), about("The other run's clock when it was saved.", unit="ms")] = 0
    run: Annotated[Id | None, about("The run that they come from.")] = None
    character: Annotated[Name | None, about("Who they are there.")] = None
    seq: Annotated[Seq | None, about("That run's last entry.")] = None
    hash: Annotated[Name | None, about("That entry's hash.")] = None

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        return ()

    def play(self, table: Table[Scene[Any]]) -> None:
        assert table.content
        try:
            sheet = msgspec.convert(self.sheet | dict(self.identity()), table.content.sheet)
            introduce(table, shifted(sheet, table.scene.clock - self.clock))
            table.scene.view(table.seat).cards()
        except msgspec.ValidationError as error:
            raise Refusal(
                "invalid", f"That is not a sheet of this game. {refusal_for(error).detail}", field="sheet"
            ) from None
        except (LookupError, ArithmeticError, ValueError):
            raise Refusal("invalid", "That sheet contradicts itself. Send it as it was saved.", field="sheet") from None


class UpdateCharacter(Command[Any], tag="update_character"):
    """Bring a sheet up to date, as when its file is imported again. Its wounds and its history stay."""

    character: Annotated[CharacterId, about("Whose sheet it is.")]
    command: Annotated[dict[str, Any], about("The command that would add the character as they now are.")]

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        return ()

    def play(self, table: Table[Scene[Any]]) -> None:
        old = table.target(self.character)
        adding = table.read_command(self.command | {"id": old.id, "hidden": old.hidden, "ref": old.ref})
        if not isinstance(adding, NewCharacter):
            raise Refusal("invalid", "That is not a command that adds a character.", field="command")
        # On a scene of its own, for the sheet alone.
        scene, told = table.scene, len(table.events)
        table.scene = replace(scene, characters=dropping(scene.characters, old.id))
        adding.play(table)
        new, table.scene = table.scene.characters[old.id], scene
        del table.events[told:]
        table.emit(SheetFiled(old.id, new if isinstance(adding, BringCharacter) else scene.refiled(old, new)))
        table.emit(SheetUpdated(old.id))


class SheetUpdated(Event[Any], tag="sheet_updated"):
    seen_by = "owner"

    character: CharacterId

    def tell(self, names: Names) -> str:
        return f"{names[self.character]}'s sheet is brought up to date."
