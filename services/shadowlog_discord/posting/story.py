"""Tells a run's entries: the table's view in the channel, and to each user whatever more their seat is told."""

import re
from collections.abc import AsyncIterator

from shadowlog_contracts.client import AsyncRun, Json
from shadowlog_discord.playing import REF
from shadowlog_discord.posting.poster import Message, Poster
from shadowlog_discord.store import TABLE, Store, Subject
from shadowlog_discord.text import cut, plain

TOPIC = "entry:"
_STRUCK = {"voided": "taken back", "dropped": "no longer possible"}
_CUT_SHORT = re.compile("\N{HORIZONTAL ELLIPSIS}" r"( \(\d+ more\))?$")


class Story:
    """With no `channel`, nothing new is posted, but what was posted is still corrected."""

    def __init__(self, poster: Poster, store: Store, views: dict[int, AsyncRun], channel: int | None) -> None:
        """`views` has the run as each reader sees it."""
        self._poster = poster
        self._store = store
        self._views = views
        self._channel = channel
        self._run = views[TABLE].id

    async def tell(self, after: int, upto: int) -> None:
        redacted = False
        for reader, view in self._views.items():
            async for entry in _entries(view, after, upto, include="corrected"):
                for told in (entry, *entry.get("corrected", ())):
                    await self._show(reader, told)
                redacted |= any(event["type"] == "redacted" for event in entry.get("events", ()))
        if redacted:
            await self._retell(upto)

    async def mend(self, subject: Subject) -> None:
        """Brings one message up to date. If its reader has lost their seat, it cannot be, and so it goes."""
        if view := self._views.get(subject.reader):
            entry = await view.entry(int(subject.topic.removeprefix(TOPIC)))
            await self._poster.edit(subject, _message(entry), self._channel)
        else:
            await self._poster.remove(subject)

    async def _retell(self, upto: int) -> None:
        """A redaction does not say what it removed, so all that was posted is read again."""
        for subject in self._store.subjects(self._run, TOPIC):
            if subject.reader not in self._views:  # They have lost their seat, so it cannot be.
                await self._poster.remove(subject)
        for reader, view in self._views.items():
            async for entry in _entries(view, 0, upto):
                await self._poster.edit(self._subject(reader, entry), _message(entry), self._channel)

    async def _show(self, reader: int, entry: Json) -> None:
        subject, message = self._subject(reader, entry), _message(entry)
        if self._channel and self._is_news(reader, entry):
            await self._poster.show(subject, message, self._channel)
        else:
            await self._poster.edit(subject, message, self._channel)

    def _is_news(self, reader: int, entry: Json) -> bool:
        if not entry.get("headline") or entry["status"] in _STRUCK:
            return False
        if reader == TABLE:
            return True
        is_own = entry["by"]["seat"] == self._views[reader].acting_as and entry.get("ref", "").startswith(REF)
        had_it_as_a_reply = is_own and entry["status"] == "standing"
        return entry["headline"] != entry["table_headline"] and not had_it_as_a_reply

    def _subject(self, reader: int, entry: Json) -> Subject:
        return Subject(self._run, reader, f"{TOPIC}{entry['seq']}")


async def _entries(view: AsyncRun, after: int, upto: int, include: str | None = None) -> AsyncIterator[Json]:
    more = True
    while more:
        page = await view.entries(after=after, upto=upto, include=include)
        after, more = page["next"], page["more"]
        for entry in page["entries"]:
            yield entry


def _message(entry: Json) -> Message:
    if not entry.get("headline"):
        return Message(f"-# {entry['seq']} · taken back")
    # A long remark is the point of play by post, so it is given whole.
    told = plain(entry["text"] if _CUT_SHORT.search(entry["headline"]) else entry["headline"])
    status = _STRUCK.get(entry["status"]) or ("" if entry["status"] == "standing" else "corrected")
    dice = cut(" / ".join(" ".join(map(str, roll["faces"])) for roll in entry["rolls"]), 100)
    footer = " · ".join(
        filter(None, (str(entry["seq"]), plain(entry["by"]["name"], 80), dice and f"dice {dice}", status))
    )
    return Message(f"~~{told}~~\n-# {footer}" if entry["status"] in _STRUCK else f"{told}\n-# {footer}")
