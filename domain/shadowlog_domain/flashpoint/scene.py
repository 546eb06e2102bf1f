"""The scene: the runners, and every Flashpoint of the run. Several may be under way at once."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import asdict, replace

from shadowlog_domain import kit
from shadowlog_domain.flashpoint.flashpoints import Flashpoint, Half, Resistance
from shadowlog_domain.flashpoint.sheet import Runner, Sheet, conditions_in
from shadowlog_domain.kit import Card, Condition, Gauge, Glimpse, Seat, Section, about, dropping

_ENDED_ON_SHOW = 3


class Options(kit.Options, kw_only=True):
    contact_level_nuyen: Annotated[
        int,
        Meta(ge=0, le=1_000_000),
        about("What one level of a contact takes from a reward.", label="Price of a contact level", unit="nuyen"),
    ] = 5_000
    binding_draws: Annotated[bool, about("Whether a player who has seen an action drawn must see it through.")] = False


class View(kit.View, kw_only=True):
    characters: Mapping[str, Sheet | Glimpse]
    options: Options
    flashpoints: Annotated[dict[str, Flashpoint], about(label="Team's")]

    def more_sections(self, character: str) -> Iterable[Section]:
        for found in self.flashpoints.values():
            if found.status == "under_way" and character in found.team:
                left = Gauge("tokens", "Actions left", found.actions - found.actions_done, found.actions)
                yield Section("Flashpoint", (Gauge("figure", "Force", found.force), left))

    def other_cards(self) -> Iterable[Card]:
        live = [found for found in self.flashpoints.values() if found.status == "under_way"]
        ended = [found for found in self.flashpoints.values() if found.status != "under_way"]
        for shown in (*live, *ended[-_ENDED_ON_SHOW:]):
            title, sections = f"Flashpoint of {shown.whose(self._name_of)}", tuple(shown.sections(self._name_of))
            yield Card(title, shown.subtitle(), sections, id=f"flashpoint:{shown.id}")

    def _name_of(self, member: str) -> str:
        return self.characters[member].name


class Scene(kit.Scene[Runner], kw_only=True):
    options: Options = Options()
    flashpoints: dict[str, Flashpoint] = {}

    def view(self, seat: Seat) -> View:
        seen = (found.among(lambda member: self.shows(member, seat)) for found in self.flashpoints.values())
        flashpoints = {found.id: found for found in seen if found.team or found.dropped_out}
        return self.view_as(View, seat, sheet=_served, flashpoints=flashpoints)

    def conditions_of(self, character: Runner, seat: Seat) -> Iterable[Condition]:
        return conditions_in(character.condition())

    def under_way(self) -> list[Flashpoint]:
        return [found for found in self.flashpoints.values() if found.status == "under_way"]

    def flashpoint_of(self, character: str) -> Flashpoint | None:
        return next((found for found in self.under_way() if character in found.team), None)

    def whose(self, flashpoint: Flashpoint) -> str:
        """For the GM, since it names hidden members too."""
        return flashpoint.whose(lambda member: self.characters[member].name)

    def standing(self, flashpoint: Flashpoint) -> list[Runner]:
        return [runner for member in flashpoint.team if not (runner := self.characters[member]).is_down()]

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

    def refiled(self, old: Runner, new: Runner) -> Runner:
        """The ratings are the file's. Wounds, a team's Karma and what Flashpoints have paid stay."""
        return replace(
            new,
            karma_left=old.karma_left if self.flashpoint_of(old.id) else new.karma_pool,
            stun=old.stun,
            physical=old.physical,
            nuyen=old.nuyen,
            gear=old.gear,
            contacts=(*old.contacts, *(it for it in new.contacts if not old.contact(it.name))),
            claims=old.claims,
        )


def _served(runner: Runner) -> Sheet:
    return Sheet(**asdict(runner), wound_penalty=runner.wounds().penalty())
