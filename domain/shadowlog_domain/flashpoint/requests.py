"""The player picks a reward, and the staffer has the last word."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, convert
from msgspec.structs import replace

from shadowlog_domain.flashpoint.revisions import Changes
from shadowlog_domain.flashpoint.rewards import (
    MAX_PICKS,
    Claimant,
    ContactName,
    Favour,
    Levels,
    Pick,
    Picking,
    RewardColumn,
    WhichReward,
    latest_claim,
    offers_by_claim,
)
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.sheet import (
    HIGHEST_CONTACT_LEVEL,
    Availability,
    Claim,
    Gear,
    GearName,
    Price,
    Quantity,
    Runner,
    StreetIndex,
)
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Choice,
    Command,
    Event,
    Later,
    Name,
    Names,
    Offer,
    Prompt,
    PromptId,
    Refusal,
    Table,
    Text,
    about,
    answer,
    ask,
    listing,
    one_of,
    sentence,
)

_CONTACTS_OFFERED = 10


class RequestReward(Picking, tag="flashpoint.request_reward"):
    """Choose a column, ask for its cash or for `gear` and `contacts`, and wait for the staffer's word.

    The budget and the Availability caps are those of `flashpoint.reward`, and are checked at once.
    """

    role = "player"
    also_called = (
        "claim",
        "request cash",
        "take the cash",
        "claim|collect|take|ask|ask_for [<column>] reward|cash|money|nuyen",
        "get my reward",
        "want [<column>] reward",
    )
    phrases = ("in cash", "from|of <column> [column]")

    def play(self, table: Table[Scene]) -> None:
        for i, favour in enumerate(self.contacts):
            if favour.cost is not None:
                table.require_gm("put a price on a contact", f"contacts/{i}/cost")
        _put_to_the_staffer(table, self.pick(table.actor(self.character)))


class RequestingOne(Command[Scene], kw_only=True):
    role = "player"

    character: Claimant
    column: RewardColumn | None = None
    flashpoint: WhichReward = None

    def request(self, table: Table[Scene], gear: tuple[Gear, ...] = (), contacts: tuple[Favour, ...] = ()) -> None:
        runner = table.actor(self.character)
        id = self.flashpoint or latest_claim(runner)
        settled = runner.claims[id].column if id in runner.claims else None
        _put_to_the_staffer(table, Pick(runner.id, id, self.column or settled or "standard", gear, contacts))


class RequestGear(RequestingOne, tag="flashpoint.request_gear"):
    """Ask for one kind of item out of a reward, at its price times its Street Index.

    Without a `column`, it is the one that this reward has been taken from so far, or else the standard one.
    """

    titled = "Ask for gear"
    also_called = ("claim gear", "request|ask_for <name>")
    phrases = ("x <quantity>", "<quantity> x", "<quantity> <name>")
    doubts = {"index 1|2|3|4|5|6|7|8|9": "Give the Street Index in percent: 2 is 200."}

    name: GearName
    price: Price
    availability: Availability
    street_index_percent: StreetIndex = 100
    quantity: Quantity = 1

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return offers_by_claim(asking, lambda _, claim: [Offer(cls.title(), {}, ("column",), not claim.column)])

    def play(self, table: Table[Scene]) -> None:
        gear = Gear(self.name, self.price, self.availability, self.street_index_percent, self.quantity)
        self.request(table, gear=(gear,))


class RequestContact(RequestingOne, tag="flashpoint.request_contact"):
    """Ask for a new contact out of a reward, or for more `levels` with a known one.

    Without a `column`, it is the one that this reward has been taken from so far, or else the standard one.
    """

    titled = "Ask for a contact"
    also_called = ("claim contact", "new contact", "[take|choose|pick] <name> as contact", "contact as|for reward")
    phrases = ("as|for reward",)
    doubts_in = {"name": {"[1-9]$": "If that is their level, say: level 2. Otherwise put the name in quotes."}}

    name: ContactName
    levels: Levels = 1

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        def contacts(runner: Runner, claim: Claim) -> Iterable[Offer]:
            yield Offer(cls.title(), choose=("column",), now=not claim.column)
            for known in [it for it in runner.contacts if it.level < HIGHEST_CONTACT_LEVEL][:_CONTACTS_OFFERED]:
                yield Offer(f"Raise {known.name}", {"name": known.name, "column": claim.column or known.column})

        return offers_by_claim(asking, contacts)

    def play(self, table: Table[Scene]) -> None:
        self.request(table, contacts=(Favour(self.name, self.levels),))


def _put_to_the_staffer(table: Table[Scene], pick: Pick) -> None:
    runner = table.scene.characters[pick.character]
    if runner.is_dead() and table.has(Changes.BARS_THE_DEAD):
        raise Refusal("incapacitated", f"{runner.name} is dead.", field="character")
    pick.check(table.scene)
    table.emit(RewardRequested(pick.character, pick))
    ask(table, None, Request(pick), answers=(RuleOnReward,))


class RewardRequested(Event[Scene], tag="flashpoint.reward_requested"):
    seen_by = "owner"

    character: CharacterId
    pick: Pick

    def tell(self, names: Names) -> str:
        """With the figures that the staffer is to judge."""
        priced = (f"{it} ({it.street_price():,} nuyen, Availability {it.availability})" for it in self.pick.gear)
        return self.asking_for(priced, names)

    def headline(self, names: Names, later: Later) -> str:
        return self.asking_for(map(str, self.pick.gear), names) if len(self.pick.gear) > 1 else self.text

    def asking_for(self, gear: Iterable[str], names: Names) -> str:
        wanted = [*gear, *map(str, self.pick.contacts)]
        return f"{names[self.character]} asks for {listing(wanted or ['cash'])} from the {self.pick.column} column."


class Request(Prompt, tag="flashpoint.request"):
    pick: Pick

    def question(self, names: Names) -> str:
        return f"{names[self.pick.character]} has picked a reward. Does the staffer allow it?"


def _asked_for(asking: Asking[Scene]) -> list[Choice]:
    waiting = asking.scene.prompts.get(str(asking.given.get("prompt")))
    if not waiting or not asking.seat.sees_all or waiting.kind != Request.__struct_config__.tag:
        return []
    pick = convert(waiting.details, Request).pick
    names = dict.fromkeys([*(gear.name for gear in pick.gear), *(favour.name for favour in pick.contacts)])
    return [Choice(name, name) for name in names]


class RuleOnReward(Command[Scene], tag="flashpoint.rule_on_reward"):
    """Grant a requested reward, but for the gear and contacts named in `veto`, which cost nothing.

    Gear should fit what happened in the Flashpoint. To turn down a request for cash, cancel its prompt.
    """

    prompt: PromptId
    veto: Annotated[
        tuple[Name, ...], Meta(max_length=2 * MAX_PICKS), one_of(_asked_for), about("What they may not have.")
    ] = ()
    reason: Annotated[Text | None, about("A word to the player on why.")] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        runner = asking.actor()
        yield Offer("Pay the reward" if len(asking.scene.prompts) == 1 or not runner else f"Pay {runner.name}'s reward")
        yield from (Offer(f"Veto {it.label}", {"veto": [it.value]}) for it in _asked_for(asking))

    def play(self, table: Table[Scene]) -> None:
        asked = answer(table, self.prompt, Request).pick
        names = {gear.name.casefold() for gear in asked.gear} | {favour.name.casefold() for favour in asked.contacts}
        for i, name in enumerate(self.veto):
            if name.casefold() not in names:
                raise Refusal("unknown_id", f"Nothing called {name!r} was asked for.", field=f"veto/{i}")
        vetoed = {name.casefold() for name in self.veto}
        allowed = replace(
            asked,
            gear=tuple(gear for gear in asked.gear if gear.name.casefold() not in vetoed),
            contacts=tuple(favour for favour in asked.contacts if favour.name.casefold() not in vetoed),
        )
        if vetoed:
            table.emit(Vetoed(asked.character, self.veto, self.reason))
        elif self.reason and table.has(Changes.ALWAYS_GIVES_REASONS):
            table.emit(Allowed(asked.character, self.reason))
        if asked.is_cash() or not allowed.is_cash():
            allowed.grant(table)


class Allowed(Event[Scene], tag="flashpoint.allowed"):
    seen_by = "owner"

    character: CharacterId
    reason: str

    def tell(self, names: Names) -> str:
        return sentence(f"The staffer allows {names[self.character]}'s pick: {self.reason}")


class Vetoed(Event[Scene], tag="flashpoint.vetoed"):
    seen_by = "owner"

    character: CharacterId
    names: tuple[str, ...]
    reason: str | None

    def tell(self, names: Names) -> str:
        why = f": {self.reason}" if self.reason else ""
        return sentence(f"The staffer vetoes {names[self.character]}'s {listing(self.names)}{why}")
