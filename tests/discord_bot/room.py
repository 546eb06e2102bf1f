"""A channel of the stand-in, with the real bot in it and a real server behind."""

import asyncio
from contextlib import closing

from shadowlog_discord.bot import Bot
from shadowlog_discord.store import Store
from tests.discord_bot import shapes
from tests.discord_bot.people import Person, as_read
from tests.discord_bot.stand_in import TOKEN, Thread
from tests.support.backends import eventually
from tests.support.server import Seated


class Room:
    def __init__(self, loop, discord, host, data):
        self._loop, self.discord, self.host, self.data = loop, discord, host, data
        self.server_url = host.server.url
        self.bot_may = shapes.VIEW_AND_SEND
        self.bot = None
        self.move_to_a_new_channel()
        self.gm = Person(self, "Morgan", shapes.MANAGE_CHANNELS)
        self.sam, self.ada = Person(self, "Sam"), Person(self, "Ada")

    def move_to_a_new_channel(self):
        self.channel = self.discord.new_id()
        self.discord.channels[self.channel] = {}

    def move_to_a_new_thread(self, **state):
        self.move_to_a_new_channel()
        return self.discord.threads.setdefault(self.channel, Thread(**state))

    def wait_for(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(60)

    def start_bot(self):
        async def start():
            self.bot = Bot(self.server_url, self.host.key, self.data)
            await self.bot.login(TOKEN)
            self._connection = asyncio.create_task(self.bot.connect())

        sessions = self.discord.sessions
        self.wait_for(start())
        eventually(lambda: self.discord.sessions > sessions)

    def stop_bot(self):
        async def stop():
            await self.bot.close()
            await self._connection

        if self.bot:
            self.wait_for(stop())
            self.bot = None

    @property
    def binding(self):
        with closing(Store(self.data)) as store:
            return store.binding_at(int(self.channel))

    @property
    def console(self):
        """The channel's run, as its host plays it from elsewhere."""
        return Seated(self.host.server, self.host.key, self.binding.run, self.host.id)

    def settle(self):
        """Waits until all that has happened so far has been told."""
        run, head = self.binding.run, self.console.head
        with closing(Store(self.data)) as store:
            eventually(lambda: store.followed()[run].after >= head)

    @property
    def messages(self):
        return list(self.discord.channels[self.channel].values())

    @property
    def lines(self):
        """The first line of each message but the pinned one."""
        self.settle()
        return [as_read(it["content"]).splitlines()[0] for it in self.messages if not it["pinned"]]

    @property
    def tracker(self):
        self.settle()
        (pinned,) = eventually(lambda: [it for it in self.messages if it["pinned"]])
        return as_read(pinned["content"])

    def message_of(self, seq):
        self.settle()
        (found,) = (it for it in self.messages if f"\n-# {seq} · " in f"\n{it['content']}")
        return found
