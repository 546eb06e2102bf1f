"""Checks that the characters that one run says it took from another are the ones that the other had."""

from msgspec.structs import replace

from shadowlog_domain.core.log.edits import Link
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.links import arrived, carried_then
from shadowlog_domain.core.redaction.typed_text import without_words
from shadowlog_domain.core.verify.chain import Failure


def link_failure(history: History, link: Link, source: History, scrubbed_from: int | None = None) -> Failure | None:
    """A scrubbed source has other hashes. Names are not compared, since either run may have redacted them."""
    keeps_its_hash = link.seq < (scrubbed_from or link.seq + 1)
    if not link.at <= link.seq <= source.run.seq or (keeps_its_hash and source.entry(link.seq).hash != link.hash):
        return Failure(link.into, f"Run {link.run} has no entry {link.seq} with the hash that this one names.")
    scene = history.scene_at(link.into)
    due = arrived(history.log.rules, carried_then(source, link), scene.clock)
    for id in link.characters:
        # The GM may bring someone in hidden.
        here, there = (it.get(id) and replace(it[id], hidden=False, ref=None) for it in (scene.characters, due))
        if without_words(here) != without_words(there):
            return Failure(
                link.into,
                f"The sheet of {scene.characters[id].name if here else id} is not the one that run {link.run} had.",
            )
    return None
