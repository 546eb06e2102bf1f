"""A thief's sheet, and the scene that holds the crew."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain import kit
from shadowlog_domain.kit import Gauge, Glimpse, HealthBar, Seat, Section, about

FULL_NERVE = 3
Cool = Annotated[int, Meta(ge=1, le=6), about("How many dice they roll.")]


class Thief(kit.Character):
    cool: Cool
    nerve: Annotated[int, Meta(ge=0, le=FULL_NERVE)] = FULL_NERVE

    def condition(self) -> str:
        return "steady" if self.nerve else "rattled"

    def health(self) -> HealthBar:
        return HealthBar(self.nerve, FULL_NERVE)

    def sections(self) -> Iterable[Section]:
        yield Section("Thief", (Gauge("figure", "Cool", self.cool), Gauge("tokens", "Nerve", self.nerve, FULL_NERVE)))


class View(kit.View, kw_only=True):
    characters: Mapping[str, Thief | Glimpse]


class Scene(kit.Scene[Thief]):
    def view(self, seat: Seat) -> View:
        return self.view_as(View, seat)

    def refiled(self, old: Thief, new: Thief) -> Thief:
        return replace(new, nerve=old.nerve)
