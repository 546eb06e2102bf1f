"""Formats 1 and 2 kept everything in streams. This moves what is no event into tables.

It can be cut short and run again. What needs a run's rules is for `application/upgrade.py`.
"""

from collections.abc import Callable
from typing import Any

import msgspec

from shadowlog.storage import records
from shadowlog.storage.backup import stream_names
from shadowlog.storage.records import DATABASE_FORMAT
from shadowlog.storage.store import Store
from shadowlog.storage.unit_of_work import UnitOfWork

_Move = Callable[[Store, UnitOfWork, str, dict[int, dict[str, Any]]], None]


def migrate(store: Store) -> None:
    if store.formatted.format == DATABASE_FORMAT:
        return
    with store.database.setting_up():
        for name in stream_names(store):
            kind, _, owner = name.partition(":")
            if kind in _MOVES:
                old, work = store.stream(name, bytes), UnitOfWork()
                rows = {version: msgspec.json.decode(data) for version, data in old.read()}
                if rows:  # Another node may have been first.
                    _MOVES[kind](store, work, owner, rows)
                old.remove(work)
                store.commit(work)
        store.change_meta(format=DATABASE_FORMAT)


def _as(kind: type[Any], row: dict[str, Any], **more: Any) -> Any:
    return msgspec.convert({name: value for name, value in (row | more).items() if name != "topic"}, kind)


def _latest(store: Store, id: str, kind: type[Any]) -> Any:
    return next((it for _, it in reversed(list(store.roster(id).read())) if isinstance(it, kind)), None)


def _listing(store: Store, work: UnitOfWork, host: str, rows: dict[int, dict[str, Any]]) -> None:
    for row in () if host else rows.values():
        if info := _latest(store, row["id"], records.RunInfo):
            store.runs.put(work, info)
            store.outdated.put(work, records.Outdated(info.id, store.formatted.format))


def _campaigns(store: Store, work: UnitOfWork, host: str, rows: dict[int, dict[str, Any]]) -> None:
    for row in () if host else rows.values():
        store.campaigns.put(work, _latest(store, row["id"], records.CampaignInfo))


def _status(store: Store, work: UnitOfWork, run: str, rows: dict[int, dict[str, Any]]) -> None:
    store.statuses.put(work, _as(records.RunStatus, rows[max(rows)], run=run))


def _carried(store: Store, work: UnitOfWork, run: str, rows: dict[int, dict[str, Any]]) -> None:
    for later in {row["id"] for row in rows.values()}:
        store.carried_to.put(work, records.CarriedTo(run, later))


def _adopted(store: Store, work: UnitOfWork, run: str, rows: dict[int, dict[str, Any]]) -> None:
    store.adoptions.put(work, records.Adoption(run, rows[1]["id"]))


def _once(store: Store, work: UnitOfWork, scope: str, rows: dict[int, dict[str, Any]]) -> None:
    for key, row in rows.items():
        store.keys_used.add(work, _as(records.KeyUsed, row, scope=scope, key=key))


def _webhook(store: Store, work: UnitOfWork, id: str, rows: dict[int, dict[str, Any]]) -> None:
    store.webhook_progress.put(work, _as(records.WebhookProgress, rows[max(rows)], webhook=id, version=1))


def _outbox(store: Store, work: UnitOfWork, _: str, rows: dict[int, dict[str, Any]]) -> None:
    for row in rows.values():
        store.feed.announce(work, _as(records.EntryRange, row))


def _unfinished(store: Store, work: UnitOfWork, _: str, rows: dict[int, dict[str, Any]]) -> None:
    for run, since in {row["run"]: since for since, row in rows.items()}.items():
        store.unfinished.put(work, records.Unfinished(run, since))


_MOVES: dict[str, _Move] = {
    "listing": _listing,
    "label": lambda *_: None,  # The roster has the same.
    "campaigns": _campaigns,
    "status": _status,
    "carried": _carried,
    "adopted": _adopted,
    "once": _once,
    "webhook": _webhook,
    "outbox": _outbox,
    "unfinished": _unfinished,
}
