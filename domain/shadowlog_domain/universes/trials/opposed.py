"""Tests that the other side can answer. Each side commits its tokens without seeing the other's."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Id,
    Later,
    Names,
    Offer,
    Outcome,
    Prompt,
    PromptId,
    Refusal,
    Table,
    Term,
    about,
    answer,
    ask,
    count_of,
    one_of,
    spaced,
    total_of,
    waiting_kind,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.actions import ExtraPass, take_on
from shadowlog_domain.universes.common import (
    Opponent,
    OwnSkill,
    played,
    plays,
    require_able,
    require_skill,
    require_tokens,
)
from shadowlog_domain.universes.revisions import Changes, refuse_if
from shadowlog_domain.universes.state.basics import TOKEN_CAP
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.world import Trial
from shadowlog_domain.universes.trials.effort import Effort, Task, prepare
from shadowlog_domain.universes.trials.resolution import (
    Feat,
    Result,
    hindrances,
    judge,
    make_score,
    suffer_resonance,
    with_edge,
)
from shadowlog_domain.universes.trials.simple import Attempt, TimeTaken


class Response(Effort, kw_only=True):
    """The other side's part. With no `spend` it commits no tokens."""

    fight_back: Annotated[bool, about("Whether to fight back, or to ignore the attack and carry on.")] = True
    weapon: Annotated[Id | None, one_of(choices.blades), about("What to fight back with in close combat.")] = None


UNRESISTING = Response(fight_back=False)


class Challenge(Prompt):
    """A trial that waits for its target's response. `Respond` answers every direct subclass."""

    resisting: ClassVar[str] = "Resist"
    ignoring: ClassVar[str | None] = None
    """What the two answers are called. Some challenges cannot be ignored."""
    with_a_weapon: ClassVar[bool] = False
    tokens_only: ClassVar[bool] = False
    """Whether the target adds tokens to a fixed defence, in place of making a test."""

    trial: Trial
    target: CharacterId

    def task(self, table: Table[Scene], response: Response) -> Task:
        """The test that the target answers with."""
        raise NotImplementedError

    def settle(self, table: Table[Scene], response: Response) -> None:
        raise NotImplementedError

    def require_fitting(self, table: Table[Scene], response: Response) -> None:
        """Refuses the parts of an answer that would count for nothing."""
        idle = response.brings() or response.weapon if not response.fight_back else None
        refuse_if(table, idle, "invalid", "Someone who lets it pass puts nothing in.", "fight_back")
        unarmed = response.weapon and not self.with_a_weapon
        refuse_if(table, unarmed, "invalid", "A weapon counts only in close combat.", "weapon")
        extra = self.tokens_only and response.brings("spend")
        refuse_if(table, extra, "invalid", "This is resisted with tokens and nothing else.", extra or "")

    def defence(self, table: Table[Scene], response: Response) -> Trial:
        target, task = table.scene.characters[self.target], self.task(table, response)
        if self.tokens_only:
            assert task.pool
            spend = (response.spend or 0) if response.fight_back else 0
            require_tokens(target, task.pool, spend, "spend")
            return Trial(character=target.id, skill=task.skill, pool=task.pool, terms=(), spend=spend)
        if rigger := table.scene.rigger_of(target):
            return prepare(table, rigger, replace(response, through=target.id), task)
        return prepare(table, target, response, task)

    def put(self, table: Table[Scene], response: Response | None) -> None:
        """Settles it at once if the response is given or none is possible, and otherwise asks."""
        target = table.scene.characters[self.target]
        if response:
            self.require_say(table, "response")
            self.require_fitting(table, response)
        if not target.able:
            self.settle(table, UNRESISTING)
        elif response:
            self.settle(table, response)
        else:
            ask(table, _speaker_for(table.scene, target).id, self, answers=(Respond,))

    def require_say(self, table: Table[Scene], field: str) -> None:
        if rigger := table.scene.rigger_of(played(table, self.target, field)):
            table.own(rigger.id, field)

    def overcome(self, table: Table[Scene], response: Response, *fixed: Term) -> Result:
        """A test against a fixed defence and the tokens that the target adds to it."""
        resistance = self.defence(table, response)
        passive = (*fixed, *hindrances(table, table.scene.characters[self.target], self.trial.skill))
        active = Term("active defence", make_score(table, resistance).total if resistance.spend else 0)
        # The challenger pays for the defence that could be foreseen, and not for the tokens committed in secret.
        score = make_score(table, self.trial, total_of(passive))
        return Result(score, judge(table, self.trial, score, (*passive, active), secret=True))

    def contest(self, table: Table[Scene], response: Response) -> int:
        """An opposed test. It gives the challenger's lead, which is negative if the target wins."""
        target, defence = table.scene.characters[self.target], self.defence(table, response)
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

    def verdict(self) -> str:
        return "tie" if self.winner is None else "win" if self.winner == self.character else "loss"

    def headline(self, names: Names, later: Later) -> str:
        return "" if Feat.follows(later, self.character, self.target) else self.text

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("test", "", actor=self.character, target=self.target, result=self.verdict())
        # A blow that lands has an event of its own, and one that is parried has only this.
        if self.skill == "close_combat" and self.winner != self.character:
            yield Outcome("attack", "", actor=self.character, target=self.target, result="miss")


def opponent_of(table: Table[Scene], character: str, target: str) -> Runner:
    if target == character:
        raise Refusal("invalid", "The target must be someone else.", field="target")
    return table.opponent(target)


class Contest(Attempt, kw_only=True):
    """A command whose target has a say. The GM may give it in `response`; otherwise a prompt asks."""

    target: Opponent
    response: Annotated[
        Response | None, about("The target's answer, if you play them too. Otherwise they are asked.")
    ] = None

    def opponent(self, table: Table[Scene]) -> Runner:
        self.actor(table)
        return opponent_of(table, self.character, self.target)


class Assault(Contest, kw_only=True):
    """An attack that takes a complex action."""

    extra_pass: ExtraPass = False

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
    also_called = ("answer", "stay|keep out of reach {fight_back=false}")
    phrases = ("unarmed|bare_handed {weapon=null}",)

    prompt: PromptId

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (prompt := asking.scene.prompts.get(str(asking.given.get("prompt")))) is None:
            return
        kind = next(it for it in Challenge.__subclasses__() if it.__struct_config__.tag == prompt.kind)
        choose = ("weapon",) if kind.with_a_weapon and prompt.details.get("target") == asking.character else ()
        yield Offer(kind.resisting, choose=choose)
        for spend in range(1, TOKEN_CAP + 1):
            yield Offer(f"{kind.resisting} with {count_of(spend, 'token')}", {"spend": spend}, choose)
        if kind.ignoring:
            yield Offer(kind.ignoring, {"fight_back": False})

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        """Whoever has a blade is not taken to fight back with their fists."""
        may_be_armed = asking.given.get("fight_back", True) and any(it.choose for it in cls.offers(asking))
        return {"weapon": ...} if may_be_armed and choices.blades(asking) else {}

    def play(self, table: Table[Scene]) -> None:
        kind = waiting_kind(table, self.prompt, *Challenge.__subclasses__())
        challenge = answer(table, self.prompt, kind, by_any_side=True)
        challenge.require_say(table, "prompt")
        challenge.require_fitting(table, self)
        cast = table.scene.characters
        if cast[challenge.trial.character].able:
            challenge.settle(table, self if cast[challenge.target].able else UNRESISTING)
        else:
            # A bad answer is refused all the same, or sending one would tell that a hidden foe is down.
            if table.has(Changes.STRICT) and self.fight_back and cast[challenge.target].able:
                challenge.defence(table, self)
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

    also_called = (
        "oppose",
        "contest",
        "opposed",
        "[test|roll] <skill> [test|roll] against <target>",
        "negotiate|haggle|bargain with <target> {skill=negotiation}",
        "intimidate|threaten <target> {skill=intimidation}",
        "[opposed] [test|roll] <skill> against <target> 's <against>",
        "opposed <skill> [test|roll] with <target>",
        "opposed <skill> [test|roll] <character> against <target>",
    )
    phrases = ("for|to <...>",)

    skill: OwnSkill
    against: Annotated[OwnSkill | None, about("The skill that the target uses, if it is another.", claim=True)] = None
    action: TimeTaken = "complex"

    def play(self, table: Table[Scene]) -> None:
        target = require_able(self.opponent(table), "target")
        trial = self.begin(table, Task(self.skill, system=target.deck), self.action)
        if self.against:
            require_skill(self.actor(table), self.against, "against")
        Opposition(trial, target.id, self.against or self.skill).put(table, self.response)


class Opposition(Challenge, tag="universes.opposition"):
    against: str

    def task(self, table: Table[Scene], response: Response) -> Task:
        cast = table.scene.characters
        pool = cast[self.target].pool_of(self.against) or cast[self.trial.character].pool_of(self.against)
        return Task(self.against, pool=pool, system=cast[self.trial.character].deck)

    def question(self, names: Names) -> str:
        challenger, target = names[self.trial.character], names[self.target]
        return (
            f"{challenger} pits {spaced(self.trial.skill)} against {target}'s {spaced(self.against)}. How many tokens?"
        )

    def settle(self, table: Table[Scene], response: Response) -> None:
        self.contest(table, response)
