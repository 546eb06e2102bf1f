"""Places, moves, cover and zones."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType

from shadowlog_domain.core.basics.choices import Choice
from shadowlog_domain.core.basics.places import Place
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import CharacterId, Id, Key, Name, about
from shadowlog_domain.core.rules.asking import Asking, Offer, one_of
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.fight.events import CoverTaken, Placed, SideTaken, ZoneEnded
from shadowlog_domain.core.rules.fight.rules import fight_rules
from shadowlog_domain.core.rules.fight_state import Cover
from shadowlog_domain.core.rules.scene import Scene
from shadowlog_domain.core.rules.table import Table

At = Annotated[Place, about("Where on the map. In a line it is two figures: 3, 7.5.", label="Place")]


def _on_the_map(asking: Asking[Any]) -> bool:
    return bool(asking.actor() and asking.scene.stance(asking.character).at)


class PlaceCharacter(Command[Any], tag="place"):
    """Put a character at a place, with no rule and no cost, or on a side, or take them off the map."""

    titled = "Place on the map"
    also_called = ("put <character> at <at>", "take|remove <character> off|from [the] map {at=null}")
    phrases = ("[at|to|on] <at>", "[on] side <side>")

    character: Annotated[CharacterId, about("Who.")]
    at: At | UnsetType | None = UNSET
    side: Annotated[Name | UnsetType | None, about("A name for their side, which the whole table sees.")] = UNSET

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        return [Offer("Take off the map", {"at": None})] * _on_the_map(asking)

    def play(self, table: Table[Any]) -> None:
        table.target(self.character)
        if self.at is UNSET and self.side is UNSET:
            raise Refusal("invalid", "Give a place or a side.", field="at")
        if not isinstance(self.at, UnsetType):
            table.emit(Placed(self.character, self.at))
        if not isinstance(self.side, UnsetType):
            table.emit(SideTaken(self.character, self.side))


class MoveTo(Command[Any], tag="move_to"):
    """Move to a place on the map, by the game's own rule and at its cost. Any cover is left behind."""

    role = "player"
    also_called = ("go|walk|run|step to",)
    phrases = ("<at>", "via|through <via>")
    known_beforehand = ("costs",)

    character: Annotated[CharacterId, about("Who moves.")]
    at: At
    via: Annotated[tuple[Place, ...], Meta(max_length=100), about("The corners on the way, in order.")] = ()

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        return ()

    def reads_secrets(self, seat: Seat) -> bool:
        """The path may cross a hidden character's zone."""
        return not seat.sees_all

    def play(self, table: Table[Scene[Any]]) -> None:
        mover = table.target(self.character)
        if not table.scene.is_played_by(mover.id, table.seat):
            table.own(mover.id)
        table.opponent(mover.id, "character")
        if not (start := table.scene.stance(mover.id).at):
            raise Refusal(
                "against_the_rules", f"{mover.name} is not on the map. The GM places them.", field="character"
            )
        if start == self.at and not self.via:
            raise Refusal("invalid", f"{mover.name} is there already.", field="at")
        fight_rules(table).move(table, mover.id, (start, *self.via, self.at))


class SetCover(Command[Any], tag="set_cover"):
    """Take cover, or leave it. It stands until the character moves."""

    role = "player"
    titled = "Take cover"
    also_called = (
        "cover",
        "take|get <=cover>",
        "is|get behind|in <cover>",
        "leave|no cover {cover=null}",
        "duck|dive|crouch|shelter|hunker|hunker_down behind|into <cover>",
        "take cover",
        "duck|dive|crouch|shelter|get|take_cover behind <...>",
        "duck|dive|crouch|shelter|get behind <...> [for] <cover>",
    )
    phrases = ("[behind|in|sp] <cover>", "hiding|covering <hides>", "for <cover>")

    character: Annotated[CharacterId, about("Who.")]
    cover: Annotated[
        Annotated[int, Meta(ge=1, le=1000)] | Key | None,
        one_of(lambda asking: fight_rules(asking).covers),
        about("What they are behind."),
    ]
    hides: Annotated[
        tuple[Annotated[Key, one_of(lambda asking: fight_rules(asking).cover_parts)], ...],
        Meta(max_length=20),
        about("The parts of the body behind it, in a game that asks."),
    ] = ()

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        if asking.actor() and asking.scene.stance(asking.character).cover:
            return [Offer("Leave cover", {"cover": None})]
        return [Offer()] * bool(fight_rules(asking).covers and _on_the_map(asking))

    def claims(self, scene: Any) -> bool:
        return self.cover is not None

    def play(self, table: Table[Scene[Any]]) -> None:
        if not table.scene.is_played_by(table.target(self.character).id, table.seat):
            table.own(self.character)
        cover = (
            None
            if self.cover is None
            else fight_rules(table).cover(table, self.character, Cover(self.cover, self.hides))
        )
        table.emit(CoverTaken(self.character, cover))


def _zones(asking: Asking[Any]) -> list[Choice]:
    return [Choice(id, it.label) for id, it in sorted(asking.view.zones.items())] if asking.scene.zones else []


class EndZone(Command[Any], tag="end_zone"):
    """Take a zone off the map before its rule would."""

    zone: Annotated[Id, one_of(_zones), about("Which.")]

    def play(self, table: Table[Scene[Any]]) -> None:
        table.emit(ZoneEnded(table.find(table.scene.zones, self.zone, "zone")))
