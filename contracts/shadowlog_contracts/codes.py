"""The stable codes that programs tell errors apart by."""

from typing import Literal

from shadowlog_domain.core.basics.refusal import RefusalCode

ServiceCode = Literal[
    "bad_export",
    "broken_rule",
    "cursor_past_head",
    "idempotency_key_reused",
    "internal",
    "malformed",
    "method_not_allowed",
    "not_found",
    "overloaded",
    "preview_needed",
    "rate_limited",
    "stale",
    "too_large",
    "unauthorized",
    "unavailable",
]
Code = RefusalCode | ServiceCode
