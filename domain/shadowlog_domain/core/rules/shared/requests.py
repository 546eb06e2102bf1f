"""A player asks, and the GM grants or denies. Dice fall only at the grant."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, Generic

import msgspec
from msgspec.structs import replace

from shadowlog_domain.core.basics.choices import Choice
from shadowlog_domain.core.basics.mentions import mentions
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import CharacterId, Id, Text, about
from shadowlog_domain.core.basics.words import sentence
from shadowlog_domain.core.rules.asking import Asking, Offer, one_of
from shadowlog_domain.core.rules.command import Command, read_command
from shadowlog_domain.core.rules.event import Event, Later, Names
from shadowlog_domain.core.rules.scene import OpenRequest, Scene, dropping
from shadowlog_domain.core.rules.shared.arrivals import Spawn
from shadowlog_domain.core.rules.shared.batch import Batch, CommandT
from shadowlog_domain.core.rules.shared.cast import NewCharacter
from shadowlog_domain.core.rules.shared.request_summary import summary_of
from shadowlog_domain.core.rules.table import Table

MAX_REQUESTS_A_SEAT = 20


def _open_requests(asking: Asking[Any]) -> Iterable[Choice]:
    waiting = asking.scene.requests.items() if asking.seat.sees_all else ()
    return [Choice(id, f"{request.name}: {request.text}") for id, request in waiting]


def _for_each_request(asking: Asking[Any], verb: str) -> Iterator[Offer]:
    return (Offer(f"{verb} {it.label}", {"request": it.value}, now=True) for it in _open_requests(asking))


RequestId = Annotated[Id, one_of(_open_requests), about("The request that is waiting.")]


class Request(Command[Any], Generic[CommandT], tag="request"):
    """Ask the GM for any game command, a new character included. Nothing is rolled until it is granted."""

    role = "player"
    also_called = ("ask",)

    command: Annotated[CommandT, about("What you ask for.")]

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        has_nobody = not asking.seat.is_gm and not any(id in asking.scene.characters for id in asking.seat.characters)
        for template in asking.templates if has_nobody else ():
            if template.kind == "character":
                yield Offer(f"Play {template.name}", {"command": {"type": "spawn", "template": template.id}}, now=True)

    def reads_secrets(self, seat: Seat) -> bool:
        return False

    def claims(self, scene: Any) -> bool:
        return False

    def play(self, table: Table[Scene[Any]]) -> None:
        seat, parts = table.seat, parts_asked(self.command)
        if sum(request.seat == seat.id for request in table.scene.requests.values()) >= MAX_REQUESTS_A_SEAT:
            raise Refusal("limit_exceeded", f"A seat may have {MAX_REQUESTS_A_SEAT} requests waiting at once.")
        for character in mentions(self.command):
            if not any(isinstance(part, NewCharacter) and part.id == character for part in parts):
                table.target(character, "command")
        actor = next((id for id in mentions(self.command) if seat.controls(id) and id in table.scene.characters), None)
        text = summary_of(parts, table)
        request = OpenRequest(
            table.new_id("q"), seat.id, seat.name, actor, text, msgspec.json.decode(msgspec.json.encode(self.command))
        )
        table.emit(RequestHeld(request))
        table.emit(
            Requested(
                request.id,
                seat.name,
                actor,
                "A new character" if isinstance(self.command, Spawn) else self.command.title(),
            )
        )


def parts_asked(command: Command[Any]) -> Sequence[Command[Any]]:
    return command.commands if isinstance(command, Batch) else (command,)


class RequestHeld(Event[Any], tag="request_held"):
    seen_by = "gm"

    request: OpenRequest

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        return replace(scene, requests={**scene.requests, self.request.id: self.request})

    def tell(self, names: Names) -> str:
        return sentence(f"{self.request.name} asks for {self.request.text}")

    def headline(self, names: Names, later: Later) -> str:
        later.take(Requested)
        return self.text


class Requested(Event[Any], tag="requested"):
    seen_by = "table"

    request: str
    name: str
    character: CharacterId | None
    what: str

    def tell(self, names: Names) -> str:
        return f"{self.name} waits for the GM's word on \u201c{self.what}\u201d."


class Grant(Command[Any], Generic[CommandT], tag="grant"):
    """Play what a player asked for, as it was asked or as you would have it. A new character is then theirs."""

    takes_long = True
    also_called = ("allow", "approve")

    request: RequestId
    command: Annotated[CommandT | None, about("What to play instead.")] = None

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        return _for_each_request(asking, "Grant")

    def play(self, table: Table[Scene[Any]]) -> None:
        request = table.find(table.scene.requests, self.request, "request")
        command = self.command or read_command(table, request.command)
        table.emit(RequestClosed(request.id, request.name, request.character, granted=True))
        before = table.scene.characters
        try:
            table.play(command)
        except Refusal as refusal:
            if self.command:
                refusal.within("command")
            raise
        # What a player's own command brings in, such as a spirit, is the rule's to hand out.
        if any(part.role == "gm" for part in parts_asked(command)):
            for sheet in table.scene.cast():
                if sheet.id not in before and not sheet.hidden:
                    table.emit(CharacterAssigned(sheet.id, request.seat, request.name))


class Deny(Command[Any], tag="deny"):
    """Turn a player's request down."""

    also_called = ("refuse|reject|decline",)

    request: RequestId
    reason: Annotated[Text | None, about("Why not. The table is told.")] = None

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        return _for_each_request(asking, "Deny")

    def play(self, table: Table[Scene[Any]]) -> None:
        request = table.find(table.scene.requests, self.request, "request")
        table.emit(RequestClosed(request.id, request.name, request.character, granted=False, reason=self.reason))


class RequestClosed(Event[Any], tag="request_closed"):
    seen_by = "table"

    request: str
    name: str
    character: CharacterId | None
    granted: bool
    reason: str | None = None

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        return replace(scene, requests=dropping(scene.requests, self.request))

    def tell(self, names: Names) -> str:
        told = f"The GM {'grants' if self.granted else 'denies'} {self.name}'s request"
        return sentence(f"{told}: {self.reason}" if self.reason else told)

    def headline(self, names: Names, later: Later) -> str:
        return "" if self.granted and any(event.rank == "result" for event in later.events) else self.text


class CharacterAssigned(Event[Any], tag="character_assigned"):
    """The seat controls the character for as long as this stands."""

    seen_by = "table"

    character: CharacterId
    seat: str
    name: str

    def tell(self, names: Names) -> str:
        return f"{self.name} plays {names[self.character]}."
