"""What the shared commands of a fight do."""

from collections.abc import Sequence
from typing import Any, Generic

from shadowlog_domain.core.basics.choices import Choice
from shadowlog_domain.core.basics.places import Place, metres_along
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import ALL_SEEING
from shadowlog_domain.core.rules.asking import Asking
from shadowlog_domain.core.rules.event import S
from shadowlog_domain.core.rules.fight.events import (
    FightEnded,
    FightJoined,
    FightLeft,
    InitiativeSet,
    MovedTo,
    RoundStarted,
    TurnTaken,
)
from shadowlog_domain.core.rules.fight_state import DOWN, Cover
from shadowlog_domain.core.rules.scene import Scene
from shadowlog_domain.core.rules.table import Table


class FightRules(Generic[S]):
    """A plain tracker, free movement and no cover. A game overrides what it has its own rule for.

    The commands have checked the sender's rights, whether a fight is on, and who is in it, as `turn_order` tells those.
    """

    covers: Sequence[Choice] = ()
    """The usual values of `set_cover`."""
    cover_parts: Sequence[Choice] = ()
    """What cover can hide, in a game where it hides only some of the body."""
    has_own_commands = False
    """Whether the game has its own commands to start and end a fight. The shared ones then have no buttons."""

    def start(self, table: Table[S], characters: Sequence[str]) -> None:
        table.emit(RoundStarted())
        for character in characters:
            self.join(table, character)

    def join(self, table: Table[S], character: str) -> None:
        table.emit(FightJoined(character))

    def leave(self, table: Table[S], character: str) -> None:
        table.emit(FightLeft(character))

    def end(self, table: Table[S]) -> None:
        table.emit(FightEnded())

    def next_turn(self, table: Table[S], up: str | None) -> None:
        """`up` is whose turn ends. The hidden hold up no player, or the wait would give them away."""
        if up:
            table.emit(TurnTaken(up))
        turn = table.scene.view(table.seat).turn_order()
        if not (turn and turn.current):
            table.emit(RoundStarted())

    def set_initiative(self, table: Table[S], character: str, to: int) -> None:
        table.emit(InitiativeSet(character, to))

    def move(self, table: Table[S], character: str, path: Sequence[Place]) -> None:
        """`path` starts where they stand. It ends in a `MovedTo`."""
        if is_down(table.scene, character):
            raise Refusal("incapacitated", f"{table.target(character).name} cannot move.", field="character")
        table.emit(MovedTo(character, path[-1], metres_along(*path)))

    def cover(self, table: Table[S], character: str, cover: Cover) -> Cover:
        """Refuses one that the game does not have, and gives it as it is to be kept."""
        raise Refusal("against_the_rules", "This game has no rule for cover.", field="cover")


def is_down(scene: Scene[Any], character: str) -> bool:
    return any(it.id in DOWN for it in scene.conditions_of(scene.characters[character], ALL_SEEING))


def fight_rules(holder: Table[Any] | Asking[Any]) -> FightRules[Any]:
    assert holder.content
    rules: FightRules[Any] = holder.content.fight
    return rules
