"""What a rule set is asked when a seat wants to know what it can name, and what it can do."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar, cast

from msgspec import Meta

from shadowlog_domain.core.basics.choices import Choice, folded, named, words
from shadowlog_domain.core.basics.fields import Field
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.rules.content import Content
from shadowlog_domain.core.rules.faults import or_else
from shadowlog_domain.core.rules.scene import C, Character, Glimpse, Scene

S_co = TypeVar("S_co", bound=Scene[Any], covariant=True)
T = TypeVar("T")
_UNKNOWN, _DEPENDS = object(), object()
_MOST_KNOWN = 200


class Asking(Generic[S_co]):
    """Whatever is worked out from this is told for free, so it may use only what the seat can see."""

    def __init__(
        self,
        scene: S_co,
        seat: Seat,
        content: Content | None = None,
        party: Collection[str] = (),
        known: dict[Any, Any] | None = None,
    ) -> None:
        """`known` is what has been worked out for the same scene, seat and party."""
        self.scene = scene
        self.seat = seat
        self.content = content
        self.templates = content.templates if content else ()
        self.party = party
        """The characters that the players' seats control."""
        self.character: str | None = None
        """Whom the command is for, once that is known."""
        self._given: Mapping[str, Any] = {}
        self._reads = [0]
        """Of `given`, here or in any that `about` has made."""
        self._known = {} if known is None else known

    @property
    def given(self) -> Mapping[str, Any]:
        """The command's fields so far, as JSON."""
        self._reads[0] += 1
        return self._given

    def about(self, character: str | None, given: Mapping[str, Any] = {}) -> "Asking[S_co]":
        narrowed = Asking(self.scene, self.seat, self.content, self.party, self._known)
        narrowed.character, narrowed._given, narrowed._reads = character, given, self._reads
        return narrowed

    def once(self, what: Hashable, work: Callable[[], T]) -> T:
        """Someone who types asks much the same at every key. What draws on `given` is kept for that `given` alone."""
        found = self._known.get(what, _UNKNOWN)
        if found is _DEPENDS:
            found = self._known.get((what, repr(self.given)), _UNKNOWN)
        if found is _UNKNOWN:
            reads, found = self._reads[0], work()
            if len(self._known) > _MOST_KNOWN:
                self._known.clear()
            is_fixed = reads == self._reads[0]
            self._known |= {what: found} if is_fixed else {what: _DEPENDS, (what, repr(self.given)): found}
        return cast(T, found)

    @property
    def view(self) -> Any:
        """The scene as the seat sees it. It is costly in a large scene."""
        return self.once("view", lambda: self.scene.view(self.seat))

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
        scene, seat = self.scene, self.seat
        return list(self.once("cast", lambda: labelled([it for it in scene.cast() if scene.shows(it.id, seat)], seat)))

    def choices(self, field: Field) -> list[Choice]:
        """What is worth offering, the likeliest first."""
        return self._looked_up(field) if field.lookup else self.of_its_type(field)

    def nameable(self, field: Field) -> list[Choice]:
        """All that a name may mean. The rule says best why one that is not on offer will not do."""
        return [*self._looked_up(field), *self.of_its_type(field)]

    def _looked_up(self, field: Field) -> list[Choice]:
        if not (lookup := field.lookup):
            return []
        return list(self.once((lookup, self.character), lambda: or_else(list[Choice](), lambda: list(lookup(self)))))

    def of_its_type(self, field: Field) -> list[Choice]:
        if field.id_of == "characters":
            return self.characters()
        if field.id_of == "prompts":
            return [Choice(id, prompt.question) for id, prompt in self.scene.prompts_seen_by(self.seat).items()]
        return named(getattr(self.view, field.id_of, {})) if field.id_of and not field.lookup else words(field.values)


class _Same:
    """A scene as a key. It is immutable, but has no hash."""

    def __init__(self, scene: Scene[Any]) -> None:
        self.scene = scene

    def __hash__(self) -> int:
        return id(self.scene)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.scene is self.scene


@lru_cache(maxsize=32)
def _known(*_: Hashable) -> dict[Any, Any]:
    return {}


def asking_in(scene: Scene[Any], seat: Seat, content: Content, party: Collection[str]) -> Asking[Any]:
    return Asking(
        scene.known_to(seat),
        seat,
        content,
        party,
        _known(_Same(scene), seat, cast(Hashable, content), frozenset(party)),
    )


def labelled(sheets: Sequence[Character | Glimpse], seat: Seat) -> list[Choice]:
    """In the order of their names."""
    namesakes: dict[str, list[Character | Glimpse]] = defaultdict(list)
    for sheet in sheets:
        namesakes[folded(sheet.name)].append(sheet)
    return [choice for name in sorted(namesakes, key=_by_number) for choice in _told_apart(namesakes[name], seat)]


@lru_cache(maxsize=4096)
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
    `aliases` are other names for its choices: "my pistol".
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
