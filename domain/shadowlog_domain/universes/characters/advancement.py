"""Spending karma on skills and attributes."""

from typing import Annotated

from msgspec.structs import replace

from shadowlog_domain.kit import Command, Names, Refusal, Table, about, dropping, one_of, spaced
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.characters.essence import burned, require_edge
from shadowlog_domain.universes.common import OwnSkill, SheetEvent, pay, require_skill, require_space
from shadowlog_domain.universes.state import revision_1
from shadowlog_domain.universes.state.basics import (
    BEST_ATTRIBUTE,
    BEST_SKILL,
    Adjective,
    AttributeName,
    PoolName,
    Slug,
    Subject,
)
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.traits import QUARTERS


class RaiseSkill(Command[Scene], tag="universes.raise_skill"):
    """Raise a skill by one, up to 6: 4 karma for a new one, and then twice the new rating.

    A skill that is not a standard one needs its `pool`.
    """

    also_called = ("raise|improve|increase|train", "spend karma to raise|improve", "bump")
    phrases = ("[up] by one|1", "up")

    character: Subject
    skill: Annotated[Slug, one_of(choices.skills, is_open=True), about("The skill.")]
    pool: Annotated[PoolName | None, about("Its pool, if it is not a standard skill.")] = None

    def play(self, table: Table[Scene]) -> None:
        runner, costs = table.target(self.character), table.scene.options.karma_costs
        require_space(dropping(runner.skills, self.skill), "skill")
        if self.pool is None:
            require_skill(runner, self.skill)
        rating = runner.skill(self.skill) + 1
        if rating > BEST_SKILL:
            raise Refusal("against_the_rules", f"A skill goes no higher than {BEST_SKILL}.", field="skill")
        pay(table, runner, spaced(self.skill), karma=costs.new_skill if rating <= 1 else costs.skill * rating)
        table.emit(SkillRaised(runner.id, self.skill, self.pool))


class SkillRaised(SheetEvent, tag="universes.skill_raised"):
    skill: str
    pool: PoolName | None

    def change(self, runner: Runner, scene: Scene) -> Runner:
        skills = {**runner.skills, self.skill: min(revision_1.BEST_SKILL, runner.skill(self.skill) + 1)}
        pools = {**runner.skill_pools, self.skill: self.pool} if self.pool else runner.skill_pools
        return replace(runner, skills=skills, skill_pools=pools)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} gets better at {spaced(self.skill)}."


class Specialise(Command[Scene], tag="universes.specialise"):
    """Buy a specialisation for 2 karma: an adjective that cancels a point of penalty in tests of one skill."""

    character: Subject
    skill: OwnSkill
    adjective: Annotated[Adjective, about("The adjective that it gives.")]

    def play(self, table: Table[Scene]) -> None:
        runner = table.target(self.character)
        require_skill(runner, self.skill)
        known = runner.specialisations.get(self.skill, ())
        require_space(known, "specialisation")
        if self.adjective in known:
            raise Refusal("duplicate_id", f"{runner.name} has that specialisation already.", field="adjective")
        pay(table, runner, "a specialisation", karma=table.scene.options.karma_costs.specialisation)
        table.emit(Specialised(runner.id, self.skill, self.adjective))


class Specialised(SheetEvent, tag="universes.specialised"):
    skill: str
    adjective: str

    def change(self, runner: Runner, scene: Scene) -> Runner:
        known = (*runner.specialisations.get(self.skill, ()), self.adjective)
        return replace(runner, specialisations={**runner.specialisations, self.skill: known})

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} specialises in {spaced(self.skill)}: {spaced(self.adjective)}."


class RaiseAttribute(Command[Scene], tag="universes.raise_attribute"):
    """Raise an attribute by one, up to its natural maximum, for five times the new rating in karma.

    A point of Magic costs a point of Edge as well, and each initiate grade lifts its maximum by one.
    """

    character: Subject
    attribute: Annotated[AttributeName, about("Which attribute.")]

    def play(self, table: Table[Scene]) -> None:
        runner, is_magic = table.target(self.character), self.attribute == "magic"
        rating = runner.attributes.of(self.attribute) + 1
        most = min(BEST_ATTRIBUTE, runner.natural_maximum(self.attribute) + runner.initiate_grade * is_magic)
        if rating > most:
            detail = f"{runner.name}'s {self.attribute} goes no higher than {most}."
            raise Refusal("against_the_rules", detail, field="attribute")
        require_edge(runner, QUARTERS * is_magic)
        pay(table, runner, self.attribute, karma=table.scene.options.karma_costs.attribute * rating)
        table.emit(AttributeRaised(runner.id, self.attribute, QUARTERS * is_magic))


class AttributeRaised(SheetEvent, tag="universes.attribute_raised"):
    attribute: AttributeName
    edge_quarters: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        rating = min(revision_1.BEST_ATTRIBUTE, runner.attributes.of(self.attribute) + 1)
        attributes = replace(runner.attributes, **{self.attribute: rating})
        return replace(runner, attributes=attributes, edge=burned(runner.edge, self.edge_quarters, "magic"))

    def tell(self, names: Names) -> str:
        price = ", and loses a point of Edge" if self.edge_quarters else ""
        return f"{names[self.character]} gains a point of {self.attribute.title()}{price}."
