"""The slash commands of play. Discord shows each docstring as the command's description."""

import discord
from discord import app_commands
from discord.ext import commands

from shadowlog_discord.cards import card_lines
from shadowlog_discord.commands.naming import card_called, suggest_cards
from shadowlog_discord.games import Declined, Games, Player
from shadowlog_discord.playing import offer_actions, own_character, play
from shadowlog_discord.replies import acknowledge, reply, suggestions

Seq = app_commands.Range[int, 1, 2**31 - 1]
_RECENT = 200


class Play(commands.Cog):
    def __init__(self, games: Games) -> None:
        self._games = games

    async def _player(self, interaction: discord.Interaction) -> Player:
        await acknowledge(interaction)
        return await self._games.player(interaction.channel_id, interaction.user)

    @app_commands.command()
    @app_commands.describe(line="As in: shoot guard 2 with predator. Try: help", secret="Hide it from the players (GM)")
    async def do(self, interaction: discord.Interaction, line: str, secret: bool = False) -> None:
        """Do something in the game"""
        await play(interaction, await self._player(interaction), line, secret=secret)

    @app_commands.command()
    @app_commands.describe(dice="As in: 2d6+1", reason="What it is for", private="For you and the GM alone")
    async def roll(
        self, interaction: discord.Interaction, dice: str, reason: str | None = None, private: bool = False
    ) -> None:
        """Roll any dice, outside the rules"""
        player = await self._player(interaction)
        command = {"type": "roll", "dice": dice, "reason": reason, "private": private}
        await play(interaction, player, command | {"character": await own_character(player)})

    @app_commands.command()
    @app_commands.describe(name="Whose, if not your own")
    async def actions(self, interaction: discord.Interaction, name: str | None = None) -> None:
        """Get buttons for what you can do now"""
        player = await self._player(interaction)
        character = (await card_called(player, name))["character"] if name else await own_character(player)
        await offer_actions(interaction, player, character)

    @app_commands.command()
    @app_commands.describe(name="Whose, if not your own")
    async def sheet(self, interaction: discord.Interaction, name: str | None = None) -> None:
        """See a character's sheet, as far as you may"""
        player = await self._player(interaction)
        if name:
            cards = [await card_called(player, name)]
        else:
            cards = (await player.run.cards())["cards"]
            cards = [card for card in cards if card["character"] in player.seat["characters"]] or cards
        if not cards:
            raise Declined("Nobody is in the run yet.")
        await reply(interaction, (line for card in cards for line in card_lines(card)))

    @app_commands.command()
    @app_commands.describe(
        entry="The number under its message",
        reason="What is wrong with it",
        instead="What should have been played, as for /do. For your own entry, just what differs",
    )
    async def dispute(
        self, interaction: discord.Interaction, entry: Seq, reason: str, instead: str | None = None
    ) -> None:
        """Object to an entry"""
        command = {"type": "dispute", "seq": entry, "reason": reason} | ({"instead": instead} if instead else {})
        await play(interaction, await self._player(interaction), command)

    @app_commands.command()
    @app_commands.describe(entry="The number under its message, if it is not the last")
    async def undo(self, interaction: discord.Interaction, entry: Seq | None = None) -> None:
        """Take an entry back, or as a player ask the GM to"""
        await play(interaction, await self._player(interaction), f"void {entry}" if entry else "undo")

    @do.autocomplete("line")
    async def _lines(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        async def found() -> list[tuple[str, str]]:
            player = await self._games.player(interaction.channel_id, interaction.user)
            # Discord puts a choice's name in the box, so the name is the line too, and typing can go on from it.
            return [(it["line"], it["line"]) for it in (await player.run.completions(typed))["completions"]]

        return await suggestions(found())

    @actions.autocomplete("name")
    @sheet.autocomplete("name")
    async def _names(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest_cards(self._games, interaction, typed)

    @dispute.autocomplete("entry")
    @undo.autocomplete("entry")
    async def _entries(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[int]]:
        async def found() -> list[tuple[str, str]]:
            run = (await self._games.player(interaction.channel_id, interaction.user)).run
            after = max(0, (await run.summary())["seq"] - _RECENT)
            entries = (await run.entries(after=after, limit=_RECENT))["entries"]
            named = ((f"{it['seq']}: {it['headline']}", str(it["seq"])) for it in entries[::-1] if it.get("headline"))
            return [(name, seq) for name, seq in named if str(typed).casefold() in name.casefold()]

        return [app_commands.Choice(name=it.name, value=int(it.value)) for it in await suggestions(found())]
