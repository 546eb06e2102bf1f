"""What a slash command and a button can both do."""

from typing import Any

import discord
from cachetools import LRUCache

from shadowlog_contracts.client import Json, PreviewNeeded, Problem
from shadowlog_discord.buttons import ACTIONS, MAX_BUTTONS, Button, action_button
from shadowlog_discord.games import Declined, Player
from shadowlog_discord.replies import reply
from shadowlog_discord.text import plain

REF = "discord:"
"""How the `ref` of an entry starts, if it was sent from here."""
_MAX_NEXT_STEPS = 4


def sent_once(interaction: discord.Interaction) -> dict[str, Any]:
    """However often a call is tried, an interaction makes one entry."""
    return {"idempotency_key": f"{REF}{interaction.id}", "ref": f"{REF}{interaction.id}"}


_unconfirmed: LRUCache[str, tuple[str, bool, str]] = LRUCache(1000)
"""Corrections that wait for a press. A button's id has no room for a line, and after a restart it is typed again."""


async def play(
    interaction: discord.Interaction,
    player: Player,
    sent: Json | str,
    *,
    secret: bool = False,
    confirm: str | None = None,
) -> None:
    """Sends a command or a line. The channel hears of it from the log, as of a command sent from anywhere else."""
    if isinstance(sent, str):
        try:
            entry = await player.run.send_line(sent, secret=secret, confirm=confirm, **sent_once(interaction))
        except PreviewNeeded as needed:
            _unconfirmed[id := str(interaction.id)] = sent, secret, needed.preview["confirm"]
            button = Button("Go ahead", "confirm", id, stressed=True)
            return await reply(interaction, map(plain, needed.detail.splitlines()), [button], player.channel)
    else:
        entry = await player.run.send(sent, secret=secret, **sent_once(interaction))
    # The sender gets the whole working, in their own view.
    lines = entry["help"].splitlines() if "help" in entry else [it["text"] for it in entry.get("events", ())]
    buttons = [*await _next_steps(player), ACTIONS]
    reading = [f"-# Read as: {plain(entry['line'], 300)}"] if "line" in entry else []
    told = [*map(plain, (*lines, *entry.get("warnings", ()))), *reading]
    return await reply(interaction, told, buttons, player.channel)


async def go_ahead(interaction: discord.Interaction, player: Player, id: str) -> None:
    if not (waiting := _unconfirmed.get(id)):
        raise Declined("That was too long ago. Type it again.")
    await play(interaction, player, waiting[0], secret=waiting[1], confirm=waiting[2])


async def _next_steps(player: Player) -> list[Button]:
    try:
        actions = (await player.run.actions(player.character))["actions"]
    except Problem:  # The command was played, so this must not read as its refusal.
        return []
    return [action_button(player.run.id, it, player.character) for it in actions if it["now"]][:_MAX_NEXT_STEPS]


async def offer_actions(
    interaction: discord.Interaction, player: Player, character: str | None = None, greeting: str = ""
) -> None:
    actions = (await player.run.actions(character))["actions"]
    possible = [action for action in actions if not action.get("blocked")]
    lines = [greeting, "Press one, or type it with /do." if possible else "There is nothing to do just now."]
    if len(possible) > MAX_BUTTONS:
        lines.append(f"-# Also: {plain(', '.join(action['label'] for action in possible[MAX_BUTTONS:]))}")
    await reply(interaction, lines, [action_button(player.run.id, it, character) for it in possible], player.channel)


async def own_character(player: Player) -> str | None:
    """Whom a player means without saying: their only character, if it is in the run."""
    return player.character if player.character in (await player.run.state())["state"]["characters"] else None


async def welcome(interaction: discord.Interaction, player: Player) -> None:
    character = await own_character(player)
    greeting = "You have a seat. What only you may see comes by direct message, if you allow those."
    if not (character or player.is_gm or player.seat["characters"]):
        greeting += " Ask for a character below, or the GM can give you one with /seat."
    await offer_actions(interaction, player, character, greeting)
