"""The success test: one roll of a pool against a threshold."""

from typing import Annotated

from msgspec import Meta

from shadowlog_domain.kit import CharacterId, Command, Event, Name, Names, Refusal, Table, spaced
from shadowlog_domain.sr4.pools import able, action, resistance, roll_pool, told
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import Scene
from shadowlog_domain.sr4.skills import LINKED, is_active
from shadowlog_domain.sr4.values import Attribute, Glitch, Modifiers, Pool, Slug

CRITICAL_SUCCESS = 4


class PoolCommand(Command[Scene], kw_only=True):
    """The base of a command whose sender says what to roll."""

    role = "player"

    character: CharacterId
    pool: Annotated[int, Meta(ge=0, le=200)] | None = None
    skill: Slug | None = None
    attribute: Attribute | None = None
    second_attribute: Attribute | None = None
    modifiers: Modifiers = ()

    def pool_for(self, runner: Runner) -> Pool:
        attributes = tuple(named for named in (self.attribute, self.second_attribute) if named)
        if (self.pool is not None) == bool(attributes or self.skill):
            raise Refusal("invalid", "Give either a `pool` of dice, or a `skill` or `attribute`.", field="pool")
        if self.skill and not (is_active(self.skill) or self.skill in runner.skills or self.skill in runner.knowledge):
            raise Refusal("unknown_id", f"{runner.name} has no skill called {self.skill!r}.", field="skill")
        if self.skill and not attributes:
            if self.skill not in LINKED:
                raise Refusal("invalid", f"Say which attribute goes with {spaced(self.skill)}.", field="attribute")
            attributes = (LINKED[self.skill],)
        return Pool(attributes, self.skill, self.pool, self.modifiers)


class Test(PoolCommand, kw_only=True, tag="sr4.test"):
    """Roll a pool of d6 against a threshold: fives and sixes hit, and ones on half the dice are a glitch.

    Give a `pool` of dice, or a `skill` or attributes to be read from the sheet. Wounds, addiction penalties and
    drug bonuses are added for you. A `resistance` test takes no wounds or penalties.
    """

    threshold: Annotated[int, Meta(ge=1, le=100)] = 1
    resistance: bool = False
    reason: Name | None = None

    def play(self, table: Table[Scene]) -> None:
        runner = table.actor(self.character) if self.resistance else able(table, self.character)
        terms = (resistance if self.resistance else action)(runner, self.pool_for(runner))
        dice, hits, glitch = roll_pool(table, runner, "test", terms, seen_by="table")
        net_hits = hits - self.threshold
        table.emit(
            TestResolved(self.character, self.reason, dice, self.threshold, hits, net_hits, glitch, net_hits >= 0)
        )


class TestResolved(Event[Scene], tag="sr4.test_resolved"):
    seen_by = "table"

    character: CharacterId
    reason: str | None
    dice: int
    threshold: int
    hits: int
    net_hits: int
    glitch: Glitch
    success: bool

    def tell(self, names: Names) -> str:
        why = f" ({self.reason})" if self.reason else ""
        outcome = "failure" if not self.success else "success"
        if self.net_hits >= CRITICAL_SUCCESS:
            outcome = "critical success"
        rolled = told(self.hits, self.glitch) if self.dice else "no dice"
        return f"{names[self.character]} rolls {rolled} against {self.threshold}{why}: a {outcome}."
