"""Reads exports from files, and keeps a long log on disk while it is checked."""

import io
import json
import tempfile
from array import array
from collections.abc import Iterator
from typing import IO, Self

from shadowlog.abandonment import stop_if_abandoned
from shadowlog_domain.core.log.entry import MAX_ENTRY_BYTES
from shadowlog_domain.core.verify.chain import VerificationError


class Spool:
    """A list of lines that holds only their offsets in memory."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(max_size=4 << 20)  # noqa: SIM115
        self._ends = array("q", [0])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def __del__(self) -> None:
        self._file.close()

    def __len__(self) -> int:
        return len(self._ends) - 1

    def append(self, line: bytes) -> None:
        if self._file.tell() != self._ends[-1]:
            self._file.seek(self._ends[-1])
        self._ends.append(self._ends[-1] + self._file.write(line))

    def __getitem__(self, index: int) -> bytes:
        stop_if_abandoned()
        self._file.seek(self._ends[index])
        return self._file.read(self._ends[index + 1] - self._ends[index])


def lines_of(file: IO[bytes]) -> Iterator[bytes]:
    """UTF-8 lines, whatever their ends. One that is too long for an entry is cut off just past the limit."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    text = io.TextIOWrapper(buffered, encoding=json.detect_encoding(buffered.peek(4)[:4]))
    try:
        while line := text.readline(MAX_ENTRY_BYTES + 3):
            yield line.encode()
    except UnicodeError:
        raise VerificationError(
            0, "This file is not UTF-8 text. Export it again, and do not save it from an editor."
        ) from None
