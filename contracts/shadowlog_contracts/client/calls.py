"""What each call sends and when it may be tried again, written once for the blocking client and the async one."""

import uuid
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar, Unpack
from urllib.parse import quote

import httpx
import msgspec
from tenacity import RetryCallState, retry_if_exception, stop_after_attempt, wait_exponential, wait_random

from shadowlog_contracts.client.arguments import (
    CommandLike,
    Correcting,
    EditLike,
    EntryFilter,
    FeedPaging,
    Forking,
    Founding,
    Importing,
    Named,
    Opening,
    Paging,
    Playing,
    QueryLike,
    Reconfiguring,
    Referenced,
    Reseating,
    RunSearch,
    Seating,
    Subscribing,
    When,
)
from shadowlog_contracts.client.errors import DiceNeeded, Unavailable
from shadowlog_contracts.problems import Problem

_BACKOFF = wait_exponential(0.15, max=7) + wait_random(0, 0.2)

Json = dict[str, Any]
Faces = Sequence[int]
R = TypeVar("R")
"""A call's result: `Json`, or something to await for it."""


class Call(NamedTuple):
    method: str
    path: str
    query: Mapping[str, Any] = {}
    json: Json | None = None
    data: bytes | None = None
    idempotency_key: str | None = None
    throw: Callable[[DiceNeeded], Any] | None = None
    nulls: tuple[str, ...] = ()
    """Fields whose None is sent, rather than left out."""

    def request(self, http: httpx.Client | httpx.AsyncClient) -> httpx.Request:
        headers = {"Idempotency-Key": self.idempotency_key} if self.idempotency_key else {}
        headers |= {} if self.json is None else {"Content-Type": "application/json"}
        content = self.data if self.json is None else msgspec.json.encode(_given(self.json, self.nulls))
        return http.build_request(self.method, self.path, params=_given(self.query), content=content, headers=headers)

    def with_roll(self, faces: Faces) -> "Call":
        assert self.json
        return self._replace(json=self.json | {"dice": [*self.json["dice"], list(faces)]})

    def retrying(self, retries: int) -> dict[str, Any]:
        """Tenacity's settings. A call is tried again only if that cannot do anything twice."""

        def may_repeat(error: BaseException) -> bool:
            is_turned_away = getattr(error, "status", 0) == 429 or isinstance(error.__cause__, httpx.ConnectError)
            return is_turned_away or (
                isinstance(error, Unavailable) and (self.method == "GET" or bool(self.idempotency_key))
            )

        def wait(state: RetryCallState) -> float:
            error = state.outcome and state.outcome.exception()
            asked = isinstance(error, Problem) and not error.__cause__ and error.retry_after
            return max(asked or 0, _BACKOFF(state))

        return {
            "retry": retry_if_exception(may_repeat),
            "wait": wait,
            "stop": stop_after_attempt(retries + 1),
            "reraise": True,
        }


def _given(values: Mapping[str, Any], nulls: tuple[str, ...] = ()) -> Json:
    return {name: value for name, value in values.items() if value is not None or name in nulls}


def _key(given: str | None = None) -> str:
    return given or uuid.uuid4().hex


def _part(text: str) -> str:
    return quote(text, safe="")


class ServiceCalls(Generic[R]):
    def call(self, call: Call) -> R:
        raise NotImplementedError

    def me(self) -> R:
        return self.call(Call("GET", "/v1/me"))

    def rulesets(self) -> R:
        return self.call(Call("GET", "/v1/rulesets"))

    def ruleset(self, id: str) -> R:
        return self.call(Call("GET", f"/v1/rulesets/{_part(id)}"))

    def hosts(self) -> R:
        return self.call(Call("GET", "/v1/hosts"))

    def create_host(self, name: str) -> R:
        return self.call(Call("POST", "/v1/hosts", json={"name": name}))

    def revoke_host(self, id: str) -> R:
        return self.call(Call("DELETE", f"/v1/hosts/{_part(id)}"))

    def rekey_host(self, id: str) -> R:
        return self.call(Call("POST", f"/v1/hosts/{_part(id)}/key"))

    def campaigns(self, **page: Unpack[Paging]) -> R:
        return self.call(Call("GET", "/v1/campaigns", page))

    def create_campaign(self, name: str, ruleset: str | None = None, **more: Unpack[Founding]) -> R:
        return self.call(Call("POST", "/v1/campaigns", json={"name": name, "ruleset": ruleset, **more}))

    def import_campaign(self, export: bytes) -> R:
        return self.call(Call("POST", "/v1/campaigns/import", data=export))

    def campaign(self, id: str) -> "CampaignCalls[R]":
        return CampaignCalls(self, id)

    def feed(self, **page: Unpack[FeedPaging]) -> R:
        return self.call(Call("GET", "/v1/feed", page))

    def webhooks(self) -> R:
        return self.call(Call("GET", "/v1/webhooks"))

    def create_webhook(self, url: str, **more: Unpack[Subscribing]) -> R:
        return self.call(Call("POST", "/v1/webhooks", json={"url": url, **more}))

    def test_webhook(self, id: str) -> R:
        return self.call(Call("POST", f"/v1/webhooks/{_part(id)}/test"))

    def resume_webhook(self, id: str, after: int | None = None) -> R:
        return self.call(Call("POST", f"/v1/webhooks/{_part(id)}/resume", json={"after": after}))

    def rekey_webhook(self, id: str) -> R:
        return self.call(Call("POST", f"/v1/webhooks/{_part(id)}/key"))

    def delete_webhook(self, id: str) -> R:
        return self.call(Call("DELETE", f"/v1/webhooks/{_part(id)}"))

    def runs(self, **page: Unpack[RunSearch]) -> R:
        return self.call(Call("GET", "/v1/runs", page))

    def create_run(self, ruleset: str, name: str, *, idempotency_key: str | None = None, **more: Unpack[Opening]) -> R:
        return self.call(
            Call(
                "POST",
                "/v1/runs",
                json={"ruleset": ruleset, "name": name, **more},
                idempotency_key=_key(idempotency_key),
            )
        )

    def import_run(self, export: bytes, **more: Unpack[Named]) -> R:
        return self.call(Call("POST", "/v1/runs/import", more, data=export))


class CampaignCalls(Generic[R]):
    def __init__(self, client: ServiceCalls[R], id: str) -> None:
        self._client = client
        self.id = id

    def _call(self, method: str, path: str, **more: Any) -> R:
        return self._client.call(Call(method, f"/v1/campaigns/{_part(self.id)}{path}", **more))

    def summary(self) -> R:
        return self._call("GET", "")

    def change(self, **changes: Unpack[Reconfiguring]) -> R:
        return self._call("PATCH", "", json=changes, nulls=("ref",))

    def delete(self) -> R:
        return self._call("DELETE", "")

    def characters(self) -> R:
        return self._call("GET", "/characters")

    def export(self) -> R:
        return self._call("GET", "/export")

    def library(self) -> R:
        return self._call("GET", "/library")

    def keep(self, name: str, run: str, characters: Sequence[str] = (), things: Sequence[str] = ()) -> R:
        return self._call(
            "POST", "/library", json={"name": name, "run": run, "characters": characters, "things": things}
        )

    def discard(self, item: str) -> R:
        return self._call("DELETE", f"/library/{_part(item)}")

    def create_run(
        self,
        name: str,
        characters: Sequence[str] | None = None,
        *,
        idempotency_key: str | None = None,
        **more: Unpack[Referenced],
    ) -> R:
        return self._call(
            "POST",
            "/runs",
            json={"name": name, "characters": characters, **more},
            idempotency_key=_key(idempotency_key),
        )

    def members(self, *, ref: str | None = None) -> R:
        return self._call("GET", "/members", query={"ref": ref})

    def create_member(
        self,
        name: str,
        role: str,
        characters: Sequence[str] = (),
        *,
        idempotency_key: str | None = None,
        **more: Unpack[Seating],
    ) -> R:
        body = {"name": name, "role": role, "characters": characters, **more}
        return self._call("POST", "/members", json=body, idempotency_key=_key(idempotency_key))

    def change_member(self, id: str, **changes: Unpack[Reseating]) -> R:
        return self._call("PATCH", f"/members/{_part(id)}", json=changes, nulls=("ref", "expires_at"))

    def rekey_member(self, id: str) -> R:
        return self._call("POST", f"/members/{_part(id)}/key")

    def revoke_member(self, id: str) -> R:
        return self._call("DELETE", f"/members/{_part(id)}")


class RunCalls(Generic[R]):
    """Keyword arguments are the route's own query parameters or body fields."""

    def __init__(self, client: ServiceCalls[R], id: str, acting_as: str | None) -> None:
        self._client = client
        self.id = id
        self.acting_as = acting_as

    def _at(self, method: str, path: str, query: Mapping[str, Any] = {}, **more: Any) -> Call:
        return Call(method, f"/v1/runs/{_part(self.id)}{path}", {**query, "as": self.acting_as}, **more)

    def _call(self, method: str, path: str, query: Mapping[str, Any] = {}, **more: Any) -> R:
        return self._client.call(self._at(method, path, query, **more))

    def send(
        self,
        command: CommandLike,
        *,
        dice: Sequence[Faces] | None = None,
        throw_dice: Callable[[DiceNeeded], Any] | None = None,
        idempotency_key: str | None = None,
        **more: Unpack[Playing],
    ) -> R:
        """Plays a command: a dict, or one of the domain's own.

        `throw_dice` makes the dice the table's own: it is called for each roll that the rules ask for, and gives
        the faces. Give an `idempotency_key` when several clients may send the same thing.
        """
        return self._play({"command": command, **more}, dice, throw_dice, idempotency_key)

    def send_line(
        self,
        line: str,
        *,
        dice: Sequence[Faces] | None = None,
        throw_dice: Callable[[DiceNeeded], Any] | None = None,
        idempotency_key: str | None = None,
        confirm: str | None = None,
        **more: Unpack[Playing],
    ) -> R:
        """Plays a typed line. `help`, `log` and `recap` are answered with `{"help": text}`."""
        return self._play(
            {"line": line, **({"confirm": confirm} if confirm else {}), **more}, dice, throw_dice, idempotency_key
        )

    def _play(
        self,
        body: Json,
        dice: Sequence[Faces] | None,
        throw_dice: Callable[[DiceNeeded], Any] | None,
        idempotency_key: str | None,
    ) -> R:
        body |= {"dice": dice or [] if throw_dice else dice}
        return self._call("POST", "/commands", json=body, idempotency_key=_key(idempotency_key), throw=throw_dice)

    def check(self, command: CommandLike | str, *, odds: bool = False) -> R:
        """Of a command or a line. Nothing is stored or rolled."""
        body = {"line" if isinstance(command, str) else "command": command}
        return self._call("POST", "/commands/check", {"odds": odds}, json=body)

    def actions(self, character: str | None = None) -> R:
        return self._call("GET", "/actions", {"character": character})

    def completions(self, line: str) -> R:
        return self._call("GET", "/completions", {"line": line})

    def character_file(self, id: str) -> R:
        return self._call("GET", f"/characters/{_part(id)}/file")

    def query(self, query: QueryLike) -> R:
        return self._call("POST", "/queries", json={"query": query})

    def import_character(self, file: bytes, id: str | None = None, **more: Unpack[Importing]) -> R:
        return self._call("POST", "/characters/import", {"id": id, **more}, data=file, idempotency_key=_key())

    def preview(self, edits: Sequence[EditLike], *, settles: Sequence[int] | None = None) -> R:
        return self._call("POST", "/corrections/preview", json={"edits": edits, "settles": settles})

    def correct(
        self, edits: Sequence[EditLike], *, idempotency_key: str | None = None, **more: Unpack[Correcting]
    ) -> R:
        return self._call("POST", "/corrections", json={"edits": edits, **more}, idempotency_key=_key(idempotency_key))

    def summary(self) -> R:
        return self._call("GET", "")

    def change(self, **changes: Unpack[Named]) -> R:
        return self._call("PATCH", "", json=changes, nulls=("ref",))

    def recap(self, *, secrets: bool = False, days: int | None = None) -> R:
        return self._call("GET", "/recap", {"secrets": secrets, "days": days})

    def state(self, **moment: Unpack[When]) -> R:
        return self._call("GET", "/state", moment)

    def cards(self, **moment: Unpack[When]) -> R:
        return self._call("GET", "/cards", moment)

    def trends(self) -> R:
        return self._call("GET", "/trends")

    def character(self, id: str, **moment: Unpack[When]) -> R:
        return self._call("GET", f"/characters/{_part(id)}", moment)

    def character_history(self, id: str, **page: Unpack[Paging]) -> R:
        return self._call("GET", f"/characters/{_part(id)}/history", page)

    def gauge_history(self, character: str, gauge: str) -> R:
        return self._call("GET", f"/characters/{_part(character)}/gauges/{_part(gauge)}")

    def entries(self, **page: Unpack[EntryFilter]) -> R:
        return self._call("GET", "/entries", page)

    def entry(self, seq: int) -> R:
        return self._call("GET", f"/entries/{seq}")

    def audit(self) -> R:
        return self._call("GET", "/audit")

    def ticket(self) -> R:
        return self._call("POST", "/tickets")

    def seats(self, *, ref: str | None = None) -> R:
        return self._call("GET", "/seats", {"ref": ref})

    def create_seat(
        self,
        name: str,
        role: str,
        characters: Sequence[str] = (),
        *,
        idempotency_key: str | None = None,
        **more: Unpack[Seating],
    ) -> R:
        body = {"name": name, "role": role, "characters": characters, **more}
        return self._call("POST", "/seats", json=body, idempotency_key=_key(idempotency_key))

    def change_seat(self, id: str, **changes: Unpack[Reseating]) -> R:
        return self._call("PATCH", f"/seats/{_part(id)}", json=changes, nulls=("ref", "expires_at"))

    def rekey_seat(self, id: str) -> R:
        return self._call("POST", f"/seats/{_part(id)}/key")

    def revoke_seat(self, id: str) -> R:
        return self._call("DELETE", f"/seats/{_part(id)}")

    def find_words(self, words: str | None = None, seq: int | None = None) -> R:
        return self._call("POST", "/redactions/preview", json={"words": words, "seq": seq})

    def fork(self, **more: Unpack[Forking]) -> R:
        return self._call("POST", "/forks", json=more)

    def delete(self, *, roll_back: bool | None = None) -> R:
        return self._call("DELETE", "", {"roll_back": roll_back})
