"""Free rolls and remarks."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import UNSET, UnsetType

from shadowlog_domain.core.basics.seats import Audience
from shadowlog_domain.core.basics.values import CharacterId, Name, Text, about
from shadowlog_domain.core.basics.words import sentence
from shadowlog_domain.core.dice.notation import Notation, parse
from shadowlog_domain.core.rules.asking import Asking, Offer, one_of
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.event import Event, Names
from shadowlog_domain.core.rules.table import Table

Private = Annotated[bool, about("For the GM and the sender alone.")]
Reader = Annotated[
    CharacterId, one_of(lambda asking: [it for it in asking.characters() if it.value != asking.character])
]


class FreeRoll(Command[Any], tag="roll"):
    """Roll any dice, outside the rules."""

    role = "player"

    also_called = (
        "r",
        "<dice>",
        "throw <dice>",
        "roll me <dice>",
        "gmroll|gmr|gr|blindroll|br|selfroll|sr {private}",
        "secret|private|hidden|gm|blind roll {private}",
    )
    phrases = (
        "<dice>",
        "secretly|privately|in_secret|in_private|gm_only|for_gm_only|to_gm|to_the_gm|to_self {private}",
        "secret|hidden [from_players|from_the_players] {private}",
        "for|as <character>",
        "[for] <reason...>",
    )
    doubts = {
        "[damage] to|on|at|against <character*>": "A plain roll does nothing to them. Say that they take the damage.",
        "dont|not|never|nobody show|tell|reveal|see {private}": "To hide it, end with: in secret.",
        "secret|private|hidden|gm|blind|whisper|players|quietly {private}": "To hide it, end with: in secret.",
        "secretly|silently|covertly|unseen|myself|confidential {private}": "To hide it, end with: in secret.",
        "<character*> only": "A roll is for the table, or in secret for the GM and its sender.",
        "advantage|disadvantage|adv|reroll|plus|minus|times|twice": "Put it in the notation, as in 2d20kh1 or 2d6+1.",
        "with|using|plus edge|luck|karma": "A plain roll spends nothing. Name the skill that is tested.",
        "each|every": "To roll several times, start with the count, as in 3x 1d10.",
        "exploding|explode|explodes|hits|successes|threshold": "Put it in the notation, as in 3d6! or 6d6>=5.",
        "keep|drop|take|pick|use highest|lowest|best|worst|high|low|higher|lower|better|worse": (
            "Put it in the notation, as in 4d6kh3."
        ),
    }

    dice: Annotated[Notation, about("As you would type them: 2d6+1, 4d6kh3, 12d6>=5.")]
    reason: Annotated[Name | None, about("What the roll is for.")] = None
    character: Annotated[CharacterId | None, about("Who rolls.")] = None
    private: Private = False

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        return Offer(), Offer("Private roll", {"private": True})

    def keeps_to_itself(self, scene: Any) -> bool:
        return not self.private

    def play(self, table: Table[Any]) -> None:
        character = self.character or (_speaker(table) if self.private else None)
        roller = table.own(character) if character else None
        audience = _audience(table, self.private)
        total = table.roll_formula("roll", parse(self.dice, field="dice"), by=roller, seen_by=audience)
        table.emit(Rolled(self.dice, total, self.reason, character), seen_by=audience)


def _audience(table: Table[Any], private: bool) -> Audience:
    return "table" if not private else "gm" if table.seat.is_gm else "owner"


def _speaker(table: Table[Any]) -> str | None:
    """Audiences go by character, so a player's own words reach them through one of theirs."""
    return next((id for id in table.seat.characters if id in table.scene.characters), None)


class Rolled(Event[Any], tag="rolled"):
    seen_by = "table"

    dice: str
    total: int
    reason: str | None
    character: CharacterId | None

    def tell(self, names: Names) -> str:
        who = f"{names[self.character]} rolls" if self.character else "Rolled"
        why = f" ({self.reason})" if self.reason else ""
        reading = parse(self.dice).reading
        return f"{who} {self.dice.strip()}{why}{f', {reading}' if reading else ''}: {self.total}."


class Note(Command[Any], tag="note"):
    """Put a remark in the log, or whisper it to the GM or to a character's player."""

    role = "player"

    doubts = {
        "say no|yes to": "If those are the words, put them in quotes.",
        "dont|not|never show|tell|reveal|share {private}": "To hide it, start with whisper.",
        "secret|private|hidden|gm|self|myself|players|eyes {private}": "To hide it, start with whisper.",
        "ref|staffer|confidential|classified|whisper|secretly|privately {private}": "To hide it, start with whisper.",
    }
    also_called = (
        "say",
        "ooc|narrate",
        "whisper|w|tell|message [to] gm|ref {private}",
        "whisper {private}",
        "whisper|w [to] <to> : <text...> {private}",
        "secret|private|hidden|gm note {private}",
    )
    phrases = (
        "secretly|privately|in_secret|in_private|gm_only|for_gm_only|to_gm|to_the_gm|to_self {private}",
        "to_ref|to_the_ref|for_the_ref|for_gm|for_the_gm|for_me|for_myself|to_myself {private}",
        "secret|hidden|gm : <text...> {private}",
        "[that] <text...>",
        "[for] <to> only : <text...> {private}",
        "just|only for <to> : <text...> {private}",
        "not_for_the_players|not_for_players|hidden_from_the_players|hidden_from_players {private}",
        "( secret|hidden|gm {private}",
    )

    text: Annotated[Text, about("The remark.")]
    private: Private = False
    to: Annotated[Reader | UnsetType, about("Whose player alone reads it, besides the GM and the sender.")] = UNSET

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        yield Offer()
        yield Offer("Whisper", {"private": True})
        if asking.characters():
            yield Offer("Whisper to someone", {"private": True}, ("to",))

    def keeps_to_itself(self, scene: Any) -> bool:
        return not (self.private or self.to)

    def play(self, table: Table[Any]) -> None:
        if self.to:
            table.emit(Noted(self.text, _speaker(table), table.target(self.to, "to").id), seen_by="owner")
        else:
            speaker = _speaker(table) if self.private else None
            table.emit(Noted(self.text, speaker), seen_by=_audience(table, self.private))


class Noted(Event[Any], tag="noted"):
    seen_by = "table"

    note: str
    character: CharacterId | None = None
    to: CharacterId | UnsetType = UNSET

    def whose(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(it for it in (self.character, self.to) if it))

    def tell(self, names: Names) -> str:
        return sentence(f"To {names[self.to]}: {self.note}" if self.to else self.note)
