"""Keeps one Discord message for each subject. Asking twice does nothing, so any step can be done again."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import discord

from shadowlog_discord.buttons import Button, digest, view_of
from shadowlog_discord.posting.threads import is_shut_out, waking
from shadowlog_discord.store import OWED, TABLE, Post, Store, Subject

LEFT_OVER = "left:"
"""The topic of a message that is still to be deleted."""
_LOOK_BACK = 50
_TOO_FAST = (30046, 40003)
"""Editing old messages, and opening direct ones. Neither need come as a 429, so the library does not wait."""

log = logging.getLogger(__name__)


class Message(NamedTuple):
    content: str
    buttons: Sequence[Button] = ()
    pings: Sequence[int] = ()
    """The only users whom it may notify."""
    pinned: bool = False

    @property
    def digest(self) -> str:
        return f"{digest(self.content)}:{digest(self.buttons)}"


class Poster:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client = client
        self._store = store

    async def show(self, subject: Subject, message: Message, channel: int) -> None:
        """Sends it, or edits what was sent. `channel` is the game's: a user's message goes to them directly."""
        if not await self.edit(subject, message, channel):
            await self._send(subject, message, channel)

    async def edit(self, subject: Subject, message: Message, channel: int | None) -> bool:
        """Gives whether there is such a message."""
        if not (post := await self._sent(subject, pinned=message.pinned)):
            return False
        if post.digest != message.digest:
            change = partial(
                self._message(post).edit,
                content=message.content,
                view=view_of(channel or post.channel, message.buttons),
                allowed_mentions=discord.AllowedMentions.none(),
            )
            try:
                await waking(self._client, post.channel, change)
            except discord.NotFound:  # Someone has deleted it.
                self._store.forget_post(subject)
                return False
            except discord.HTTPException as error:
                if not _can_be_passed(error, in_the_games_channel=post.channel == channel):
                    raise
                if post.digest != OWED:
                    log.warning("A message in channel %s cannot be edited: %s", post.channel, error)
                self._store.note_post(subject, post._replace(digest=OWED if is_shut_out(error) else message.digest))
            else:
                self._store.note_post(subject, post._replace(digest=message.digest))
        return True

    async def remove(self, subject: Subject) -> None:
        if post := await self._sent(subject):
            try:
                await waking(self._client, post.channel, self._message(post).delete)
            except discord.NotFound:
                pass
            except discord.HTTPException as error:
                if not is_shut_out(error):
                    raise
                if subject.topic.startswith(LEFT_OVER):
                    return
                # Under another topic, so that its own is free for a message elsewhere.
                self._store.note_post(subject._replace(topic=f"{LEFT_OVER}{post.message}"), post._replace(digest=OWED))
            self._store.forget_post(subject)

    async def _send(self, subject: Subject, message: Message, channel: int) -> None:
        pings = discord.AllowedMentions.none()
        pings.users = [discord.Object(user) for user in message.pings] or False
        try:
            to = channel if subject.reader == TABLE else await self._direct_channel(subject.reader)
            self._store.note_post(subject, Post(to, None, message.digest))
            sent = await self._client.get_partial_messageable(to).send(
                message.content, view=view_of(channel, message.buttons), allowed_mentions=pings, suppress_embeds=True
            )
        except discord.HTTPException as error:
            if not _can_be_passed(error, in_the_games_channel=subject.reader == TABLE):
                raise
            log.warning("Discord refused a message about %s: %s", subject, error)
            self._store.forget_post(subject)
        else:
            await self._settle(subject, Post(to, sent.id, message.digest), message.pinned)

    async def _sent(self, subject: Subject, *, pinned: bool = False) -> Post | None:
        """If the bot stopped or was cut off as it sent, only the channel knows whether the message arrived."""
        post = self._store.post(subject)
        if not post or post.message:
            return post
        with suppress(discord.NotFound, discord.Forbidden):
            async for found in self._client.get_partial_messageable(post.channel).history(limit=_LOOK_BACK):
                is_it = found.author == self._client.user and post.digest.startswith(digest(found.content))
                if is_it and not self._store.knows_message(found.id):
                    return await self._settle(subject, post._replace(message=found.id), pinned)
        self._store.forget_post(subject)
        return None

    async def _settle(self, subject: Subject, post: Post, pinned: bool) -> Post:
        if pinned:
            try:
                await waking(self._client, post.channel, self._message(post).pin)
            except discord.HTTPException as error:
                if error.status >= 500:
                    raise
                log.warning("A message in channel %s cannot be pinned: %s", post.channel, error)
        self._store.note_post(subject, post)
        return post

    async def _direct_channel(self, user: int) -> int:
        """Discord limits how fast they are opened, so one that is known is not opened again."""
        return self._store.direct_channel(user) or (await self._client.create_dm(discord.Object(user))).id

    def _message(self, post: Post) -> discord.PartialMessage:
        assert post.message
        return self._client.get_partial_messageable(post.channel).get_partial_message(post.message)


def _can_be_passed(error: discord.HTTPException, *, in_the_games_channel: bool) -> bool:
    """Closed direct messages, or words that a filter blocks, must not hold up all that follows.

    Anything else is waited out, a lost permission in the game's own channel included.
    """
    if error.code in _TOO_FAST:
        return False
    if is_shut_out(error) or error.status == 404:
        return not in_the_games_channel
    return error.status == 400
