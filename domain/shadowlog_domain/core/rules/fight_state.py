"""What every game's fight has: where each one stands, what state they are in, and a plain turn order."""

from collections.abc import Callable
from typing import Annotated

from shadowlog_domain.core.basics.places import Place
from shadowlog_domain.core.basics.values import CharacterId, Value, about
from shadowlog_domain.core.rules.game_time import GameTime

DOWN = ("dead", "unconscious")


class Condition(Value):
    """The ids `dead`, `unconscious`, `prone` and `stunned` mean the same in every game."""

    id: str
    label: str
    until: GameTime | None = None


class Cover(Value):
    """It stands until the character moves. Its values are the game's."""

    value: int | str
    hides: tuple[str, ...] = ()


class Stance(Value):
    at: Annotated[Place | None, about(label="Place", say=str)] = None
    side: str | None = None
    cover: Annotated[Cover | None, about(say=lambda it: str(it.value).replace("_", " "))] = None


class InOrder(Value):
    character: CharacterId
    initiative: int
    has_gone: bool = False


class Tracker(Value):
    """For a game with no initiative of its own. Of two with the same figure, the one who joined first goes first."""

    round: int = 1
    fighters: Annotated[tuple[InOrder, ...], about(say=lambda its: str(len(its)))] = ()

    def order(self) -> list[InOrder]:
        return sorted(self.fighters, key=lambda it: -it.initiative)

    def of(self, character: str) -> InOrder | None:
        return next((it for it in self.fighters if it.character == character), None)

    def up(self, can_act: Callable[[str], bool]) -> str | None:
        return next((it.character for it in self.order() if not it.has_gone and can_act(it.character)), None)
