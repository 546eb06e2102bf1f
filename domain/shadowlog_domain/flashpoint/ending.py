"""How a member's part ends, and how a Flashpoint does."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec.structs import replace

from shadowlog_domain.flashpoint.flashpoints import Status
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.sheet import Claim
from shadowlog_domain.flashpoint.team import FlashpointCommand, TeamEvent, flashpoint_with, named
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Later,
    Names,
    Offer,
    Refusal,
    Table,
    Text,
    about,
    listing,
    sentence,
)


def end_if_over(table: Table[Scene], id: str) -> None:
    """Between actions, drops whoever has a full track, and ends a Flashpoint that has no team or no action left."""
    before = table.scene.flashpoints[id]
    if before.open:
        return
    for member in before.team:
        if table.scene.characters[member].is_down():
            table.emit(DroppedOut(id, member, "full_track"))
    now = table.scene.flashpoints[id]
    if not now.team:
        table.emit(Ended(id, named(table, now.dropped_out), "failed", None))
    elif now.actions_done >= now.actions:
        table.emit(Ended(id, named(table, now.team), "achieved", None))
        for member in now.team:
            table.emit(RewardEarned(member, id, now.force))


class DropOut(Command[Scene], tag="flashpoint.drop_out"):
    """Leave a Flashpoint between actions, with the wounds taken so far and no reward.

    The Karma stays with the team. When the last member leaves, the Flashpoint has failed.
    """

    role = "player"
    also_called = ("pull out", "leave", "give up", "withdraw|quit|bail|bail_out|back_out")
    phrases = ("of|on|from this|that [one]", "of|on|from [this|that] run|flashpoint|job", "[this] flashpoint")

    character: Annotated[CharacterId, about("Who leaves.")]

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (runner := asking.actor()) and asking.scene.flashpoint_of(runner.id):
            yield Offer()

    def play(self, table: Table[Scene]) -> None:
        runner = table.own(self.character)
        flashpoint = flashpoint_with(table, runner, "character")
        if any(runner.id in test.team for test in flashpoint.open.values()):
            raise Refusal("against_the_rules", f"{runner.name} must see the open action through.", field="character")
        if flashpoint.drawn and table.scene.options.binding_draws and not table.seat.is_gm:
            raise Refusal("against_the_rules", f"{runner.name} must see the drawn action through.", field="character")
        table.emit(DroppedOut(flashpoint.id, runner.id, "choice"))
        end_if_over(table, flashpoint.id)


class DroppedOut(Event[Scene], tag="flashpoint.dropped_out"):
    seen_by = "table"

    flashpoint: str
    character: CharacterId
    cause: Literal["choice", "full_track"]

    def apply(self, scene: Scene) -> Scene:
        before = scene.flashpoints[self.flashpoint]
        team = tuple(member for member in before.team if member != self.character)
        return scene.with_flashpoint(replace(before, team=team, dropped_out=(*before.dropped_out, self.character)))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} {'pulls' if self.cause == 'choice' else 'drops'} out of the Flashpoint."


class CallOff(FlashpointCommand, tag="flashpoint.call_off"):
    """End a Flashpoint short of its goal, with no reward. An action that is still open does no damage."""

    also_called = ("cancel|abort", "call it|whole_thing off")
    phrases = ("flashpoint",)

    reason: Annotated[Text | None, about("Why it ends.")] = None

    def play(self, table: Table[Scene]) -> None:
        flashpoint = self.meant(table)
        table.emit(Ended(flashpoint.id, named(table, flashpoint.team), "called_off", self.reason))


class Ended(TeamEvent, tag="flashpoint.ended"):
    status: Status
    reason: str | None

    def apply(self, scene: Scene) -> Scene:
        return scene.with_flashpoint(replace(scene.flashpoints[self.flashpoint], status=self.status, drawn=(), open={}))

    def tell(self, names: Names) -> str:
        if self.status == "achieved":
            return f"{self.subject(names, 'come')} through, and the goal is achieved."
        whose = f"The Flashpoint of {listing(names[member] for member in self.team)}"
        why = f": {self.reason}" if self.reason else ""
        return sentence(f"{whose} {'has failed' if self.status == 'failed' else 'is called off'}{why}")

    def headline(self, names: Names, later: Later) -> str:
        if earned := later.take(RewardEarned, flashpoint=self.flashpoint):
            return f"{self.subject(names, 'achieve')} the goal, for a Force {earned[0].force} reward."
        return self.text


class RewardEarned(Event[Scene], tag="flashpoint.reward_earned"):
    seen_by = "owner"

    character: CharacterId
    flashpoint: str
    force: int

    def apply(self, scene: Scene) -> Scene:
        runner = scene.characters[self.character]
        earned = Claim(self.force, number=1 + max((claim.number for claim in runner.claims.values()), default=0))
        return scene.with_character(replace(runner, claims={**runner.claims, self.flashpoint: earned}))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} earns a Force {self.force} reward."
