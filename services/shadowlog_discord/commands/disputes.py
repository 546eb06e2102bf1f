"""The buttons under an open dispute. Each press reads the dispute afresh, as the seat that pressed."""

from collections.abc import Iterator
from typing import Any

import discord

from shadowlog_contracts.client import Json, PreviewNeeded, Refused
from shadowlog_discord.buttons import Button, DisputeStep, Press, dispute_button
from shadowlog_discord.games import Declined, Games, Player
from shadowlog_discord.playing import play, sent_once
from shadowlog_discord.replies import acknowledge, reply
from shadowlog_discord.text import plain

_MAX_REPLIES = 5
_MAX_SENTENCES = 20
_CONFIRM_KEPT = 16
"""As much of a preview's `confirm` as goes in a button's id."""
_EDITS = {
    "accept": "If you accept:",
    "void": "If you void it:",
    "restore": "If you restore it:",
}


async def dispute_pressed(
    games: Games, interaction: discord.Interaction, press: Press, submitted: list[Any] | None
) -> None:
    step = DisputeStep.of(press.about)
    if step.name == "reply" and submitted is None:
        await interaction.response.send_modal(_reply_form(press))
        return
    await acknowledge(interaction)
    player = await games.player(press.channel, interaction.user)
    disputes = (await player.run.summary())["disputes"]
    if not (dispute := next((it for it in disputes if step.is_about(player.run.id, it)), None)):
        raise Declined("That dispute is no longer open.")

    async def send(command: Json) -> None:
        await play(interaction, player, command | {"seq": dispute["seq"]}, secret=dispute["secret"])

    if submitted:
        await send({"type": "reply", "text": submitted[0]["component"]["value"]})
    elif step.name == "withdraw":
        # The service would withdraw the presser's own dispute of that entry, which is another one.
        if dispute["seat"] != player.seat["id"]:
            raise Declined(f"Only {dispute['name']} can withdraw that dispute.")
        await send({"type": "withdraw_dispute"})
    elif step.name == "decline":
        await send({"type": "dismiss_dispute", "reason": "The dispute is declined."})
    else:
        review = _Review(interaction, player, dispute, disputes)
        await (review.commit(step) if step.confirm else review.show(step.name))


def _reply_form(press: Press) -> discord.ui.Modal:
    form = discord.ui.Modal(title="Reply to the dispute", custom_id=press.custom_id)
    words = discord.ui.TextInput[Any](custom_id="text", style=discord.TextStyle.long)
    form.add_item(discord.ui.Label(text="What you have to say", component=words))
    form.stop()
    return form


class _Review:
    """A preview is made only on a GM's press, since the audit counts the dice that it shows as looked at."""

    def __init__(self, interaction: discord.Interaction, player: Player, dispute: Json, all_open: list[Json]) -> None:
        self._interaction = interaction
        self._player = player
        self._run = player.run
        self._dispute = dispute
        self._others = [it["name"] for it in all_open if it["seq"] == dispute["seq"] and it is not dispute]

    async def show(self, asked: str, warning: str = "") -> None:
        """`asked` is one of the edits. With any other, it is the first that the service would take."""
        entry = await self._run.entry(self._dispute["seq"])
        lines, buttons = [warning, *self._thread(entry)], list[Button]()
        if self._player.is_gm:
            ways = ["accept"] if self._dispute["instead"] else []
            ways.append("restore" if entry["status"] == "voided" else "void")
            ways = [asked] if asked in ways else ways
            while ways and not buttons:
                try:
                    preview = await self._run.preview([self._edit(op := ways.pop(0))])
                except Refused as refused:
                    lines.append(plain(f"You cannot {op} it. {refused}"))
                else:
                    lines += [f"**{_EDITS[op]}**", *_summary(preview)]
                    buttons.append(dispute_button(self._run.id, self._dispute, op.title(), op, _kept(preview)))
            buttons.append(dispute_button(self._run.id, self._dispute, "Decline", "decline"))
            buttons += [dispute_button(self._run.id, self._dispute, f"Preview a {op}", op) for op in ways]
            if self._others:
                lines.append(plain(f"Your answer also closes the dispute of this entry by {', '.join(self._others)}."))
        buttons.append(dispute_button(self._run.id, self._dispute, "Reply", "reply"))
        await reply(self._interaction, lines, buttons, self._player.channel)

    async def commit(self, step: DisputeStep) -> None:
        """Only what the GM was shown. If play has changed that since, they are shown it again."""
        edits, changed = [self._edit(step.name)], "Play has moved on, so nothing was changed. Look again."
        preview = await self._run.preview(edits)
        if _kept(preview) != step.confirm:
            return await self.show(step.name, changed)
        try:
            await self._run.correct(edits, confirm=preview["confirm"], **sent_once(self._interaction))
        except PreviewNeeded:
            return await self.show(step.name, changed)
        return await reply(self._interaction, ["The record is corrected.", *_summary(preview)])

    def _edit(self, op: str) -> Json:
        return {"op": op, "seq": self._dispute["raised_at" if op == "accept" else "seq"]}

    def _thread(self, entry: Json) -> Iterator[str]:
        dispute, replies = self._dispute, self._dispute["replies"]
        yield f"**{plain(dispute['name'], 80)} disputes entry {dispute['seq']}:** {plain(dispute['reason'], 600)}"
        if entry.get("headline"):
            yield f"-# {plain(entry['headline'], 400)}{' · taken back' if entry['status'] == 'voided' else ''}"
        if len(replies) > _MAX_REPLIES:
            yield f"-# The last {_MAX_REPLIES} of {len(replies)} replies:"
        yield from (f"> {plain(it['name'], 80)}: {plain(it['text'], 300)}" for it in replies[-_MAX_REPLIES:])


def _kept(preview: Json) -> str:
    return str(preview["confirm"][:_CONFIRM_KEPT])


def _summary(preview: Json) -> Iterator[str]:
    told = preview["summary"]
    yield from (f"- {plain(it, 200)}" for it in told[:_MAX_SENTENCES])
    if len(told) > _MAX_SENTENCES:
        yield f"- And {len(told) - _MAX_SENTENCES} more. The console has all of it."
