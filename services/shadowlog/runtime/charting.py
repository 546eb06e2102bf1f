"""Keeps a run's trends up with its log, so that their first use is quick."""

from shadowlog.runtime.run_cache import CachedRun
from shadowlog.runtime.scheduler import Scheduler
from shadowlog.storage.stored_charts import kept_trends
from shadowlog_domain.core.basics.seats import ALL_SEEING
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.views.trends import viewer_of

CHARTED_EVERY = 50
_PAUSE = 0.5


def chart_at_the_next_pause(scheduler: Scheduler, cached: CachedRun) -> None:
    """Play comes first. Any other seat's trends are kept when it asks for them."""
    if cached.is_charting:
        return
    cached.is_charting, last_seen = True, cached.run.seq

    def chart() -> bool:
        nonlocal last_seen
        if last_seen != (last_seen := cached.run.seq):
            return False
        cached.is_charting = False
        if not cached.erased:
            kept_trends(scheduler.store, cached.id, History(cached.log, cached.run), viewer_of(ALL_SEEING))
        return True

    scheduler.later(chart, _PAUSE)
