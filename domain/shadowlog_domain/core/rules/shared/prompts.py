"""Choices that belong to the other side. A prompt waits in the state and blocks only its own characters."""

from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from shadowlog_domain.core.basics.choices import either
from shadowlog_domain.core.basics.mentions import mentions
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.values import CharacterId, PromptId, Value, tag_of
from shadowlog_domain.core.basics.words import spaced
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.event import Event, Later, Names
from shadowlog_domain.core.rules.scene import OpenPrompt, Scene, dropping
from shadowlog_domain.core.rules.table import Table


class Prompt(Value, tag_field="type"):
    """What a rule keeps while it waits. Only the GM sees its fields; it blocks every character they name."""

    def question(self, names: Names) -> str:
        """What the whole table is told. A hidden character's name comes out as "Someone"."""
        raise NotImplementedError


P = TypeVar("P", bound=Prompt)


def ask(
    table: Table[Any],
    character: str | None,
    prompt: Prompt,
    *,
    answers: Iterable[type[Command[Any]]],
    id: str | None = None,
) -> None:
    """Opens a prompt for a character, or with None for the GM. Pass `id` to carry on one just answered."""
    cast = table.scene.characters
    blocks = mentions(prompt)
    if character and character not in blocks:
        blocks += (character,)
    id = id or table.new_id("p")
    question = prompt.question(Names(lambda who: "Someone" if cast[who].hidden else cast[who].name))
    commands = tuple(map(tag_of, answers))
    details = msgspec.json.decode(msgspec.json.encode(prompt))
    table.emit(PromptHeld(OpenPrompt(id, tag_of(type(prompt)), character, question, commands, blocks, details)))
    table.emit(PromptOpened(id, _about(table.scene.prompts[id]), question, commands))


def answer(table: Table[Any], id: str, kind: type[P], *, by_any_side: bool = False) -> P:
    """Closes a prompt that is the sender's to answer, and gives back what the rule kept."""
    waiting = _find(table, id)
    if waiting.kind != tag_of(kind):
        raise Refusal(
            "invalid",
            f"That question is answered with {either(spaced(tag.rpartition('.')[2]) for tag in waiting.answers)}.",
            field="prompt",
        )
    if by_any_side:
        if not any(map(table.seat.controls, waiting.blocks)):
            raise Refusal("forbidden", "That question is not for any character of yours.", field="prompt")
    elif waiting.character is None:
        table.require_gm("answer that question", "prompt")
    else:
        table.own(waiting.character, "prompt")
    close(table, waiting, answered=True)
    return msgspec.convert(waiting.details, kind)


def waiting_kind(table: Table[Any], id: str, *kinds: type[P]) -> type[P]:
    """Which of several kinds a prompt is, for a command that answers them all."""
    kind = _find(table, id).kind
    return next((option for option in kinds if tag_of(option) == kind), kinds[0])


def close(table: Table[Any], prompt: OpenPrompt, *, answered: bool) -> None:
    table.emit(PromptClosed(prompt.id, _about(prompt), answered))


def _about(prompt: OpenPrompt) -> str | None:
    return prompt.character or next(iter(prompt.blocks), None)


def _find(table: Table[Any], id: str) -> OpenPrompt:
    scene, seat = table.scene, table.seat
    seen = {
        key: prompt for key, prompt in scene.prompts.items() if seat.sees_all or scene.shows(_about(prompt) or "", seat)
    }
    found: OpenPrompt = table.find(seen, id, "open prompt", "prompt")
    return found


class CancelPrompt(Command[Any], tag="cancel_prompt"):
    """Close a prompt that will not be answered. What was spent to open it stays spent."""

    titled = "Call off the question"

    prompt: PromptId

    def play(self, table: Table[Any]) -> None:
        close(table, _find(table, self.prompt), answered=False)


class PromptHeld(Event[Any], tag="prompt_held"):
    seen_by = "gm"
    rank = "working"

    prompt: OpenPrompt

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        return replace(scene, prompts={**scene.prompts, self.prompt.id: self.prompt})

    def tell(self, names: Names) -> str:
        return f"Play waits for {names[self.prompt.character] if self.prompt.character else 'the GM'}."


class PromptOpened(Event[Any], tag="prompt_opened"):
    seen_by = "table"

    prompt: str
    character: CharacterId | None
    question: str
    answers: tuple[str, ...]

    def tell(self, names: Names) -> str:
        return self.question


class PromptClosed(Event[Any], tag="prompt_closed"):
    seen_by = "table"
    rank = "detail"

    prompt: str
    character: CharacterId | None
    answered: bool

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        return replace(scene, prompts=dropping(scene.prompts, self.prompt))

    def tell(self, names: Names) -> str:
        return "The question is answered." if self.answered else "The question is called off."

    def headline(self, names: Names, later: Later) -> str:
        return f"{names[self.character] if self.character else 'The GM'} answers." if self.answered else self.text
