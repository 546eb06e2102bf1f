"""Holding magic off with tokens set aside, and fighting another magician for the local mana."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Names,
    Offer,
    Refusal,
    Table,
    Term,
    about,
    count_of,
    require_distinct,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.common import able_actor
from shadowlog_domain.universes.guards import set_aside
from shadowlog_domain.universes.magic.traditions import require_gift
from shadowlog_domain.universes.state.basics import Actor, Characters, Tokens
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.trials.effort import Task
from shadowlog_domain.universes.trials.opposed import Assault, Challenge, Response
from shadowlog_domain.universes.trials.resolution import resolve
from shadowlog_domain.universes.trials.tokens import TokensLost

Ward = Literal["counterspelling", "banishing"]


def ward(scene: Scene, target: Runner, skill: Ward) -> Term:
    """The best of the magicians who cover the target. Theirs do not add up."""
    covering = (scene.characters[mage] for mage, covered in scene.counterspelling.items() if target.id in covered)
    return Term(skill, max(mage.guarding(skill) for mage in (target, *covering)))


class Counterspell(Command[Scene], tag="universes.counterspell"):
    """Set magic tokens aside, as many as Counterspelling at most, to add to the defence against spells.

    With `skill: "banishing"` they count against spirits' powers. They guard the magician and whoever is
    listed in `covers`, which stays as it was if it is left out.
    """

    role = "player"
    also_called = ("put|commit|set_aside <tokens> [token] into|in|on|to|for counterspelling",)

    character: Actor
    tokens: Annotated[Tokens, about("How many magic tokens to set aside.")]
    skill: Annotated[Ward, about("Counterspelling holds off spells, and banishing the powers of spirits.")] = (
        "counterspelling"
    )
    covers: Annotated[Characters | None, about("Whom else they guard. Left out, it stays as it was.")] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        runner = asking.actor()
        for skill, label in (("counterspelling", ""), ("banishing", "Ward off spirits")):
            if runner and runner.attributes.magic and runner.skill(skill) > 0:
                yield Offer(label, {"skill": skill, "tokens": 1}, ("covers",))

    def play(self, table: Table[Scene]) -> None:
        runner = able_actor(table, self.character)
        require_gift(runner)
        set_aside(table, runner, self.skill, self.tokens, up_to=self.skill)
        if self.covers is not None:
            require_distinct(self.covers, "covers")
            table.emit(CoverChanged(runner.id, tuple(table.target(id, "covers").id for id in self.covers)))
        elif not self.tokens:
            raise Refusal("invalid", "Give some tokens, or say whom the magician covers.", field="tokens")


class CoverChanged(Event[Scene], tag="universes.cover_changed"):
    seen_by = "owner"

    character: CharacterId
    covers: tuple[CharacterId, ...]

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, counterspelling={**scene.counterspelling, self.character: self.covers})

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} covers {count_of(len(self.covers), 'other')} against magic."


class ManaDuel(Assault, tag="universes.mana_duel"):
    """Counterspell actively: the loser forfeits a magic token for each of the winner's net hits.

    If the target fights back it is an opposed Counterspelling test. If not, the attacker has the tokens that
    the target has put into counterspelling to beat.
    """

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if(choices.is_magician(asking))

    def play(self, table: Table[Scene]) -> None:
        require_gift(self.actor(table))
        ManaGrab(self.engage(table, Task("counterspelling")), self.target).put(table, self.response)


class ManaGrab(Challenge, tag="universes.mana_grab"):
    resisting, ignoring = "Fight back", "Ignore it"

    def task(self, table: Table[Scene], response: Response) -> Task:
        return Task("counterspelling")

    def question(self, names: Names) -> str:
        return f"{names[self.trial.character]} pulls at the mana. Does {names[self.target]} fight back?"

    def settle(self, table: Table[Scene], response: Response) -> None:
        target = table.scene.characters[self.target]
        if response.fight_back:
            lead = self.contest(table, response)
        else:
            defence = Term("counterspelling", target.guarding("counterspelling"))
            lead = max(0, resolve(table, self.trial, defence, against=target).net_hits)
        if lead:
            table.emit(TokensLost(target.id if lead > 0 else self.trial.character, "magic", abs(lead)))
