"""The dice of a test: the rules of six and of one, and rerolls bought with Karma."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Annotated

from msgspec.structs import replace

from shadowlog_domain.flashpoint.flashpoints import Flashpoint, Half, Resistance
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.sheet import Karma
from shadowlog_domain.flashpoint.sr3 import LEVEL_NAMES, Level, reroll_cost, staged
from shadowlog_domain.flashpoint.tables import title
from shadowlog_domain.flashpoint.team import FlashpointCommand, TeamEvent, named, roll_for
from shadowlog_domain.kit import Cost, Later, Names, Offer, Outcome, Refusal, Seat, Table, about, count_of, d6, hits

Budget = Annotated[Karma, about("The most Karma to spend on rerolls.", unit="karma")]


def roll_test(table: Table[Scene], flashpoint: str, half: Half, dice: int, target: int, *, again: bool = False) -> None:
    test = table.scene.flashpoints[flashpoint].open[half]
    faces = roll_for(table, test.team, "reroll" if again else "resist", d6(dice).exploding())
    successes = hits(faces, target)
    # The rule of one is about all the dice of the test, so a success that is kept rules it out.
    disaster = not test.successes and set(faces) == {1}
    left = staged(test.damage.level, test.successes + successes)
    table.emit(Resisted(flashpoint, named(table, test.team), half, again, dice, target, successes, disaster, left))


class Resisted(TeamEvent, tag="flashpoint.resisted"):
    rank = "detail"

    half: Half
    reroll: bool
    dice: int
    target_number: int
    successes: int
    """Of this throw alone."""
    disaster: bool
    left: Level | None

    def apply(self, scene: Scene) -> Scene:
        test = scene.flashpoints[self.flashpoint].open[self.half]
        test = replace(
            test,
            pool=test.pool if self.reroll else self.dice,
            target_number=self.target_number,
            successes=test.successes + self.successes,
            rerolls=test.rerolls + self.reroll,
            disaster=self.disaster,
        )
        return scene.with_test(self.flashpoint, self.half, test)

    def tell(self, names: Names) -> str:
        dice = count_of(self.dice, "die", "dice")
        throw = f"The staffer {'rerolls' if self.reroll else 'rolls'} {dice} against {self.target_number}"
        if self.disaster:
            return f"{throw}: all ones, a disaster. The full damage stands."
        successes = count_of(self.successes, "success", "successes")
        return f"{throw}: {successes}, {self.outcome()}."

    def outcome(self) -> str:
        return f"which leaves {LEVEL_NAMES[self.left]} damage" if self.left else "and it is all soaked"

    def verdict(self) -> str:
        return "disaster" if self.disaster else LEVEL_NAMES[self.left].lower() if self.left else "soaked"

    def outcomes(self) -> Iterable[Outcome]:
        return [Outcome("test", "", actor=member, result=self.verdict()) for member in self.team]


def summed_up(throws: Sequence[Resisted]) -> str:
    """As in "5 successes, which leaves Light damage"."""
    if throws[-1].disaster:
        return "all ones, a disaster"
    more = "more " if throws[0].reroll else ""
    successes = count_of(sum(throw.successes for throw in throws), f"{more}success", f"{more}successes")
    return f"{successes}, {throws[-1].outcome()}"


class Reroll(FlashpointCommand, tag="flashpoint.reroll"):
    """Spend shared Karma to reroll the failed dice of the open action: 1 for its first reroll, 2 for the next, and on.

    With a `budget`, reroll until the damage can fall no further or the next reroll would take this command past
    that much Karma. In a double action, `half` says which test, and each has its own rising cost.
    """

    also_called = ("spend|use karma to reroll", "keep rerolling", "spend|use karma reroll", "roll again", "re_roll")
    phrases = ("with|using karma", "failure|miss|failed_dice", "up_to|max|maximum|at_most <budget> [karma]")

    half: Annotated[Half | None, about("Which test of a double action.")] = None
    budget: Budget | None = None

    @classmethod
    def offers_in(cls, flashpoint: Flashpoint, scene: Scene) -> Iterable[Offer]:
        karma = scene.karma(flashpoint.id)
        for half, test in sorted(flashpoint.open.items()):
            label = f"Reroll {title(test.action)}" if len(flashpoint.open) > 1 else "Reroll"
            yield Offer(label, {"half": half}, now=test.can_improve())
            if test.can_improve() and karma >= reroll_cost(test.rerolls) + reroll_cost(test.rerolls + 1):
                yield Offer(f"{label} with up to {karma} Karma", {"half": half, "budget": karma})

    def is_known_beforehand(self, what: str, scene: Scene, seat: Seat) -> bool:
        """Odds are of the first throw, which is not the last word where a budget buys more."""
        return what != "odds" or self.budget is None

    def play(self, table: Table[Scene]) -> None:
        flashpoint = self.meant(table, with_open_action=True)
        half = self.half or _half_in_need(flashpoint)
        if half not in flashpoint.open:
            raise Refusal("invalid", f"The open action has no {half} half.", field="half")
        test = flashpoint.open[half]
        if why := test.why_no_reroll():
            raise Refusal("against_the_rules", why)
        cost, karma = reroll_cost(test.rerolls), table.scene.karma(flashpoint.id)
        if cost > karma:
            raise Refusal("not_enough", f"This reroll costs {cost} Karma, and the pool has {karma} left.")
        if self.budget is None:
            _reroll(table, flashpoint, half, test)
        elif cost > self.budget:
            raise Refusal("not_enough", f"This reroll costs {cost} Karma, which is over the budget.", field="budget")
        elif not test.can_improve():
            raise Refusal("against_the_rules", "The pool is too small to lower the damage any further.")
        else:
            reroll_within(table, flashpoint.id, half, self.budget)


def _half_in_need(flashpoint: Flashpoint) -> Half:
    halves = [half for half, test in flashpoint.open.items() if not test.why_no_reroll()]
    if len(halves) > 1:
        raise Refusal("invalid", "Say which half of the double action: first or second.", field="half")
    return (halves or list(flashpoint.open))[0]


def reroll_within(table: Table[Scene], id: str, half: Half, budget: int) -> None:
    budget = min(budget, table.scene.karma(id))
    while (test := table.scene.flashpoints[id].open[half]).can_improve() and reroll_cost(test.rerolls) <= budget:
        budget -= reroll_cost(test.rerolls)
        _reroll(table, table.scene.flashpoints[id], half, test)


def _reroll(table: Table[Scene], flashpoint: Flashpoint, half: Half, test: Resistance) -> None:
    table.emit(KarmaSpent(flashpoint.id, named(table, test.team), reroll_cost(test.rerolls)))
    roll_test(table, flashpoint.id, half, test.failed_dice(), test.target_number, again=True)


class KarmaSpent(TeamEvent, tag="flashpoint.karma_spent"):
    karma: int

    def apply(self, scene: Scene) -> Scene:
        return scene.with_karma(self.flashpoint, max(0, scene.karma(self.flashpoint) - self.karma))

    def tell(self, names: Names) -> str:
        return f"{self.subject(names, 'spend')} {self.karma} Karma."

    def headline(self, names: Names, later: Later) -> str:
        karma, throws = rest_of_the_test(self, later)
        told = f"{self.subject(names, 'reroll')} for {self.karma + karma} Karma"
        return f"{told}: {summed_up(throws)}." if throws else self.text

    def spends(self) -> Iterable[Cost]:
        yield Cost(self.karma, "Karma point")


def rest_of_the_test(event: TeamEvent, later: Later) -> tuple[int, list[Resisted]]:
    """The Karma and the throws that follow, up to this team's next action. A batch may hold several."""
    own = (it for it in later.events if isinstance(it, TeamEvent) and it.team == event.team)
    ours = list(takewhile(lambda it: isinstance(it, Resisted | KarmaSpent), own))
    later.events = [it for it in later.events if not any(it is taken for taken in ours)]
    return sum(it.karma for it in ours if isinstance(it, KarmaSpent)), [it for it in ours if isinstance(it, Resisted)]
