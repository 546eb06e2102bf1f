"""The scene: the runners, and every Flashpoint of the run. Several may be under way at once."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import asdict, replace

from shadowlog_domain import kit
from shadowlog_domain.flashpoint.flashpoints import Flashpoint, Half, Resistance
from shadowlog_domain.flashpoint.sheet import Runner, Sheet
from shadowlog_domain.kit import Card, Glimpse, Seat, dropping

_ENDED_ON_SHOW = 3


class Options(kit.Options, kw_only=True):
    contact_level_nuyen: Annotated[int, Meta(ge=0, le=1_000_000)] = 5_000
    """What one level of a contact takes from a reward's budget, unless the staffer names a cost."""


class View(kit.View, kw_only=True):
    characters: Mapping[str, Sheet | Glimpse]
    options: Options
    flashpoints: dict[str, Flashpoint]

    def other_cards(self) -> Iterable[Card]:
        live = [found for found in self.flashpoints.values() if found.status == "under_way"]
        ended = [found for found in self.flashpoints.values() if found.status != "under_way"]
        for shown in (*live, *ended[-_ENDED_ON_SHOW:]):
            sections = shown.sections(lambda member: self.characters[member].name)
            yield Card(f"Flashpoint {shown.id}", shown.subtitle(), tuple(sections))


class Scene(kit.Scene[Runner], kw_only=True):
    options: Options = Options()
    flashpoints: dict[str, Flashpoint] = {}

    def view(self, seat: Seat) -> View:
        seen = (found.among(lambda member: self.shows(member, seat)) for found in self.flashpoints.values())
        flashpoints = {found.id: found for found in seen if found.team or found.dropped_out}
        return self.view_as(View, seat, sheet=_served, flashpoints=flashpoints)

    def under_way(self) -> list[Flashpoint]:
        return [found for found in self.flashpoints.values() if found.status == "under_way"]

    def flashpoint_of(self, character: str) -> Flashpoint | None:
        return next((found for found in self.under_way() if character in found.team), None)

    def with_flashpoint(self, flashpoint: Flashpoint) -> Self:
        return replace(self, flashpoints={**self.flashpoints, flashpoint.id: flashpoint})

    def with_test(self, flashpoint: str, half: Half, test: Resistance) -> Self:
        found = self.flashpoints[flashpoint]
        return self.with_flashpoint(replace(found, open={**found.open, half: test}))

    def karma(self, flashpoint: str) -> int:
        return self.characters[self.flashpoints[flashpoint].team[0]].karma_left

    def with_karma(self, flashpoint: str, karma: int) -> Self:
        team = self.flashpoints[flashpoint].team
        sheets = {member: replace(self.characters[member], karma_left=karma) for member in team}
        return replace(self, characters=self.characters | sheets)

    def with_character(self, character: Runner) -> Self:
        """A team has one Karma Pool, so adjusting it on one member's sheet adjusts it on all."""
        scene, flashpoint = super().with_character(character), self.flashpoint_of(character.id)
        return scene.with_karma(flashpoint.id, character.karma_left) if flashpoint else scene

    def without(self, character: str) -> Self:
        flashpoints = self.flashpoints
        for found in self.flashpoints.values():
            left = found.among(lambda member: member != character)
            if not left.team and left.status == "under_way":
                left = replace(left, status="called_off", drawn=())
            if not left.team and not left.dropped_out:
                flashpoints = dropping(flashpoints, found.id)
            elif left != found:
                flashpoints = flashpoints | {found.id: left}
        return replace(super().without(character), flashpoints=flashpoints)

    def carried(self, character: Runner) -> Runner:
        return replace(character, karma_left=character.karma_pool)


def _served(runner: Runner) -> Sheet:
    return Sheet(**asdict(runner), wound_penalty=runner.wounds().penalty())
