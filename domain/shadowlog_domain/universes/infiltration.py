"""Legwork, and getting in. One test a room and one a patrol wear the pools down as the runners go deeper."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Name,
    Names,
    NewId,
    Offer,
    Refusal,
    Table,
    Term,
    Text,
    about,
    count_of,
    sentence,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.common import ObstacleId, OwnSkill, pay, require_place
from shadowlog_domain.universes.state.basics import Difficulty, Nuyen, ObstacleRef
from shadowlog_domain.universes.state.effects import hindering
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.world import Obstacle
from shadowlog_domain.universes.trials.effort import Task
from shadowlog_domain.universes.trials.opposed import Challenge, Contest, Response
from shadowlog_domain.universes.trials.resolution import Feat, resolve
from shadowlog_domain.universes.trials.simple import Gamble

MAX_ADVICE = 2


class Legwork(Command[Scene], tag="universes.legwork"):
    """Record legwork, and give the team one-shot tokens for any test of this mission.

    Even with no tokens, it opens the way to flashbacks.
    """

    doubts = {"nothing": "Legwork that is entered earns a token. If it found nothing, make a note."}
    doubts_in = {
        "finding": {
            r"^[1-9] (?!\w+s\b)|(?<!at )[1-9]$": (
                "If that is what it is worth, end with a comma and: 3 tokens. Otherwise use quotes."
            )
        }
    }

    finding: Annotated[Text, about("What the team found out or set up.")]
    tokens: Annotated[int, Meta(ge=0, le=20), about("How many one-shot tokens it is worth.")] = 1

    def play(self, table: Table[Scene]) -> None:
        table.emit(LegworkDone(self.finding, self.tokens))


class LegworkDone(Event[Scene], tag="universes.legwork_done"):
    seen_by = "table"

    finding: str
    tokens: int

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, legwork_done=True, legwork_tokens=scene.legwork_tokens + self.tokens)

    def tell(self, names: Names) -> str:
        return sentence(f"Legwork worth {count_of(self.tokens, 'token')}: {self.finding}")


class AddObstacle(Command[Scene], tag="universes.add_obstacle"):
    """Reveal a room or some other obstacle. One rating stands for all of its security."""

    also_called = ("new|create obstacle",)

    id: NewId
    name: Annotated[Name, about("What is in the way.")]
    rating: Annotated[Difficulty, about("How hard it is to get past.")]

    def play(self, table: Table[Scene]) -> None:
        require_place(table, table.scene.obstacles, self.id, "obstacle")
        table.emit(ObstacleRevealed(self.id, self.name, self.rating))


class ObstacleRevealed(Event[Scene], tag="universes.obstacle_revealed"):
    seen_by = "table"

    obstacle: ObstacleRef
    name: str
    rating: int

    def apply(self, scene: Scene) -> Scene:
        return scene.with_obstacle(Obstacle(self.obstacle, self.name, self.rating))

    def tell(self, names: Names) -> str:
        return f"In the way: {self.name}, of rating {self.rating}."


def _difficulty(obstacle: Obstacle, called: str, skill: str) -> tuple[Term, ...]:
    return Term(called, obstacle.rating), *hindering(obstacle.effects, skill)


class Approach(Gamble, kw_only=True):
    open_difficulty = True

    obstacle: Annotated[ObstacleId, about("What is in the way.")]

    def facing(self, table: Table[Scene]) -> Obstacle:
        self.actor(table)
        obstacle = table.find(table.scene.obstacles, self.obstacle, "obstacle")
        if obstacle.cleared:
            raise Refusal("against_the_rules", f"{obstacle.name} has been dealt with.", field="obstacle")
        return obstacle


class ObstacleEvent(Event[Scene]):
    seen_by = "table"

    character: CharacterId
    obstacle: ObstacleRef
    name: str

    def change(self, obstacle: Obstacle) -> Obstacle:
        raise NotImplementedError

    def apply(self, scene: Scene) -> Scene:
        return scene.with_obstacle(self.change(scene.obstacles[self.obstacle]))


class Infiltrate(Approach, tag="universes.infiltrate"):
    """Get past a room's security: Infiltration against its rating, less the best advice from someone else."""

    also_called = ("sneak", "slip|creep|break")
    phrases = (
        "[into|in|past|through|across|by|inside|around|via] <obstacle>",
        "in through|via|by <obstacle>",
        "quietly|stealthily",
    )

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer(now=not choices.fighter(asking))

    def play(self, table: Table[Scene]) -> None:
        room = self.facing(table)
        if self.character in room.passed_by:
            raise Refusal("against_the_rules", f"{self.actor(table).name} is past {room.name}.", field="obstacle")
        advice = room.advice_for(self.character)
        trial = self.begin(table, Task("infiltration"))
        if resolve(table, trial, *_difficulty(room, "security", trial.skill), Term("advice", -advice)).success:
            table.emit(ObstaclePassed(self.character, room.id, room.name))


class ObstaclePassed(Feat, ObstacleEvent, tag="universes.obstacle_passed"):
    def change(self, obstacle: Obstacle) -> Obstacle:
        return replace(obstacle, passed_by=(*obstacle.passed_by, self.character))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} slips past {self.name}."


class StudySecurity(Approach, tag="universes.study_security"):
    """Help the others through a room: Security Systems against its rating.

    Each net hit, up to 2, lowers their difficulty. Each runner has one try.
    """

    also_called = ("case|scout|study",)
    phrases = ("first",)

    def play(self, table: Table[Scene]) -> None:
        room = self.facing(table)
        if self.character in room.advice:
            raise Refusal("against_the_rules", f"{self.actor(table).name} has studied {room.name}.", field="obstacle")
        trial = self.begin(table, Task("security_systems"))
        result = resolve(table, trial, *_difficulty(room, "security", trial.skill))
        table.emit(SecurityStudied(self.character, room.id, room.name, min(max(0, result.net_hits), MAX_ADVICE)))


class SecurityStudied(Feat, ObstacleEvent, tag="universes.security_studied"):
    ease: int

    def change(self, obstacle: Obstacle) -> Obstacle:
        return replace(obstacle, advice={**obstacle.advice, self.character: self.ease})

    def tell(self, names: Names) -> str:
        if not self.ease:
            return f"{names[self.character]} finds no weak spot in {self.name}."
        return f"{names[self.character]} makes {self.name} easier by {self.ease} for the others."


class Flashback(Approach, tag="universes.flashback"):
    """Tell how an obstacle was dealt with during the legwork, and test a fitting skill against its rating.

    Success clears it for everyone. The `bribe` is paid either way, and each runner has one story an obstacle.
    """

    skill: OwnSkill
    story: Annotated[Text, about("How they dealt with it beforehand.", claim=True)]
    bribe: Annotated[Nuyen, about("What it cost them.", unit="nuyen")] = 0

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if(asking.scene.legwork_done)

    def play(self, table: Table[Scene]) -> None:
        obstacle, runner = self.facing(table), self.actor(table)
        if not table.scene.legwork_done:
            raise Refusal("against_the_rules", "There was no legwork to flash back to.")
        if runner.id in obstacle.flashbacks:
            raise Refusal("against_the_rules", f"{runner.name} has told one story about {obstacle.name} already.")
        trial = self.begin(table, Task(self.skill, system=obstacle.rating), "free")
        pay(table, runner, "a bribe", nuyen=self.bribe)
        result = resolve(table, trial, *_difficulty(obstacle, "rating", self.skill))
        table.emit(FlashbackTold(runner.id, obstacle.id, obstacle.name, self.story, result.success))


class FlashbackTold(Feat, ObstacleEvent, tag="universes.flashback_told"):
    story: str
    cleared: bool

    def change(self, obstacle: Obstacle) -> Obstacle:
        return replace(obstacle, cleared=self.cleared, flashbacks=(*obstacle.flashbacks, self.character))

    def tell(self, names: Names) -> str:
        outcome = f"That takes care of {self.name}." if self.cleared else f"That leaves {self.name} in the way."
        return f"{sentence(f'{names[self.character]} planned for this: {self.story}')} {outcome}"


class Patrol(Contest, tag="universes.patrol"):
    """Have a patrol look for an intruder: its Perception opposed by their Infiltration. On a tie they stay unseen."""

    titled = "Look for an intruder"
    also_called = ("look|search|sweep [around] for <target>", "make rounds", "do rounds")
    phrases = ("for <target>", "look for <target>")

    def play(self, table: Table[Scene]) -> None:
        target = self.opponent(table)
        Search(self.begin(table, Task("perception"), "simple"), target.id).put(table, self.response)


class Search(Challenge, tag="universes.search"):
    resisting = "Stay hidden"

    def task(self, table: Table[Scene], response: Response) -> Task:
        return Task("infiltration")

    def question(self, names: Names) -> str:
        return f"{names[self.trial.character]} comes by. How many tokens does {names[self.target]} hide with?"

    def settle(self, table: Table[Scene], response: Response) -> None:
        table.emit(PatrolPassed(self.target, spotted=self.contest(table, response) > 0))


class PatrolPassed(Feat, Event[Scene], tag="universes.patrol_passed"):
    seen_by = "table"

    character: CharacterId
    spotted: bool

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} {'is spotted' if self.spotted else 'stays unseen'}."
