"""Finding the Flashpoint that a command means, and speaking of a team that may have hidden members."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar

from shadowlog_domain.flashpoint.flashpoints import Flashpoint, FlashpointId
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.sheet import Runner
from shadowlog_domain.kit import (
    Asking,
    Audience,
    CharacterId,
    Choice,
    Command,
    Dice,
    Event,
    Faces,
    Names,
    Offer,
    Refusal,
    Table,
    about,
    listing,
    one_of,
    spaced,
)


def in_question(asking: Asking[Scene]) -> list[Flashpoint]:
    """Those under way that a staffer's command could mean, going by what it says so far."""
    return [
        found
        for found in (asking.scene.under_way() if asking.seat.sees_all else ())
        if asking.given.get("flashpoint") in (None, found.id) and asking.character in (None, *found.team)
    ]


def _by_team(scene: Scene, flashpoints: Iterable[Flashpoint]) -> list[Choice]:
    return [Choice(found.id, f"Flashpoint of {scene.whose(found)}") for found in flashpoints]


def _under_way(asking: Asking[Scene]) -> list[Choice]:
    return _by_team(asking.scene, in_question(asking.about(asking.character)))


class FlashpointCommand(Command[Scene], kw_only=True):
    """`character` or `flashpoint` says which Flashpoint. Both may be left out while only one can be meant."""

    character: Annotated[CharacterId | None, about("Any member, to say which Flashpoint.")] = None
    flashpoint: Annotated[FlashpointId | None, one_of(_under_way), about("Which one, if several are under way.")] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        """Where several Flashpoints are under way, a label says whose it is."""
        flashpoints = in_question(asking)
        for found in flashpoints:
            whose = f" ({asking.scene.whose(found)})" if len(flashpoints) > 1 else ""
            for label, given, choose, now in cls.offers_in(found, asking.scene):
                yield Offer(label + whose, {"flashpoint": found.id, **given}, choose, now)

    @classmethod
    def offers_in(cls, flashpoint: Flashpoint, scene: Scene) -> Iterable[Offer]:
        yield Offer(cls.title())

    def meant(self, table: Table[Scene], *, with_open_action: bool = False) -> Flashpoint:
        candidates = table.scene.under_way()
        if self.flashpoint:
            candidates = [table.find(table.scene.flashpoints, self.flashpoint, "flashpoint")]
            if (status := candidates[0].status) != "under_way":
                raise Refusal("against_the_rules", f"That Flashpoint is over: {spaced(status)}.", field="flashpoint")
        if self.character:
            runner = table.target(self.character)
            if (theirs := flashpoint_with(table, runner, "character")) not in candidates:
                raise Refusal("against_the_rules", f"{runner.name} is not in this Flashpoint.", field="character")
            candidates = [theirs]
        if not candidates:
            raise Refusal("against_the_rules", "No Flashpoint is under way. Begin one first.")
        if with_open_action and not (candidates := [found for found in candidates if found.open]):
            raise Refusal("against_the_rules", "No action is open. Roll one first.")
        if len(candidates) > 1:
            detail = f"Say whose Flashpoint: that of {listing(map(table.scene.whose, candidates), 'or of')}."
            raise Refusal("invalid", detail, field="flashpoint", choices=_by_team(table.scene, candidates))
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
