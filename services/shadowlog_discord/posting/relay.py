"""Follows one run, and keeps Discord up with it."""

import asyncio
import logging

import aiohttp
import discord

from shadowlog_contracts.client import AsyncRun, Json, NotFound, Problem
from shadowlog_discord.games import Games
from shadowlog_discord.posting import board, story
from shadowlog_discord.posting.poster import LEFT_OVER, Message, Poster
from shadowlog_discord.store import TABLE, Followed, Subject

_POLL_SECONDS = 25
_MAX_PAUSE_SECONDS = 60
_UNKNOWN_CHANNEL = 10003

log = logging.getLogger(__name__)


class Relay:
    def __init__(self, games: Games, poster: Poster, run: str) -> None:
        self._games = games
        self._store = games.store
        self._poster = poster
        self._run = run

    @property
    def _followed(self) -> Followed:
        return self._store.followed()[self._run]

    async def keep_up(self) -> None:
        """The cursor moves only once a page is told, so after any failure the same page is simply told again."""
        pause = 0.5
        while True:
            try:
                if not await self._is_seated():
                    return
                await self._catch_up(wait=0)
                pause = 0.5
                while True:
                    await self._catch_up(wait=_POLL_SECONDS)
            except (Problem, discord.HTTPException, aiohttp.ClientError, OSError) as error:
                log.warning("Run %s is held up, and will be tried again: %r", self._run, error)
                binding = self._store.binding_of(self._followed.game)
                if binding and isinstance(error, discord.NotFound) and error.code == _UNKNOWN_CHANNEL:
                    self._store.unbind(binding.channel)
            except Exception:
                log.exception("Run %s is held up by a fault in the bot", self._run)
            await asyncio.sleep(pause)
            pause = min(2 * pause, _MAX_PAUSE_SECONDS)

    async def _is_seated(self) -> bool:
        try:
            seats = (await self._games.api.run(self._run).seats())["seats"]
        except NotFound:
            log.warning("Run %s is erased, or is not this key's. It is no longer followed.", self._run)
            return False
        if not any(seat["id"] == self._followed.seat for seat in seats):
            made = await self._games.new_table_seat(self._run)
            self._store.follow(self._followed._replace(seat=made))
        return True

    async def _catch_up(self, wait: float) -> None:
        """A long poll rather than the stream: a burst or a backlog comes as one page, and redraws the board once."""
        run, _, seat, after = self._followed
        table = self._view(seat)
        page = await table.entries(after=after, wait=wait)
        if not page["entries"]:
            await self._make_up_for_refusals()
            if wait:
                return
        game = self._followed.game
        binding, seats = self._store.binding_of(game), await self._games.seats(game, run)
        if page["entries"]:
            await self._story(seats).tell(after, page["next"])
        if not page["more"]:
            if binding and binding.run == run:
                await self._put_up(await board.board_of(self._games, table, seats, page["next"]), binding.channel)
            else:
                await self._put_up({}, 0)
        self._store.follow(self._followed._replace(after=page["next"]))

    async def _make_up_for_refusals(self) -> None:
        """In a quiet moment, since a locked thread must neither hold up play nor keep words that were redacted."""
        if not (owed := self._store.owed(self._run)):
            return
        told, shut = self._story(await self._games.seats(self._followed.game, self._run)), set[int]()
        for subject, channel in owed:
            if channel in shut:
                continue
            if subject.topic.startswith(story.TOPIC):
                await told.mend(subject)
            elif subject.topic.startswith(LEFT_OVER):
                await self._poster.remove(subject)
            if (subject, channel) in self._store.owed(self._run):
                shut.add(channel)

    def _story(self, seats: dict[int, Json]) -> story.Story:
        binding = self._store.binding_of(self._followed.game)
        views = {TABLE: self._view(self._followed.seat)} | {user: self._view(it["id"]) for user, it in seats.items()}
        return story.Story(self._poster, self._store, views, binding and binding.channel)

    async def _put_up(self, wanted: dict[Subject, Message], channel: int) -> None:
        for subject in self._store.subjects(self._run, board.TOPIC):
            post = self._store.post(subject)
            is_left_behind = subject.reader == TABLE and post and post.channel != channel
            if is_left_behind or subject not in wanted:
                await self._poster.remove(subject)
        for subject, message in wanted.items():
            await self._poster.show(subject, message, channel)

    def _view(self, seat: str) -> AsyncRun:
        return self._games.api.run(self._run, acting_as=seat)
