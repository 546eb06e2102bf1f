"""Characters come and go."""

from typing import Annotated, Any, Generic, TypedDict

from msgspec import UNSET, Meta, UnsetType

from shadowlog_domain.core.basics.values import CharacterId, Name, NewId, Ref, Text, about
from shadowlog_domain.core.basics.words import listing
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.event import Event, Later, Names, S
from shadowlog_domain.core.rules.requirements import require_capacity
from shadowlog_domain.core.rules.scene import C, Character, Scene
from shadowlog_domain.core.rules.shared.prompts import close
from shadowlog_domain.core.rules.table import Table

MAX_CHARACTERS = 500


Hidden = Annotated[bool, about("Whether they are out of the players' sight.")]


class Identity(TypedDict):
    id: str
    name: str
    hidden: bool
    ref: str | None


class NewCharacter(Command[S], kw_only=True):
    """The base of a command that adds a character."""

    id: NewId
    name: Annotated[Name, about("What the table calls them.")]
    hidden: Hidden = False
    ref: Ref | None = None
    left_out: Annotated[
        Annotated[tuple[Text, ...], Meta(max_length=100)] | UnsetType, about("What an import could not take.")
    ] = UNSET

    def identity(self) -> Identity:
        """The fields that every sheet has: `Runner(**self.identity(), hp=self.hp)`."""
        return {"id": self.id, "name": self.name, "hidden": self.hidden, "ref": self.ref}


def require_room(table: Table[Any], id: str) -> None:
    """The checks of `introduce`, for a rule that rolls before it has a sheet to introduce."""
    table.require_new(table.scene.characters, id, "character")
    require_capacity(len(table.scene.characters), MAX_CHARACTERS, "characters")


def introduce(table: Table[Any], sheet: Character) -> None:
    require_room(table, sheet.id)
    table.emit(SheetFiled(sheet.id, sheet))
    table.emit(CharacterAdded(sheet.id, sheet.name, sheet.ref))


class SheetFiled(Event[Any], Generic[C], tag="sheet_filed"):
    seen_by = "owner"
    rank = "working"

    character: CharacterId
    sheet: C

    def apply(self, scene: Scene[C]) -> Scene[C]:
        return scene.with_character(self.sheet)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} has a sheet."


class CharacterAdded(Event[Any], tag="character_added"):
    seen_by = "table"

    character: CharacterId
    name: str
    ref: str | None

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} joins the run."

    def headline(self, names: Names, later: Later) -> str:
        others = [names[added.character] for added in later.take(CharacterAdded)]
        return f"{listing([names[self.character], *others])} join the run." if others else self.text


class RemoveCharacter(Command[Any], tag="remove_character"):
    """Take a character out of the run, and call off the prompts that it is part of."""

    also_called = (
        "remove",
        "delete|despawn|dismiss",
        "<character> leave the scene|run",
        "rm",
        "take <character> off table|board",
    )
    phrases = ("from [the] scene|run|game|board|map",)

    character: Annotated[CharacterId, about("Who leaves.")]

    def play(self, table: Table[Any]) -> None:
        table.target(self.character)
        dismiss(table, self.character)


def dismiss(table: Table[Any], character: str) -> None:
    for prompt in table.scene.prompts.values():
        if character in prompt.blocks:
            close(table, prompt, answered=False)
    table.emit(CharacterRemoved(character))


class CharacterRemoved(Event[Any], tag="character_removed"):
    seen_by = "table"

    character: CharacterId

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        return scene.without(self.character)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} leaves the run."
