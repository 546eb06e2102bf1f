"""Finding the Flashpoint that a command means, and speaking of a team that may have hidden members."""

from collections.abc import Sequence
from typing import ClassVar

from shadowlog_domain.flashpoint.flashpoints import Flashpoint, FlashpointId
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.sheet import Runner
from shadowlog_domain.kit import (
    Audience,
    CharacterId,
    Command,
    Dice,
    Event,
    Faces,
    Names,
    Refusal,
    Table,
    listing,
    spaced,
)


class FlashpointCommand(Command[Scene], kw_only=True):
    """`flashpoint` may be left out while only one can be meant."""

    flashpoint: FlashpointId | None = None

    def meant(self, table: Table[Scene], *, with_open_action: bool = False) -> Flashpoint:
        candidates = table.scene.under_way()
        if self.flashpoint:
            candidates = [table.find(table.scene.flashpoints, self.flashpoint, "flashpoint")]
            if (status := candidates[0].status) != "under_way":
                raise Refusal("against_the_rules", f"That Flashpoint is over: {spaced(status)}.", field="flashpoint")
        if not candidates:
            raise Refusal("against_the_rules", "No Flashpoint is under way. Begin one first.")
        if with_open_action and not (candidates := [found for found in candidates if found.open]):
            raise Refusal("against_the_rules", "No action is open. Roll one first.")
        if len(candidates) > 1:
            ids = listing(found.id for found in candidates)
            raise Refusal("invalid", f"Say which Flashpoint: {ids} are under way.", field="flashpoint")
        return candidates[0]


def flashpoint_with(table: Table[Scene], runner: Runner, field: str) -> Flashpoint:
    found = table.scene.flashpoint_of(runner.id)
    if not found:
        raise Refusal("against_the_rules", f"{runner.name} is not in a Flashpoint that is under way.", field=field)
    return found


def require_standing(runner: Runner, field: str) -> None:
    if runner.is_down():
        raise Refusal("incapacitated", f"{runner.name} is {runner.condition()}.", field=field)


def require_no_open_action(flashpoint: Flashpoint) -> None:
    if flashpoint.open:
        raise Refusal("against_the_rules", "An action is still open. Accept it first.")


class TeamEvent(Event[Scene]):
    """Something that happens to several members at once. Fill `team` with `named`."""

    seen_by: ClassVar[Audience] = "table"

    flashpoint: str
    team: tuple[CharacterId, ...]

    def subject(self, names: Names, verb: str) -> str:
        """As in "Razor faces" and "Razor and Josh face"."""
        return f"{listing(names[member] for member in self.team)} {verb}{'s' if len(self.team) == 1 else ''}"


def named(table: Table[Scene], members: Sequence[str]) -> tuple[str, ...]:
    """The members in sight, so that a hidden ally does not hide the team's doings. With none, it is all secret."""
    return tuple(member for member in members if not table.scene.characters[member].hidden) or tuple(members)


def roll_for(table: Table[Scene], members: Sequence[str], what: str, dice: Dice) -> Faces:
    return table.roll(what, dice, by=table.scene.characters[named(table, members)[0]], seen_by="table")
