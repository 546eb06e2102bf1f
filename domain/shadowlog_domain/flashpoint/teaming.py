"""A player proposes a team with other players' characters in it, and the staffer enters it."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from shadowlog_domain.flashpoint.entry import Begin, ChosenForce, Goal, free_to_enter, require_free
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.sheet import MAX_MEMBERS
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Choice,
    Command,
    Event,
    Names,
    Offer,
    Prompt,
    PromptId,
    Refusal,
    Table,
    about,
    answer,
    ask,
    listing,
    one_of,
    sentence,
)


def _allies(asking: Asking[Scene]) -> list[Choice]:
    """The party comes before the staffer's own characters."""
    free = {it.id for it in free_to_enter(asking.scene)} - {asking.character}
    return sorted((it for it in asking.characters() if it.value in free), key=lambda it: it.value not in asking.party)


class TeamUp(Command[Scene], tag="flashpoint.team_up"):
    """Enter a Flashpoint with your own character and others, who need not be yours.

    If any of the `allies` is someone else's, the whole team waits until the staffer lets it in. The rest is as for
    `flashpoint.begin`.
    """

    role = "player"
    titled = "Begin with a team"
    also_called = ("propose [a] team", "join_forces", "team up")
    phrases = ("[with] <allies>", "f <force>", "at <force>", "[to] <goal...>", "for force <force> [run|flashpoint|job]")

    character: Annotated[CharacterId, about("Whose idea it is.")]
    allies: Annotated[
        tuple[CharacterId, ...],
        Meta(min_length=1, max_length=MAX_MEMBERS - 1),
        one_of(_allies),
        about("Who goes in with them."),
    ]
    force: ChosenForce
    goal: Goal

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (runner := asking.actor()) and not asking.scene.flashpoint_of(runner.id):
            yield Offer()

    def play(self, table: Table[Scene]) -> None:
        team = (self.character, *self.allies)
        require_free(table, table.actor(self.character), "character")
        for i, id in enumerate(self.allies):
            ally = table.opponent(id, field := f"allies/{i}")
            if id in team[: i + 1]:
                raise Refusal("invalid", f"{ally.name} is on the team twice.", field=field)
            require_free(table, ally, field)
        if all(map(table.seat.controls, team)):
            Begin(team, self.force, self.goal).play(table)
        else:
            table.emit(TeamProposed(self.character, self.allies, self.force, self.goal))
            ask(table, None, Proposal(team, self.force, self.goal), answers=(Admit,))


class TeamProposed(Event[Scene], tag="flashpoint.team_proposed"):
    seen_by = "table"

    character: CharacterId
    allies: tuple[CharacterId, ...]
    force: int
    goal: str

    def tell(self, names: Names) -> str:
        what = f"a Force {self.force} Flashpoint with {listing(names[ally] for ally in self.allies)}"
        return sentence(f"{names[self.character]} proposes {what}. The goal: {self.goal}")


class Proposal(Prompt, tag="flashpoint.proposal"):
    team: tuple[CharacterId, ...]
    force: int
    goal: str

    def question(self, names: Names) -> str:
        return f"Does the staffer let {listing(names[member] for member in self.team)} in at Force {self.force}?"


class Admit(Command[Scene], tag="flashpoint.admit"):
    """Enter a team that a player has proposed, once the other players agree. To turn it down, cancel its prompt."""

    titled = "Let the team in"
    also_called = ("let them|team in", "admit team")

    prompt: PromptId

    def play(self, table: Table[Scene]) -> None:
        proposed = answer(table, self.prompt, Proposal)
        Begin(proposed.team, proposed.force, proposed.goal).play(table)
