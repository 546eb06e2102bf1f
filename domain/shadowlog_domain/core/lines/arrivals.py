"""The lines that bring something in from outside the run: `bring in 2 guards`, `bring in Vee`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from shadowlog_domain.core.basics.choices import folded
from shadowlog_domain.core.lines.numbers import numbers_at
from shadowlog_domain.core.lines.refusals import Unread
from shadowlog_domain.core.lines.tokens import tokens_of

MAX_COPIES = 20


class Arrival(NamedTuple):
    words: str
    """What follows the verb."""
    run: str | None
    span: tuple[int, int]

    def among(self, names: Iterable[str]) -> tuple[str, int] | None:
        """The name that it means, and how many. None if it mentions none of them."""
        by_words = {folded(name): name for name in names}
        for words, count in self._readings():
            if name := next((by_words[it] for it in _singulars(words, count) if it in by_words), None):
                if count > MAX_COPIES:
                    raise Unread("limit_exceeded", f"Bring in {MAX_COPIES} at most at a time.", self.span)
                return name, count
        said = f" {folded(self.words)} "
        for words, name in by_words.items():
            if any(f" {words}{end} " in said for end in ("", "s", "es")):
                detail = f"I did not follow that. Type bring in {name}, or spawn for one of the game's own."
                raise Unread("invalid", detail, self.span)
        return None

    def _readings(self) -> Iterable[tuple[str, int]]:
        words, tokens = folded(self.words), tokens_of(self.words)
        yield words, 1
        yield re.sub("^(the|an?|another) ", "", words), 1
        for it in numbers_at(tokens, 0):
            if it.value.denominator == 1 and it.value > 0 and tokens[it.end :]:
                yield folded(self.words[tokens[it.end].start :]).removeprefix("more "), int(it.value)
        if times := re.fullmatch("(.+) [x\u00d7] ?([1-9][0-9]{0,5})", self.words, re.IGNORECASE):
            yield folded(times[1]), int(times[2])


def _singulars(words: str, count: int) -> tuple[str, ...]:
    return (words, words.removesuffix("s"), words.removesuffix("es")) if count > 1 else (words,)


def arrival_in(text: str) -> Arrival | None:
    tokens = tokens_of(text) if text.lstrip()[:5].lower() == "bring" else []
    keys = [it.key for it in tokens]
    if keys[:1] != ["bring"]:
        return None
    start, end, run = 1 + (keys[1:2] in (["in"], ["character"])), len(keys) - (keys[-1] == "please"), None
    if source := re.search(r" from (run )?(r[0-9a-f]+)$", " ".join(keys[:end])):
        end, run = end - len(source[0].split()), source[2]
    if start >= end:
        return None
    span = tokens[start].start, tokens[end - 1].end
    return Arrival(text[span[0] : span[1]].strip('"\u201c\u201d'), run, span)
