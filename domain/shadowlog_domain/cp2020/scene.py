"""The options, the scene and what a seat sees of it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain import kit
from shadowlog_domain.cp2020.sheet.card import Sheet
from shadowlog_domain.cp2020.sheet.gear import Gun
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.cp2020.sheet.refiling import brought_up_to_date
from shadowlog_domain.cp2020.sheet.states import conditions_seen
from shadowlog_domain.cp2020.sheet.stats import Modifier
from shadowlog_domain.kit import (
    Card,
    CharacterId,
    Condition,
    Gauge,
    Glimpse,
    Refusal,
    Seat,
    Section,
    Table,
    Term,
    Turn,
    Value,
    about,
    count_of,
    dropping,
    require_distinct,
    spaced,
    total_of,
)

ROUND = 3200
"""In milliseconds. A turn is one character's share of a round, and takes as long."""

MAX_AIM = 3

Difficulty = Annotated[int, Meta(ge=0, le=100)]
Range = Literal["point_blank", "close", "medium", "long", "extreme"]
Light = Literal["full_darkness", "minimal_light", "partial_light", "light_smoke", "heavy_smoke", "thermal_smoke"]


class RangeModifiers(Value, kw_only=True):
    point_blank: Annotated[Modifier, about("Within a metre.")] = -5
    close: Annotated[Modifier, about("Up to a quarter of the gun's range.")] = 0
    medium: Annotated[Modifier, about("Up to half of the gun's range.")] = 5
    long: Annotated[Modifier, about("Up to the gun's range.")] = 10
    extreme: Annotated[Modifier, about("Up to twice the gun's range.")] = 15


class Options(kit.Options, kw_only=True):
    tens_keep_exploding: Annotated[bool, about("A check's d10 is thrown again for every 10, not just the first.")] = (
        False
    )
    range_modifiers: Annotated[RangeModifiers, about("What each range adds to the number that a shot must reach.")] = (
        RangeModifiers()
    )
    still_target_difficulty: Annotated[Difficulty, about("The base difficulty of a target that is not moving.")] = 15
    full_auto_subtracts_body: Annotated[
        bool, about("Automatic fire is penalised only by the recoil above BODY, like the other modes.")
    ] = False
    multiple_actions: Annotated[
        Literal["successive", "every_action"],
        about("Whether the penalty grows with each action, or falls in full on all that were declared."),
    ] = "successive"
    wound_thresholds: Annotated[
        Literal["over", "at_or_over"],
        about("Whether damage must pass a location's crippling and destroying numbers, or only reach them."),
    ] = "over"
    staged_penetration: Annotated[bool, about("Armour loses 1 SP where a hit gets through it.")] = False
    light_wounds_fester: Annotated[bool, about("An untreated light wound worsens by 2 boxes a day.")] = False
    enforce_turn_order: Annotated[bool, about("Nobody acts until everyone quicker has acted or chosen to wait.")] = (
        False
    )


Pace = Literal["walk", "run", "sprint"]


class Fighter(Value):
    """One character's part in the current round."""

    character: CharacterId
    initiative: int
    hasty: bool = False
    hasty_next: bool = False
    declared: int | None = None
    actions: int = 0
    shots: int = 0
    pace: Pace | None = None
    drew_in_haste: bool = False
    fumbled: bool = False
    turn: Literal["open", "held", "ended"] = "open"
    aimed_rounds: Annotated[int, about(label="Rounds of aim")] = 0
    """The rounds just before this one that were spent on nothing else."""
    metres: Annotated[int, about(label="Metres moved")] = 0
    """On the map, in this round."""

    @property
    def steady(self) -> bool:
        return not (self.actions or self.pace or self.drew_in_haste)

    @property
    def aim(self) -> int:
        """Doing anything else first spoils it."""
        return self.aimed_rounds if self.steady else 0

    @property
    def actions_left(self) -> int | None:
        """Unless a number was declared, there is no limit."""
        return None if self.declared is None else max(0, self.declared - self.actions)

    @property
    def yet_to_act(self) -> bool:
        return self.turn == "open" and (self.actions == 0 or bool(self.actions_left))

    def penalties(self, options: Options, count: int = 1) -> tuple[Term, ...]:
        """Each action after the first is 3 harder, less 1 in all for every full 5 of initiative over 10."""
        actions = self.actions + count
        if options.multiple_actions == "every_action":
            actions = self.declared or actions
        penalty = 3 * (actions - 1)
        relief = min(penalty, max(0, (self.initiative - 10) // 5))
        return Term("multiple actions", -penalty), Term("high initiative", relief), Term("hasty", -3 * self.hasty)


class Opening(Value):
    """What a melee fumble leaves to the opponent's next attack."""

    character: CharacterId
    opponent: CharacterId
    certain: bool


class Suppression(Value):
    """The fire that fills a zone on the map."""

    shooter: CharacterId
    gun: Gun
    difficulty: int
    rounds: int
    """Those that have hit nobody yet."""
    began: int
    """The round."""
    met: tuple[CharacterId, ...] = ()
    """Who has had their one save against it."""


def _fight_so_far(order: Sequence[Fighter]) -> str:
    taken = count_of(sum(fighter.actions for fighter in order), "action")
    return f"{count_of(len(order), 'fighter')} with {taken} taken" if order else "empty"


class View(kit.View, kw_only=True):
    characters: Mapping[str, Sheet | Glimpse]
    options: Options
    round: int
    """0 outside a fight."""
    order: Annotated[tuple[Fighter, ...], about(label="Initiative order", say=_fight_so_far)]
    """By initiative, highest first."""
    lighting: tuple[Light, ...]
    shields: Annotated[dict[str, str], about(label="Meat shield of")]
    """Who is held as a meat shield, by holder."""
    openings: Annotated[tuple[Opening, ...], about(say=lambda openings: str(len(openings)))]
    whose_turn: Annotated[str | None, about(label="Turn")] = None

    def turn_order(self) -> Turn | None:
        order = tuple(fighter.character for fighter in self.order)
        return Turn(self.round, order, self.whose_turn) if self.round else None

    def more_sections(self, character: str) -> Iterable[Section]:
        for fighter in self.order:
            if fighter.character == character:
                yield Section("This round", tuple(self._round_of(fighter)))

    def _round_of(self, fighter: Fighter) -> Iterator[Gauge]:
        yield Gauge("figure", "Initiative", fighter.initiative)
        yield Gauge("figure", "Actions taken", fighter.actions)
        if fighter.actions_left is not None:
            yield Gauge("tokens", "Actions left", fighter.actions_left, fighter.declared)
        if fighter.metres:
            yield Gauge("figure", "Metres moved", fighter.metres, text=fighter.pace or "")
        if fighter.aim:
            yield Gauge("figure", "Aim", fighter.aim)
        if fighter.actions_left != 0:
            yield Gauge("figure", "Next action", total_of(fighter.penalties(self.options)))

    def other_cards(self) -> Iterable[Card]:
        name = {id: seen.name for id, seen in self.characters.items()}
        lines = {
            "Lighting": map(spaced, self.lighting),
            "Meat shields": (f"{name[holder]} holds {name[held]}" for holder, held in sorted(self.shields.items())),
            "Openings": (f"{name[gap.character]} is open to {name[gap.opponent]}" for gap in self.openings),
        }
        scene = tuple(Gauge("line", label, text=text) for label, parts in lines.items() if (text := ", ".join(parts)))
        sections = (Section("Initiative", tuple(self._ladder(name))), Section("Scene", scene))
        if shown := tuple(section for section in sections if section.gauges):
            yield Card("Firefight" if self.round else "Scene", f"round {self.round}" if self.round else "", shown)

    def _ladder(self, name: Mapping[str, str]) -> Iterator[Gauge]:
        for place, fighter in enumerate(self.order, 1):
            told = f"{fighter.initiative}, {count_of(fighter.actions, 'action')} taken"
            yield Gauge("line", f"{place}. {name[fighter.character]}", text=told + (", hasty" if fighter.hasty else ""))


class Scene(kit.Scene[Punk], kw_only=True):
    options: Options = Options()
    round: int = 0
    fighters: dict[str, Fighter] = {}
    lighting: tuple[Light, ...] = ()
    shields: dict[str, str] = {}
    openings: tuple[Opening, ...] = ()
    suppressions: dict[str, Suppression] = {}
    """By zone. One counts only while its zone is on the map."""

    def punk(self, character: str) -> Punk:
        return self.characters[character]

    def order(self, seat: Seat) -> list[Fighter]:
        """The fighters that the seat can see, by initiative."""
        seen = (fighter for id, fighter in self.fighters.items() if self.shows(id, seat))
        return sorted(seen, key=lambda fighter: (-fighter.initiative, fighter.character))

    def still_to_act(self, seat: Seat) -> list[Fighter]:
        return [it for it in self.order(seat) if it.yet_to_act and not self.punk(it.character).disabled()]

    def whose_turn(self, seat: Seat) -> str | None:
        """A turn lasts until it is ended, its declared actions are used, or someone slower acts."""
        order = self.order(seat)
        slowest = max((i for i, fighter in enumerate(order) if fighter.actions), default=0)
        for i, fighter in enumerate(order):
            may_go_on = i == slowest and fighter.turn == "open" and fighter.actions_left != 0
            if (fighter.yet_to_act or may_go_on) and not self.punk(fighter.character).disabled():
                return fighter.character
        return None

    def conditions_of(self, character: Punk, seat: Seat) -> Iterator[Condition]:
        yield from conditions_seen(character, self.clock, by_owner=seat.owns(character.id))
        if any(held == character.id and self.shows(holder, seat) for holder, held in self.shields.items()):
            yield Condition("held", "held as a meat shield")

    def view(self, seat: Seat) -> View:
        def shown(*characters: str) -> bool:
            return all(self.shows(character, seat) for character in characters)

        return self.view_as(
            View,
            seat,
            sheet=Sheet.of,
            round=self.round,
            order=tuple(self.order(seat)),
            whose_turn=self.whose_turn(seat),
            lighting=self.lighting,
            shields={holder: held for holder, held in self.shields.items() if shown(holder, held)},
            openings=tuple(gap for gap in self.openings if shown(gap.character, gap.opponent)),
        )

    def without(self, character: str) -> Self:
        return replace(
            super().without(character),
            fighters=dropping(self.fighters, character),
            shields={holder: held for holder, held in self.shields.items() if character not in (holder, held)},
            openings=tuple(gap for gap in self.openings if character not in (gap.character, gap.opponent)),
            suppressions={
                zone: replace(fire, met=tuple(id for id in fire.met if id != character))
                for zone, fire in self.suppressions.items()
                if fire.shooter != character
            },
        )

    def carried(self, character: Punk) -> Punk:
        """A new run is a new session: Luck is back, and nobody is still on the floor of the last fight."""
        passing = ("prone", "surprised", "restrained")
        conditions = {name: until for name, until in character.conditions.items() if name not in passing}
        return replace(character, luck_spent=0, conditions=conditions)

    def refiled(self, old: Punk, new: Punk) -> Punk:
        return brought_up_to_date(old, new)


SheetEvent = kit.SheetEvent[Scene, Punk]


class TurnEvent(SheetEvent):
    """Something that a character does, which also counts in the round if they are in one."""

    def count(self, fighter: Fighter) -> Fighter:
        raise NotImplementedError

    def apply(self, scene: Scene) -> Scene:
        scene = super().apply(scene)
        if fighter := scene.fighters.get(self.character):
            return replace(scene, fighters={**scene.fighters, self.character: self.count(fighter)})
        return scene


def require_each_once(table: Table[Scene], characters: Sequence[str], field: str) -> None:
    for i, character in enumerate(characters):
        table.target(character, f"{field}/{i}")
        require_distinct(characters[: i + 1], f"{field}/{i}")


def require_another(other: Punk, character: str, field: str) -> None:
    if other.id == character:
        raise Refusal("invalid", f"That must be someone other than {other.name}.", field=field)
