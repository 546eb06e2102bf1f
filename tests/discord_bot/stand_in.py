"""A stand-in for Discord on loopback: its HTTP API and its gateway, with their limits, and faults to order."""

import json
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web

from tests.discord_bot import limits, shapes

TOKEN = "the-bot-token-of-the-tests"
SECONDS_TO_ANSWER = 3


class Refusal(Exception):
    def __init__(self, status, code, message):
        self.status, self.body = status, {"code": code, "message": message}


@dataclass
class Fault:
    method: str
    path: str
    status: int | None
    """With None, the connection is cut."""
    code: int = 0
    times: int = 1
    carried_out: bool = False
    """Whether the request has its effect all the same."""


@dataclass
class Interaction:
    payload: dict
    user: str
    made_at: float = field(default_factory=time.monotonic)
    answer: dict | None = None
    messages: list = field(default_factory=list)


@dataclass
class Thread:
    """The bot lacks Manage Threads, as its invitation leaves it."""

    private: bool = False
    has_the_bot: bool = False
    archived: bool = False
    locked: bool = False


class StandIn:
    def __init__(self):
        self.users, self.commands, self.interactions = {}, {}, {}
        self.channels = {}
        """Each one's messages, by id."""
        self.threads = {}
        """The channels that are threads."""
        self.direct = {}
        """Each user's channel."""
        self.closed_to_direct_messages = set()
        self.shown = []
        """Everything ever shown, edits included, each with the user that it was for, or None for the whole channel."""
        self.pings, self.violations, self.faults, self.exchanges = [], [], [], []
        self.per_channel = (50, 1.0)
        """Requests, in so many seconds."""
        self.sessions = self.throttled = 0
        self._windows, self._nonces, self._events = defaultdict(list), {}, []
        self._ids = count(1200000000000000000)
        self._socket = None

    def new_id(self):
        return str(next(self._ids))

    async def start(self):
        app = web.Application()
        app.router.add_get("/gateway", self._gateway)
        message = "/channels/{channel}/messages/{message}"
        for method, path, handler in (
            ("GET", "/users/@me", lambda _: shapes.ME),
            ("GET", "/oauth2/applications/@me", lambda _: shapes.application()),
            ("PUT", "/applications/{application}/commands", self._put_commands),
            ("POST", "/users/@me/channels", self._open_direct),
            ("POST", "/interactions/{id}/{token}/callback", self._callback),
            ("POST", "/webhooks/{application}/{token}", self._follow_up),
            ("PATCH", "/webhooks/{application}/{token}/messages/@original", self._edit_original),
            ("PATCH", "/channels/{channel}", self._unarchive),
            ("PUT", "/channels/{channel}/thread-members/@me", self._join),
            ("GET", "/channels/{channel}/messages", self._history),
            ("POST", "/channels/{channel}/messages", self._send),
            ("PUT", "/channels/{channel}/messages/pins/{message}", self._pin),
            ("PATCH", message, self._edit),
            ("DELETE", message, self._delete),
            ("*", "/{path:.*}", self._unknown),
        ):
            app.router.add_route(method, f"/api/v10{path}", self._route(handler))
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        port = self._runner.addresses[0][1]
        self.api, self.gateway = f"http://127.0.0.1:{port}/api/v10", f"ws://127.0.0.1:{port}/gateway"

    async def stop(self):
        await self._runner.cleanup()

    # The gateway

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            op, data = (sent := frame.json())["op"], sent["d"]
            if op == 1:
                await socket.send_json({"op": 11})
            elif op == 2:
                self._events, self._socket = [], socket
                ready = {"v": 10, "user": shapes.ME, "guilds": [], "session_id": self.new_id()}
                application = {"id": shapes.APPLICATION, "flags": 0}
                await self.dispatch("READY", ready | {"resume_gateway_url": self.gateway, "application": application})
                self.sessions += 1
            elif op == 6:
                for missed in self._events[data["seq"] :]:
                    await socket.send_json(missed)
                self._socket = socket
                await self.dispatch("RESUMED", {})
                self.sessions += 1
        return socket

    async def dispatch(self, name, data):
        self._events.append({"op": 0, "t": name, "s": len(self._events) + 1, "d": data})
        if self._socket is not None and not self._socket.closed:
            await self._socket.send_json(self._events[-1])

    async def disconnect(self):
        socket, self._socket = self._socket, None
        await socket.close(code=4000)

    async def interact(self, user, payload):
        id, token = self.new_id(), f"token-{self.new_id()}"
        fixed = {"application_id": shapes.APPLICATION, "version": 1, "attachment_size_limit": 10 << 20}
        self.interactions[token] = made = Interaction(payload | fixed | {"id": id, "token": token}, user)
        await self.dispatch("INTERACTION_CREATE", made.payload)
        return made

    # What every request goes through

    def _route(self, handler):
        async def route(request):
            body = await request.json() if request.can_read_body else None
            fault, headers = self._fault_for(request), {"Via": "1.1 stand-in"}
            try:
                if "token" not in request.match_info:
                    if request.headers.get("Authorization") != f"Bot {TOKEN}":
                        raise Refusal(401, 0, "401: Unauthorized")
                    self._count(request, headers)
                answer = handler(body, **request.match_info) if not fault or fault.carried_out else None
                if fault and not fault.status:
                    request.transport.abort()
                elif fault:
                    raise (
                        _throttled(0.05, fault.code) if fault.status == 429 else Refusal(fault.status, fault.code, "No")
                    )
                status = 204 if answer is None else 200
            except limits.OverLimit as over:
                self.violations.append(str(over))
                status, answer = 400, {"code": 50035, "message": "Invalid Form Body"}
            except Refusal as refusal:
                status, answer = refusal.status, refusal.body
            self.throttled += status == 429
            self.exchanges.append((request.method, request.path.removeprefix("/api/v10"), body, status, answer))
            if answer is None:
                return web.Response(status=status, headers=headers)
            # The library reads JSON only if the content type has no charset.
            content = json.dumps(answer).encode()
            return web.Response(status=status, body=content, headers=headers | {"Content-Type": "application/json"})

        return route

    def _fault_for(self, request):
        for fault in self.faults:
            if fault.times and fault.method == request.method and re.search(fault.path, request.path):
                fault.times -= 1
                return fault
        return None

    def _count(self, request, headers):
        self._take("global", 50, 1.0)
        if channel := request.match_info.get("channel"):
            bucket = f"{request.method} {request.match_info.route.resource.canonical}"
            left, reset = self._take((bucket, channel), *self.per_channel)
            told = {"Bucket": bucket, "Limit": self.per_channel[0], "Remaining": left, "Reset-After": f"{reset:.3f}"}
            told["Reset"] = f"{time.time() + reset:.3f}"
            headers |= {f"X-RateLimit-{name}": str(value) for name, value in told.items()}

    def _take(self, bucket, most, seconds):
        now, window = time.monotonic(), self._windows[bucket]
        if window and now - window[0] >= seconds:
            window.clear()
        if len(window) >= most:
            raise _throttled(window[0] + seconds - now, is_global=bucket == "global")
        window.append(now)
        return most - len(window), window[0] + seconds - now

    # The routes

    def _unknown(self, _, path):
        raise limits.OverLimit(f"there is no route {path}")

    def _put_commands(self, body, application):
        for command in body:
            limits.check_command(command)
        self.commands = {it["name"]: shapes.command(self.new_id(), it) for it in body}
        return list(self.commands.values())

    def _open_direct(self, body):
        user = str(body["recipient_id"])
        channel = self.direct.setdefault(user, self.new_id())
        self.channels.setdefault(channel, {})
        return shapes.direct_channel(channel, self.users[user])

    def _callback(self, body, id, token):
        interaction, asked, kind = self.interactions[token], self.interactions[token].payload["type"], body["type"]
        if time.monotonic() - interaction.made_at > SECONDS_TO_ANSWER:
            self.violations.append(f"answered too late: {interaction.payload['data']}")
            raise Refusal(404, 10062, "Unknown interaction")
        if interaction.answer:
            raise limits.OverLimit("the interaction has already been acknowledged")
        if kind not in {2: (5, 9), 3: (5, 9), 4: (8,), 5: (5,)}[asked]:
            raise limits.OverLimit(f"an interaction of type {asked} is not answered with type {kind}")
        if kind == 8:
            limits.check_choices(body["data"]["choices"])
        if kind == 9:
            limits.check_modal(body["data"])
        self.shown.append((interaction.user, body))
        interaction.answer = body
        return {"interaction": {"id": id, "type": asked}}

    def _follow_up(self, body, application, token):
        interaction = self.interactions[token]
        if not interaction.messages:
            raise limits.OverLimit("a follow-up in place of the deferred answer is deprecated")
        return self._answer(interaction, body, body.get("flags", 0))

    def _edit_original(self, body, application, token):
        interaction = self.interactions[token]
        if not interaction.answer or interaction.answer["type"] != 5:
            raise limits.OverLimit("an edit of an answer that was not deferred")
        if interaction.messages:
            raise limits.OverLimit("an answer was written over")
        # It takes the place of "thinking", and is as private as that was.
        return self._answer(interaction, body, interaction.answer.get("data", {}).get("flags", 0))

    def _answer(self, interaction, body, flags):
        self._show(body, interaction.user if flags & shapes.EPHEMERAL else None)
        message = shapes.message(self.new_id(), interaction.payload["channel_id"], body | {"flags": flags})
        interaction.messages.append(message)
        return message

    def _unarchive(self, body, channel):
        self._channel(channel)
        if body != {"archived": False} or channel not in self.threads:
            raise limits.OverLimit("the bot may change a channel only by unarchiving a thread")
        thread = self.threads[channel]
        if thread.locked or not thread.has_the_bot:
            raise Refusal(403, 50001, "Missing Access")
        thread.archived = False
        return shapes.thread(channel, thread)

    def _join(self, _, channel):
        self._channel(channel)
        self._require_active(channel)
        self.threads[channel].has_the_bot = True

    def _history(self, _, channel):
        return list(self._channel(channel).values())[::-1][:50]

    def _send(self, body, channel):
        messages, reader = self._channel(channel), self._reader(channel)
        if reader in self.closed_to_direct_messages:
            raise Refusal(403, 50007, "Cannot send messages to this user")
        if thread := self.threads.get(channel):
            self._require_unlocked(channel)
            thread.archived, thread.has_the_bot = False, True
        if body.get("enforce_nonce") and body["nonce"] in self._nonces:
            return self._nonces[body["nonce"]]
        self._show(body, reader)
        message = self._nonces[body.get("nonce")] = shapes.message(self.new_id(), channel, body)
        messages[message["id"]] = message
        return message

    def _edit(self, body, channel, message):
        found = self._message(channel, message)
        self._require_active(channel)
        self._require_unlocked(channel)
        self._show(body, self._reader(channel))
        found |= shapes.body_of(body) | {"edited_timestamp": shapes.WHEN}
        return found

    def _pin(self, _, channel, message):
        found = self._message(channel, message)
        self._require_active(channel)
        found["pinned"] = True

    def _delete(self, _, channel, message):
        self._message(channel, message)
        if channel in self.threads and self.threads[channel].locked:
            self._require_active(channel)
        del self.channels[channel][message]

    def _require_active(self, channel):
        if channel in self.threads and self.threads[channel].archived:
            raise Refusal(400, 50083, "Thread is archived")

    def _require_unlocked(self, channel):
        if channel in self.threads and self.threads[channel].locked:
            raise Refusal(403, 160005, "Thread is locked")

    def _show(self, body, reader):
        limits.check_message(body)
        self.pings += limits.pinged_by(body)
        self.shown.append((reader, body))

    def _reader(self, channel):
        return next((user for user, theirs in self.direct.items() if theirs == channel), None)

    def _channel(self, id):
        if id not in self.channels:
            raise Refusal(404, 10003, "Unknown Channel")
        if (thread := self.threads.get(id)) and thread.private and not thread.has_the_bot:
            raise Refusal(403, 50001, "Missing Access")
        return self.channels[id]

    def _message(self, channel, id):
        if id not in self._channel(channel):
            raise Refusal(404, 10008, "Unknown Message")
        return self.channels[channel][id]


def _throttled(seconds, code=0, *, is_global=False):
    refusal = Refusal(429, code, "You are being rate limited.")
    refusal.body |= {"retry_after": seconds, "global": is_global}
    return refusal
