from contextlib import closing

import pytest

from shadowlog.storage.records import CarriedTo, EntryRange, RunStatus
from shadowlog.storage.store import open_store
from shadowlog.storage.unit_of_work import Conflict, UnitOfWork
from tests.support.backends import new_database


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, tmp_path):
    sqlite = request.param == "sqlite"
    location = str(tmp_path / "shadowlog.db") if sqlite else new_database(request.getfixturevalue("postgres_url"))
    with closing(open_store(location)) as store:
        yield store


def first_entry(store, line):
    store.entries("r1").append(work := UnitOfWork(), 1, line)
    store.feed.announce(work, EntryRange("admin", "r1", 1, 1))
    return work


def test_writing_again_after_a_lost_reply_is_no_conflict_even_once_the_outbox_is_emptied(store):
    store.commit(first_entry(store, b"ours"))
    assert store.feed.sequence()
    store.commit(first_entry(store, b"ours"))
    assert not store.feed.sequence()
    with pytest.raises(Conflict):
        store.commit(first_entry(store, b"theirs"))


def test_a_unit_of_work_that_loses_its_race_stores_none_of_its_rows(store):
    store.commit(first_entry(store, b"ours"))
    store.statuses.put(late := first_entry(store, b"theirs"), RunStatus("r1", True, 0, 0))
    with pytest.raises(Conflict):
        store.commit(late)
    assert store.statuses.get(run="r1") is None


def test_a_table_adds_once_replaces_and_is_read_whole_across_pages(store):
    rows = [CarriedTo(f"r{it % 7}", f"r{it:04}") for it in range(1200)]
    store.write(lambda work: [store.carried_to.add(work, row) for row in rows])
    with pytest.raises(Conflict):
        store.write(lambda work: store.carried_to.add(work, rows[0]))
    store.write(lambda work: store.carried_to.put(work, rows[0]))
    assert list(store.carried_to) == sorted(rows, key=lambda it: (it.run, it.later_run))
    assert store.carried_to.find(run="r3") == rows[3::7]


def test_sqlite_asks_for_the_sync_that_reaches_the_disk_on_macos(tmp_path):
    with closing(open_store(str(tmp_path / "shadowlog.db"))) as store:
        assert store.database.transaction(lambda execute: execute("PRAGMA fullfsync", ()).rows) == [(1,)]
