"""What this machine has seen of the database. It is kept outside it, so that it can tell when that has gone back."""

import hashlib
import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from platformdirs import user_data_path

from shadowlog.settings import is_postgres

log = logging.getLogger(__name__)


class _Seen(msgspec.Struct):
    cursor: int
    inode: int
    at: float


class Witness:
    def __init__(self, database: str, ticket_key: bytes) -> None:
        url = database if is_postgres(database) else ""
        folder = user_data_path("shadowlog") if url else Path(database).expanduser().parent
        stem = "postgresql" if url else Path(database).name
        self._seen = folder / f"{stem}.{hashlib.sha256(ticket_key + url.encode()).hexdigest()[:12]}.seen"
        self._ended = self._seen.with_suffix(".revoked")
        self._has_warned = False

    def cursor(self) -> int:
        """How far the feed had got."""
        return seen.cursor if (seen := self._read()) else 0

    def is_a_copy(self) -> bool:
        """As when a whole folder is put back. Either sign alone has innocent causes: some file systems, and chown."""
        if not (seen := self._read()):
            return False
        now = self._seen.stat()
        return now.st_ino != seen.inode and now.st_ctime > seen.at + 0.1

    def saw(self, cursor: int) -> None:
        draft = self._seen.with_suffix(f".{os.getpid()}")
        with self._writing():
            draft.touch(mode=0o600)
            draft.write_bytes(msgspec.json.encode(_Seen(cursor, draft.stat().st_ino, time.time())))
            draft.replace(self._seen)

    def key_ended(self, owner: str, key_hash: str, *, revoked: bool) -> None:
        """`owner` is the run or campaign of a seat, or the host itself. A key that is not `revoked` was replaced."""
        with self._writing(), self._ended.open("a") as file:
            file.write(f"{owner} {key_hash} {'revoked' if revoked else 'replaced'}\n")

    def ended_keys(self) -> Iterator[tuple[str, str, bool]]:
        with suppress(OSError):
            for line in self._ended.read_text().splitlines():
                with suppress(ValueError):  # A crash may have cut the last line short.
                    owner, key_hash, how = line.split()
                    yield owner, key_hash, how == "revoked"

    def _read(self) -> _Seen | None:
        with suppress(OSError, msgspec.MsgspecError):
            return msgspec.json.decode(self._seen.read_bytes(), type=_Seen)
        return None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with suppress(OSError):
            self._seen.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        try:
            yield
        except OSError as error:
            if not self._has_warned:
                log.warning("Cannot write in %s, so a restore may go unnoticed: %s", self._seen.parent, error.strerror)
            self._has_warned = True
