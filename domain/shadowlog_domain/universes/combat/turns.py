"""The shape of a fight. Everyone acts at once, on an intent that costs something to change."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Later,
    Name,
    Names,
    Offer,
    Outcome,
    Refusal,
    Table,
    about,
    dropping,
    pass_time,
    require_distinct,
    sentence,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.actions import take_action
from shadowlog_domain.universes.common import able_actor, require_able, require_tokens, some
from shadowlog_domain.universes.state.basics import TURN, Actor
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.tokens import released
from shadowlog_domain.universes.state.world import Combat, Fighter
from shadowlog_domain.universes.trials.effort import Task
from shadowlog_domain.universes.trials.opposed import Challenge, Contest, Response
from shadowlog_domain.universes.trials.tokens import TokenSpent

MAX_NAMED = 100


def combat_on(scene: Scene) -> Combat:
    if scene.combat is None:
        raise Refusal("against_the_rules", "There is no combat going on.")
    return scene.combat


def fighter_of(scene: Scene, runner: Runner) -> Fighter:
    if (fighter := scene.fighter(runner.id)) is None:
        raise Refusal("against_the_rules", f"{runner.name} is not in a combat.", field="character")
    return fighter


class StartCombat(Command[Scene], tag="universes.start_combat"):
    """Start a fight, or bring more characters into the one going on.

    From now on their actions are counted, and the tokens that they spend are checked. Their drones and
    spirits come with them.
    """

    also_called = (
        "combat",
        "start fight",
        "start|begin combat|fight|battle",
        "combat|fight|battle start|begin",
        "roll [for] initiative",
        "join|enter combat|fight|battle",
        "add|bring <characters> to|into combat|fight|battle",
        "everyone|everybody fight",
        "wade|jump|rush|step into combat|fight|battle",
        "time for initiative",
    )
    phrases = ("[with|between|for|against] <characters>",)

    characters: Annotated[
        tuple[CharacterId, ...], Meta(min_length=1, max_length=MAX_NAMED), about("Who is in the fight.")
    ]

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if asking.scene.combat:
            yield Offer("Bring into the fight")
        elif able := [it.id for it in asking.scene.cast() if it.able and not it.hidden][:MAX_NAMED]:
            yield Offer("Everyone fights", {"characters": able})
            yield Offer()

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        everyone = (it.given for it in cls.offers(asking) if it.given)
        return dict(next(everyone, {}))

    def play(self, table: Table[Scene]) -> None:
        if table.scene.combat is None:
            table.emit(CombatStarted())
        for id in self.characters:
            runner = table.target(id, "characters")
            if table.scene.fighter(id):
                raise Refusal("against_the_rules", f"{runner.name} is in the combat already.", field="characters")
            table.emit(FighterJoined(id))
        for servant in table.scene.cast():
            if servant.master in self.characters and not table.scene.fighter(servant.id):
                table.emit(FighterJoined(servant.id))


class CombatStarted(Event[Scene], tag="universes.combat_started"):
    seen_by = "table"

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, combat=Combat(), fights=scene.fights + 1)

    def tell(self, names: Names) -> str:
        return "Combat starts."

    def headline(self, names: Names, later: Later) -> str:
        fighters = [it.character for it in later.take(FighterJoined)]
        return f"Combat starts, with {some(names, fighters)}." if fighters else self.text

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("turn", "", result="round")


class FighterJoined(Event[Scene], tag="universes.fighter_joined"):
    seen_by = "table"

    character: CharacterId

    def apply(self, scene: Scene) -> Scene:
        return scene.with_fighter(self.character, Fighter())

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} is in the fight."

    def headline(self, names: Names, later: Later) -> str:
        fighters = [it.character for it in (self, *later.take(FighterJoined))]
        return f"{some(names, fighters)} {'are' if fighters[1:] else 'is'} in the fight."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("turn", "", actor=self.character, result="joined")


class NextTurn(Command[Scene], tag="universes.next_turn"):
    """Let three seconds pass. Everyone has two simple actions or one complex again, and keeps their intent."""

    also_called = ("next", "end turn", "new turn|round", "init next", "top of [next] round|turn")
    phrases = ("everyone|everybody",)

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if(asking.scene.combat, Offer(now=True))

    def play(self, table: Table[Scene]) -> None:
        combat_on(table.scene)
        pass_time(table, TURN)
        table.emit(TurnBegun())


class TurnBegun(Event[Scene], tag="universes.turn_begun"):
    seen_by = "table"

    def apply(self, scene: Scene) -> Scene:
        was = scene.combat or Combat()
        fighters = {id: Fighter(fighter.intent, may_defend=False) for id, fighter in was.fighters.items()}
        return replace(scene, combat=Combat(was.turn + 1, fighters))

    def tell(self, names: Names) -> str:
        return "A new turn begins."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("turn", "", result="round")


class EndCombat(Command[Scene], tag="universes.end_combat"):
    """End the fight for the `characters` named, or for everyone. Defence tokens go back to their pools."""

    doubts = {"<characters> end": "To end it for everyone, leave the name out. Otherwise say that they leave."}
    also_called = (
        "end|stop|finish combat|fight|battle",
        "combat|fight|battle end|over|is_over",
        "<characters> leave combat|fight|battle",
        "init|initiative end",
        "[that|thats] [is] end of combat|fight",
        "we [are] out of combat",
    )

    characters: Annotated[
        tuple[CharacterId, ...], Meta(max_length=MAX_NAMED), about("Who leaves the fight. With nobody named, it ends.")
    ] = ()

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if(asking.scene.combat)

    def play(self, table: Table[Scene]) -> None:
        combat_on(table.scene)
        require_distinct(self.characters, "characters")
        for id in self.characters:
            fighter_of(table.scene, table.target(id, "characters"))
            table.emit(FighterLeft(id))
        if not self.characters:
            table.emit(CombatEnded())


def _stood_down(scene: Scene, character: str) -> Scene:
    runner = scene.characters[character]
    return scene.with_character(replace(runner, lots=released(runner.lots, "defence", "drone_defence")))


class FighterLeft(Event[Scene], tag="universes.fighter_left"):
    seen_by = "table"

    character: CharacterId

    def apply(self, scene: Scene) -> Scene:
        combat = scene.combat and replace(scene.combat, fighters=dropping(scene.combat.fighters, self.character))
        return replace(_stood_down(scene, self.character), combat=combat)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} leaves the fight."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("turn", "", actor=self.character, result="left")


class CombatEnded(Event[Scene], tag="universes.combat_ended"):
    seen_by = "table"

    def apply(self, scene: Scene) -> Scene:
        for character in scene.combat.fighters if scene.combat else ():
            scene = _stood_down(scene, character)
        return replace(scene, combat=None)

    def tell(self, names: Names) -> str:
        return "Combat is over."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("turn", "", result="end")


class DeclareIntent(Command[Scene], tag="universes.declare_intent"):
    """Say in broad strokes what a character does in the fight.

    The first intent is free. Changing it costs a combat token or a complex action, as `pay` says.
    """

    role = "player"
    also_called = ("intent",)

    character: Actor
    intent: Annotated[Name, about("What they mean to do, in broad strokes.")]
    pay: Annotated[Literal["token", "action"], about("What a change of intent is paid with.")] = "token"

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if fighter := choices.fighter(asking):
            yield Offer("Change intent", choose=("pay",)) if fighter.intent else Offer(now=True)

    def play(self, table: Table[Scene]) -> None:
        runner = able_actor(table, self.character)
        changed = fighter_of(table.scene, runner).intent is not None
        if changed and self.pay == "action":
            take_action(table, runner, "complex", "change_of_intent")
        elif changed:
            require_tokens(runner, "combat", 1, "pay")
            table.emit(TokenSpent(runner.id, "combat", 1))
        table.emit(IntentDeclared(runner.id, self.intent, changed))


class IntentDeclared(Event[Scene], tag="universes.intent_declared"):
    seen_by = "table"

    character: CharacterId
    intent: str
    changed: bool

    def apply(self, scene: Scene) -> Scene:
        fighter = scene.fighter(self.character) or Fighter()
        return scene.with_fighter(self.character, replace(fighter, intent=self.intent))

    def tell(self, names: Names) -> str:
        return sentence(f"{names[self.character]}'s {'new ' if self.changed else ''}intent: {self.intent}")


def _initiative(runner: Runner) -> Task:
    return Task("initiative", rating=runner.attribute("reaction") + runner.attribute("intuition"), pool="combat")


class ContestInitiative(Contest, tag="universes.initiative"):
    """Settle who is first, when it matters: an opposed test of Reaction + Intuition on the combat pool.

    On a tie both act at the same instant.
    """

    titled = "Contest the initiative"

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if(choices.fighter(asking))

    def play(self, table: Table[Scene]) -> None:
        target = require_able(self.opponent(table), "target")
        Race(self.begin(table, _initiative(self.actor(table)), "free"), target.id).put(table, self.response)


class Race(Challenge, tag="universes.race"):
    resisting = "Try to be first"

    def task(self, table: Table[Scene], response: Response) -> Task:
        return _initiative(table.scene.characters[self.target])

    def question(self, names: Names) -> str:
        return f"{names[self.trial.character]} tries to act before {names[self.target]}. How many tokens?"

    def settle(self, table: Table[Scene], response: Response) -> None:
        self.contest(table, response)
