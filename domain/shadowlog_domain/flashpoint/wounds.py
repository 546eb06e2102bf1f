"""Marking and clearing boxes on the Stun and Physical tracks."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec.structs import replace

from shadowlog_domain.flashpoint.revisions import PHYSICAL_LIMIT_1, STUN_LIMIT_1
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.sheet import PhysicalBoxes, StunBoxes, boxes, conditions_in
from shadowlog_domain.flashpoint.sr3 import Level, Track
from shadowlog_domain.kit import (
    HEALING_VERBS,
    Asking,
    CharacterId,
    Command,
    ConditionChanged,
    Event,
    Later,
    Names,
    Offer,
    Outcome,
    Refusal,
    Table,
    about,
    listing,
)


def wound(table: Table[Scene], character: str, level: Level, track: Track) -> None:
    table.emit(Wounded(character, *table.scene.characters[character].wounds().boxes_from(level, track)))
    after = table.scene.characters[character]
    if after.is_down():
        table.emit(Fell(character, after.condition()))


class TracksChanged(Event[Scene]):
    seen_by = "table"

    character: CharacterId
    stun: int
    physical: int

    def marked(self, scene: Scene, sign: int) -> Scene:
        runner = scene.characters[self.character]
        stun = max(0, min(runner.stun + sign * self.stun, STUN_LIMIT_1))
        physical = max(0, min(runner.physical + sign * self.physical, PHYSICAL_LIMIT_1))
        return scene.with_character(replace(runner, stun=stun, physical=physical))

    def boxes(self) -> str:
        tracks = {"Stun": self.stun, "Physical": self.physical}
        return listing(f"{boxes(count)} of {track}" for track, count in tracks.items() if count)

    def by_track(self, kind: Literal["harm", "heal"]) -> Iterable[Outcome]:
        for track, count in (("stun", self.stun), ("physical", self.physical)):
            if count:
                yield Outcome(kind, "", target=self.character, amount=count, gauge=f"condition-{track}")


class Wounded(TracksChanged, tag="flashpoint.wounded"):
    def apply(self, scene: Scene) -> Scene:
        return self.marked(scene, +1)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} takes {self.boxes()}."

    def outcomes(self) -> Iterable[Outcome]:
        return self.by_track("harm")


class Fell(Event[Scene], tag="flashpoint.fell"):
    seen_by = "table"

    character: CharacterId
    condition: str

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} is {self.condition}."

    def outcomes(self) -> Iterable[Outcome]:
        return [Outcome("condition", "", target=self.character, result=it.id) for it in conditions_in(self.condition)]


class Heal(Command[Scene], tag="flashpoint.heal"):
    """Clear boxes of Stun or Physical after rest or care. Whoever has dropped out of a Flashpoint stays out."""

    also_called = HEALING_VERBS
    phrases = (
        "box [of]",
        "<stun> box [of] stun",
        "<physical> box [of] physical",
        "damage",
        "from|off|of <character>",
        "for <stun> stun",
        "for <physical> physical",
        "<stun> stun box",
        "<physical> physical box",
    )

    character: Annotated[CharacterId, about("Who recovers.")]
    stun: StunBoxes = 0
    physical: PhysicalBoxes = 0

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        runner = asking.actor()
        for track, marked in {"stun": runner.stun, "physical": runner.physical}.items() if runner else ():
            if marked:
                yield Offer(f"Clear all {track.title()}", {track: marked})
            if marked > 1:
                yield Offer(f"Clear a box of {track.title()}", {track: 1})

    def play(self, table: Table[Scene]) -> None:
        runner = table.target(self.character)
        if runner.is_dead():
            raise Refusal("incapacitated", f"{runner.name} is dead.", field="character")
        if not self.stun and not self.physical:
            raise Refusal("invalid", "Say how many boxes of stun or physical are healed.", field="stun")
        table.emit(Healed(self.character, self.stun, self.physical))


class Healed(TracksChanged, tag="flashpoint.healed"):
    def apply(self, scene: Scene) -> Scene:
        return self.marked(scene, -1)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} heals up to {self.boxes()}."

    def outcomes(self) -> Iterable[Outcome]:
        return self.by_track("heal")

    def headline(self, names: Names, later: Later) -> str:
        changed = later.take(ConditionChanged, character=self.character, before=Healed)
        return f"{self.text[:-1]}: {changed[0].condition}." if changed else self.text
