"""An outcome as it is told today: a character who has been renamed goes by the new name."""

from typing import Any

from msgspec.structs import replace

from shadowlog_domain.core.basics.mentions import mentions
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.log.history import Outcome
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.rules.captions import captioned
from shadowlog_domain.core.rules.event import Event, Names


def with_present_names(outcome: Outcome, run: AnyRun, seat: Seat) -> Outcome:
    events = tuple(_retold(event, run, seat) for event in outcome.events) if run.renamed else outcome.events
    return Outcome(captioned(outcome.rolls, run.scene, seat, run.character_ids), events)


def _retold(event: Event[Any], run: AnyRun, seat: Seat) -> Event[Any]:
    """Only the stored sentence knows the name of someone who has gone, or is out of sight."""
    named = mentions(event)
    if set(named).isdisjoint(run.renamed) or not all(run.scene.shows(id, seat) for id in named):
        return event
    names = {id: run.scene.characters[id].name for id in named}
    try:
        return replace(event, text=event.tell(Names(names.__getitem__)))
    except KeyError:
        return event
