"""The GM's pencil and eraser."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType

from shadowlog_domain.core.basics.choices import Choice
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.values import CharacterId, Name, Text, about
from shadowlog_domain.core.basics.words import sentence, spaced
from shadowlog_domain.core.rules.asking import Asking, Offer, one_of
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.event import Event, Names
from shadowlog_domain.core.rules.figures import adjustable
from shadowlog_domain.core.rules.revisions import CoreChange
from shadowlog_domain.core.rules.scene import Character, Scene
from shadowlog_domain.core.rules.table import Table

Amount = Annotated[int, Meta(ge=-(10**12), le=10**12)]


def _figures(asking: Asking[Any]) -> Iterable[Choice]:
    sheet = asking.actor()
    return [Choice(path, spaced(path.replace(".", " "))) for path in adjustable(sheet)] if sheet else []


NO_REASON = "no reason given"
"""What a typed line that gives none stores."""


class Adjust(Command[Any], tag="adjust"):
    """Change one figure on a sheet, `to` a value or `by` an amount, and say why.

    `figure` is its dotted path in the state, such as `hp` or `attributes.agility`.
    """

    also_called = (
        "set|change",
        "raise|increase <character> <figure> by <by>",
        "rename <character> [to|as] <to*> {figure=name}",
        "<character> is [now] called|named <to*> {figure=name}",
    )
    phrases = ("to <to>", "<+by>")
    doubts_in = {
        "reason": {
            r"(this|next|[0-9]+|a|an|one) (scene|turn|round|fight|hour|minute|day)s?|now|temporar\w+": (
                "It lasts until you change it back. To go on, put the reason in quotes."
            )
        }
    }

    character: Annotated[CharacterId, about("Whose sheet it is.")]
    figure: Annotated[Name, one_of(_figures), about("What to change.")]
    reason: Annotated[Text, about("Why, for the record.")]
    to: Annotated[Amount | bool | Name | None, about("The new value.")] = None
    by: Annotated[Amount | None, about("How much to add, or with a minus to take off.")] = None

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        yield Offer(choose=("to",))

    def play(self, table: Table[Scene[Character]]) -> None:
        sheet = table.target(self.character)
        if (self.to is None) == (self.by is None):
            raise Refusal("invalid", "Give either the new value or the amount to change it by.", field="to")
        was = sheet.name if self.figure == "name" and table.has(CoreChange.RENAMES_KEEP_THE_OLD_NAME) else UNSET
        table.emit(Adjusted(self.character, self.figure, self.reason, self.to, self.by, was))


class Adjusted(Event[Any], tag="adjusted"):
    seen_by = "owner"

    character: CharacterId
    figure: str
    reason: str
    to: int | bool | str | None
    by: int | None
    was: str | UnsetType = UNSET
    """In a rename, the old name."""

    def apply(self, scene: Scene[Character]) -> Scene[Character]:
        sheet = scene.characters[self.character]
        if self.to is not None:
            return scene.with_character(sheet.with_figure(self.figure, self.to))
        now = sheet.figure(self.figure)
        if isinstance(now, bool | str):
            raise Refusal("invalid", f"{self.figure} is not a number, so give its new value.", field="by")
        return scene.with_character(sheet.with_figure(self.figure, (now or 0) + (self.by or 0)))

    def tell(self, names: Names) -> str:
        if self.figure == "name":
            return sentence(f"{self.was or 'Someone'} is now called {self.to}: {self.reason}")
        to = str(self.to).lower() if isinstance(self.to, bool) else self.to
        change = f"by {self.by:+}" if self.by is not None else f"to {to}"
        return sentence(
            f"The GM changes {names[self.character]}'s {spaced(self.figure.replace('.', ' '))} {change}: {self.reason}"
        )
