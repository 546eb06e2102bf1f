"""The table that a command plays on: the scene, the sender, the dice, and what has happened so far."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, Protocol, TypeVar

from msgspec.structs import replace

from shadowlog_domain.core.basics.mentions import mentions
from shadowlog_domain.core.basics.refusal import BrokenRule, DiceRefusal, Interruption, Refusal, TooMuch
from shadowlog_domain.core.basics.seats import Audience, Role, Seat, narrow
from shadowlog_domain.core.dice.derivation import MAX_DICE, Dice, Faces, Roll
from shadowlog_domain.core.dice.notation import Formula
from shadowlog_domain.core.dice.sources import DiceSource
from shadowlog_domain.core.rules.captions import caption_of
from shadowlog_domain.core.rules.content import Content
from shadowlog_domain.core.rules.event import Event, Names
from shadowlog_domain.core.rules.narration import ConditionChanged
from shadowlog_domain.core.rules.revisions import CORE_REVISION, Change, CoreChange, HouseChange
from shadowlog_domain.core.rules.scene import C, Character, OpenPrompt, Scene

MAX_EVENTS = 5000
MAX_ROLLS = 5000

S_co = TypeVar("S_co", bound=Scene[Any], covariant=True)
T = TypeVar("T")


class Playable(Protocol):
    """A command, as far as the table knows."""

    @property
    def role(self) -> Role: ...

    @classmethod
    def title(cls) -> str: ...

    def play(self, table: "Table[Any]") -> None: ...


class Table(Generic[S_co]):
    def __init__(
        self,
        scene: S_co,
        seat: Seat,
        dice: DiceSource,
        address: str,
        schedule: Callable[[Any], Iterable[Any]],
        *,
        revision: int = 1,
        house_revision: int = 1,
        core_revision: int = CORE_REVISION,
        content: Content | None = None,
    ) -> None:
        self.scene = scene
        self.seat = seat
        self.dice = dice
        self.address = address
        self.schedule = schedule
        self.revision = revision
        """Of the game's rules. A rule that has changed keeps its old behaviour behind this."""
        self.house_revision = house_revision
        """Of a variant's own rules. In a game that is no variant it is the same as `revision`."""
        self.core_revision = core_revision
        self.content = content
        self.on_event: Callable[[Event[Any]], None] | None = None
        self.rolls: list[Roll] = []
        self.events: list[Event[Any]] = []
        self.rolled_in_secret = False
        self.secret = False
        """Whether the entry is hidden from the players."""
        self.checks_turns = True
        """False when a correction plays a command again. Whose turn it was must never undo a later entry."""
        self.recarried: Mapping[str, tuple[Mapping[str, dict[str, Any]], int]] = {}
        """By run, the sheets that a correction has brought up to date, with that run's clock."""
        self._uses: dict[str, int] = {}

    def has(self, change: Change) -> bool:
        """Whether this entry is played under a revision that has the change."""
        if isinstance(change, CoreChange):
            return self.core_revision >= change.revision
        return (self.house_revision if isinstance(change, HouseChange) else self.revision) >= change.revision

    def play(self, command: Playable) -> None:
        """Plays a command for this table's seat, and holds it to refusing before it rolls."""
        self.require_role(command)
        rolled, told, sheets = len(self.rolls), len(self.events), self.scene.characters
        try:
            command.play(self)
            if self.scene.characters is not sheets:
                self._narrate(sheets, self.events[told:])
        except Refusal as refusal:
            if len(self.rolls) > rolled and not refusal.may_follow_dice:
                raise BrokenRule(f"{type(command).__name__} refused after it rolled: {refusal}") from refusal
            raise
        except (BrokenRule, Interruption):
            raise
        except Exception as error:
            raise BrokenRule(f"{type(command).__name__} failed: {error!r}") from error

    def _narrate(self, before: Mapping[str, Character], events: list[Event[Any]]) -> None:
        """Tells the table of what anyone can now see, unless the rule has said it."""
        sheets = self.scene.characters
        for id in sorted([id for id, now in sheets.items() if before.get(id, now) is not now]):
            now = sheets[id]
            if (condition := now.condition()) != before[id].condition():
                about_them = (it for it in events if now.id in mentions(it) and (it.audience == "table" or now.hidden))
                if not any(condition in event.text for event in about_them):
                    self.emit(ConditionChanged(now.id, condition))

    # Finding things

    def target(self: "Table[Scene[C]]", character: str, field: str = "character") -> C:
        """Anyone that the sender can see. A hidden character is refused exactly like an unknown one."""
        if not self.scene.shows(character, self.seat):
            raise Refusal("unknown_character", f"There is no character {character!r} here.", field=field)
        return self.scene.characters[character]

    def opponent(self: "Table[Scene[C]]", character: str, field: str = "target") -> C:
        """A target who may be asked to choose, and so must not be caught in another prompt."""
        found = self.target(character, field)
        for prompt in self.scene.prompts.values():
            if character in prompt.blocks:
                raise Refusal(
                    "prompt_open",
                    f"{found.name} must wait for an answer. {self._question(prompt)}".strip(),
                    field=field,
                )
        return found

    def _question(self, prompt: OpenPrompt) -> str:
        return prompt.question if prompt.id in self.scene.prompts_seen_by(self.seat) else ""

    def own(self: "Table[Scene[C]]", character: str, field: str = "character") -> C:
        """A character that the sender controls."""
        found = self.target(character, field)
        if not self.seat.controls(character):
            raise Refusal("forbidden", f"This seat does not control {found.name}.", field=field)
        return found

    def actor(self: "Table[Scene[C]]", character: str, field: str = "character") -> C:
        """A character that the sender controls, and that no open prompt holds up."""
        self.own(character, field)
        return self.opponent(character, field)

    def find(self, things: Mapping[str, T], id: str, kind: str, field: str | None = None) -> T:
        """Something that is not a character: `table.find(scene.vehicles, self.vehicle, "vehicle")`."""
        if id not in things or (not self.seat.sees_all and self._is_hidden(things, id)):
            raise Refusal("unknown_id", f"There is no {kind} {id!r} here.", field=field or kind)
        return things[id]

    def _is_hidden(self, things: Mapping[str, object], id: str) -> bool:
        return any(it == id and things is getattr(self.scene, kind) for kind, it in self.scene.hidden_things)

    def require_new(self, things: Mapping[str, object], id: str, kind: str, field: str = "id") -> None:
        if id in things:
            raise Refusal("duplicate_id", f"The {kind} id {id!r} is taken.", field=field)

    def require_role(self, command: Playable) -> None:
        if not self.seat.is_gm and self.seat.role != command.role:
            who = "the GM's" if command.role == "gm" else "the GM's and the players'"
            raise Refusal("forbidden", f"\u201c{command.title()}\u201d is {who} to send.")

    def require_gm(self, what: str, field: str | None = None) -> None:
        """For the part of a player's command that is not theirs: `require_gm("answer for the defender")`."""
        if not self.seat.is_gm:
            raise Refusal("forbidden", f"Only the GM may {what}.", field=field)

    def new_id(self, prefix: str) -> str:
        """An id made from this entry's seq, so that it holds still under corrections."""
        return self._unique(f"{prefix}{self.address.replace('+', '-')}", ".")

    # Making things happen

    def roll(self, what: str, dice: Dice, *, by: Character | None, seen_by: Audience) -> Faces:
        """Throws dice labelled `what:character`. `by` is whom they concern, and the owner of an `owner` roll."""
        if dice.count <= 0:
            return ()
        if dice.count > MAX_DICE:
            raise TooMuch(f"That takes {dice.count} dice; a roll has {MAX_DICE} at most.")
        if len(self.rolls) == MAX_ROLLS:
            raise TooMuch(f"That takes more than {MAX_ROLLS:,} rolls at once. Take smaller steps.")
        owners: tuple[str, ...] = (by.id,) if by else ()
        audience, owners = narrow(seen_by, owners, set(owners) if by and by.hidden else set())
        label = self._unique(f"{what}:{by.id}" if by else what, "#")
        if audience != "table" and not self.seat.is_gm and not any(map(self.seat.controls, owners)):
            # From here on, asking the sender for dice would tell them what the secret ones showed.
            self.rolled_in_secret = True
        try:
            faces, source = self.dice.throw(label, dice, by_hand=not self.rolled_in_secret)
        except DiceRefusal as refusal:
            refusal.about(label, caption_of(label, self.scene, self.seat), by.id if by else None, audience)
            raise
        self.rolls.append(Roll(label, dice.sides, faces, source, audience, owners, dice.explodes))
        return faces

    def roll_formula(self, what: str, formula: Formula, *, by: Character | None, seen_by: Audience) -> int:
        return formula.total(lambda dice: self.roll(what, dice, by=by, seen_by=seen_by))

    def emit(self, event: Event[S_co], *, seen_by: Audience | None = None) -> None:
        """Applies the event at once, and settles its audience and its sentence.

        Sheets are immutable, so one fetched before this is stale after it.
        """
        if len(self.events) == MAX_EVENTS:
            detail = f"More than {MAX_EVENTS:,} things would happen at once. Take smaller steps."
            raise TooMuch(detail)
        before = self.scene.characters
        self.scene = event.apply(self.scene)
        after = self.scene.characters

        def name_of(id: str) -> str:
            found = after.get(id) or before.get(id)
            return found.name if found else id

        hidden = {id for id in mentions(event) if (found := after.get(id) or before.get(id)) and found.hidden}
        audience = seen_by or event.seen_by
        if any(id in mentions(event, kind) for kind, id in self.scene.hidden_things):
            audience = "gm"
        audience, owners = narrow(audience, event.whose() if audience == "owner" else (), hidden)
        self.events.append(replace(event, audience=audience, owners=owners, text=event.tell(Names(name_of))))
        if self.on_event:
            self.on_event(self.events[-1])

    def _unique(self, word: str, joint: str) -> str:
        uses = self._uses[word] = self._uses.get(word, 0) + 1
        return word if uses == 1 else f"{word}{joint}{uses}"
