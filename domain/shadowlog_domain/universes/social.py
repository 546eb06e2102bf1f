"""Talking people round, what keeps them from listening, and what the street says."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Id,
    Name,
    Names,
    NewId,
    Offer,
    Outcome,
    Refusal,
    Seat,
    Table,
    Term,
    about,
    dropping,
    one_of,
    sentence,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.common import (
    Opponent,
    SheetEvent,
    held,
    require_able,
    require_skill,
    require_space,
)
from shadowlog_domain.universes.state.basics import Slug, Subject
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.traits import Conviction, Rumour
from shadowlog_domain.universes.state.world import Style
from shadowlog_domain.universes.trials.effort import Task
from shadowlog_domain.universes.trials.opposed import UNRESISTING, Challenge, Response, opponent_of
from shadowlog_domain.universes.trials.simple import Gamble

Degree = Literal["unmoved", "wary", "convinced", "eager"]
DEGREES: tuple[Degree, ...] = ("unmoved", "wary", "convinced", "eager")


def protection(scene: Scene, target: Runner) -> Term:
    """The stronger of a conviction and a leader."""
    leader = scene.characters.get(scene.leaders.get(target.id, ""))
    conviction = target.conviction.rating if target.conviction else 0
    return Term("social protection", max(conviction, leader.skill("leadership") if leader else 0))


class SetProtection(Command[Scene], tag="universes.set_protection"):
    """Say what shields a character from persuasion: a `conviction`, a `leader`'s Leadership, or neither.

    The stronger of the two is added to their social defence.
    """

    character: Subject
    conviction: Annotated[Conviction | None, about("A dogma, a rule or a prejudice that they hold to.")] = None
    leader: Annotated[CharacterId | None, about("Whose Leadership protects them.")] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer(choose=("leader",))

    def play(self, table: Table[Scene]) -> None:
        table.target(self.character)
        if self.leader and table.target(self.leader, "leader").id == self.character:
            raise Refusal("invalid", "The leader must be someone else.", field="leader")
        table.emit(ConvictionSet(self.character, self.conviction))
        table.emit(LeaderSet(self.character, self.leader))


class ConvictionSet(SheetEvent, tag="universes.conviction_set"):
    conviction: Conviction | None

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, conviction=self.conviction)

    def tell(self, names: Names) -> str:
        creed = f"{self.conviction.source} ({self.conviction.rating})" if self.conviction else "no conviction"
        return f"{names[self.character]} holds to {creed}."


class LeaderSet(Event[Scene], tag="universes.leader_set"):
    seen_by = "gm"

    character: CharacterId
    leader: CharacterId | None

    def apply(self, scene: Scene) -> Scene:
        led = {self.character: self.leader} if self.leader else {}
        return replace(scene, leaders=dropping(scene.leaders, self.character) | led)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} answers to {names[self.leader] if self.leader else 'nobody'}."


class FastTalk(Gamble, tag="universes.fast_talk"):
    """Talk someone round: Con against the attribute that the `style` appeals to, plus their social protection.

    One net hit leaves them wary, two convinced, and three eager to help. A target who is `aware` of the attempt
    may add up to two social tokens, in `response` or by answering a prompt.
    """

    also_called = ("con", "persuade", "talk", "bluff|convince|sweet_talk")
    phrases = ("[to] <target>", "[to|into] <request...>")

    target: Opponent
    request: Annotated[Name, about("What they ask for.")]
    style: Style = "charisma"
    skill: Annotated[Slug, one_of(choices.social_skills), about("The social skill that they use.")] = "con"
    aware: Annotated[bool, about("Whether the target knows that they are being worked on, and may resist.")] = False
    response: Annotated[Response | None, about("How a target who is aware resists, if you play them too.")] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if(choices.has(asking, lambda runner: not runner.drone), Offer(choose=("style",)))

    def reads_secrets(self, seat: Seat) -> bool:
        """Whose Leadership protects the target is the GM's to know."""
        return not seat.sees_all

    def play(self, table: Table[Scene]) -> None:
        runner = self.actor(table)
        target = require_able(opponent_of(table, self.character, self.target), "target")
        if self.response and not self.aware:
            raise Refusal("against_the_rules", "Only a target who is aware of it can resist.", field="response")
        if require_skill(runner, self.skill) != "social":
            raise Refusal("against_the_rules", "Fast talk takes a social skill.", field="skill")
        pitch = Pitch(self.begin(table, Task(self.skill)), target.id, self.request, self.style)
        if self.aware:
            pitch.put(table, self.response)
        else:
            pitch.settle(table, UNRESISTING)


class Pitch(Challenge, tag="universes.pitch"):
    tokens_only = True

    request: str
    style: Style

    def task(self, table: Table[Scene], response: Response) -> Task:
        return Task("active_defence", pool="social")

    def question(self, names: Names) -> str:
        return f"{names[self.trial.character]} makes a pitch. How many tokens does {names[self.target]} resist with?"

    def settle(self, table: Table[Scene], response: Response) -> None:
        target = table.scene.characters[self.target]
        defence = Term(self.style, target.attribute(self.style)), protection(table.scene, target)
        score, net_hits = self.overcome(table, response, *defence)
        degree = DEGREES[min(max(0, net_hits), len(DEGREES) - 1)]
        table.emit(TalkResolved(self.trial.character, target.id, self.request, degree, score.critical_failure))


class TalkResolved(Event[Scene], tag="universes.talk_resolved"):
    seen_by = "table"

    character: CharacterId
    target: CharacterId
    request: str
    degree: Degree
    critical_failure: bool

    def tell(self, names: Names) -> str:
        outcome = "sees right through it" if self.critical_failure else f"is {self.degree}"
        return f"{sentence(f'{names[self.character]} asks: {self.request}')} {names[self.target]} {outcome}."

    def verdict(self) -> str:
        return "critical failure" if self.critical_failure else self.degree

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("test", "", actor=self.character, target=self.target, result=self.verdict())


class SpreadRumour(Command[Scene], tag="universes.spread_rumour"):
    """Add a rumour to a character's street cred, or replace the one with this id.

    A social test that lists it in `rumours` gains or loses its impact, less one for each step by which the
    listener's circle is wider than its area.
    """

    character: Subject
    id: NewId
    rumour: Annotated[Rumour, about("What is said, and where.")]

    def play(self, table: Table[Scene]) -> None:
        require_space(dropping(table.target(self.character).rumours, self.id), "rumour")
        table.emit(RumourSpread(self.character, self.id, self.rumour))


class RumourSpread(SheetEvent, tag="universes.rumour_spread"):
    id: str
    rumour: Rumour

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, rumours={**runner.rumours, self.id: self.rumour})

    def tell(self, names: Names) -> str:
        return f"In {self.rumour.place}, {names[self.character]} is known as {self.rumour.label}."


class ForgetRumour(Command[Scene], tag="universes.forget_rumour"):
    """Strike out a rumour that nobody tells any more."""

    character: Subject
    rumour: Annotated[Id, one_of(choices.rumours), about("Which rumour.")]

    def play(self, table: Table[Scene]) -> None:
        runner = table.target(self.character)
        table.emit(RumourForgotten(runner.id, self.rumour, held(runner, runner.rumours, self.rumour, "rumour").label))


class RumourForgotten(SheetEvent, tag="universes.rumour_forgotten"):
    id: str
    label: str

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, rumours=dropping(runner.rumours, self.id))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} is no longer known as {self.label}."
