"""The base of these rules' events, whose headlines begin with whoever has died or gone down."""

from collections.abc import Iterable
from typing import ClassVar

from shadowlog_domain import kit
from shadowlog_domain.kit import CharacterId, Later, Names, Outcome, listing
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import Scene

_GRAVEST_FIRST = ("dead", "dying", "out cold")
# A headline is cut short, so a longer sentence starts with its point.
LONGEST_SENTENCE = 150


class Event(kit.Event[Scene]):
    moot_in_death: ClassVar[bool] = False
    """Whether a headline that tells of its character's death leaves it out."""

    def brief(self, names: Names, later: Later) -> str:
        """Its own part of a headline."""
        return self.text

    def headline(self, names: Names, later: Later) -> str:
        falls = self.falls_to_tell(later)
        if not falls:
            return self.brief(names, later)
        last = {fall.character: fall for fall in falls}
        dead = {id for id, fall in last.items() if fall.condition == "dead"}
        later.events = [it for it in later.events if not _is_moot(it, dead)]
        try:
            own = "" if _is_moot(self, dead) else self.brief(names, later)
        except LookupError:  # It names someone who has gone since. That must not cost the news.
            own = self.text
        return " ".join((*_told(list(last.values())), own))

    def falls_to_tell(self, later: Later) -> list["Fell"]:
        return later.take(Fell)


class SheetEvent(Event, kit.SheetEvent[Scene, Runner]):
    pass


class Fell(Event, tag="sr4.fell"):
    seen_by = "table"

    character: CharacterId
    condition: str

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} is {self.condition}."

    @property
    def name(self) -> str:
        """From the sentence, which still has it when they have left the run."""
        return self.text.removesuffix(f" is {self.condition}.")

    def falls_to_tell(self, later: Later) -> list["Fell"]:
        return [self, *later.take(Fell)]

    def brief(self, names: Names, later: Later) -> str:
        return ""

    def outcomes(self) -> Iterable[Outcome]:
        result = "unconscious" if self.condition == "out cold" else self.condition
        yield Outcome("condition", "", target=self.character, result=result)


def _is_moot(event: object, dead: set[str]) -> bool:
    return isinstance(event, SheetEvent) and event.moot_in_death and event.character in dead


def _told(falls: list[Fell]) -> Iterable[str]:
    for condition in _GRAVEST_FIRST:
        if who := [fall.name for fall in falls if fall.condition == condition]:
            told = f"{listing(who)} {'are' if who[1:] else 'is'} {condition}."
            yield told if len(told) <= LONGEST_SENTENCE else f"{len(who)} {condition}: {listing(who)}."
