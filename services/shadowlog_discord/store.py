"""What the bot must remember over a restart, in one SQLite file. It holds ids and digests, and no words or keys."""

import sqlite3
from pathlib import Path
from typing import NamedTuple

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS bindings (channel INTEGER PRIMARY KEY, game TEXT NOT NULL UNIQUE, run TEXT NOT NULL UNIQUE);
CREATE TABLE IF NOT EXISTS players (game TEXT, user INTEGER, seat TEXT NOT NULL, PRIMARY KEY (game, user));
CREATE TABLE IF NOT EXISTS followed (run TEXT PRIMARY KEY, game TEXT NOT NULL, seat TEXT NOT NULL, after INTEGER);
CREATE TABLE IF NOT EXISTS posts (
    run TEXT, reader INTEGER, topic TEXT, channel INTEGER NOT NULL, message INTEGER, digest TEXT NOT NULL,
    PRIMARY KEY (run, reader, topic)
);
"""

TABLE = 0
"""The reader of whatever goes to the channel. Any other reader is a user's id."""

OWED = ""
"""The digest of a message that Discord would not let the bot change."""


class Binding(NamedTuple):
    channel: int
    game: str
    """The id of the run, or of the campaign that it belongs to."""
    run: str

    @property
    def is_campaign(self) -> bool:
        return self.game != self.run


class Followed(NamedTuple):
    run: str
    game: str
    seat: str
    """A spectator's, through which the channel sees the run."""
    after: int
    """The last seq that has been told."""


class Subject(NamedTuple):
    """What a message is about, and who reads it. There is one message for each."""

    run: str
    reader: int
    topic: str


class Post(NamedTuple):
    channel: int
    message: int | None
    """None from just before it is sent until Discord has answered."""
    digest: str


class Store:
    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect(path, isolation_level=None)
        self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def bind(self, binding: Binding) -> None:
        """A run is played in one channel, so this takes it from any other. Its players come with it."""
        self._db.execute("UPDATE OR IGNORE players SET game = ? WHERE game = ?", (binding.game, binding.run))
        self._db.execute("UPDATE followed SET game = ? WHERE run = ?", (binding.game, binding.run))
        self._db.execute("REPLACE INTO bindings VALUES (?, ?, ?)", binding)

    def unbind(self, channel: int) -> None:
        self._db.execute("DELETE FROM bindings WHERE channel = ?", (channel,))

    def binding_at(self, channel: int) -> Binding | None:
        row = self._db.execute("SELECT * FROM bindings WHERE channel = ?", (channel,)).fetchone()
        return Binding(*row) if row else None

    def binding_of(self, game: str) -> Binding | None:
        row = self._db.execute("SELECT * FROM bindings WHERE game = ?", (game,)).fetchone()
        return Binding(*row) if row else None

    def bindings(self) -> list[Binding]:
        return [Binding(*row) for row in self._db.execute("SELECT * FROM bindings")]

    def seat(self, game: str, user: int, seat: str) -> None:
        self._db.execute("REPLACE INTO players VALUES (?, ?, ?)", (game, user, seat))

    def unseat(self, game: str, user: int) -> None:
        self._db.execute("DELETE FROM players WHERE game = ? AND user = ?", (game, user))

    def seats(self, game: str) -> dict[int, str]:
        """By user."""
        return dict(self._db.execute("SELECT user, seat FROM players WHERE game = ?", (game,)))

    def follow(self, followed: Followed) -> None:
        self._db.execute("REPLACE INTO followed VALUES (?, ?, ?, ?)", followed)

    def followed(self) -> dict[str, Followed]:
        """By run."""
        return {row[0]: Followed(*row) for row in self._db.execute("SELECT * FROM followed")}

    def note_post(self, subject: Subject, post: Post) -> None:
        self._db.execute("REPLACE INTO posts VALUES (?, ?, ?, ?, ?, ?)", (*subject, *post))

    def forget_post(self, subject: Subject) -> None:
        self._db.execute("DELETE FROM posts WHERE run = ? AND reader = ? AND topic = ?", subject)

    def post(self, subject: Subject) -> Post | None:
        query = "SELECT channel, message, digest FROM posts WHERE run = ? AND reader = ? AND topic = ?"
        row = self._db.execute(query, subject).fetchone()
        return Post(*row) if row else None

    def subjects(self, run: str, kind: str) -> list[Subject]:
        """Those whose topic starts so."""
        query = "SELECT run, reader, topic FROM posts WHERE run = ? AND topic GLOB ?"
        return [Subject(*row) for row in self._db.execute(query, (run, f"{kind}*"))]

    def owed(self, run: str) -> list[tuple[Subject, int]]:
        """Each with its channel."""
        query = "SELECT run, reader, topic, channel FROM posts WHERE run = ? AND digest = ?"
        return [(Subject(*row[:3]), row[3]) for row in self._db.execute(query, (run, OWED))]

    def direct_channel(self, user: int) -> int | None:
        row = self._db.execute("SELECT channel FROM posts WHERE reader = ? LIMIT 1", (user,)).fetchone()
        return row[0] if row else None

    def knows_message(self, message: int) -> bool:
        return self._db.execute("SELECT 1 FROM posts WHERE message = ?", (message,)).fetchone() is not None
