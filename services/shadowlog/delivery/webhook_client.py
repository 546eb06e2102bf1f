"""Sends one signed message, by the Standard Webhooks spec."""

import asyncio
import base64
import hmac
import secrets
import socket
import time
from collections.abc import Sequence
from email.utils import parsedate_to_datetime
from functools import cache
from ipaddress import ip_address
from typing import NamedTuple

import httpx
import msgspec

from shadowlog.clock import written
from shadowlog.delivery.addresses import Network, is_allowed
from shadowlog.storage.records import WebhookInfo

SEND_SECONDS = 15
"""The least that Standard Webhooks advises."""
_CONNECT_SECONDS = 4
"""For each address, so that one which hangs leaves time for the next."""


def new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


class Attempt(NamedTuple):
    status: int | None
    failure: str | None
    retry_after: float = 0
    """How many seconds the receiver asks to be left alone."""


class WebhookClient:
    """One for each webhook: connections are pooled by address, and two names at one address must not share one."""

    def __init__(self, webhook: WebhookInfo, allowed: Sequence[Network]) -> None:
        self._webhook = webhook
        self._allowed = allowed
        timeout = httpx.Timeout(SEND_SECONDS, connect=_CONNECT_SECONDS)
        self._http = httpx.AsyncClient(timeout=timeout, trust_env=False, follow_redirects=False, verify=_tls())

    async def aclose(self) -> None:
        await self._http.aclose()

    async def send(self, id: str, kind: str, data: object) -> Attempt:
        body, now = msgspec.json.encode({"type": kind, "timestamp": written(), "data": data}), int(time.time())
        key = base64.b64decode(self._webhook.secret.removeprefix("whsec_"))
        signature = base64.b64encode(hmac.digest(key, f"{id}.{now}.".encode() + body, "sha256")).decode()
        headers = {"webhook-id": id, "webhook-timestamp": str(now), "webhook-signature": f"v1,{signature}"}
        try:
            async with asyncio.timeout(SEND_SECONDS):
                return await self._post(body, headers | {"content-type": "application/json", "user-agent": "Shadowlog"})
        except (TimeoutError, httpx.TimeoutException):
            return Attempt(None, f"There was no answer in {SEND_SECONDS} seconds.")
        except (OSError, UnicodeError, httpx.HTTPError) as error:
            return Attempt(None, f"It could not be reached: {error}"[:300])

    async def _post(self, body: bytes, headers: dict[str, str]) -> Attempt:
        url = httpx.URL(self._webhook.url)
        name = url.raw_host.decode()
        found = await asyncio.get_running_loop().getaddrinfo(name, None, type=socket.SOCK_STREAM)
        addresses = [
            it for it in dict.fromkeys(str(info[4][0]) for info in found) if is_allowed(ip_address(it), self._allowed)
        ]
        attempt = Attempt(None, f"{url.host} has no public address, and the operator has not allowed its network.")
        for address in addresses:
            # By the address that was judged, since the name could resolve to another a moment later.
            pinned, named = url.copy_with(host=address), headers | {"host": url.netloc.decode()}
            try:
                async with self._http.stream(
                    "POST", pinned, content=body, headers=named, extensions={"sni_hostname": name}
                ) as answer:
                    redirect = " Redirects are not followed." if answer.is_redirect else ""
                    return Attempt(
                        answer.status_code,
                        None if answer.is_success else f"It answered {answer.status_code}.{redirect}",
                        seconds_asked_for(answer.headers.get("retry-after", "")),
                    )
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                attempt = Attempt(None, f"It could not be reached: {str(error) or 'it took too long'}"[:300])
        return attempt


def seconds_asked_for(retry_after: str) -> float:
    """The header holds seconds or a date. A day is the most that is granted."""
    try:
        seconds = (
            int(retry_after) if retry_after.isdigit() else parsedate_to_datetime(retry_after).timestamp() - time.time()
        )
    except (ValueError, OverflowError):
        return 0
    return max(0, min(seconds, 24 * 3600))


_tls = cache(httpx.create_ssl_context)
