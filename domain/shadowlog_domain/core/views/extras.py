"""What `include` adds to served entries, so that a client need never ask again."""

from collections.abc import Iterable

from msgspec.structs import replace

from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.history import History, fold
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.log.source import Log
from shadowlog_domain.core.views.serving import Mark, Served, serve


def with_corrected(history: History, served: Served, seat: Seat) -> Served:
    marks: Iterable[Mark] = getattr(served, "corrects", None) or ()
    spans = (history.log.entries(mark.seq - 1, mark.through or mark.seq) for mark in marks)
    touched = tuple(serve(history, entry, seat) for span in spans for entry in span)
    return replace(served, corrected=touched) if touched else served


class CardWatcher:
    """Follows a run as the table saw it, and tells which cards differ from the last that it gave."""

    def __init__(self, log: Log, run: AnyRun, seat: Seat) -> None:
        self.run = run
        self.log = log
        self._look(seat)

    def with_cards(self, served: Served, seat: Seat, entries: Iterable[AnyEntry]) -> Served:
        """`entries` are those after the run that it has reached, up to the served one."""
        before, self.run = self.run, fold(self.log, self.run, entries)
        known = self._cards
        if (before.scene, self._seat) != (self.run.scene, seat):
            self._look(seat)
        view, is_redaction = self._view, self.run.redacted_upto > before.redacted_upto
        return replace(
            served,
            cards=tuple(card for id, card in self._cards.items() if is_redaction or known.get(id) != card),
            cards_gone=tuple(id for id in known if id not in self._cards),
            turn=view.shown_turn(),
            zones=tuple(view.zones.values()),
            clock=view.clock,
        )

    def _look(self, seat: Seat) -> None:
        self._seat, self._view = seat, self.run.scene.view(seat)
        self._cards = {card.id: card for card in self._view.cards()}
