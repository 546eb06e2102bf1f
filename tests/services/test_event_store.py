from contextlib import closing

import pytest
from shadowlog.storage.event_store import Conflict, EventStore
from shadowlog.storage.outbox import outbox_row, sequence

from shadowlog.storage.records import EntryRange, Row


def test_writing_again_after_a_lost_reply_is_no_conflict_even_once_the_outbox_is_emptied(tmp_path):
    announced = outbox_row(EntryRange("admin", "r1", 1, 1))
    with closing(EventStore.open(str(tmp_path / "shadowlog.db"))) as events:
        events.write([Row("run:r1", 1, b"ours"), announced])
        assert sequence(events)
        events.write([Row("run:r1", 1, b"ours"), announced])
        assert not sequence(events)
        with pytest.raises(Conflict):
            events.write([Row("run:r1", 1, b"theirs"), announced])


def test_sqlite_asks_for_the_sync_that_reaches_the_disk_on_macos(tmp_path):
    with closing(EventStore.open(str(tmp_path / "shadowlog.db"))) as events:
        assert events.database.exclusively(lambda execute: execute("PRAGMA fullfsync", ())) == [(1,)]
