"""Draws cards as lines of markup. A rule set lays its own cards out, so this knows none of them."""

from collections.abc import Iterator

from shadowlog_contracts.client import Json
from shadowlog_discord.text import plain


def heading(card: Json) -> str:
    """A subtitle often names the worst condition, which is then not said twice."""
    said = card["subtitle"].split(", ")
    conditions = ", ".join(dict.fromkeys(it["label"] for it in card["conditions"] if it["label"] not in said))
    parts = f"**{plain(card['title'], 200)}**", plain(card["subtitle"], 200), plain(conditions, 400)
    return " · ".join(filter(None, parts))


def card_lines(card: Json) -> Iterator[str]:
    yield heading(card)
    for section in card["sections"]:
        if section["gauges"]:
            yield f"> *{plain(section['title'], 200)}*: {plain('; '.join(map(_gauge, section['gauges'])))}"


def _gauge(gauge: Json) -> str:
    value, limit = gauge["value"], gauge["limit"]
    if gauge["shape"] == "line":
        reading = ""
    elif gauge["shape"] == "ladder":
        reading = "".join(gauge["steps"][value : value + 1])
    else:
        reading = str(value) if limit is None else f"{value}/{limit}"
    return " ".join(filter(None, (gauge["label"], reading, gauge["text"] and f"({gauge['text']})")))
