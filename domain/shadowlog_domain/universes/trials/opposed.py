"""Tests that the other side can answer. Each side commits its tokens without seeing the other's."""

from msgspec.structs import replace

from shadowlog_domain.kit import (
    CharacterId,
    Command,
    Event,
    Id,
    Names,
    Prompt,
    PromptId,
    Refusal,
    Table,
    answer,
    ask,
    spaced,
    waiting_kind,
)
from shadowlog_domain.universes.actions import Action, take_on
from shadowlog_domain.universes.common import played, plays, require_able, require_skill
from shadowlog_domain.universes.state.basics import Slug
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.world import Trial
from shadowlog_domain.universes.trials.effort import Effort, Task, prepare
from shadowlog_domain.universes.trials.resolution import hindrances, make_score, suffer_resonance, with_edge
from shadowlog_domain.universes.trials.simple import Attempt


class Response(Effort, kw_only=True):
    """The other side's part. With no `spend` it commits no tokens."""

    fight_back: bool = True
    """False to ignore an attack and carry on."""
    weapon: Id | None = None
    """What to fight back with in close combat."""


UNRESISTING = Response(fight_back=False)


class Challenge(Prompt):
    """A trial that waits for its target's response. `Respond` answers every direct subclass."""

    trial: Trial
    target: CharacterId

    def settle(self, table: Table[Scene], response: Response) -> None:
        raise NotImplementedError

    def put(self, table: Table[Scene], response: Response | None) -> None:
        """Settles it at once if the response is given or none is possible, and otherwise asks."""
        target = table.scene.characters[self.target]
        if response:
            self.require_say(table, "response")
        if not target.able:
            self.settle(table, UNRESISTING)
        elif response:
            self.settle(table, response)
        else:
            ask(table, _speaker_for(table.scene, target).id, self, answers=(Respond,))

    def require_say(self, table: Table[Scene], field: str) -> None:
        if rigger := table.scene.rigger_of(played(table, self.target, field)):
            table.own(rigger.id, field)

    def contest(self, table: Table[Scene], response: Effort, task: Task) -> int:
        """An opposed test. It gives the challenger's lead, which is negative if the target wins."""
        target = table.scene.characters[self.target]
        if rigger := table.scene.rigger_of(target):
            defence = prepare(table, rigger, replace(response, through=target.id), task)
        else:
            defence = prepare(table, target, response, task)
        defence = replace(defence, terms=(*defence.terms, *hindrances(table, target, self.trial.skill)))
        # The sender's own dice come first: the other side's are not theirs to throw.
        if plays(table, table.scene.characters[self.trial.character]):
            attack, guard = make_score(table, self.trial), make_score(table, defence)
        else:
            guard, attack = make_score(table, defence), make_score(table, self.trial)
        lead = attack.total - guard.total
        if lead > 0:
            lead = -_comeback(table, defence, self.trial, -lead)
        else:
            lead = _comeback(table, self.trial, defence, lead)
        winner = self.trial.character if lead > 0 else self.target if lead < 0 else None
        table.emit(ContestResolved(self.trial.character, self.target, self.trial.skill, winner, abs(lead)))
        suffer_resonance(table, defence, guard)
        suffer_resonance(table, self.trial, attack)
        return lead


def _speaker_for(scene: Scene, target: Runner) -> Runner:
    """A master is asked for a servant, unless that would tie the prompt to someone hidden."""
    master = scene.characters.get(target.master or "")
    return master if master and not (master.hidden or target.hidden) else target


def _comeback(table: Table[Scene], behind: Trial, ahead: Trial, lead: int) -> int:
    """Edge wins by one for the side that is behind, and Edge on both sides is a tie."""
    if with_edge(table, behind, lead) <= 0:
        return lead
    return 0 if with_edge(table, ahead, -1) > 0 else 1


class ContestResolved(Event[Scene], tag="universes.contest_resolved"):
    seen_by = "table"

    character: CharacterId
    target: CharacterId
    skill: str
    winner: CharacterId | None
    net_hits: int

    def tell(self, names: Names) -> str:
        outcome = f"{names[self.winner]} wins by {self.net_hits}" if self.winner else "a tie"
        return f"{names[self.character]} pits {spaced(self.skill)} against {names[self.target]}: {outcome}."


def opponent_of(table: Table[Scene], character: str, target: str) -> Runner:
    if target == character:
        raise Refusal("invalid", "The target must be someone else.", field="target")
    return table.opponent(target)


class Contest(Attempt, kw_only=True):
    """A command whose target has a say. The GM may give it in `response`; otherwise a prompt asks."""

    target: CharacterId
    response: Response | None = None

    def opponent(self, table: Table[Scene]) -> Runner:
        self.actor(table)
        return opponent_of(table, self.character, self.target)


class Assault(Contest, kw_only=True):
    """An attack that takes a complex action."""

    extra_pass: bool = False
    """Make this one more target of the action just taken, for a character with several passes."""

    def engage(self, table: Table[Scene], task: Task) -> Trial:
        target = self.opponent(table)
        trial = self.begin(table, task, "free")
        take_on(table, self.actor(table), task.skill, target, extra_pass=self.extra_pass)
        return trial


class Respond(Response, Command[Scene], tag="universes.respond"):
    """Answer an opposed test, an attack or a sales pitch: commit up to two tokens, or let it pass.

    `fight_back: false` ignores a close-combat attack, a mana duel or cybercombat, so that the attacker has
    only a passive defence to beat. A master answers for their drones and spirits, and a drone under direct
    control fights back with its rigger's skill and rigging tokens.
    """

    role = "player"

    prompt: PromptId

    def play(self, table: Table[Scene]) -> None:
        kind = waiting_kind(table, self.prompt, *Challenge.__subclasses__())
        challenge = answer(table, self.prompt, kind, by_any_side=True)
        challenge.require_say(table, "prompt")
        cast = table.scene.characters
        if cast[challenge.trial.character].able:
            challenge.settle(table, self if cast[challenge.target].able else UNRESISTING)
        else:
            table.emit(ChallengeLapsed(challenge.target))


class ChallengeLapsed(Event[Scene], tag="universes.challenge_lapsed"):
    seen_by = "table"

    character: CharacterId

    def tell(self, names: Names) -> str:
        return f"{names[self.character]}'s opponent is down, and nothing comes of it."


class OpposedTest(Contest, tag="universes.opposed_test"):
    """Pit one skill against another. Each side adds up to two tokens in secret, and a tie changes nothing.

    The target uses the same skill unless `against` names another.
    """

    skill: Slug
    against: Slug | None = None
    action: Action = "complex"

    def play(self, table: Table[Scene]) -> None:
        target = require_able(self.opponent(table), "target")
        trial = self.begin(table, Task(self.skill, system=target.deck), self.action)
        if self.against:
            require_skill(self.actor(table), self.against, "against")
        Opposition(trial, target.id, self.against or self.skill).put(table, self.response)


class Opposition(Challenge, tag="universes.opposition"):
    against: str

    def question(self, names: Names) -> str:
        challenger, target = names[self.trial.character], names[self.target]
        return (
            f"{challenger} pits {spaced(self.trial.skill)} against {target}'s {spaced(self.against)}. How many tokens?"
        )

    def settle(self, table: Table[Scene], response: Response) -> None:
        cast = table.scene.characters
        pool = cast[self.target].pool_of(self.against) or cast[self.trial.character].pool_of(self.against)
        self.contest(table, response, Task(self.against, pool=pool, system=cast[self.trial.character].deck))
