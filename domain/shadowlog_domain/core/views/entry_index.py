"""Which entries name a character or hold a type of event, so that a filtered page need not read the rest."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from shadowlog_domain.core.basics.mentions import mentions
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.views.projection import Parts, blocks, kept

_Term = tuple[str, str]


def candidates(history: History, character: str | None, event: str | None, parts: Parts, after: int) -> Iterator[int]:
    """It goes by every version of every entry, secrets included. So a seat's filter must follow it."""
    asked = [term for term in (("character", character or ""), ("event", event or "")) if term[1]]
    for start, upto in blocks(history, after):
        index = dict(kept(parts, history, "index", upto, partial(_index_of, history, start, upto)))
        first, *others = (index.get(term, ()) for term in asked)
        yield from (seq for seq in first if seq > after and all(seq in other for other in others))


def _index_of(history: History, after: int, upto: int) -> tuple[tuple[_Term, tuple[int, ...]], ...]:
    index: dict[_Term, dict[int, None]] = defaultdict(dict)
    for entry in history.log.entries(after, upto):
        for events in (entry.events, *(result.events for _, result in history.results(entry.seq))):
            for event in events:
                for term in (("event", tag_of(type(event))), *(("character", id) for id in mentions(event))):
                    index[term][entry.seq] = None
    return tuple((term, tuple(seqs)) for term, seqs in index.items())
