"""The state of a game, and what a seat sees of it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from msgspec.structs import replace

from shadowlog_domain.core.basics.places import Place, Zone, metres_along
from shadowlog_domain.core.basics.seats import Audience, Seat
from shadowlog_domain.core.basics.values import Name, Value, about
from shadowlog_domain.core.basics.words import spaced
from shadowlog_domain.core.rules.cards import Card, Gauge, HealthBar, Section, Turn, with_ids
from shadowlog_domain.core.rules.faults import or_else
from shadowlog_domain.core.rules.fight_state import DOWN, Condition, Stance, Tracker
from shadowlog_domain.core.rules.figures import Figure, read_figure, write_figure
from shadowlog_domain.core.rules.game_time import GameTime

_NOWHERE = Stance()


class Options(Value, kw_only=True):
    """A run's options. A rule set adds its own."""

    table_dice: Annotated[Literal["nobody", "gm", "all"], about("Who may send dice thrown at the table.")] = "gm"
    approval: Annotated[
        Literal["none", "claims", "all"],
        about("Which of a player's commands wait for the GM: none, those that claim a modifier or the like, or all."),
    ] = "none"


class Character(Value, kw_only=True, tag_field="view", tag="sheet"):
    """A sheet. Its owner sees all of it, so what only the GM may know belongs on the scene."""

    editable: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """The boxes of the paper sheet in their order, each with the fields that a sheet editor shows in it."""

    id: str
    name: Name
    hidden: bool = False
    ref: str | None = None

    def condition(self) -> str:
        """What anyone can tell by looking, in a word or two: "unhurt", "out cold"."""
        raise NotImplementedError

    def health(self) -> HealthBar | None:
        return None

    def figure(self, path: str) -> Figure | None:
        """A figure for `adjust`. Override both this and `with_figure` for one that is derived."""
        return read_figure(self, path)

    def with_figure(self, path: str, value: Figure) -> Self:
        return write_figure(self, path, value)

    def sections(self) -> Iterable[Section]:
        """How the sheet is drawn."""
        return ()


class Glimpse(Value, tag_field="view", tag="glimpse"):
    """Somebody else's character."""

    id: str
    name: str
    condition: str
    ref: str | None = None


class OpenPrompt(Value):
    """A choice that play is waiting for."""

    id: str
    kind: str
    character: str | None
    """Who chooses. With nobody named, the GM does."""
    question: str
    answers: tuple[str, ...]
    """The commands that answer it."""
    blocks: tuple[str, ...]
    details: dict[str, Any] = {}
    """What the rule keeps until the answer, such as a secret commitment. Empty but for the GM."""


class OpenRequest(Value):
    """A command that a player has asked for. The GM and that player see it."""

    id: str
    seat: str
    name: str
    character: str | None
    text: str
    command: dict[str, Any]


class Tally(Value):
    """A house rule's own figure, on a sheet or on the scene."""

    name: str
    value: int
    limit: int | None
    character: str | None
    audience: Audience


class View(Value, kw_only=True):
    """The state as one seat sees it. A rule set narrows `characters` and `options`, and adds fields."""

    characters: Mapping[str, Character | Glimpse]
    clock: GameTime
    """Game time in milliseconds."""
    prompts: dict[str, OpenPrompt]
    options: Options
    requests: dict[str, OpenRequest] = {}
    counters: tuple[Tally, ...] = ()
    hidden_things: Annotated[
        tuple[tuple[str, str], ...], about("For the GM: the kind and id of each.", label="Hidden things")
    ] = ()

    stances: Annotated[dict[str, Stance], about("Where each one stands, by character.", label=" ")] = {}
    zones: dict[str, Zone] = {}
    conditions: Annotated[dict[str, tuple[Condition, ...]], about("By character, of those who have any.")] = {}
    tracker: Tracker | None = None
    fights: Annotated[int, about("How many have begun.")] = 0

    def turn_order(self) -> Turn | None:
        """In a fight. A game with its own initiative overrides it."""
        if not self.tracker:
            return None
        up = self.tracker.up(lambda id: not any(it.id in DOWN for it in self.conditions.get(id, ())))
        return Turn(self.tracker.round, tuple(it.character for it in self.tracker.order()), up)

    def more_sections(self, character: str) -> Iterable[Section]:
        """For a character's card, from the scene rather than the sheet: actions left, say."""
        return ()

    def other_cards(self) -> Iterable[Card]:
        """Cards for what is not a character. They are drawn from the view, so they can give nothing away."""
        return ()

    def cards(self) -> tuple[Card, ...]:
        return tuple(map(with_ids, self.cards_without_ids()))

    def cards_without_ids(self, of: Collection[str] | None = None) -> tuple[Card, ...]:
        """With `of`, the other characters' are left out."""
        shown = (it for it in self.characters.values() if of is None or it.id in of)
        of_the_scene = [Card("Counters", sections=(found,)) for found in [self._counters(None)] if found.gauges]
        cast = (or_else(Card(it.name, character=it.id), partial(self.card, it)) for it in shown)
        others = or_else(list[Card](), lambda: list(self.other_cards()))
        return *cast, *others, *of_the_scene

    def shown_turn(self) -> Turn | None:
        turn = or_else(None, self.turn_order)
        return turn and replace(turn, id=f"{self.fights}.{turn.round}.{turn.phase}.{turn.current or ''}")

    def card(self, seen: Character | Glimpse) -> Card:
        own = () if isinstance(seen, Glimpse) else seen.sections()
        sections = tuple(it for it in (*own, *self.more_sections(seen.id), self._counters(seen.id)) if it.gauges)
        if isinstance(seen, Glimpse):
            subtitle, health = seen.condition, None
        else:
            subtitle, health = seen.condition() + (", hidden" if seen.hidden else ""), seen.health()
        stance, conditions = self.stances.get(seen.id, _NOWHERE), self.conditions.get(seen.id, ())
        if stance.cover:
            conditions += (Condition("in_cover", f"in cover: {spaced(str(stance.cover.value))}"),)
        side = stance.side or getattr(seen, "side", None)
        return Card(seen.name, subtitle, sections, seen.id, health, at=stance.at, side=side, conditions=conditions)

    def _counters(self, character: str | None) -> Section:
        own = (it for it in self.counters if it.character == character)
        return Section(
            "Counters", tuple(Gauge("meter" if it.limit else "figure", it.name, it.value, it.limit) for it in own)
        )


C = TypeVar("C", bound=Character)
V = TypeVar("V", bound=View)


class Scene(Value, Generic[C], kw_only=True):
    """What the log folds to. Nothing that a rule set adds here is served unless its `view` passes it on."""

    hideable: ClassVar[tuple[str, ...]] = ()
    """Its maps of named things that a GM may hide, such as "nodes". The view must have them by the same name."""

    characters: dict[str, C] = {}
    clock: int = 0
    prompts: dict[str, OpenPrompt] = {}
    options: Options = Options()
    requests: dict[str, OpenRequest] = {}
    counters: tuple[Tally, ...] = ()
    hidden_things: tuple[tuple[str, str], ...] = ()
    """What the players do not know of, each as its kind in `hideable` and its id."""
    stances: dict[str, Stance] = {}
    zones: dict[str, Zone] = {}
    tracker: Tracker | None = None
    fights: int = 0
    """How many have begun. A game's own event that begins one adds to it."""
    lapsed: int = 0
    """How much of the time now passing has gone by. It is 0 between commands."""

    def view(self, seat: Seat) -> View:
        raise NotImplementedError

    def cast(self) -> list[C]:
        """Everyone, by id. A rule must not go by the order of `characters`, which a snapshot need not keep."""
        return [self.characters[id] for id in sorted(self.characters)]

    def with_character(self, character: C) -> Self:
        characters = self.characters.copy()
        characters[character.id] = character
        return replace(self, characters=characters)

    def without(self, character: str) -> Self:
        """The scene after a character leaves. Extend it to drop whatever else refers to them."""
        counters = tuple(it for it in self.counters if it.character != character)
        return replace(
            self,
            characters=dropping(self.characters, character),
            counters=counters,
            stances=dropping(self.stances, character),
            zones={id: it for id, it in self.zones.items() if it.by != character},
            tracker=self._tracker_of(lambda id: id != character),
        )

    def _tracker_of(self, stays: Callable[[str], bool]) -> Tracker | None:
        tracker = self.tracker
        return tracker and replace(tracker, fighters=tuple(it for it in tracker.fighters if stays(it.character)))

    def stance(self, character: str) -> Stance:
        return self.stances.get(character, _NOWHERE)

    def metres_between(self, one: str, other: str) -> int | None:
        """The straight line, rounded up. None unless both are on the map."""
        here, there = self.stance(one).at, self.stance(other).at
        return metres_along(here, there) if here and there else None

    def within(self, radius_m: int, at: Place) -> list[tuple[C, int]]:
        """Everyone that near, with how far each is, by id. The hidden are among them."""
        placed = ((it, metres_along(at, here)) for it in self.cast() if (here := self.stance(it.id).at))
        return [(it, metres) for it, metres in placed if metres <= radius_m]

    def conditions_of(self, character: C, seat: Seat) -> Iterable[Condition]:
        """As far as the seat may see. What the table has been told of is everyone's to see."""
        return ()

    def carried(self, character: C) -> C:
        """The sheet as it enters the next run. Override it to shed what belongs to this scene."""
        return character

    def refiled(self, old: C, new: C) -> C:
        """The sheet after its file is imported again, with its wounds. Only the game knows what those are."""
        raise NotImplementedError

    def is_played_by(self, character: str, seat: Seat) -> bool:
        """Override it where a seat also plays its characters' servants."""
        return seat.owns(character)

    def shows(self, character: str, seat: Seat) -> bool:
        """Whether the seat may know that this character is here."""
        found = self.characters.get(character)
        return found is not None and (not found.hidden or seat.owns(character))

    def known_to(self, seat: Seat) -> Self:
        """Without the things that are hidden from the seat."""
        known = self
        for kind, id in () if seat.sees_all else self.hidden_things:
            known = replace(known, **{kind: dropping(getattr(known, kind), id)}, hidden_things=())
        return known

    def view_as(self, kind: type[V], seat: Seat, sheet: Callable[[C], Character] | None = None, **more: Any) -> V:
        """Fills in what every view has. `sheet` may add derived figures to a character that the seat owns."""
        characters: dict[str, Character | Glimpse] = {}
        for id, character in self.characters.items():
            if seat.owns(id):
                characters[id] = sheet(character) if sheet else character
            elif not character.hidden:
                characters[id] = Glimpse(id, character.name, character.condition(), character.ref)
        if not seat.sees_all:
            for field, id in self.hidden_things:
                more[field] = dropping(more[field], id)
        return kind(
            stances={id: it for id, it in self.stances.items() if id in characters},
            zones={id: it for id, it in self.zones.items() if it.by is None or it.by in characters},
            conditions={id: its for id in characters if (its := tuple(self.conditions_of(self.characters[id], seat)))},
            tracker=self._tracker_of(characters.__contains__),
            fights=self.fights,
            hidden_things=self.hidden_things if seat.sees_all else (),
            characters=characters,
            clock=self.clock,
            prompts=self.prompts_seen_by(seat),
            options=self.options,
            requests={id: it for id, it in self.requests.items() if seat.sees_all or it.seat == seat.id},
            counters=tuple(it for it in self.counters if self._shows_counter(it, seat)),
            **more,
        )

    def _shows_counter(self, counter: Tally, seat: Seat) -> bool:
        if counter.character and not self.shows(counter.character, seat):
            return False
        return (
            seat.sees_all
            or counter.audience == "table"
            or (counter.audience == "owner" and seat.owns(counter.character or ""))
        )

    def prompts_seen_by(self, seat: Seat) -> dict[str, OpenPrompt]:
        if seat.sees_all:
            return self.prompts
        return {
            id: replace(prompt, blocks=blocks, details={})
            for id, prompt in self.prompts.items()
            if (blocks := tuple(who for who in prompt.blocks if self.shows(who, seat)))
            and (prompt.character is None or self.shows(prompt.character, seat))
        }


K = TypeVar("K")
T = TypeVar("T")


def dropping(things: Mapping[K, T], key: K) -> dict[K, T]:
    return {k: thing for k, thing in things.items() if k != key}
