"""A run told as text or as Markdown. Everything from the log passes through `printable`, and then the escaper."""

from collections.abc import Iterator

from shadowlog.text import escaped, printable
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.rules.cards import Card, Gauge
from shadowlog_domain.core.views.serving import ServedEntry, serve


def as_text(history: History, reader: Seat) -> Iterator[str]:
    yield printable(f"{history.run.name} ({history.log.rules.name})")
    yield ""
    for entry in _entries(history, reader):
        notes = "".join(f"[{note}] " for note in _notes(entry))
        yield printable(f"{entry.seq:>5}  {entry.by.name}: {notes}{entry.text}")
        if entry.rolls:
            yield printable(f"{'':7}{_dice(entry)}")
    for card in _cards(history, reader):
        yield ""
        yield from map(printable, card_lines(card))


def card_lines(card: Card) -> list[str]:
    return [_heading(card), *(f"  {title}: {gauges}" for title, gauges in _sections(card))]


def as_markdown(history: History, reader: Seat) -> Iterator[str]:
    yield f"# {escaped(history.run.name)}\n"
    yield f"Played under {escaped(history.log.rules.name)}.\n"
    for entry in _entries(history, reader):
        told = escaped(entry.text).strip()
        told = f"~~{told}~~" if entry.status in ("voided", "dropped") else told
        asides = [*_notes(entry), *([_dice(entry)] if entry.rolls else [])]
        aside = f" *({escaped('; '.join(asides))})*" if asides else ""
        yield f"- **{entry.seq}** {escaped(entry.by.name)}: {told}{aside}"
    for card in _cards(history, reader):
        yield f"\n## {escaped(_heading(card))}\n"
        for title, gauges in _sections(card):
            yield f"- **{escaped(title)}**: {escaped(gauges)}"


def _entries(history: History, reader: Seat) -> Iterator[ServedEntry]:
    served = (serve(history, entry, reader) for entry in history.log.entries(0, history.run.seq))
    return (entry for entry in served if isinstance(entry, ServedEntry))


def _cards(history: History, reader: Seat) -> tuple[Card, ...]:
    cards: tuple[Card, ...] = history.run.scene.view(reader).cards()
    return cards


def _notes(entry: ServedEntry) -> Iterator[str]:
    if entry.secret:
        yield "secret"
    if entry.status != "standing":
        yield f"{entry.status} by {entry.corrected_by}" if entry.corrected_by else entry.status
    for mark in entry.corrects or ():
        yield f"{mark.seq}{f' to {mark.through}' if mark.through else ''} {mark.status}"
    if entry.inserted_after:
        yield f"inserted after {entry.inserted_after}"


def _dice(entry: ServedEntry) -> str:
    return "; ".join(
        f"{roll.caption} {len(roll.faces)}d{roll.sides} {' '.join(map(str, roll.faces))}"
        + ("" if roll.source == "service" else f", {roll.source} dice")
        for roll in entry.rolls
    )


def _heading(card: Card) -> str:
    return f"{card.title}, {card.subtitle}" if card.subtitle else card.title


def _sections(card: Card) -> Iterator[tuple[str, str]]:
    return ((section.title, "; ".join(map(_gauge, section.gauges))) for section in card.sections if section.gauges)


def _gauge(gauge: Gauge) -> str:
    if gauge.shape == "line":
        reading = ""
    elif gauge.shape == "ladder":
        reading = " ".join(gauge.steps[gauge.value : gauge.value + 1])
    else:
        reading = str(gauge.value) if gauge.limit is None else f"{gauge.value}/{gauge.limit}"
    return " ".join(filter(None, (gauge.label, reading, gauge.text and f"({gauge.text})")))
