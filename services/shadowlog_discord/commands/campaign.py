"""The slash commands that look past the moment: the story so far, and the next run."""

from collections.abc import Iterator
from itertools import pairwise

import discord
from discord import app_commands
from discord.ext import commands

from shadowlog_contracts.client import Json
from shadowlog_discord.games import Declined, Games
from shadowlog_discord.playing import sent_once
from shadowlog_discord.posting.relays import Relays
from shadowlog_discord.replies import MAX_PAGES, acknowledge, reply
from shadowlog_discord.store import Binding
from shadowlog_discord.text import pages, plain


class Campaign(commands.Cog):
    def __init__(self, games: Games, relays: Relays) -> None:
        self._games = games
        self._relays = relays

    @app_commands.command()
    @app_commands.describe(previous="The run before this one, in a campaign")
    async def recap(self, interaction: discord.Interaction, previous: bool = False) -> None:
        """Read the story so far"""
        await acknowledge(interaction)
        run = (await self._games.player(interaction.channel_id, interaction.user)).run
        if previous:
            run = self._games.api.run(await self._run_before(interaction.channel_id), acting_as=run.acting_as)
        told = pages(_recap_lines(await run.recap()))
        if len(told) > MAX_PAGES:
            told = ["-# The start is left out. The console has all of it.", *told[1 - MAX_PAGES :]]
        await reply(interaction, told)

    @app_commands.command(name="next")
    @app_commands.describe(name="What the new run is called")
    async def next_run(self, interaction: discord.Interaction, name: app_commands.Range[str, 1, 200]) -> None:
        """Open the next run, with the players' characters as they stand (GM)"""
        await acknowledge(interaction)
        api, player = self._games.api, await self._games.player(interaction.channel_id, interaction.user)
        last = await player.run.summary()
        # It is opened with the host's own rights, so it is the bot that must check who asks.
        if not player.is_gm or (last["campaign"] and not player.seat["member"]):
            raise Declined("Only a GM of the whole campaign opens the next run.")
        campaign = last["campaign"] or (await api.create_campaign(last["name"], from_run=last["id"]))["id"]
        await self._games.bind(Binding(player.channel, campaign, last["id"]), after=last["seq"])
        run = await api.campaign(campaign).create_run(name, **sent_once(interaction))
        await self._games.bind(Binding(player.channel, campaign, run["id"]), after=0)
        await self._relays.restart(campaign)
        await reply(interaction, [f"This channel now plays **{plain(name)}**.", *map(plain, run["warnings"])])

    async def _run_before(self, channel: int | None) -> str:
        binding = self._games.binding(channel)
        runs = (await self._games.api.campaign(binding.game).summary())["runs"] if binding.is_campaign else []
        for before, after in pairwise(runs):
            if after["id"] == binding.run:
                return str(before["id"])
        raise Declined("There is no run before this one.")


def _recap_lines(recap: Json) -> Iterator[str]:
    yield f"## {plain(recap['name'], 200)}"
    for day in recap["days"]:
        yield f"**Day {day['day']}**"
        for beat in day["beats"]:
            speaker = f"{plain(beat['speaker'], 200)}: " if beat.get("speaker") else ""
            yield f"{'- ' if beat['kind'] == 'action' else '> '}{speaker}{plain(beat['text'])}"
