"""Buttons. Each says in its id all that a press needs, so it works in a direct message and after a restart."""

import hashlib
import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

import discord

from shadowlog_contracts.client import Json
from shadowlog_discord.text import cut

MAX_BUTTONS = 25

Verb = Literal["join", "actions", "act", "read", "confirm", "dispute"]


class Button(NamedTuple):
    label: str
    verb: Verb
    about: str = ""
    stressed: bool = False


class Press(NamedTuple):
    verb: str
    channel: int
    """Where the game is played, which need not be where the button is."""
    about: str

    @classmethod
    def of(cls, custom_id: str) -> "Press":
        verb, channel, about = custom_id.split(":", 2)
        return cls(verb, int(channel), about)

    @property
    def custom_id(self) -> str:
        return f"{self.verb}:{self.channel}:{self.about}"


JOIN = Button("Join", "join")
ACTIONS = Button("What can I do?", "actions")


def view_of(channel: int, buttons: Sequence[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    by_id = {Press(it.verb, channel, it.about).custom_id: it for it in buttons}
    for id, button in list(by_id.items())[:MAX_BUTTONS]:
        style = discord.ButtonStyle.primary if button.stressed else discord.ButtonStyle.secondary
        view.add_item(discord.ui.Button(label=cut(button.label, 80), custom_id=id, style=style))
    view.stop()  # Or the library would keep it in memory. Presses are heard by their ids instead.
    return view


def action_button(run: str, action: Json, character: str | None) -> Button:
    """For one seat's eyes. An id has no room for the command, so a press finds the action again by a digest."""
    return Button(action["label"], "act", f"{_of_action(run, action)}:{character or ''}", action["now"])


def answer_button(run: str, label: str, command_type: str, waiting: str) -> Button:
    """For anyone's eyes. It stands for every answer of one type to the prompt or request with that id."""
    return Button(label, "act", f"{digest(run, command_type, waiting)}:", stressed=True)


class DisputeStep(NamedTuple):
    name: str
    dispute: str
    """A digest, since a campaign's next run has the same seqs."""
    confirm: str
    """On a button that corrects the record: the start of the `confirm` of the preview that it stands under."""

    @classmethod
    def of(cls, about: str) -> "DisputeStep":
        return cls(*about.split(":"))

    def is_about(self, run: str, dispute: Json) -> bool:
        return self.dispute == digest(run, dispute["raised_at"])


def dispute_button(run: str, dispute: Json, label: str, step: str, confirm: str = "") -> Button:
    about = ":".join(DisputeStep(step, digest(run, dispute["raised_at"]), confirm))
    return Button(label, "dispute", about, stressed=bool(confirm))


def stands_for(about: str, run: str, action: Json) -> bool:
    command = action["command"]
    as_an_answer = digest(run, command["type"], command.get("prompt") or command.get("request"))
    return about.partition(":")[0] in (_of_action(run, action), as_an_answer)


def character_in(about: str) -> str | None:
    return about.partition(":")[2] or None


def _of_action(run: str, action: Json) -> str:
    return digest(run, action["label"], action["command"])


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:10]
