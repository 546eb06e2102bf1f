"""Takes an entry back. If that would change later entries, the GM sees how first."""

import discord

from shadowlog_contracts.client import Json, PreviewNeeded
from shadowlog_contracts.client.entries import last_in_play
from shadowlog_discord.buttons import Button
from shadowlog_discord.games import Declined, Player
from shadowlog_discord.playing import sent_once
from shadowlog_discord.replies import reply
from shadowlog_discord.text import plain

_RECENT = 200
_MAX_EFFECTS = 10


async def recent_entries(player: Player) -> list[Json]:
    head = (await player.run.summary())["seq"]
    return list((await player.run.entries(after=max(0, head - _RECENT), limit=_RECENT))["entries"])


async def undo(interaction: discord.Interaction, player: Player, seq: int | None, confirm: str | None = None) -> None:
    if not player.is_gm:
        raise Declined("Only the GM takes an entry back. You can object to one with /dispute.")
    if seq is None:
        if not (last := last_in_play(await recent_entries(player))):
            raise Declined("There is nothing to undo.")
        seq = last["seq"]
    try:
        await player.run.correct([{"op": "void", "seq": seq}], confirm=confirm, **sent_once(interaction))
    except PreviewNeeded as needed:
        button = Button("Take it back anyway", "undo", f"{seq}:{needed.preview['confirm']}", stressed=True)
        await reply(interaction, _knock_ons(seq, needed.preview), [button], player.channel)
    else:
        await reply(interaction, [f"Entry {seq} is taken back."])


def _knock_ons(seq: int, preview: Json) -> list[str]:
    effects = [f"- Entry {it['seq']} is dropped: {plain(it['before']['text'], 300)}" for it in preview["dropped"]]
    effects += [f"- Entry {it['seq']} becomes: {plain(it['after']['text'], 300)}" for it in preview["changed"]]
    more = [f"- and {len(effects) - _MAX_EFFECTS} more"] if len(effects) > _MAX_EFFECTS else []
    return [f"Taking entry {seq} back changes what came after it.", *effects[:_MAX_EFFECTS], *more]
