"""Closing an action: whatever is not soaked by now is a wound."""

from collections.abc import Iterable

from msgspec.structs import replace

from shadowlog_domain.flashpoint.ending import DroppedOut, end_if_over
from shadowlog_domain.flashpoint.flashpoints import Flashpoint, Half
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.sr3 import BOXES, Level, Track, code
from shadowlog_domain.flashpoint.tables import title
from shadowlog_domain.flashpoint.team import FlashpointCommand, TeamEvent, named
from shadowlog_domain.flashpoint.wounds import Wounded, wound
from shadowlog_domain.kit import ConditionChanged, Later, Names, Offer, Table, dropping, listing


class Accept(FlashpointCommand, tag="flashpoint.accept"):
    """Close the open action: every two successes take a level off its damage, and each who took part takes the rest.

    A full track ends a member's part. After the last action, those still in have earned the reward.
    """

    also_called = (
        "keep|accept [the] result|roll|it",
        "take the damage|result",
        "let it stand",
        "keep that [result|roll]",
        "let [that|this] roll|result stand",
    )
    phrases = ("action|roll|result|damage",)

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
        """Of a double action, the half that hurts more comes first."""
        told = [(self.boxes(), self.harm_done(names, later))]
        following = next((it for it in later.events if isinstance(it, Accepted)), None)
        if following and (self.half, following.half, following.flashpoint) == ("first", "second", self.flashpoint):
            later.events = [it for it in later.events if it is not following]
            told.append((following.boxes(), following.harm_done(names, later)))
        return " ".join(words for _, words in sorted(told, key=lambda it: -it[0]))

    def boxes(self) -> int:
        return BOXES[self.left] if self.left else 0

    def harm_done(self, names: Names, later: Later) -> str:
        if not self.left:
            return f"{self.subject(names, 'get')} through {title(self.action)} unharmed."
        conditions: dict[str, list[str]] = {}
        for member in self.team:
            later.take(Wounded, character=member, before=Accepted)
            later.take(DroppedOut, character=member, cause="full_track")  # The fall has been told.
            for changed in later.take(ConditionChanged, character=member):
                conditions.setdefault(changed.condition, []).append(names[member])
        told = f"{self.subject(names, 'take')} {code(self.left, self.track)} from {title(self.action)}"
        now = [
            condition if len(who) == len(self.team) else f"{listing(who)} {condition}"
            for condition, who in conditions.items()
        ]
        return f"{told}: {', '.join(now)}." if now else f"{told}."
