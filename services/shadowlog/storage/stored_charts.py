"""One run's checkpoints of trends. Each is checked against the log and the code before it is used."""

import hashlib
from contextlib import suppress
from functools import partial

import msgspec

from shadowlog.storage.records import ChartsKept
from shadowlog.storage.store import StorageError, Store
from shadowlog.storage.stored_log import build_of
from shadowlog.storage.unit_of_work import Conflict
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.views.trends import Charts, Trend, trends


def kept_trends(store: Store, run: str, history: History, viewer: Seat, *, is_new: bool = False) -> tuple[Trend, ...]:
    """It brings the viewer's checkpoint up to the head too. A run that `is_new` does not exist yet."""
    key = hashlib.sha256(msgspec.json.encode(viewer)).hexdigest()[:16]
    known, build = Charts(), build_of(history.log.rules)
    with suppress(msgspec.MsgspecError):
        if (kept := store.charts.get(run=run, viewer=key)) and kept.build == build:
            known = msgspec.json.decode(kept.charts, type=Charts)
    found, charts = trends(history, viewer, known)
    if charts is not known:
        with suppress(Conflict, StorageError):
            store.write(
                partial(store.charts.put, record=ChartsKept(run, key, build, msgspec.Raw(msgspec.json.encode(charts))))
            )
            if not (is_new or store.roster(run).at(1)):  # Afterwards, since an erasure could come at any moment.
                store.write(partial(store.charts.remove, run=run))
                store.purge()
    return found
