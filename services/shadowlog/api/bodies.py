"""Decodes a body strictly, whatever its content type says. Litestar's own decoding takes "12" for 12."""

import json
import re
from itertools import accumulate
from typing import TypeVar

import msgspec

from shadowlog.errors import ServiceError
from shadowlog_domain.core.basics.validation import refusal_for, repeated_key

T = TypeVar("T")

MIB = 1 << 20
MAX_DEPTH = 32

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_FRACTION = re.compile(rb"[0-9]\.[0-9]")
_NOT_A_BRACKET = bytes(set(range(256)) - set(b"[]{}"))


def decode(data: bytes, decoder: msgspec.json.Decoder[T]) -> T:
    try:
        data = data.decode(json.detect_encoding(data)).encode()
        if not data.strip():
            raise ServiceError("malformed", "The body is empty, and should be a JSON object.")
        _refuse_depth(data)
        # First, since msgspec would report a wrong field before a syntax error, and keeps the last of two keys.
        if (key := repeated_key(data.decode())) is not None:
            raise ServiceError("malformed", f"The field {key!r:.80} is given twice.")
        if _FRACTION.search(data):
            data = msgspec.json.encode(_WHOLE_NUMBERS.decode(data))
        return decoder.decode(data)
    except msgspec.ValidationError as error:
        raise refusal_for(error) from None
    except UnicodeError:
        raise ServiceError("malformed", "The body is not UTF-8.") from None
    except (ValueError, msgspec.DecodeError) as error:
        raise ServiceError("malformed", f"The body is not JSON: {error}.") from None


def _refuse_depth(data: bytes) -> None:
    if data.count(b"{") + data.count(b"[") > MAX_DEPTH:
        brackets = _STRING.sub(b"", data).translate(None, _NOT_A_BRACKET)
        if any(depth > MAX_DEPTH for depth in accumulate(1 if bracket in b"[{" else -1 for bracket in brackets)):
            raise ServiceError("malformed", f"The body is nested more than {MAX_DEPTH} deep.")


def _whole_if_it_can_be(text: str) -> float:
    """Lua and spreadsheets write 4 as 4.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


_WHOLE_NUMBERS = msgspec.json.Decoder(float_hook=_whole_if_it_can_be)
