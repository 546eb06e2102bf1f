"""Closing an action: whatever is not soaked by now is a wound."""

from collections.abc import Iterable

from msgspec.structs import replace

from shadowlog_domain.flashpoint.ending import end_if_over
from shadowlog_domain.flashpoint.flashpoints import Flashpoint, Half
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.sr3 import Level, Track, code
from shadowlog_domain.flashpoint.tables import title
from shadowlog_domain.flashpoint.team import FlashpointCommand, TeamEvent, named
from shadowlog_domain.flashpoint.wounds import Fell, Wounded, wound
from shadowlog_domain.kit import ConditionChanged, Later, Names, Offer, Table, dropping, listing


class Accept(FlashpointCommand, tag="flashpoint.accept"):
    """Close the open action: every two successes take a level off its damage, and each who took part takes the rest.

    A full track ends a member's part. After the last action, those still in have earned the reward.
    """

    also_called = ("keep|accept [the] result|roll|it",)
    phrases = ("action|roll|result",)

    @classmethod
    def offers_in(cls, flashpoint: Flashpoint, scene: Scene) -> Iterable[Offer]:
        if flashpoint.open:
            yield Offer("Accept", now=True)

    def play(self, table: Table[Scene]) -> None:
        flashpoint = self.meant(table, with_open_action=True)
        for half, test in flashpoint.open.items():
            left, track = test.left(), test.damage.track
            table.emit(Accepted(flashpoint.id, named(table, test.team), half, test.action, left, track))
            if left:
                for member in test.team:
                    wound(table, member, left, track)
        end_if_over(table, flashpoint.id)


class Accepted(TeamEvent, tag="flashpoint.accepted"):
    half: Half
    action: str
    left: Level | None
    track: Track

    def apply(self, scene: Scene) -> Scene:
        before = scene.flashpoints[self.flashpoint]
        still_open = dropping(before.open, self.half)
        done = before.actions_done + (0 if still_open else 1)
        return scene.with_flashpoint(replace(before, open=still_open, actions_done=done))

    def tell(self, names: Names) -> str:
        result = f"{code(self.left, self.track)} gets through" if self.left else "its damage is soaked"
        return f"The {title(self.action)} action is over: {result}."

    def headline(self, names: Names, later: Later) -> str:
        if not self.left:
            return f"{self.subject(names, 'get')} through {title(self.action)} unharmed."
        conditions: dict[str, list[str]] = {}
        for member in self.team:
            later.take(Wounded, character=member, before=Accepted)
            fell = later.take(Fell, character=member, before=Accepted)
            changed = later.take(ConditionChanged, character=member)
            for condition in {it.condition for it in fell} or {it.condition for it in changed}:
                conditions.setdefault(condition, []).append(names[member])
        told = f"{self.subject(names, 'take')} {code(self.left, self.track)} from {title(self.action)}"
        now = [
            condition if len(who) == len(self.team) else f"{listing(who)} {condition}"
            for condition, who in conditions.items()
        ]
        return f"{told}: {', '.join(now)}." if now else f"{told}."
