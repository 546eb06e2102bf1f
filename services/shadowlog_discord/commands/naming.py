"""Finds the card that a user means, among those that they can see."""

import discord
from discord import app_commands

from shadowlog_contracts.client import Json
from shadowlog_discord.games import Declined, Games, Player
from shadowlog_discord.replies import suggestions


async def card_called(player: Player, name: str) -> Json:
    """By its id, its title, or a part that only one title has."""
    cards, wanted = (await player.run.cards())["cards"], name.strip().casefold()
    found: list[Json] = (
        [card for card in cards if card["id"] == name]
        or [card for card in cards if card["title"].casefold() == wanted]
        or _partly_called(cards, wanted)
    )
    if not found:
        raise Declined(f"There is no {name} here.")
    if len(found) > 1:
        raise Declined(f"That could be {' or '.join(card['title'] for card in found)}.")
    return found[0]


async def suggest_cards(games: Games, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    async def found() -> list[tuple[str, str]]:
        player = await games.player(interaction.channel_id, interaction.user)
        return [(card["title"], card["id"]) for card in _partly_called((await player.run.cards())["cards"], typed)]

    return await suggestions(found())


def _partly_called(cards: list[Json], part: str) -> list[Json]:
    return [card for card in cards if part.casefold() in card["title"].casefold()]
