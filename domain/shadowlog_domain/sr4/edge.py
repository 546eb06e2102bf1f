"""Edge: a point spent on a test, before the roll or after it, and the GM giving points back."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Cost,
    Event,
    Names,
    Offer,
    Refusal,
    Table,
    Term,
    about,
    count_of,
    d6,
    dropping,
    hits,
    reckon,
    spaced,
    total_of,
)
from shadowlog_domain.sr4.pools import LARGEST_POOL, Thrown, living, roll_dice, told, verdict_of_test
from shadowlog_domain.sr4.revisions import Changes
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import LastTest, Scene, SheetEvent
from shadowlog_domain.sr4.values import MAX_RATING, Glitch

Way = Literal["dice", "reroll", "glitch"]

_WAYS: dict[Way, str] = {"dice": "on more dice", "reroll": "to roll the misses again", "glitch": "to cancel the glitch"}

NO_EDGE = {"with|use|spend|add|burn|plus edge": "Edge is spent only on a plain test. Give its dice as a modifier."}
"""For the lines of other rolls."""


def require_edge(runner: Runner, field: str) -> None:
    if not runner.edge_left():
        raise Refusal("not_enough", f"{runner.name} has no Edge left.", field=field)


def roll_with_edge(table: Table[Scene], runner: Runner, terms: Iterable[Term]) -> Thrown:
    """Edge dice join the pool, and every six is rolled again. With no pool, they are rolled alone."""
    terms = tuple(terms)
    long_shot = Term("long shot", max(0, -total_of(terms)))
    table.emit(EdgeSpent(runner.id))
    pool = reckon(table, runner, "test pool", (*terms, long_shot, Term("Edge dice", runner.augmented("edge"))))
    return _by_the_rule_of_six(table, runner, "test", pool)


def _by_the_rule_of_six(table: Table[Scene], runner: Runner, what: str, pool: int) -> Thrown:
    """The sixes are a roll of their own, so that a correction which adds Edge to a test keeps its dice."""
    faces = table.roll(what, d6(min(pool, LARGEST_POOL)), by=runner, seen_by="table")
    totals = table.roll("sixes_again", d6(faces.count(6)).exploding(), by=runner, seen_by="table")
    more = sum(total // 6 + (total % 6 == 5) for total in totals)
    return Thrown(len(faces), hits(faces) + more, faces.count(1))


class EdgeSpent(SheetEvent, tag="sr4.edge_spent"):
    rank = "detail"

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, edge_spent=min(runner.edge_spent + 1, MAX_RATING))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} spends a point of Edge."

    def spends(self) -> Iterable[Cost]:
        yield Cost(1, "point of Edge")


class SecondChance(Command[Scene]):
    """The base of the ways to spend Edge on a test that has been rolled."""

    role = "player"
    phrases: ClassVar[tuple[str, ...]] = ("with|use|spend edge", "on [last] test|roll")
    way: ClassVar[Way]

    character: Annotated[CharacterId, about("Whose last test it is.")]

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (runner := asking.actor()) and runner.edge_left() and (test := asking.scene.last_test(runner.id)):
            rolled = Thrown(test.dice, test.hits, test.ones)
            if cls.way != "glitch" or rolled.glitch != "none":
                yield Offer(now=rolled.hits < test.threshold or rolled.glitch != "none")

    def play(self, table: Table[Scene]) -> None:
        runner = living(table, table.actor(self.character))
        if table.secret:
            raise Refusal("against_the_rules", "Edge goes on a secret test only before the roll.")
        if not (test := table.scene.last_test(runner.id)):
            detail = f"{runner.name} has no test to spend Edge on. It must be the last thing rolled, and have had none."
            raise Refusal("against_the_rules", detail, field="character")
        require_edge(runner, "character")
        now = self.improved(table, runner, Thrown(test.dice, test.hits, test.ones))
        table.emit(EdgeSpent(runner.id))
        table.emit(TestImproved(runner.id, self.way, test.threshold, now.hits, now.glitch, now.hits >= test.threshold))

    def improved(self, table: Table[Scene], runner: Runner, rolled: Thrown) -> Thrown:
        raise NotImplementedError


class AddEdgeDice(SecondChance, tag="sr4.add_edge_dice"):
    """Spend a point of Edge to add Edge dice to the test just rolled. Only their sixes are rolled again."""

    titled = "Add Edge dice"
    also_called = (
        "add|roll edge_dice",
        "add edge",
        "edge_dice",
        "spend|use edge for|on [more|extra] dice",
        "spend|use [point] [of] edge add dice",
    )
    way = "dice"
    phrases = ("on|to that|it",)

    def improved(self, table: Table[Scene], runner: Runner, rolled: Thrown) -> Thrown:
        more = _by_the_rule_of_six(table, runner, "edge", runner.augmented("edge"))
        return Thrown(rolled.dice + more.dice, rolled.hits + more.hits, rolled.ones + more.ones)


class RerollMisses(SecondChance, tag="sr4.reroll_misses"):
    """Spend a point of Edge to roll again the dice of the last test that were not hits."""

    titled = "Reroll with Edge"
    also_called = (
        "reroll [misses|failures]",
        "[spend|use] edge [to] reroll [misses|failures]",
        "roll misses|failures again",
    )
    way = "reroll"
    phrases = ("on|to that|it",)

    def improved(self, table: Table[Scene], runner: Runner, rolled: Thrown) -> Thrown:
        if rolled.hits == rolled.dice:
            raise Refusal("against_the_rules", "That test has no miss to roll again.", field="character")
        again = roll_dice(table, runner, "reroll", rolled.dice - rolled.hits, seen_by="table")
        return Thrown(rolled.dice, rolled.hits + again.hits, again.ones)


class CancelGlitch(SecondChance, tag="sr4.cancel_glitch"):
    """Spend a point of Edge to cancel the last test's glitch, even a critical one. Its hits stand."""

    titled = "Cancel the glitch with Edge"
    also_called = ("[spend|use] [edge] [to] cancel|negate [critical] glitch",)
    way = "glitch"
    phrases = ("on|to that|it",)

    def improved(self, table: Table[Scene], runner: Runner, rolled: Thrown) -> Thrown:
        if rolled.glitch == "none":
            raise Refusal("against_the_rules", "That test has no glitch.", field="character")
        return rolled._replace(ones=0)


class TestImproved(Event[Scene], tag="sr4.test_improved"):
    """The whole test, as it now stands."""

    seen_by = "table"

    character: CharacterId
    way: Way
    threshold: int
    hits: int
    glitch: Glitch
    success: bool

    def apply(self, scene: Scene) -> Scene:
        return with_last_test(scene, self.character, None)

    def tell(self, names: Names) -> str:
        outcome = spaced(self.verdict()) if self.success else "failure"
        stands = f"{told(self.hits, self.glitch)} against {self.threshold}"
        return f"{names[self.character]} spends Edge {_WAYS[self.way]}, and has {stands}: a {outcome}."

    def verdict(self) -> str:
        return verdict_of_test(self.hits - self.threshold, self.glitch)


def with_last_test(scene: Scene, character: str, test: LastTest | None) -> Scene:
    others = dropping(scene.last_tests, character)
    return replace(scene, last_tests=others | {character: test} if test else others)


def close_test(table: Table[Scene], runner: Runner) -> None:
    """After another roll, "reroll" would be meant for that one. A secret roll must change nothing that shows."""
    if table.has(Changes.KEEPS_THE_LAST_TEST) and runner.attributes.edge and not table.secret:
        table.emit(TestClosed(runner.id))


class TestClosed(Event[Scene], tag="sr4.test_closed"):
    seen_by = "owner"
    rank = "working"

    character: CharacterId

    def apply(self, scene: Scene) -> Scene:
        return with_last_test(scene, self.character, None)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]}'s earlier tests stand."


class RestoreEdge(Command[Scene], tag="sr4.restore_edge"):
    """Give a character back Edge that they have spent."""

    titled = "Give Edge back"
    also_called = (
        "restore|refresh|regain|recover [all] edge",
        "restore|refresh|regain|recover <points> [point] [of] edge",
        "restore|refresh <character> edge",
        "give <character> [back] <points> [point] [of] edge [back]",
        "give <character> edge back",
        "<character> get [back] <points> [point] [of] edge [back]",
        "<character> edge refresh|reset",
        "<character> get edge back",
    )

    character: Annotated[CharacterId, about("Who gets it back.")]
    points: Annotated[
        Annotated[int, Meta(ge=1, le=MAX_RATING)] | None, about("How many points at most. By default, all of them.")
    ] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (runner := asking.actor()) and runner.edge_spent:
            yield Offer("Give a point of Edge back", {"points": 1})
            yield Offer("Give all Edge back")

    def play(self, table: Table[Scene]) -> None:
        runner = table.target(self.character)
        if not runner.edge_spent:
            raise Refusal("against_the_rules", f"{runner.name} has spent no Edge.", field="character")
        table.emit(EdgeRestored(runner.id, min(self.points or MAX_RATING, runner.edge_spent)))


class EdgeRestored(SheetEvent, tag="sr4.edge_restored"):
    points: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, edge_spent=max(0, runner.edge_spent - self.points))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} gets {count_of(self.points, 'point')} of Edge back."
