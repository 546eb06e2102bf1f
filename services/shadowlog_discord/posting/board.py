"""The messages that stand for the present: the pinned tracker, and one for each thing that play waits for.

They are worked out from the state rather than from events, so corrections and restarts need no code of their own.
"""

from collections.abc import Iterator, Sequence

from shadowlog_contracts.client import AsyncRun, Json
from shadowlog_discord.buttons import ACTIONS, JOIN, Button, answer_button, digest, dispute_button
from shadowlog_discord.cards import card_lines, heading
from shadowlog_discord.games import Games
from shadowlog_discord.posting.poster import Message
from shadowlog_discord.store import TABLE, Subject
from shadowlog_discord.text import pages, plain

TOPIC = "board:"
_MAX_PINGS = 10


async def board_of(games: Games, table: AsyncRun, seats: dict[int, Json], at: int) -> dict[Subject, Message]:
    """`table` is the run as a spectator sees it, and `seats` is by user."""
    run = games.api.run(table.id)
    whole = (await run.state(at=at))["state"]
    public, cards, summary = (await table.state(at=at))["state"], await table.cards(at=at), await table.summary()
    wanted = [(TABLE, "tracker", _tracker(summary, cards))]
    if not summary["closed"]:
        waiting = _Waiting(table.id, seats, public, await games.commands(table.id))
        wanted += [*waiting.turn(cards), *waiting.prompts(whole["prompts"]), *waiting.requests(whole["requests"])]
        wanted += waiting.disputes([it for it in (await run.summary())["disputes"] if it["raised_at"] <= at])
    return {Subject(table.id, reader, TOPIC + topic): message for reader, topic, message in wanted}


def _tracker(summary: Json, seen: Json) -> Message:
    turn, cast = seen["turn"], {card["character"]: card for card in seen["cards"] if card["character"]}
    stage = ["closed"] if summary["closed"] else _stage(turn, cast) if turn else []
    lines = [" · ".join((f"### {plain(summary['name'], 200)}", *stage))]
    if disputed := dict.fromkeys(str(it["seq"]) for it in summary["disputes"]):
        lines.append(f"Disputed: {plain(', '.join(disputed), 200)}")
    for id in turn["order"] if turn else cast:
        if id in cast:
            lines.append(
                ("\N{BLACK RIGHT-POINTING POINTER} " if turn and id == turn["current"] else "") + heading(cast[id])
            )
    lines += [line for card in seen["cards"] if not card["character"] for line in card_lines(card)]
    return Message(pages(lines)[0], [JOIN, ACTIONS], pinned=True)


def _stage(turn: Json, cast: dict[str, Json]) -> Iterator[str]:
    """Whoever is up is named at the top, since a long order is cut off."""
    yield f"round {turn['round']}" + (f", pass {turn['phase']}" if turn["phase"] > 1 else "")
    if turn["current"] in cast:
        yield f"{plain(cast[turn['current']]['title'], 200)}'s turn"


Wanted = tuple[int, str, Message]
"""A reader, a topic and what they are to see."""


class _Waiting:
    def __init__(self, run: str, seats: dict[int, Json], public: Json, commands: dict[str, Json]) -> None:
        self._run = run
        self._seats = seats
        self._public = public
        self._commands = commands
        self._gms = [user for user, seat in seats.items() if seat["role"] == "gm"]

    def turn(self, seen: Json) -> Iterator[Wanted]:
        """An edit notifies nobody, so a player's turn gets a message beside the tracker."""
        current = seen["turn"] and seen["turn"]["current"]
        if (players := self._players_of(current)) and (sheet := self._public["characters"].get(current)):
            topic = f"turn:{seen['turn']['id']}"
            yield from self._calling(players, topic, f"It is {sheet['name']}'s turn.", [ACTIONS], is_public=True)

    def prompts(self, prompts: Json) -> Iterator[Wanted]:
        for id, prompt in prompts.items():
            # A seat's own answers can tell what is on its sheet, so these buttons have the catalogue's labels.
            buttons = [answer_button(self._run, self._commands[it]["label"], it, id) for it in prompt["answers"]]
            users = self._players_of(prompt["character"]) or self._gms
            topic = f"prompt:{id}:{digest(prompt['kind'], prompt['character'])}"
            is_public = self._public["prompts"].get(id, {}).get("question") == prompt["question"]
            yield from self._calling(users, topic, prompt["question"], buttons, is_public=is_public)

    def requests(self, requests: Json) -> Iterator[Wanted]:
        for id, request in requests.items():
            buttons = [answer_button(self._run, it.title(), it, id) for it in ("grant", "deny")]
            buttons.append(Button("What is asked?", "read", id))
            by_a_player = any(it["id"] == request["seat"] and it["role"] == "player" for it in self._seats.values())
            is_public = by_a_player and request["character"] in (None, *self._public["characters"])
            words = f"{request['name']} waits for the GM's word."
            yield from self._calling(self._gms, f"request:{id}", words, buttons, is_public=is_public)

    def disputes(self, disputes: list[Json]) -> Iterator[Wanted]:
        """What should have been played is not the table's to see, so it waits behind Review."""
        for it in disputes:
            buttons = [dispute_button(self._run, it, step.title(), step) for step in ("review", "reply", "withdraw")]
            words = f"{it['name']}'s dispute of entry {it['seq']} waits for the GM's word."
            yield from self._calling(
                self._gms, f"dispute:{it['raised_at']}", words, buttons, is_public=not it["secret"]
            )

    def _players_of(self, character: str | None) -> list[int]:
        return [user for user, it in self._seats.items() if it["role"] == "player" and character in it["characters"]]

    def _calling(
        self, users: list[int], topic: str, words: str, buttons: Sequence[Button], *, is_public: bool
    ) -> Iterator[Wanted]:
        if is_public:
            called = users[:_MAX_PINGS]
            yield TABLE, topic, Message(" ".join([*(f"<@{it}>" for it in called), plain(words)]), buttons, called)
        else:
            yield from ((user, topic, Message(plain(words), buttons)) for user in users)
