"""Problems as exceptions to catch by kind. Each is a `Problem`, with `code`, `detail` and `pointer`."""

from typing import Any

import httpx

from shadowlog_contracts.problems import Problem


class Unauthorized(Problem):
    """The key is missing, unknown or revoked."""


class Forbidden(Problem):
    """It is not this seat's to do."""


class NotFound(Problem):
    """It is unknown, or somebody else's."""


class Refused(Problem):
    """It is invalid or against the rules. Nothing was stored."""

    @property
    def choices(self) -> list[dict[str, Any]]:
        """What a name could be, each with `value` and `label`."""
        return list(self.more.get("choices", ()))

    def in_full(self) -> list[str]:
        """For a person: the line with its fault marked, the reason, and for a line those that would work."""
        lines = [it["label"] for it in self.choices] if "span" in self.more else []
        return [*filter(None, [self.more.get("marked")]), self.detail, *(f"Try: {line}" for line in lines)]


class DiceNeeded(Refused):
    """Throw `count` dice of `sides` sides for `label`."""

    @property
    def label(self) -> str:
        return str(self.more["label"])

    @property
    def count(self) -> int:
        return int(self.more["count"])

    @property
    def sides(self) -> int:
        return int(self.more["sides"])


class Stale(Problem):
    """The run has moved on from the seq in `expect`."""


class PreviewNeeded(Problem):
    """The correction has knock-on effects."""

    @property
    def preview(self) -> dict[str, Any]:
        return self.more


class Unavailable(Problem):
    """The service was busy or out of reach for as long as the client kept trying."""


_KINDS: dict[object, type[Problem]] = {
    "dice_needed": DiceNeeded,
    "preview_needed": PreviewNeeded,
    "stale": Stale,
    401: Unauthorized,
    403: Forbidden,
    404: NotFound,
    422: Refused,
} | dict.fromkeys((429, 502, 503, 504), Unavailable)


def problem_in(response: httpx.Response) -> Problem:
    status, wait = response.status_code, response.headers.get("retry-after", "")
    is_ours = response.headers.get("content-type", "").startswith("application/problem+json")
    body: dict[str, Any] = response.json() if is_ours else {"code": "unavailable", "detail": f"HTTP {status}"}
    kind = _KINDS.get(body["code"]) or _KINDS.get(status, Problem)
    more = {name: body[name] for name in body.keys() - {"type", "title", "status", "code", "detail", "pointer"}}
    return kind(
        body["code"],
        body["detail"],
        pointer=body.get("pointer"),
        retry_after=int(wait) if wait.isdigit() else None,
        status=status,
        more=more,
    )
