"""Users' text made safe for a terminal or for Markdown, and the recap written as Markdown."""

import re
from itertools import groupby

from shadowlog_domain.core.views.recap import Recap

# Control characters, line separators, and the marks that turn the direction of text round.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
# Colons and at signs too, since some wikis make links of addresses and mentions.
_MARKUP = re.compile(r"[\\`*_{}\[\]|~$@^]|#(?=\w|#|$)|^[#+]|([=%])(?=\1)|:(?=[^\s0-9])|(?<=www)\.")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def printable(text: str) -> str:
    """One line, in which whatever could drive a terminal is spelled out instead."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text)).translate(_ENTITIES)


def recap_as_markdown(recap: Recap) -> str:
    blocks = [f"# {escaped(recap.name)}"]
    for day in recap.days:
        blocks.append(f"## Day {day.day}")
        for kind, beats in groupby(day.beats, key=lambda beat: beat.kind):
            if kind == "action":
                blocks.append("\n".join(f"- {_inline(beat.text)}" for beat in beats))
            elif kind == "remark":
                blocks += (f"> **{_inline(beat.speaker or '')}:** {_inline(beat.text)}" for beat in beats)
            else:
                blocks += (_inline(line) for beat in beats for line in beat.text.splitlines() if line.strip())
    return "\n\n".join(blocks) + "\n"


def _inline(text: str) -> str:
    """On one line, which cannot be taken for the start of a list."""
    return re.sub(r"^([0-9]*)([-.])", r"\1\\\2", escaped(" ".join(text.split())))
