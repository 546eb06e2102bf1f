"""Each rule set's tour, as the source of examples and of the demo runs."""

from functools import cache
from importlib import resources

import msgspec

from shadowlog.ledger.archive import Founder
from shadowlog.ledger.keys import ADMIN, Caller
from shadowlog.ledger.ledger import Ledger
from shadowlog_contracts.requests import CommandRequest, NewRun, NewSeat
from shadowlog_domain.core.record.entry import AnyEntry
from shadowlog_domain.core.ruleset import RuleSet
from shadowlog_domain.core.tour import Step, Tour


@cache
def tour_of(ruleset: str) -> Tour:
    return msgspec.json.decode((resources.files("shadowlog_domain") / ruleset / "tour.json").read_bytes(), type=Tour)


async def play_demo(ledger: Ledger, rules: RuleSet) -> str:
    """Plays a tour as a run of the admin's, unless that was done before. Gives the run's id."""
    tour, admin = tour_of(rules.id), Caller("admin", ADMIN)
    wanted = NewRun(rules.id, tour.name, tour.options, ref="demo")
    # The key holds the request, so that a later version's tour is a new run rather than a reused key.
    id, played = await ledger.archive.open(Founder(admin, ledger.admin_key), wanted, f"demo {wanted}")
    if not played:
        host = await ledger.access.enter(admin, id)
        seats = {"GM": next(iter(host.live.seats))}
        for name, characters in tour.seats.items():
            seat, _ = await ledger.seats.make(host, NewSeat(name, "player", characters))
            seats[name] = seat.id

        async def play(step: Step) -> AnyEntry:
            command = msgspec.convert(step.naming(host.live.run.scene.prompts), rules.command)
            request = CommandRequest(command=command, dice=step.dice, secret=step.secret)
            return (await ledger.scribe.send(host._replace(acting_as=seats[step.by]), request)).entry

        entries = [await play(step) for step in tour.steps]
        for step in _to_settle(entries):
            await play(step)
    return id


def _to_settle(entries: list[AnyEntry]) -> list[Step]:
    """Leaves a newcomer dice that the audit has checked, and a dispute to try corrections on."""
    last = max(entries, key=lambda entry: (entry.by.role == "player", bool(entry.rolls), entry.seq))
    dispute = {"type": "dispute", "seq": last.seq, "reason": "I was only thinking aloud. Can we take that back?"}
    return [Step(by="GM", command={"type": "reveal_dice"}), Step(by=last.by.name, command=dispute)]
