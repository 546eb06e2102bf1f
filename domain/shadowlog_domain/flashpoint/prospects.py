"""A character's chances in a whole Flashpoint, as a query and as the odds of a check."""

from bisect import bisect_right
from itertools import accumulate
from typing import Annotated, Any, ClassVar

from shadowlog_domain.flashpoint.chances import MILLION
from shadowlog_domain.flashpoint.fates import FATES, Entrant, Fate, fates
from shadowlog_domain.flashpoint.flashpoints import Force, actions_at
from shadowlog_domain.flashpoint.pools import target_terms
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.tables import BEST_PAID_FORCE, Column, rewards_at
from shadowlog_domain.flashpoint.team import require_standing
from shadowlog_domain.kit import (
    CharacterId,
    Command,
    Event,
    Names,
    Query,
    Refusal,
    Seat,
    Table,
    Term,
    Value,
    about,
    d10,
    reckon,
)


class Prospect(Value):
    """What a Flashpoint at one Force pays and risks. The chances are in parts per million."""

    force: int
    actions: int
    rewards: dict[Column, int]
    achieved_ppm: int
    unharmed_ppm: int
    """Of achieving the goal with no new wound."""
    out_cold_ppm: int
    dying_ppm: int
    dead_ppm: int


class Outlook(Value):
    karma: int
    """As much of the Karma Pool as the chances count on."""
    forces: tuple[Prospect, ...]


class Prospects(Query[Scene], tag="flashpoint.prospects"):
    """Ask for your character's chance of coming through a whole Flashpoint alone, at each Force up to 16.

    It goes by their skills, attributes, wounds and Karma Pool. The staffer is taken to draw every action from the
    whole table, to let an attribute stand in for a missing skill, and to buy every reroll that could help.
    """

    example: ClassVar[dict[str, Any]] = {"type": "flashpoint.prospects", "character": "razor", "force": 6}

    character: Annotated[CharacterId, about("Who would go in.")]
    force: Force | None = None

    def answer(self, table: Table[Scene]) -> Outlook:
        runner = table.own(self.character)
        require_standing(runner, "character")
        if not (entrant := Entrant.of(runner)).pools:
            raise Refusal("against_the_rules", f"{runner.name} has no attribute to resist with.", field="character")
        forces = [self.force] if self.force else range(1, BEST_PAID_FORCE + 1)
        return Outlook(entrant.karma, tuple(_prospect(entrant, force) for force in forces))


def _prospect(entrant: Entrant, force: int) -> Prospect:
    unharmed, wounded, *fallen = fates(entrant, force, actions_at(force))
    return Prospect(force, actions_at(force), rewards_at(force), unharmed + wounded, unharmed, *fallen)


class Rehearsal(Command[Scene]):
    """What a check of `flashpoint.begin` plays, since entering rolls nothing. It has no tag, so nobody can send it."""

    role = "player"

    character: CharacterId
    force: int
    actions: int
    entrant: Entrant

    def reads_secrets(self, seat: Seat) -> bool:
        return not seat.owns(self.character)

    def play(self, table: Table[Scene]) -> None:
        runner = table.own(self.character)
        reckon(table, runner, "target number", target_terms(self.force, 0, [runner.wounds()]))
        reckon(table, runner, "Karma for rerolls", [Term("Karma Pool", self.entrant.karma)])
        # A check counts throws. A number below a million, thrown a digit at a time until its fate is settled,
        # gives it each chance in full for some 200 of them.
        bounds = list(accumulate(fates(self.entrant, self.force, self.actions)))
        lowest, span = 0, MILLION
        while (fate := bisect_right(bounds, lowest)) != bisect_right(bounds, lowest + span - 1):
            span //= 10
            lowest += span * (table.roll("fate", d10(1), by=runner, seen_by="owner")[0] - 1)
        table.emit(Foreseen(runner.id, FATES[fate]))


class Foreseen(Event[Scene]):
    """It is never stored."""

    seen_by = "owner"

    character: CharacterId
    fate: Fate

    def tell(self, names: Names) -> str:
        return f"{names[self.character]}: {self.fate}."

    def verdict(self) -> str:
        return self.fate
