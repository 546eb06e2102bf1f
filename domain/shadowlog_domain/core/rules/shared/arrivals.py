"""Quick ways into a run: from a template, as a copy, or with a sheet from elsewhere."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import count as counting
from itertools import islice
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from shadowlog_domain.core.basics.choices import Choice
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.validation import refusal_for
from shadowlog_domain.core.basics.values import CharacterId, Id, Name, Seq, about
from shadowlog_domain.core.rules.asking import Asking, Offer, one_of
from shadowlog_domain.core.rules.command import Command, read_command
from shadowlog_domain.core.rules.event import Event, Names
from shadowlog_domain.core.rules.game_time import shifted
from shadowlog_domain.core.rules.requirements import require_capacity
from shadowlog_domain.core.rules.revisions import CoreChange
from shadowlog_domain.core.rules.scene import Character, Scene, dropping
from shadowlog_domain.core.rules.shared.cast import MAX_CHARACTERS, Hidden, NewCharacter, SheetFiled, introduce
from shadowlog_domain.core.rules.table import Table

MAX_SPAWNED = 50


def templates_of(asking: Asking[Any]) -> Iterable[Choice]:
    return [Choice(template.id, template.name) for template in asking.templates]


class Spawn(Command[Any], tag="spawn"):
    """Add ready-made characters or foes, or copies of someone who is here. Several are numbered: Guard 1, Guard 2."""

    takes_long = True
    also_called = (
        "add|create|bring_in|place <template>",
        "spawn|add|create|bring_in <count> [x] [more] [new] <template>",
        "spawn|add <count> hidden <template> {hidden}",
        "add hidden <template> {hidden}",
        "<count> [more] <template> appear|arrive|enter|show_up",
        "spawn|copy|clone|duplicate <copy>",
        "<count> [more] <template> enter|join [the] scene|room|run|fight",
        "<count> [more] <template> come|walk|burst|step|run in",
        "<count> more <template>",
        "add|spawn <count> more <copy>",
        "add|spawn another <copy>",
    )
    phrases = ("[another|new] <template>", "x <count>", "<count> x", "secretly|in_secret|unseen {hidden}", "n <count>")

    template: Annotated[Id | None, one_of(templates_of), about("Which of the ready-made ones.")] = None
    copy: Annotated[CharacterId | None, about("Whom to copy, in place of a template.")] = None
    count: Annotated[int, Meta(ge=1, le=MAX_SPAWNED), about("How many.")] = 1
    name: Annotated[Annotated[str, Meta(min_length=1, max_length=190)] | None, about("What to call them.")] = None
    hidden: Hidden = False
    ids: Annotated[
        Annotated[tuple[Id, ...], Meta(min_length=1, max_length=MAX_SPAWNED)] | UnsetType,
        about("An id for each. They are made if they are left out."),
    ] = UNSET

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        yield Offer(choose=("template",), now=not asking.scene.characters)

    @classmethod
    def unsaid(cls, asking: Asking[Any]) -> dict[str, Any]:
        """A copy in sight would give a hidden character away."""
        original = asking.scene.characters.get(str(asking.given.get("copy")))
        return {"hidden": True} if original and original.hidden and asking.seat.is_gm else {}

    def play(self, table: Table[Scene[Any]]) -> None:
        assert table.content
        if self.template and self.copy:
            detail = "Name a template or someone to copy, not both. For a name like someone's here, type name=."
            raise Refusal("invalid", detail, field="template")
        if not (self.template or self.copy):
            ready = [Choice(it.id, it.name) for it in table.content.templates]
            detail = f"Name someone to copy, or a template: {', '.join(it.label for it in ready)}."
            raise Refusal("invalid", detail, field="template", choices=ready)
        if self.ids and len(self.ids) != self.count:
            raise Refusal("invalid", f"Give one id for each of the {self.count}, not {len(self.ids)}.", field="ids")
        require_capacity(len(table.scene.characters), MAX_CHARACTERS, "characters", adding=self.count)
        if self.copy:
            sheet = table.scene.carried(table.target(self.copy, "copy"))
            for id, name in self._identities(table, unnumbered(sheet.name)):
                introduce(table, replace(sheet, id=id, name=name, hidden=self.hidden, ref=None))
            return
        template = table.find({it.id: it for it in table.content.templates}, self.template or "", "template")
        for id, name in self._identities(table, template.name):
            read_command(table, template.command | {"id": id, "name": name, "hidden": self.hidden}).play(table)

    def _identities(self, table: Table[Scene[Any]], usual: str) -> Iterator[tuple[str, str]]:
        counts_all = self.hidden or table.secret or not table.has(CoreChange.NUMBERED_IN_SIGHT)
        taken = [sheet.name for sheet in table.scene.cast() if counts_all or not sheet.hidden]
        for i, name in enumerate(numbered(self.name or usual, self.count, taken)):
            if self.ids:
                yield self.ids[i], name
            elif table.has(CoreChange.OPAQUE_IDS):
                yield table.new_id("c"), name
            else:
                yield id_from_name(name, table.scene.characters), name


def unnumbered(name: str) -> str:
    return re.sub(r" [0-9]+$", "", name)[:190]


def numbered(base: str, count: int, in_use: Iterable[str]) -> list[str]:
    taken = set(map(str.casefold, in_use))
    if count == 1 and taken.isdisjoint((base.casefold(), f"{base} 1".casefold())):
        return [base]
    numbers = counting(2 if base.casefold() in taken else 1)  # A plain "Guard" is the first.
    return list(islice((name for n in numbers if (name := f"{base} {n}").casefold() not in taken), count))


def id_from_name(name: str, taken: Collection[str] = ()) -> str:
    """What old entries rely on, to the letter."""
    bare = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c) and c not in "'\u2019")
    base = "-".join(re.findall("[a-z0-9]+", "".join(bare).casefold()))[:56].strip("-") or "new"
    return next(id for n in counting(1) if (id := f"{base}-{n}" if n > 1 else base) not in taken)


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
            sheets, clock = table.recarried.get(self.run or "", ({self.id: self.sheet}, self.clock))
            sheet = msgspec.convert(sheets.get(self.id, {}) | dict(self.identity()), table.content.sheet)
            introduce(table, shifted(sheet, table.scene.clock - clock))
            if self.run and self.seq and table.has(CoreChange.ARRIVALS_NAME_THEIR_RUN):
                table.emit(CameFrom(self.id, self.run, self.seq, self.hash or ""))
            view = table.scene.view(table.seat)
            if seen := view.characters.get(sheet.id):
                view.card(seen)
        except msgspec.ValidationError as error:
            raise Refusal(
                "invalid", f"That is not a sheet of this game. {refusal_for(error).detail}", field="sheet"
            ) from None
        except (LookupError, ArithmeticError, ValueError):
            raise Refusal("invalid", "That sheet contradicts itself. Send it as it was saved.", field="sheet") from None


class CameFrom(Event[Any], tag="came_from"):
    seen_by = "gm"
    rank = "working"

    character: CharacterId
    run: str
    seq: int
    hash: str

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} comes from another run."


class UpdateCharacter(Command[Any], tag="update_character"):
    """Bring a sheet up to date, as when its file is imported again. Its wounds and its history stay."""

    character: Annotated[CharacterId, about("Whose sheet it is.")]
    command: Annotated[dict[str, Any], about("The command that would add the character as they now are.")]

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        return ()

    def play(self, table: Table[Scene[Any]]) -> None:
        old = table.target(self.character)
        adding = read_command(table, self.command | {"id": old.id, "hidden": old.hidden, "ref": old.ref})
        if not isinstance(adding, NewCharacter):
            raise Refusal("invalid", "That is not a command that adds a character.", field="command")
        # On a scene of its own, for the sheet alone.
        scene, told = table.scene, len(table.events)
        table.scene = replace(scene, characters=dropping(scene.characters, old.id))
        adding.play(table)
        new, table.scene = table.scene.characters[old.id], scene
        del table.events[told:]
        if table.has(CoreChange.IMPORTS_KEEP_WOUNDS):
            new = _refiled(scene, old, new)
        elif not isinstance(adding, BringCharacter):
            with suppress(NotImplementedError):
                new = scene.refiled(old, new)
        if table.content and not isinstance(adding, BringCharacter):
            new = table.content.belongings.refiled(table, old, new)
        table.emit(SheetFiled(old.id, new))
        table.emit(SheetUpdated(old.id))


def _refiled(scene: Scene[Any], old: Character, new: Character) -> Any:
    try:
        return scene.refiled(old, new)
    except NotImplementedError:
        detail = (
            f"This game cannot bring {old.name}'s sheet up to date and keep their wounds. Import it as someone new."
        )
        raise Refusal("against_the_rules", detail, field="character") from None


class SheetUpdated(Event[Any], tag="sheet_updated"):
    seen_by = "owner"

    character: CharacterId

    def tell(self, names: Names) -> str:
        return f"{names[self.character]}'s sheet is brought up to date."
