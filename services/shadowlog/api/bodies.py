"""Reads a request's body strictly, whatever its content type says."""

import codecs
import json
import re
from collections.abc import AsyncIterator
from itertools import accumulate
from typing import Any, TypeVar

import msgspec
from litestar.types import Receive

from shadowlog_contracts.problems import Problem
from shadowlog_domain.core.reading import refusal_for

T = TypeVar("T")

MIB = 1 << 20
DEEPEST = 32

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_A_BRACKET = bytes(set(range(256)) - set(b"[]{}"))


async def chunks(receive: Receive, declared: str | None, limit: int) -> AsyncIterator[bytes]:
    size = int(declared) if declared and declared.isdigit() else 0
    received, more = 0, True
    while more and max(size, received) <= limit:
        message = await receive()
        if message["type"] != "http.request":
            raise Problem("malformed", "The connection closed before the body was whole.")
        more = message.get("more_body", False)
        received += len(message["body"])
        yield message["body"]
    if max(size, received) > limit:
        raise Problem("too_large", f"The body is larger than {limit // MIB} MiB.")


def decode(data: bytes, decoder: msgspec.json.Decoder[T]) -> T:
    try:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data = data.decode("utf-16").encode()
        data = data.removeprefix(codecs.BOM_UTF8)
        if not data.strip():
            raise Problem("malformed", "The body is empty, and should be a JSON object.")
        _refuse_depth(data)
        # First, since msgspec would report a wrong field before a syntax error, and keeps the last of two keys.
        _SYNTAX.decode(data.decode())
        return decoder.decode(data)
    except msgspec.ValidationError as error:
        raise refusal_for(error) from None
    except UnicodeError:
        raise Problem("malformed", "The body is not UTF-8.") from None
    except (ValueError, msgspec.DecodeError) as error:
        raise Problem("malformed", f"The body is not JSON: {error}.") from None


def _refuse_depth(data: bytes) -> None:
    if data.count(b"{") + data.count(b"[") > DEEPEST:
        brackets = _STRING.sub(b"", data).translate(None, _NOT_A_BRACKET)
        if any(depth > DEEPEST for depth in accumulate(1 if bracket in b"[{" else -1 for bracket in brackets)):
            raise Problem("malformed", f"The body is nested more than {DEEPEST} deep.")


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> None:
    seen = set()
    for key, _ in pairs:
        if key in seen:
            raise Problem("malformed", f"The field {key!r:.80} is given twice.")
        seen.add(key)


_SYNTAX = json.JSONDecoder(object_pairs_hook=_refuse_repeats, parse_int=len)
