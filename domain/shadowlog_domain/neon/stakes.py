"""An action in three steps: the player proposes, the GM states the stakes, the player rolls or backs out."""

from typing import Annotated

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from shadowlog_domain.kit import (
    CharacterId,
    Command,
    Event,
    Names,
    Prompt,
    PromptId,
    Table,
    Text,
    about,
    answer,
    ask,
    sentence,
    waiting_kind,
)
from shadowlog_domain.neon.actions import Action, Attempt
from shadowlog_domain.neon.scene import OwnGear, OwnSkill, Scene


class Propose(Action, tag="neon.propose"):
    """Say what you mean to try and with what, and wait to hear the stakes."""

    also_called = ("propose to", "what_if [i]")

    def play(self, table: Table[Scene]) -> None:
        attempt = self.attempt()
        attempt.check(table.actor(self.character))
        ask(table, None, Proposal(attempt), answers=(StateStakes, Withdraw))


class Proposal(Prompt, tag="neon.proposal"):
    attempt: Attempt

    def question(self, names: Names) -> str:
        return f"{names[self.attempt.character]} wants to {self.attempt.action}. What is at stake?"


class StateStakes(Command[Scene], tag="neon.state_stakes"):
    """Tell the player what could go wrong, and have the last word on what applies.

    `gear`, `skill` and `hampered` overrule the proposal; null rules the gear or the skill out.
    """

    also_called = ("stakes", "stakes are|is")
    phrases = ("no|without skill {skill=null}", "no|without gear {gear=null}")
    doubts_in = {
        "stakes": {
            "(doesnt|dont|not) (apply|count|help)": "To rule it out, end with a comma and: no skill, or no gear."
        }
    }

    prompt: PromptId
    stakes: Annotated[Text, about("What could go wrong.")]
    gear: Annotated[OwnGear | UnsetType | None, about("The gear that applies instead, or none.")] = UNSET
    skill: Annotated[OwnSkill | UnsetType | None, about("The skill that applies instead, or none.")] = UNSET
    hampered: Annotated[bool | UnsetType, about("Whether they are hampered after all.")] = UNSET

    def play(self, table: Table[Scene]) -> None:
        rulings = {"gear": self.gear, "skill": self.skill, "hampered": self.hampered}
        proposed = answer(table, self.prompt, Proposal).attempt
        attempt = replace(proposed, **{name: ruled for name, ruled in rulings.items() if ruled is not UNSET})
        attempt.check(table.target(attempt.character))
        table.emit(AttemptRuled(attempt.character, attempt.gear, attempt.skill, attempt.hampered))
        ask(table, attempt.character, Wager(attempt, self.stakes), answers=(GoAhead, Withdraw), id=self.prompt)


class AttemptRuled(Event[Scene], tag="neon.attempt_ruled"):
    seen_by = "owner"
    rank = "detail"

    character: CharacterId
    gear: str | None
    skill: str | None
    hampered: bool

    def tell(self, names: Names) -> str:
        hampered = ", hampered" if self.hampered and not self.gear else ""
        skill = f"skill in {self.skill}" if self.skill else "no skill"
        return f"{names[self.character]} would roll with {self.gear or 'no gear'} and {skill}{hampered}."


class Wager(Prompt, tag="neon.wager"):
    attempt: Attempt
    stakes: str

    def question(self, names: Names) -> str:
        who = names[self.attempt.character]
        return f"{sentence(f'At stake: {self.stakes}')} Does {who} still {self.attempt.action}?"


class GoAhead(Command[Scene], tag="neon.go_ahead"):
    """Accept the stakes and roll."""

    role = "player"
    also_called = ("risk|roll|do it", "go for it", "go")
    phrases = ("roll [it]",)

    prompt: PromptId

    def play(self, table: Table[Scene]) -> None:
        wager = answer(table, self.prompt, Wager)
        wager.attempt.resolve(table, wager.stakes)


class Withdraw(Command[Scene], tag="neon.withdraw"):
    """Think better of a proposed action. Nothing is rolled."""

    role = "player"
    also_called = (
        "back out|off|down",
        "[actually] never_mind|nevermind|nvm",
        "forget it",
        "think better of it",
        "change mind",
    )

    prompt: PromptId

    def play(self, table: Table[Scene]) -> None:
        kinds: tuple[type[Proposal | Wager], ...] = (Proposal, Wager)
        attempt = answer(table, self.prompt, waiting_kind(table, self.prompt, *kinds), by_any_side=True).attempt
        table.emit(ActionWithdrawn(attempt.character, attempt.action))


class ActionWithdrawn(Event[Scene], tag="neon.action_withdrawn"):
    seen_by = "table"

    character: CharacterId
    action: str

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} decides not to {self.action}."
