"""What a character brings to a test, checked and turned into the terms of a score. Nothing is rolled here."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, ClassVar, NamedTuple

from msgspec import UNSET, Meta

from shadowlog_domain.kit import (
    CharacterId,
    Id,
    Refusal,
    Table,
    Term,
    Value,
    about,
    count_of,
    one_of,
    require_distinct,
    spaced,
    total_of,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.common import (
    gear_at_hand,
    held,
    require_able,
    require_skill,
    require_tokens,
    require_tokens_for,
)
from shadowlog_domain.universes.revisions import Changes
from shadowlog_domain.universes.state.basics import BONUS_CAP, NEURAL, TOKEN_CAP, Characters, Ids, Interface, PoolName
from shadowlog_domain.universes.state.effects import bearing_on
from shadowlog_domain.universes.state.gear import Gear, Option, Perk, SkillImplant
from shadowlog_domain.universes.state.options import Options
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.traits import Reach
from shadowlog_domain.universes.state.world import Modifier, Modifiers, Trial
from shadowlog_domain.universes.trials.helping import help_from

Spend = Annotated[int, Meta(ge=0, le=TOKEN_CAP)]

_DNI_ERA: dict[Interface, Term] = {
    "manual": Term("no DNI", -4),
    "terminal": Term("no DNI", -4),
    "dni": Term("no hot sim", -1),
    "hot_sim": Term("hot sim", 0),
}


class Reputation(Value):
    """One of the character's rumours, as it is heard in a circle of size `area`."""

    rumour: Annotated[Id, one_of(choices.rumours), about("Which rumour.")]
    area: Annotated[Reach, about("How wide the listener's circle is, from a few people (1) to the world (7).")] = 1
    against: Annotated[bool, about("Whether it counts against them here.")] = False


class Effort(Value, kw_only=True):
    phrases: ClassVar[tuple[str, ...]] = (
        "with [the] help of|from <helpers>",
        "helped_by <helpers>",
        "[with] <helpers> help",
        "spend|burn edge {edge}",
    )

    spend: Annotated[
        Spend | None,
        about("Tokens from the pool. Left out, it is the fewest that succeed, or none if none would.", unit="tokens"),
    ] = None
    legwork: Annotated[Spend, about("The team's one-shot tokens, which count toward the same two.")] = 0
    resonance: Annotated[Spend, about("A technomancer's tokens on a hacking test, on top of the two.")] = 0
    edge: Annotated[bool, about("Spend a point of Edge if the test would fail.")] = False
    modifiers: Annotated[Modifiers, about("Whatever else bears on the test.", claim=True)] = ()
    using: Annotated[
        Ids, one_of(choices.aids), about("Gear, options and conditional implants that apply.", claim=True)
    ] = ()
    rumours: Annotated[
        tuple[Reputation, ...], Meta(max_length=10), about("The street cred that bears on a social test.", claim=True)
    ] = ()
    helpers: Annotated[
        Characters,
        one_of(choices.helpers),
        about("People and drones who lend a hand. Another player's must have offered to."),
    ] = ()
    through: Annotated[
        CharacterId | None, one_of(choices.controlled_drones), about("The drone that the character is controlling.")
    ] = None

    def brings(self, *besides: str) -> str | None:
        """The first part of an effort that is put in, leaving those aside."""
        return next((it for it in Effort.__struct_fields__ if it not in besides and getattr(self, it)), None)


class Task(NamedTuple):
    """What a rule adds to a test. `rating` and `pool` are for a test that is not of a skill."""

    skill: str
    rating: int | None = None
    pool: PoolName | None = None
    terms: tuple[Term, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    gear: str | None = None
    system: int | None = None
    edge_reach: int | None = None
    authority: str | None = None


def body_of(table: Table[Scene], runner: Runner, effort: Effort) -> Runner:
    """The character, or the drone that they act through."""
    if effort.through is None:
        return runner
    body = table.target(effort.through, "through")
    if not body.drone or body.master != runner.id or body.drone.control == "orders":
        raise Refusal("against_the_rules", f"{runner.name} is not controlling {body.name}.", field="through")
    return require_able(body, "through")


def prepare(table: Table[Scene], runner: Runner, effort: Effort, task: Task) -> Trial:
    body = body_of(table, runner, effort)
    own_pool = task.pool or require_skill(runner, task.skill)
    pool: PoolName = own_pool if body is runner else "rigging"
    _require_means(table.scene, runner, effort, pool)
    authority = task.authority if table.has(Changes.TIES_TOKENS_TO_AUTHORITIES) else None
    require_tokens_for(table.scene, runner, pool, authority, effort.spend or 0, "spend")
    if effort.resonance and (pool != "hacking" or task.system is None or not runner.attributes.resonance):
        raise Refusal("against_the_rules", "Resonance goes into a technomancer's hacking tests.", field="resonance")

    rating = runner.skill(task.skill) if task.rating is None else task.rating
    aids = _Aids(runner, body, task, effort.using)
    terms = (
        Term(spaced(task.skill), rating),
        *task.terms,
        *aids.weigh((*task.modifiers, *effort.modifiers)),
        *_burdens(runner, body),
        *_era(runner, table.scene.options, pool),
        *_reputation(runner, effort, own_pool),
        *help_from(table, effort.helpers, runner, task.skill, rating),
    )
    return Trial(
        character=runner.id,
        skill=task.skill,
        pool=pool,
        terms=terms,
        spend=effort.spend,
        legwork=effort.legwork,
        resonance=effort.resonance,
        system=task.system or 0,
        edge=effort.edge,
        edge_reach=task.edge_reach,
        options_used=tuple(sorted(aids.used_up)),
        authority=authority or UNSET,
    )


def _require_means(scene: Scene, runner: Runner, effort: Effort, pool: PoolName) -> None:
    if (effort.spend or 0) + effort.legwork > TOKEN_CAP:
        raise Refusal("against_the_rules", "A test takes two tokens at most, legwork included.", field="legwork")
    if runner.drone and (effort.spend or effort.legwork):
        raise Refusal("against_the_rules", "A drone that acts by itself has no tokens to spend.", field="spend")
    require_tokens(runner, pool, effort.spend or 0, "spend")
    require_tokens(runner, "resonance", effort.resonance, "resonance")
    if effort.legwork > scene.legwork_tokens:
        has = count_of(scene.legwork_tokens, "legwork token")
        raise Refusal("not_enough", f"The team has {has}; this needs {effort.legwork}.", field="legwork")
    if effort.edge and not runner.edge.left:
        raise Refusal("not_enough", f"{runner.name} has no Edge left.", field="edge")


def live_options(runner: Runner, skill: str) -> Iterator[tuple[str, Option, Perk]]:
    dormant = {f.implant.id for f in runner.implants} - {f.implant.id for f in runner.working_fittings()}
    for id, option in sorted(runner.options.items()):
        if option.active and option.perk and option.perk.covers(skill) and id not in dormant:
            yield id, option, option.perk


class _Aids:
    """The adjectives and bonuses that bear on one test."""

    def __init__(self, runner: Runner, body: Runner, task: Task, using: tuple[str, ...]) -> None:
        self.used_up: set[str] = set()
        self._single_use: dict[str, list[tuple[str, int]]] = {}
        self._adjectives = Counter(body.adjectives) + Counter(runner.specialisations.get(task.skill, ()))
        self._boosts = [Term("powers", runner.powers.get(task.skill, 0))]
        for implant in runner.implanted(SkillImplant):
            if task.skill in implant.skills and (implant.condition is None or implant.id in using):
                self._boosts.append(Term(implant.name, implant.rating))

        self._penalties: list[Term] = []
        for effect in bearing_on(runner.effects if body is runner else runner.effects + body.effects, task.skill):
            self._adjectives[effect.adjective] += effect.rating
            if effect.modifier:
                (self._boosts if effect.modifier > 0 else self._penalties).append(
                    Term(spaced(effect.adjective), effect.modifier)
                )

        in_use = self._gear(runner, body, using, task.gear)
        for gear in in_use.values():
            self._adjectives.update(gear.adjectives)
            self._boosts.append(Term(gear.name, gear.bonuses.get(task.skill, 0)))

        for id, option, perk in live_options(runner, task.skill):
            if option.gear and option.gear not in in_use:
                continue
            if perk.effect == "helps" and id in using:
                self._boosts.append(Term(spaced(perk.adjective), option.rating))
                self.used_up.update([id] if option.single_use else [])
            elif perk.effect == "cancels" and option.single_use:
                self._single_use.setdefault(perk.adjective, []).append((id, option.rating))
            elif perk.effect == "cancels":
                self._adjectives[perk.adjective] += option.rating

    @staticmethod
    def _gear(runner: Runner, body: Runner, using: tuple[str, ...], tool: str | None) -> dict[str, Gear]:
        others = {*runner.options, *(fitting.implant.id for fitting in runner.implants)}
        ids = (id for id in (tool, *using) if id and (id in body.gear or id in runner.gear or id not in others))
        return {id: gear_at_hand(body if id in body.gear else runner, id, "using") for id in ids}

    def weigh(self, modifiers: tuple[Modifier, ...]) -> Iterator[Term]:
        for modifier in modifiers:
            term = Term(modifier.source, _halved(modifier.value) if modifier.halve else modifier.value)
            if modifier.boost and term.value > 0:
                self._boosts.append(term)
            else:
                yield term
                yield from self._cancel(-term.value, modifier.countered_by)
        yield from self._penalties
        yield from self._boosts
        yield Term("bonuses above +2", min(0, BONUS_CAP - total_of(self._boosts)))

    def _cancel(self, penalty: int, adjectives: tuple[str, ...]) -> Iterator[Term]:
        """An adjective's rating is shared among the penalties of a test."""
        for adjective in adjectives:
            spares = self._single_use.get(adjective, [])
            while spares and self._adjectives[adjective] < penalty:
                id, rating = spares.pop()
                self.used_up.add(id)
                self._adjectives[adjective] += rating
            cancelled = max(0, min(penalty, self._adjectives[adjective]))
            self._adjectives[adjective] -= cancelled
            penalty -= cancelled
            yield Term(spaced(adjective), cancelled)


def weighed_unaided(runner: Runner, skill: str, modifiers: tuple[Modifier, ...]) -> Iterator[Term]:
    """For something that acts in a character's place, and has none of their adjectives, gear or powers."""
    bare = Runner(id=runner.id, name=runner.name, attributes=runner.attributes)
    return _Aids(bare, bare, Task(skill), ()).weigh(modifiers)


def _halved(value: int) -> int:
    return value // 2 if value >= 0 else -(-value // 2)


def _burdens(runner: Runner, body: Runner) -> Iterator[Term]:
    yield Term("wounds", runner.wound_modifier)
    yield Term("resonance fields", -len(runner.resonance_fields))
    if runner.sustaining:
        yield Term("sustaining", -len(runner.sustaining))
    if body is not runner and body.drone:
        yield Term("damage to the drone", body.wound_modifier)
        if body.drone.control == "remote":
            yield Term("remote control", -1 if runner.interface in NEURAL else -2)
        elif runner.interface == "hot_sim":
            yield Term("jumped in with hot sim", 1)


def _era(runner: Runner, options: Options, pool: PoolName) -> Iterator[Term]:
    if pool != "hacking" or runner.spirit or runner.drone:
        return
    if options.matrix_era == "early_terminals" and runner.interface != "manual":
        yield Term("cyberterminal", options.terminal_bonus)
    elif options.matrix_era == "dni":
        yield _DNI_ERA[runner.interface]


def _reputation(runner: Runner, effort: Effort, pool: PoolName) -> Iterator[Term]:
    require_distinct(tuple(heard.rumour for heard in effort.rumours), "rumours")
    for heard in effort.rumours:
        if pool != "social":
            raise Refusal("against_the_rules", "Rumours count only in social tests.", field="rumours")
        rumour = held(runner, runner.rumours, heard.rumour, "rumour", "rumours")
        yield Term(f"known as {rumour.label}", rumour.impact_in(heard.area) * (-1 if heard.against else 1))
