"""Release 2 stored redacted words, and searched every answer for them. Here they become masks, once."""

from contextlib import suppress

from shadowlog_domain.core.log.deciding import Decision
from shadowlog_domain.core.log.entry import Redaction
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.redaction.following import Followed, NeedsTheWords
from shadowlog_domain.core.redaction.places import Eraser
from shadowlog_domain.core.redaction.redact import erased_and_followed, with_masks


def with_old_words_masked(history: History, decision: Decision) -> Decision:
    """The decision's entry masks each place where they were typed."""
    return with_masks(history, decision, _followed(history)) if history.run.unmasked_words else decision


def as_served(history: History) -> History:
    """For an export that is only read."""
    if not history.run.unmasked_words:
        return history
    followed = _followed(history)
    return History(followed.log, followed.run)


def without_old_words(history: History, name: str) -> str:
    """For what is kept beside the log: the name of the run, or of a seat."""
    words = history.run.unmasked_words
    return Eraser(history, words, None, whole=True).erased(name)[:200] if words else name


def _followed(history: History) -> Followed:
    def erase(eraser: Eraser) -> None:
        for entry in history.log.entries(0, history.run.seq):
            eraser.erase(entry, lambda place, text: True, ref=True, sender=True)

    with suppress(NeedsTheWords):
        return erased_and_followed(history, history.run.unmasked_words, erase, whole=True)
    followed, removable = Followed(Redaction(), history.run, history.log), list[str]()
    for word in history.run.unmasked_words:  # Some are the game's own, which the rules read.
        with suppress(NeedsTheWords):
            followed = erased_and_followed(history, [*removable, word], erase, whole=True)
            removable.append(word)
    return followed
