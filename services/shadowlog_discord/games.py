"""Which game a channel plays, and which seat each user has at it."""

import asyncio
from typing import NamedTuple

import discord

from shadowlog_contracts.client import AsyncClient, AsyncRun, Json
from shadowlog_discord.store import Binding, Followed, Store

User = discord.User | discord.Member


class Declined(Exception):
    """The bot's own refusal. Its message is for the user."""


class Player(NamedTuple):
    """A user at a channel's game."""

    channel: int
    run: AsyncRun
    """It acts as their seat, so the service decides what they may do and see."""
    seat: Json

    @property
    def is_gm(self) -> bool:
        return bool(self.seat["role"] == "gm")

    @property
    def character(self) -> str | None:
        """Theirs, if they play just one."""
        own = self.seat["characters"]
        return own[0] if len(own) == 1 and not self.is_gm else None


class Games:
    def __init__(self, server: str, key: str, store: Store) -> None:
        self.server = server
        self.api = AsyncClient(server, key)
        self.store = store
        self._catalogues: dict[str, Json] = {}
        self._binding = asyncio.Lock()

    def binding(self, channel: int | None) -> Binding:
        if not (binding := self.store.binding_at(channel or 0)):
            raise Declined("No game is played in this channel. Whoever manages it can start one with /game.")
        return binding

    async def bind(self, binding: Binding, *, after: int) -> None:
        """The channel is told the entries after `after`, or goes on from where the run was last told."""
        async with self._binding:
            if binding.run not in self.store.followed():
                self.store.follow(Followed(binding.run, binding.game, await self.new_table_seat(binding.run), after))
            self.store.bind(binding)

    async def new_table_seat(self, run: str) -> str:
        """Whatever is posted in public is read as a spectator, so no slip here can give a secret away."""
        return str((await self.api.run(run).create_seat("Discord channel", "spectator"))["id"])

    async def seats(self, game: str, run: str) -> dict[int, Json]:
        """By user. They are asked for each time, since the GM may have changed or revoked them elsewhere."""
        living = {seat["id"]: seat for seat in (await self.api.run(run).seats())["seats"]}
        return {user: living[id] for user, id in self.store.seats(game).items() if id in living}

    async def player(self, channel: int | None, user: User) -> Player:
        binding = self.binding(channel)
        if not (seat := (await self.seats(binding.game, binding.run)).get(user.id)):
            raise Declined("You have no seat at this game. Take one with /join.")
        return Player(binding.channel, self.api.run(binding.run, acting_as=seat["id"]), seat)

    async def join(self, binding: Binding, user: User, role: str = "player") -> Player:
        """A user who has a seat keeps it, and its role. A campaign's member has a seat at each of its runs."""
        if user.id not in await self.seats(binding.game, binding.run):
            campaign, run = self.api.campaign(binding.game), self.api.run(binding.run)
            create = campaign.create_member if binding.is_campaign else run.create_seat
            seat = await create(user.display_name, role, ref=f"discord:{user.id}")
            self.store.seat(binding.game, user.id, seat["id"])
        return await self.player(binding.channel, user)

    async def change_seat(self, player: Player, role: str, characters: list[str]) -> None:
        await self.api.run(player.run.id).change_seat(player.seat["id"], role=role, characters=characters)

    async def unseat(self, player: Player, user: User) -> None:
        await self.api.run(player.run.id).revoke_seat(player.seat["id"])
        self.store.unseat(self.binding(player.channel).game, user.id)

    async def commands(self, run: str) -> dict[str, Json]:
        """What the catalogue says of each command of the run's rule set, by type."""
        if run not in self._catalogues:
            catalogue = await self.api.ruleset((await self.api.run(run).summary())["ruleset"])
            self._catalogues[run] = {item["type"]: item for item in catalogue["commands"]}
        return self._catalogues[run]
