"""Presses of buttons, and the forms that they open."""

import asyncio
from typing import Any, cast

import discord
from discord.ext import commands

from shadowlog_discord.buttons import Press, action_button, character_in, stands_for
from shadowlog_discord.commands.disputes import dispute_pressed
from shadowlog_discord.forms import Form
from shadowlog_discord.games import Declined, Games, Player
from shadowlog_discord.playing import go_ahead, offer_actions, own_character, play, welcome
from shadowlog_discord.replies import acknowledge, reply, reply_with_error
from shadowlog_discord.text import plain

_SECONDS_TO_OPEN_A_FORM = 1
_GONE = "That is not yours to do, or its moment has passed."


class Presses(commands.Cog):
    def __init__(self, games: Games) -> None:
        self._games = games

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            data = cast(dict[str, Any], interaction.data)
            try:
                await self._pressed(interaction, Press.of(data["custom_id"]), data.get("components"))
            except Exception as error:
                await reply_with_error(interaction, error)

    async def _pressed(self, interaction: discord.Interaction, press: Press, submitted: list[Any] | None) -> None:
        if press.verb == "act":
            return await self._act(interaction, press, submitted)
        if press.verb == "dispute":
            return await dispute_pressed(self._games, interaction, press, submitted)
        await acknowledge(interaction)
        if press.verb == "join":
            joined = await self._games.join(self._games.binding(press.channel), interaction.user)
            return await welcome(interaction, joined)
        player = await self._games.player(press.channel, interaction.user)
        match press.verb:
            case "actions":
                await offer_actions(interaction, player, await own_character(player))
            case "read":
                if not (request := (await player.run.state())["state"]["requests"].get(press.about)):
                    raise Declined(_GONE)
                await reply(interaction, [plain(f"{request['name']} asks for {request['text']}")])
            case "confirm":
                await go_ahead(interaction, player, press.about)
        return None

    async def _act(self, interaction: discord.Interaction, press: Press, submitted: list[Any] | None) -> None:
        # A form can only be the first answer, so the acknowledgement waits a moment to learn if one is needed.
        finding = asyncio.create_task(self._forms(interaction, press))
        await asyncio.wait([finding], timeout=_SECONDS_TO_OPEN_A_FORM if submitted is None else 0)
        if not finding.done():
            await acknowledge(interaction)
        player, (form, *others) = await finding
        character = character_in(press.about)
        buttons = [action_button(player.run.id, it.action, character) for it in (form, *others)]
        # A public button has a general label. If it comes to something more particular, that is shown first.
        if others or not (press.about == buttons[0].about or form.action["label"].startswith(form.general_label)):
            await reply(interaction, ["What is your answer?"], buttons, player.channel)
        elif submitted is not None or not form.questions:
            await acknowledge(interaction)
            await play(interaction, player, form.command(submitted or ()))
        elif not form.fits:
            raise Declined(f"That has to be typed. See: /do help {form.general_label.lower()}")
        elif interaction.response.is_done():
            await reply(interaction, ["Press it once more."], buttons, player.channel)
        else:
            await interaction.response.send_modal(form.modal(press.custom_id))

    async def _forms(self, interaction: discord.Interaction, press: Press) -> tuple[Player, list[Form]]:
        """For what the button means now, to whoever pressed it. There is at least one."""
        player = await self._games.player(press.channel, interaction.user)
        actions = (await player.run.actions(character_in(press.about)))["actions"]
        meant = [action for action in actions if stands_for(press.about, player.run.id, action)]
        if not (possible := [action for action in meant if not action.get("blocked")]):
            raise Declined(meant[0]["blocked"] if meant else _GONE)
        described = await self._games.commands(player.run.id)
        return player, [Form(action, described[action["command"]["type"]]) for action in possible]
