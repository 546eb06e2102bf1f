"""Answers to interactions. All are for their sender's eyes only: whatever is public comes from the run's log."""

import asyncio
import logging
from collections.abc import Awaitable, Iterable, Sequence

import discord
from discord import app_commands

from shadowlog_contracts.client import Problem, Refused, Unavailable
from shadowlog_discord.buttons import Button, view_of
from shadowlog_discord.games import Declined
from shadowlog_discord.text import cut, pages, plain

MAX_PAGES = 5
_MAX_CHOICES = 25
_SECONDS_TO_SUGGEST = 1.5

log = logging.getLogger(__name__)


async def acknowledge(interaction: discord.Interaction) -> None:
    """Discord waits three seconds for this and then fifteen minutes for the reply, so it comes before any call."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=True, thinking=True)


async def reply(
    interaction: discord.Interaction, lines: Iterable[str], buttons: Sequence[Button] = (), channel: int = 0
) -> None:
    """The lines are markup, so anything from the service goes through `plain` first. `channel` is the buttons' game."""
    await acknowledge(interaction)
    *first, last = pages(lines) or ["Done."]
    if len(first) >= MAX_PAGES:
        first, last = first[: MAX_PAGES - 1], "There is more than fits here. The console has all of it."
    opening, *rest = [*((page, view_of(channel, ())) for page in first), (last, view_of(channel, buttons))]
    await interaction.edit_original_response(content=opening[0], view=opening[1])
    for page, view in rest:
        await interaction.followup.send(page, ephemeral=True, view=view)


async def reply_with_error(interaction: discord.Interaction, error: Exception) -> None:
    if isinstance(error, discord.HTTPException):
        log.warning("Discord did not take an answer: %s", error)
    elif isinstance(error, Unavailable):
        await reply(interaction, ["Shadowlog is not answering. See whether it went through, then try again."])
    elif isinstance(error, Refused) and "span" in error.more:
        await reply(interaction, map(plain, error.in_full()))
    elif isinstance(error, Problem | Declined):
        choices = [it["label"] for it in error.choices] if isinstance(error, Refused) else []
        listed = "" if all(it in str(error) for it in choices) else f"Choose from: {', '.join(choices)}"
        await reply(interaction, [plain(str(error)), plain(listed)])
    else:
        log.error("An interaction failed", exc_info=error)
        await reply(interaction, ["That went wrong in the bot. Its log says how."])


async def suggestions(found: Awaitable[Iterable[tuple[str, str]]]) -> list[app_commands.Choice[str]]:
    """From names and values. Autocomplete cannot be deferred, so a slow or refused answer is an empty one."""
    try:
        pairs = await asyncio.wait_for(found, _SECONDS_TO_SUGGEST)
    except (TimeoutError, Problem, Declined):
        return []
    fitting = [app_commands.Choice(name=cut(name, 100), value=value) for name, value in pairs if len(value) <= 100]
    return fitting[:_MAX_CHOICES]
