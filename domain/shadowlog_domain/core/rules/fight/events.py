"""What happens on the map, and in the plain tracker."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from shadowlog_domain.core.basics.places import Place, Zone
from shadowlog_domain.core.basics.values import CharacterId
from shadowlog_domain.core.basics.words import listing, spaced
from shadowlog_domain.core.rules.event import Event, Later, Names
from shadowlog_domain.core.rules.fight_state import Cover, InOrder, Stance, Tracker
from shadowlog_domain.core.rules.outcomes import Outcome
from shadowlog_domain.core.rules.scene import Scene, dropping


def _with_stance(scene: Scene[Any], character: str, **changes: Any) -> Scene[Any]:
    stance = replace(scene.stance(character), **changes)
    others = dropping(scene.stances, character)
    return replace(scene, stances=others if stance == Stance() else others | {character: stance})


class Placed(Event[Any], tag="placed"):
    seen_by = "table"

    character: CharacterId
    at: Place | None

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        return _with_stance(scene, self.character, at=self.at, cover=None)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} is {f'at {self.at}' if self.at else 'off the map'}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("move", "", actor=self.character, result="placed")


class SideTaken(Event[Any], tag="side_taken"):
    seen_by = "table"
    rank = "detail"

    character: CharacterId
    side: str | None

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        return _with_stance(scene, self.character, side=self.side)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} is {f'with {self.side}' if self.side else 'on no side'}."


class MovedTo(Event[Any], tag="moved_to"):
    seen_by = "table"

    character: CharacterId
    at: Place
    metres: int

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        return _with_stance(scene, self.character, at=self.at, cover=None)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} moves {self.metres} m to {self.at}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("move", "", actor=self.character, result="moved", amount=self.metres)


class CoverTaken(Event[Any], tag="cover_taken"):
    seen_by = "table"

    character: CharacterId
    cover: Cover | None

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        return _with_stance(scene, self.character, cover=self.cover)

    def tell(self, names: Names) -> str:
        told = f"takes cover: {spaced(str(self.cover.value))}" if self.cover else "has no cover"
        return f"{names[self.character]} {told}."

    def headline(self, names: Names, later: Later) -> str:
        if self.cover and isinstance(self.cover.value, int):
            return f"{names[self.character]} takes cover rated {self.cover.value}."
        return self.text

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result="in_cover" if self.cover else "in the open")


class ZoneBegan(Event[Any], tag="zone_began"):
    seen_by = "table"
    rank = "detail"

    zone: Zone

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        return replace(scene, zones=scene.zones | {self.zone.id: self.zone})

    def tell(self, names: Names) -> str:
        return f"{self.zone.label} begins."


class ZoneEnded(Event[Any], tag="zone_ended"):
    seen_by = "table"
    rank = "detail"

    zone: Zone

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        return replace(scene, zones=dropping(scene.zones, self.zone.id))

    def tell(self, names: Names) -> str:
        return f"{self.zone.label} ends."


class RoundStarted(Event[Any], tag="round_started"):
    seen_by = "table"

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        if not (was := scene.tracker):
            return replace(scene, tracker=Tracker(), fights=scene.fights + 1)
        return replace(scene, tracker=Tracker(was.round + 1, tuple(replace(it, has_gone=False) for it in was.fighters)))

    def tell(self, names: Names) -> str:
        return "A round begins."

    def headline(self, names: Names, later: Later) -> str:
        fighters = [names[it.character] for it in later.take(FightJoined)]
        return f"A fight begins: {listing(fighters)}." if fighters else self.text

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("turn", "", result="round")


class _InTracker(Event[Any]):
    seen_by = "table"

    character: CharacterId

    def fighters(self, now: Sequence[InOrder]) -> Iterable[InOrder]:
        raise NotImplementedError

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        tracker = scene.tracker or Tracker()
        return replace(scene, tracker=replace(tracker, fighters=tuple(self.fighters(tracker.fighters))))

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("turn", "", actor=self.character)


class FightJoined(_InTracker, tag="fight_joined"):
    def fighters(self, now: Sequence[InOrder]) -> Iterable[InOrder]:
        return *now, InOrder(self.character, 0)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} joins the fight."


class FightLeft(_InTracker, tag="fight_left"):
    def fighters(self, now: Sequence[InOrder]) -> Iterable[InOrder]:
        return (it for it in now if it.character != self.character)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} leaves the fight."


class TurnTaken(_InTracker, tag="turn_taken"):
    def fighters(self, now: Sequence[InOrder]) -> Iterable[InOrder]:
        return (replace(it, has_gone=True) if it.character == self.character else it for it in now)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]}'s turn ends."


class InitiativeSet(_InTracker, tag="initiative_set"):
    to: int

    def fighters(self, now: Sequence[InOrder]) -> Iterable[InOrder]:
        return (replace(it, initiative=self.to) if it.character == self.character else it for it in now)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} has initiative {self.to}."


class FightEnded(Event[Any], tag="fight_ended"):
    seen_by = "table"

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        return replace(scene, tracker=None)

    def tell(self, names: Names) -> str:
        return "The fight is over."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("turn", "", result="end")
