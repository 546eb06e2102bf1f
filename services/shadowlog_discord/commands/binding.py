"""`/game`: binds a channel to a game. Discord offers it to those who manage the channel."""

import discord
from discord import app_commands
from discord.ext import commands

from shadowlog_contracts.client import Json, NotFound
from shadowlog_discord.games import Declined, Games
from shadowlog_discord.invitations import Invitation, read_invitation
from shadowlog_discord.playing import REF
from shadowlog_discord.posting.relays import Relays
from shadowlog_discord.replies import acknowledge, reply, suggestions
from shadowlog_discord.store import Binding
from shadowlog_discord.text import plain


@app_commands.default_permissions(manage_channels=True)
class Game(commands.GroupCog, group_name="game", group_description="Choose what this channel plays"):
    def __init__(self, games: Games, relays: Relays) -> None:
        self._games = games
        self._relays = relays

    @app_commands.command()
    @app_commands.describe(rules="The rule set", name="What the game is called")
    async def new(self, interaction: discord.Interaction, rules: str, name: app_commands.Range[str, 1, 200]) -> None:
        """Open a game in this channel, with you as its GM"""
        channel, api = await self._free_channel(interaction), self._games.api
        run = await api.create_run(rules, name, ref=f"{REF}{channel}")
        binding = Binding(channel, run["id"], run["id"])
        await self._games.bind(binding, after=0)
        await self._games.join(binding, interaction.user, "gm")
        await self._begin(interaction, binding, name)

    @app_commands.command()
    @app_commands.describe(link="A GM's invitation, or the id of a game that you have run here. Nobody else sees it")
    async def bind(self, interaction: discord.Interaction, link: str) -> None:
        """Play a run or a campaign that is already open"""
        channel = await self._free_channel(interaction)
        invitation = self._as_before(link, interaction.user.id) or await read_invitation(self._games, link)
        try:
            name, run = await self._to_be_played(invitation)
        except NotFound:
            raise Declined("That game is gone, or was opened with a key other than the bot's.") from None
        binding = Binding(channel, invitation.campaign or run["id"], run["id"])
        await self._games.bind(binding, after=run["seq"])
        self._games.store.seat(binding.game, interaction.user.id, invitation.seat)
        await self._begin(interaction, binding, name)

    @app_commands.command()
    async def unbind(self, interaction: discord.Interaction) -> None:
        """Stop playing in this channel. The game is kept"""
        await acknowledge(interaction)
        binding = self._games.binding(interaction.channel_id)
        self._games.store.unbind(binding.channel)
        await self._relays.restart(binding.game)
        await reply(interaction, [f"This channel is free. A GM can go on anywhere with `/game bind {binding.game}`."])

    @new.autocomplete("rules")
    async def _rule_sets(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        async def found() -> list[tuple[str, str]]:
            named = ((it["name"], it["id"]) for it in (await self._games.api.rulesets())["rulesets"])
            return [(name, id) for name, id in named if typed.casefold() in f"{name} {id}".casefold()]

        return await suggestions(found())

    def _as_before(self, game: str, user: int) -> Invitation | None:
        if not (seat := self._games.store.seats(game).get(user)):
            return None
        return Invitation(game, None, seat) if game in self._games.store.followed() else Invitation(None, game, seat)

    async def _to_be_played(self, invitation: Invitation) -> tuple[str, Json]:
        """The game's name and its run. A campaign's is its latest."""
        if invitation.campaign:
            campaign = self._games.api.campaign(invitation.campaign)
            _require_gm(invitation, (await campaign.members())["members"])
            found = await campaign.summary()
            return found["name"], found["runs"][-1] if found["runs"] else await campaign.create_run(found["name"])
        assert invitation.run
        run = self._games.api.run(invitation.run)
        _require_gm(invitation, (await run.seats())["seats"])
        found = await run.summary()
        return found["name"], found

    async def _free_channel(self, interaction: discord.Interaction) -> int:
        await acknowledge(interaction)
        assert interaction.channel_id
        if self._games.store.binding_at(interaction.channel_id):
            raise Declined("This channel has a game already. Free it first with /game unbind.")
        allowed, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
        if not (allowed.view_channel and (allowed.send_messages_in_threads if in_thread else allowed.send_messages)):
            raise Declined("The bot may not post here. Let it view this channel and send messages in it.")
        if isinstance(interaction.channel, discord.Thread):
            await _enter(interaction.channel)
        return interaction.channel_id

    async def _begin(self, interaction: discord.Interaction, binding: Binding, name: str) -> None:
        await self._relays.restart(binding.game)
        await reply(interaction, [f"This channel now plays **{plain(name)}**, with you as GM. Players can /join."])


async def _enter(thread: discord.Thread) -> None:
    """Commands work in a private thread that the bot cannot see, and its permissions there do not show that."""
    if thread.locked:
        raise Declined("This thread is locked. Unlock it first.")
    try:
        await thread.join()
    except discord.Forbidden:
        raise Declined("The bot is not in this private thread. Mention it here to add it, then try again.") from None


def _require_gm(invitation: Invitation, seats: list[Json]) -> None:
    if not any(seat["id"] == invitation.seat and seat["role"] == "gm" for seat in seats):
        raise Declined("Only a GM of that game can bind it. Paste a GM's invitation.")
