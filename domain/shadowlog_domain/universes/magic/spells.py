"""Casting. Skill alone is safe; it is the tokens that bring drain."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Event,
    Id,
    Later,
    Names,
    Offer,
    Outcome,
    Place,
    Refusal,
    Seat,
    Table,
    Term,
    about,
    count_of,
    one_of,
    reckon,
    require_distinct,
    total_of,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.actions import require_passes
from shadowlog_domain.universes.combat.ground import Centre, caught
from shadowlog_domain.universes.common import held
from shadowlog_domain.universes.effects import Carried, lay
from shadowlog_domain.universes.healing import heal_by_magic
from shadowlog_domain.universes.magic.counterspelling import ward
from shadowlog_domain.universes.magic.traditions import require_allowed, require_gift
from shadowlog_domain.universes.magic.usual_effects import usual_effect
from shadowlog_domain.universes.revisions import Changes
from shadowlog_domain.universes.state.basics import Characters
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.traits import Spell
from shadowlog_domain.universes.state.world import Trial
from shadowlog_domain.universes.trials.effort import Task
from shadowlog_domain.universes.trials.resolution import best_score, hindrances, make_score, with_edge
from shadowlog_domain.universes.trials.simple import Attempt
from shadowlog_domain.universes.trials.tokens import suffer_drain
from shadowlog_domain.universes.wounds import aftermath, gravity, hurt


def require_score(scene: Scene, trial: Trial, needed: int, field: str) -> None:
    if (best := best_score(scene, trial)) < needed:
        name = scene.characters[trial.character].name
        raise Refusal("not_enough", f"{name} can reach a score of {best}; this needs {needed}.", field=field)


class Cast(Attempt, tag="universes.cast"):
    """Cast a spell at a `power` up to the Spellcasting score, which is what it has if none is given.

    Its hits are the power less its drain modifier, and it works on a target if one is left after the
    resisting attribute and counterspelling. A damaging spell has a DV of its power plus the net hits. The
    highest token spent is the drain, up to the power: physical if it is 3 or more and the power is above Magic.
    The effect that it `carries`, or else the spell's own, lies on those that it works on, or with no
    target on the caster. An area spell `at` a place catches everyone within its power in metres, friends too.
    """

    also_called = (
        "throw|hurl|sling <spell>",
        "<spell> [on|at] <targets>",
        "hit|blast|zap <targets> with [force|power] [<power>] <spell>",
        "throw|hurl|sling force|power <power> <spell>",
    )
    phrases = ("[on|at|in|to|t] <targets>", "at <power>", "at|on|around <at>")

    spell: Annotated[Id, one_of(choices.spells), about("Which spell.")]
    targets: Annotated[Characters, one_of(choices.spell_targets), about("Whom it is cast on.")] = ()
    power: Annotated[
        Annotated[int, Meta(ge=1, le=30)] | None, about("How strongly it is cast. Left out, it is the whole score.")
    ] = None
    carries: Carried = None
    at: Centre | UnsetType = UNSET

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer(choose=("targets",), now=bool(choices.fighter(asking)))

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        """An attack on nobody would only waste the action."""
        spell = caster.spells.get(str(asking.given.get("spell"))) if (caster := asking.actor()) else None
        return {"targets": ...} if spell and spell.damage and "at" not in asking.given else {}

    def reads_secrets(self, seat: Seat) -> bool:
        """Others may be counterspelling for one of the sender's own, or hiding in the area."""
        return super().reads_secrets(seat) or (bool(self.targets or self.at) and not seat.sees_all)

    def play(self, table: Table[Scene]) -> None:
        runner, options = self.actor(table), table.scene.options
        magic = require_gift(runner)
        spell = held(runner, runner.spells, self.spell, "spell")
        require_allowed(runner, spell)
        self._require_aim(runner, spell)
        trial = self.begin(table, Task("spellcasting"))
        require_score(table.scene, trial, self.power or 1, "power")
        defences = {id: _defence(table, spell, table.target(id, "targets")) for id in self.targets}

        toll = abs(spell.drain) if options.drain_modifier == "absolute" else spell.drain
        to_beat = [self.power - 1] if self.power else [toll + total_of(terms) for terms in defences.values()] or [toll]
        score = make_score(table, trial, *to_beat)
        power = max(0, min(score.total, self.power or score.total))
        hits = reckon(table, runner, "hit count", (Term("power", power), Term("drain modifier", -toll))) if power else 0
        is_on_the_caster = not (self.targets or self.at)
        if is_on_the_caster:
            hits = with_edge(table, trial, hits)
        table.emit(SpellCast(runner.id, spell.name, power, hits, self.at))
        if self.at:
            defences = {it.id: _defence(table, spell, it) for it in caught(table.scene, self.at, power)}
        affected = {runner.id: hits} if hits > 0 and is_on_the_caster else {}
        for id, terms in defences.items():
            if (net_hits := self._strike(table, trial, spell, power, hits, id, terms)) > 0:
                affected[id] = net_hits
        for id, net_hits in affected.items() if spell.heals else ():
            heal_by_magic(table, id, net_hits)
        if effect := self.carries or spell.carries or usual_effect(table, spell.name):
            bearers = (table.scene.characters[id] for id in affected)
            kept = [it for it in bearers if not (effect.sustained and self._is_unseen(it))]
            lay(table, effect, spell.name, kept, runner.id)
        suffer_drain(table, runner.id, score.tokens, cap=power, overreach=power > magic)

    def _require_aim(self, runner: Runner, spell: Spell) -> None:
        require_distinct(self.targets, "targets")
        if self.at and not spell.area:
            raise Refusal("against_the_rules", f"{spell.name} is not an area spell, so name its target.", field="at")
        if self.at and self.targets:
            raise Refusal(
                "invalid", "A spell at a place catches whoever is there, so name no targets.", field="targets"
            )
        if not spell.area:
            require_passes(runner, len(self.targets), "targets")

    def _is_unseen(self, target: Runner) -> bool:
        """Someone hiding in the area, whom Edge spent, a DV worked out or an effect kept up would give away."""
        return bool(self.at) and target.hidden and target.id != self.character

    def _strike(
        self, table: Table[Scene], trial: Trial, spell: Spell, power: int, hits: int, id: str, defence: tuple[Term, ...]
    ) -> int:
        """The net hits on one target."""
        caster, target = table.scene.characters[trial.character], table.scene.characters[id]
        is_unseen = self._is_unseen(target)
        net_hits = hits - (reckon(table, target, "spell defence", defence) if defence else 0)
        is_own_goal = self.at and defence and target is caster
        if not (is_unseen or is_own_goal):
            net_hits = with_edge(table, trial, net_hits)
        is_benign = not defence and table.has(Changes.TELLS_HELP_FROM_HARM)
        table.emit(SpellResolved(caster.id, id, spell.name, net_hits > 0, max(0, net_hits), is_benign or UNSET))
        if net_hits > 0 and spell.damage:
            house_rule = Term("house rule", table.scene.options.spell_damage)
            terms = (Term("power", power), Term("net hits", net_hits), house_rule)
            value = reckon(table, caster, "DV", terms, seen_by="gm" if is_unseen else "owner")
            hurt(table, id, spell.damage, value, armor=not spell.direct)
        return net_hits


def _defence(table: Table[Scene], spell: Spell, target: Runner) -> tuple[Term, ...]:
    if not (spell.resisted_by or spell.damage):
        return ()
    attribute = (Term(spell.resisted_by, target.attribute(spell.resisted_by)),) if spell.resisted_by else ()
    return (*attribute, ward(table.scene, target, "counterspelling"), *hindrances(table, target, "spellcasting"))


class SpellCast(Event[Scene], tag="universes.spell_cast"):
    seen_by = "table"

    character: CharacterId
    spell: str
    power: int
    hits: int
    at: Place | UnsetType = UNSET

    def tell(self, names: Names) -> str:
        outcome = count_of(self.hits, "hit") if self.hits > 0 else "it fizzles"
        where = f" around {self.at}" if self.at else ""
        return f"{names[self.character]} casts {self.spell}{where} at power {self.power}: {outcome}."

    def verdict(self) -> str | None:
        return None if self.hits > 0 else "fizzles"

    def headline(self, names: Names, later: Later) -> str:
        outcomes = []
        targets = later.take(SpellResolved, before=SpellCast)
        for resolved in sorted(targets, key=lambda it: -gravity(later, it.target) * it.success):
            harm = aftermath(later, resolved.target, SpellCast) if resolved.success else "no effect"
            outcomes.append(f"{names[resolved.target]}: {harm or 'it works'}")
        return f"{names[self.character]} casts {self.spell} on {'; on '.join(outcomes)}." if outcomes else self.text


class SpellResolved(Event[Scene], tag="universes.spell_resolved"):
    seen_by = "table"

    character: CharacterId
    target: CharacterId
    spell: str
    success: bool
    net_hits: int
    """0 for any failure, which would otherwise give the target's defence away."""
    benign: bool | UnsetType = UNSET
    """Set for a spell that meets no defence."""

    def tell(self, names: Names) -> str:
        if not self.success:
            return f"{self.spell} has no effect on {names[self.target]}."
        return f"{self.spell} works on {names[self.target]}, with {count_of(self.net_hits, 'net hit')}."

    def verdict(self) -> str:
        return "works" if self.success else "no effect"

    def outcomes(self) -> Iterable[Outcome]:
        if self.benign:
            yield Outcome("test", "", actor=self.character, target=self.target, result=self.verdict())
        else:
            yield Outcome(
                "attack", "", actor=self.character, target=self.target, result="hit" if self.success else "miss"
            )
