"""Errors, as RFC 9457 problems. Programs go by `code`; `detail` is for people."""

from typing import Any, get_args

from shadowlog_contracts.codes import Code, ServiceCode
from shadowlog_domain.core.basics.refusal import RefusalCode

CODES: dict[Code, tuple[int, str]] = {
    "malformed": (400, "The request cannot be read"),
    "unauthorized": (401, "No valid key"),
    "forbidden": (403, "Not this seat's to do"),
    "not_found": (404, "Unknown, or not yours"),
    "method_not_allowed": (405, "Not a method of this route"),
    "stale": (409, "The run has moved on"),
    "preview_needed": (409, "The correction has knock-on effects"),
    "too_large": (413, "The body is too large"),
    "invalid": (422, "A field is wrong"),
    "against_the_rules": (422, "Against the rules"),
    "ambiguous": (422, "That could mean more than one thing"),
    "bad_dice": (422, "The table dice do not fit"),
    "bad_edit": (422, "That edit cannot be made"),
    "bad_export": (422, "The export does not verify"),
    "bad_notation": (422, "The dice notation cannot be read"),
    "broken_rule": (422, "The rule set has a fault"),
    "cursor_past_head": (422, "There is no such entry yet"),
    "dice_needed": (422, "More table dice are needed"),
    "duplicate_id": (422, "That id is taken"),
    "idempotency_key_reused": (422, "The idempotency key was used for another request"),
    "incapacitated": (422, "The character cannot act"),
    "limit_exceeded": (422, "Over a limit"),
    "not_enough": (422, "The character cannot pay for it"),
    "prompt_open": (422, "A prompt is waiting"),
    "run_closed": (422, "The run is closed"),
    "too_soon": (422, "Not yet"),
    "unknown_character": (422, "No such character"),
    "unknown_id": (422, "No such thing in this run"),
    "rate_limited": (429, "Too many requests"),
    "internal": (500, "A bug in the service"),
    "overloaded": (503, "Too much is waiting"),
    "unavailable": (503, "The service cannot answer for now"),
}
assert set(CODES) == {*get_args(RefusalCode), *get_args(ServiceCode)}


class Problem(Exception):
    """What the API answers and the client raises. `more` holds the members particular to a code."""

    def __init__(
        self,
        code: Code,
        detail: str,
        *,
        pointer: str | None = None,
        retry_after: int | None = None,
        status: int | None = None,
        more: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.pointer = pointer
        self.status = status or CODES[code][0]
        self.retry_after = retry_after or (1 if self.status in (429, 503) else None)
        self.more = more or {}

    def body(self) -> dict[str, Any]:
        standard = {
            "type": f"urn:shadowlog:problem:{self.code}",
            "title": CODES[self.code][1],
            "status": self.status,
            "code": self.code,
            "detail": self.detail,
        }
        return standard | ({"pointer": self.pointer} if self.pointer is not None else {}) | self.more
