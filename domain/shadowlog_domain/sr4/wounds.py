"""The two condition monitors."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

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
    count_of,
    listing,
)
from shadowlog_domain.sr4.revisions import MAX_BOXES
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import Scene, SheetEvent
from shadowlog_domain.sr4.values import Track

SomeBoxes = Annotated[int, Meta(ge=1, le=MAX_BOXES), about("How many boxes.", unit="boxes")]
WhichTrack = Annotated[Track, about("Physical or Stun.")]


class Damage(Command[Scene], tag="sr4.damage"):
    """Mark boxes of damage that was not resisted. Every three on a track take a die off all actions.

    Stun beyond its track becomes Physical. A full track puts the character down, and Physical damage that
    overflows by more than Body kills.
    """

    also_called = (
        "hurt",
        "wound",
        "<character> take|suffer <boxes>",
        "<character> receive|get <boxes> [box] [of] <track>",
        "hit <character> for",
        "deal|do|inflict|apply|give|add|mark <boxes> [box] [of] <track>",
        "deal <boxes>",
        "<boxes> [box] [of] <track> [damage] to|on",
        "<boxes> p [damage] to|on {track=physical}",
        "<boxes> s [damage] to|on {track=stun}",
        "<boxes> damage",
        "<character> is hit for",
        "<character> <boxes> p {track=physical}",
        "<character> <boxes> s {track=stun}",
    )
    phrases = (
        "[for] <boxes>",
        "[of] damage",
        "of <track>",
        "p {track=physical}",
        "s {track=stun}",
        "box [of]",
        "[of] <track> [damage] from <...>",
    )

    character: Annotated[CharacterId, about("Who is hurt.")]
    boxes: SomeBoxes
    track: WhichTrack = "physical"

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer(choose=("track",))

    def play(self, table: Table[Scene]) -> None:
        wound(table, table.target(self.character), self.boxes, self.track)


def wound(table: Table[Scene], runner: Runner, boxes: int, track: Track) -> None:
    stun = min(boxes, max(0, runner.boxes("stun") - runner.stun)) if track == "stun" else 0
    if stun:
        table.emit(Damaged(runner.id, "stun", stun))
    if boxes > stun:
        table.emit(Damaged(runner.id, "physical", boxes - stun))
    announce_fall(table, runner)


def announce_fall(table: Table[Scene], before: Runner) -> None:
    after = table.scene.characters[before.id]
    if after.down and after.condition() != before.condition():
        table.emit(Fell(after.id, after.condition()))


def _marked(runner: Runner, track: Track, boxes: int) -> Runner:
    marked = (runner.physical if track == "physical" else runner.stun) + boxes
    return replace(runner, **{track: max(0, min(marked, MAX_BOXES))})


class Damaged(SheetEvent, tag="sr4.damaged"):
    seen_by = "table"

    track: Track
    boxes: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return _marked(runner, self.track, self.boxes)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} takes {count_of(self.boxes, 'box', 'boxes')} of {self.track} damage."

    def headline(self, names: Names, later: Later) -> str:
        taken = [self, *later.take(Damaged, character=self.character)]
        boxes = {track: sum(it.boxes for it in taken if it.track == track) for track in ("stun", "physical")}
        damage = listing(f"{number} {track.title()}" for track, number in boxes.items() if number)
        fell = later.take(Fell, character=self.character)
        later.take(ConditionChanged, character=self.character, condition="hurt")
        return f"{names[self.character]} takes {damage} damage{f', and is {fell[-1].condition}' if fell else ''}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("harm", "", target=self.character, amount=self.boxes, gauge=f"condition-{self.track}")


class Fell(Event[Scene], tag="sr4.fell"):
    seen_by = "table"

    character: CharacterId
    condition: str

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} is {self.condition}."

    def outcomes(self) -> Iterable[Outcome]:
        result = "unconscious" if self.condition == "out cold" else self.condition
        yield Outcome("condition", "", target=self.character, result=result)


class Heal(Command[Scene], tag="sr4.heal"):
    """Clear boxes of damage from a track of someone who is still alive."""

    also_called = HEALING_VERBS
    phrases = (
        "[for|by] <boxes>",
        "[of] damage",
        "of <track>",
        "p {track=physical}",
        "s {track=stun}",
        "box [of]",
        "from|of <character>",
    )

    character: Annotated[CharacterId, about("Who recovers.")]
    boxes: SomeBoxes
    track: WhichTrack = "physical"

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (runner := asking.actor()) and not runner.dead:
            for track, boxes in (("physical", runner.physical), ("stun", runner.stun)):
                if boxes:
                    yield Offer(f"Heal {track.title()} damage", {"track": track}, now=runner.down)
                    yield Offer(f"Clear all {track.title()}", {"track": track, "boxes": boxes})

    def play(self, table: Table[Scene]) -> None:
        runner = table.target(self.character)
        if runner.dead:
            raise Refusal("incapacitated", f"{runner.name} is dead.", field="character")
        table.emit(Healed(self.character, self.track, self.boxes))


class Healed(SheetEvent, tag="sr4.healed"):
    seen_by = "table"

    track: Track
    boxes: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return _marked(runner, self.track, -self.boxes)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} heals up to {count_of(self.boxes, 'box', 'boxes')} of {self.track} damage."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("heal", "", target=self.character, amount=self.boxes, gauge=f"condition-{self.track}")
