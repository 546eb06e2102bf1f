"""Discord archives a quiet thread, and then refuses every change to its messages. Only sending wakes it unasked."""

from collections.abc import Awaitable, Callable

import discord

_ARCHIVED = 50083
_LOCKED = 160005


async def waking(client: discord.Client, channel: int, change: Callable[[], Awaitable[object]]) -> None:
    try:
        await change()
    except discord.HTTPException as error:
        if error.code != _ARCHIVED:
            raise
        await client.http.edit_channel(channel, archived=False)
        await change()


def is_shut_out(error: discord.HTTPException) -> bool:
    """By a locked thread or a lost permission. It lasts until someone lets the bot back in."""
    return error.status == 403 or error.code in (_ARCHIVED, _LOCKED)
