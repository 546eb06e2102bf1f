"""Starting and ending a fight, and taking turns in it, alike in every game."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import CharacterId, about
from shadowlog_domain.core.rules.asking import Asking, Offer
from shadowlog_domain.core.rules.cards import Turn
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.fight.events import ZoneEnded
from shadowlog_domain.core.rules.fight.rules import fight_rules, is_down
from shadowlog_domain.core.rules.requirements import require_distinct
from shadowlog_domain.core.rules.scene import Scene
from shadowlog_domain.core.rules.table import Table

Fighter = Annotated[CharacterId, about("Who.")]


def _turn(table: Table[Scene[Any]]) -> Turn:
    if not (turn := table.scene.view(table.seat).turn_order()):
        raise Refusal("against_the_rules", "There is no fight on.")
    return turn


def _require_fighting(table: Table[Scene[Any]], character: str) -> None:
    if (fighter := table.target(character)).id not in _turn(table).order:
        raise Refusal("against_the_rules", f"{fighter.name} is not in the fight.", field="character")


def _plain_turn(asking: Asking[Any]) -> Turn | None:
    """Where the game has no buttons of its own."""
    is_plain = asking.scene.tracker and not fight_rules(asking).has_own_commands
    turn: Turn | None = asking.view.turn_order() if is_plain else None
    return turn


class StartFight(Command[Any], tag="start_fight"):
    """Start a fight, with the game's own initiative. With nobody named, it is everyone in sight who can act."""

    titled = "Start a fight"
    also_called = (
        "fight",
        "start|begin combat|fight|battle",
        "[everyone|everybody] roll [for] initiative|init",
        "roll [for] initiative [for] everyone|everybody",
        "initiative",
        "init begin|start",
        "time for initiative",
        "initiative for <characters>",
    )
    phrases = ("[with|between|against] <characters>",)
    doubts = {"<characters*> fight [with|against] <characters*>": "To begin turns, say: start a fight."}

    characters: Annotated[tuple[CharacterId, ...], Meta(max_length=100), about("Who, if not everyone in sight.")] = ()

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        return [Offer()] * (not fight_rules(asking).has_own_commands and not asking.view.turn_order())

    def play(self, table: Table[Scene[Any]]) -> None:
        scene = table.scene
        if scene.view(table.seat).turn_order():
            raise Refusal("against_the_rules", "A fight is on already. Join it, or end it first.")
        require_distinct(self.characters, "characters")
        named = [table.target(id, "characters").id for id in self.characters]
        in_sight = sorted((it.name, it.id) for it in scene.cast() if not it.hidden and not is_down(scene, it.id))
        if not (named or in_sight):
            raise Refusal("invalid", "There is nobody in sight to bring into a fight.", field="characters")
        fight_rules(table).start(table, named or [id for _, id in in_sight])


class JoinFight(Command[Any], tag="join_fight"):
    """Bring a latecomer into the fight."""

    also_called = (
        "join|enter combat|battle",
        "add|bring <character> to|into combat|fight|initiative",
        "wade|jump|rush|step into combat|fight|battle",
    )

    character: Fighter

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        return [Offer()] * bool((turn := _plain_turn(asking)) and asking.character not in turn.order)

    def play(self, table: Table[Scene[Any]]) -> None:
        if (fighter := table.target(self.character)).id in _turn(table).order:
            raise Refusal("against_the_rules", f"{fighter.name} is in the fight already.", field="character")
        fight_rules(table).join(table, self.character)


class LeaveFight(Command[Any], tag="leave_fight"):
    """Take a character out of the fight. They stay in the run, and on the map."""

    also_called = (
        "leave|flee combat|fight",
        "take|remove <character> out_of|from combat|fight|battle|initiative",
        "is out of combat|fight",
    )

    character: Fighter

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        return [Offer()] * bool((turn := asking.view.turn_order()) and asking.character in turn.order)

    def play(self, table: Table[Scene[Any]]) -> None:
        _require_fighting(table, self.character)
        fight_rules(table).leave(table, self.character)


class EndFight(Command[Any], tag="end_fight"):
    """End the fight, and its zones. Everyone stays where they are."""

    titled = "End the fight"
    also_called = (
        "end|stop combat|fight|battle",
        "combat|fight|battle end|over|is_over",
        "[that|thats] [is] end of combat|fight",
        "combat|fight|battle is done|finished",
        "we [are] out of combat|initiative",
        "init|initiative end",
    )

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        return [Offer()] * bool(_plain_turn(asking))

    def play(self, table: Table[Scene[Any]]) -> None:
        _turn(table)
        fight_rules(table).end(table)
        for _, zone in sorted(table.scene.zones.items()):
            table.emit(ZoneEnded(zone))


class NextTurn(Command[Any], tag="next_turn"):
    """End the turn of whoever is up. After the last, a new round begins."""

    role = "player"
    takes_long = True
    also_called = ("next", "done", "end|finish turn", "next player|up")

    character: Annotated[CharacterId | None, about("Whose turn you mean to end. It is refused if they are not up.")] = (
        None
    )

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        turn = _plain_turn(asking)
        return [Offer("End turn", now=True)] * bool(turn and asking.character in (None, turn.current))

    def reads_secrets(self, seat: Seat) -> bool:
        return not seat.sees_all

    def play(self, table: Table[Scene[Any]]) -> None:
        turn, seat = _turn(table), table.seat
        up = turn.current
        if not table.checks_turns:  # Whose turn it was must never undo a later entry.
            up = self.character if self.character in turn.order else up
        elif self.character and table.target(self.character).id != up:
            whose = f"It is {table.target(up).name}'s turn." if up else "It is nobody's turn in particular."
            raise Refusal("too_soon", whose, field="character")
        elif not seat.is_gm and not (up and table.scene.is_played_by(up, seat)):
            raise Refusal("forbidden", "Only the GM, or whoever is up, ends a turn.")
        fight_rules(table).next_turn(table, up)


class SetInitiative(Command[Any], tag="set_initiative"):
    """Give a fighter another place in the order. The highest goes first."""

    phrases = ("to <to>",)

    character: Fighter
    to: Annotated[int, Meta(ge=-100, le=1000), about("Their new initiative.")]

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        turn = asking.view.turn_order()
        return [Offer()] * bool(turn and turn.current and asking.character in turn.order)

    def play(self, table: Table[Scene[Any]]) -> None:
        _require_fighting(table, self.character)
        fight_rules(table).set_initiative(table, self.character, self.to)
