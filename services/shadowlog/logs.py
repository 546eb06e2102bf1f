"""One JSON object a line, on standard error. Nothing here is given a key, a ticket, a path or a body."""

import asyncio
import json
import logging
import sys
from contextlib import suppress

import msgspec

from shadowlog.clock import written


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {"at": written(), "level": record.levelname.lower(), "message": record.getMessage()}
        if record.exc_info:
            line["error"] = self.formatException(record.exc_info)
        return json.dumps(line)


def log_as_json() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)


class AccessLog:
    """Writes many lines at a time: a system call for each request would cost a tenth of the throughput."""

    def __init__(self) -> None:
        self._lines: list[dict[str, object]] = []
        self._encoder = msgspec.json.Encoder()

    def add(self, line: dict[str, object]) -> None:
        if not self._lines:
            asyncio.get_running_loop().call_later(0.05, self.flush)
        self._lines.append(line)

    def flush(self) -> None:
        lines, self._lines = self._lines, []
        with suppress(OSError):  # A full disk must not stop the game.
            sys.stderr.buffer.write(self._encoder.encode_lines(lines))
            sys.stderr.buffer.flush()
