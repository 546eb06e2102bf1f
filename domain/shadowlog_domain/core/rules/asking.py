"""What a rule set is asked when a seat wants to know what it can name, and what it can do."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Meta

from shadowlog_domain.core.basics.choices import Choice, folded, named, words
from shadowlog_domain.core.basics.fields import Field
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.rules.content import Content
from shadowlog_domain.core.rules.faults import or_else
from shadowlog_domain.core.rules.scene import C, Character, Glimpse, Scene

S_co = TypeVar("S_co", bound=Scene[Any], covariant=True)


class Asking(Generic[S_co]):
    """Whatever is worked out from this is told for free, so it may use only what the seat can see."""

    def __init__(self, scene: S_co, seat: Seat, content: Content | None = None, party: Collection[str] = ()) -> None:
        self.scene = scene
        self.seat = seat
        self.content = content
        self.templates = content.templates if content else ()
        self.party = party
        """The characters that the players' seats control."""
        self.character: str | None = None
        """Whom the command is for, once that is known."""
        self.given: Mapping[str, Any] = {}
        """The command's fields so far, as JSON."""
        self._shared: dict[str, Any] = {}

    def about(self, character: str | None, given: Mapping[str, Any] = {}) -> "Asking[S_co]":
        narrowed = Asking(self.scene, self.seat, self.content, self.party)
        narrowed.character, narrowed.given, narrowed._shared = character, given, self._shared
        return narrowed

    @property
    def view(self) -> Any:
        """The scene as the seat sees it. It is costly in a large scene."""
        if "view" not in self._shared:
            self._shared["view"] = self.scene.view(self.seat)
        return self._shared["view"]

    def actor(self: "Asking[Scene[C]]") -> C | None:
        """The sheet of the character that the command is for, if the seat plays it."""
        id = self.character or ""
        return (
            self.scene.characters[id]
            if id in self.scene.characters and self.scene.is_played_by(id, self.seat)
            else None
        )

    def characters(self) -> list[Choice]:
        """Everyone in sight. Those who share a name have labels that tell them apart."""
        if "characters" not in self._shared:
            self._shared["characters"] = labelled(
                [it for it in self.scene.cast() if self.scene.shows(it.id, self.seat)], self.seat
            )
        return list(self._shared["characters"])

    def choices(self, field: Field) -> list[Choice]:
        """What is worth offering, the likeliest first."""
        return self._looked_up(field) if field.lookup else self.of_its_type(field)

    def nameable(self, field: Field) -> list[Choice]:
        """All that a name may mean. The rule says best why one that is not on offer will not do."""
        return [*self._looked_up(field), *self.of_its_type(field)]

    def _looked_up(self, field: Field) -> list[Choice]:
        return or_else([], lambda: list(field.lookup(self) if field.lookup else ()))

    def of_its_type(self, field: Field) -> list[Choice]:
        if field.id_of == "characters":
            return self.characters()
        if field.id_of == "prompts":
            return [Choice(id, prompt.question) for id, prompt in self.scene.prompts_seen_by(self.seat).items()]
        return named(getattr(self.view, field.id_of, {})) if field.id_of and not field.lookup else words(field.values)


def labelled(cast: Sequence[Character | Glimpse], seat: Seat) -> list[Choice]:
    """In the order of their names."""
    namesakes: dict[str, list[Character | Glimpse]] = defaultdict(list)
    for sheet in cast:
        namesakes[folded(sheet.name)].append(sheet)
    return [choice for name in sorted(namesakes, key=_by_number) for choice in _told_apart(namesakes[name], seat)]


def _by_number(name: str) -> list[str]:
    """Guard 2 comes before Guard 10."""
    return [word.zfill(9) if word.isdigit() else word for word in name.split()]


def _told_apart(alike: list[Character | Glimpse], seat: Seat) -> list[Choice]:
    if len(alike) == 1:
        return [Choice(alike[0].id, alike[0].name)]
    marks = [
        "hidden" if getattr(it, "hidden", False) else "yours" if it.id in seat.characters else "in sight"
        for it in alike
    ]
    if len(set(marks)) < len(marks):
        marks = [str(number) for number in range(1, len(alike) + 1)]
    return [Choice(it.id, f"{it.name} ({mark})") for it, mark in zip(alike, marks, strict=True)]


Lookup = Callable[[Asking[Any]], Iterable[Choice]]


def one_of(lookup: Lookup, *, is_open: bool = False, aliases: Lookup | None = None) -> Meta:
    """Says what a field can name: `weapon: Annotated[Id, one_of(guns)]`.

    With `is_open`, any other value is taken too, with a warning.
    `aliases` are other names that a line may use: "my pistol".
    """
    return Meta(extra={"lookup": lookup, "is_open": is_open, "aliases": aliases})


class Offer(NamedTuple):
    """One way to use a command now. The required fields that are not `given` are left to choose or to type."""

    label: str = ""
    """The command's own title, if it is left out. A line may start with it."""
    given: Mapping[str, Any] = {}
    choose: tuple[str, ...] = ()
    """Optional fields that are worth choosing, or typing if they have no choices."""
    now: bool = False
    """Whether it is one of the few things that matter at this moment."""
