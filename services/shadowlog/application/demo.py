"""Plays a rule set's tour as a demo run."""

from shadowlog.access.keys import AS_ADMIN
from shadowlog.application.open_run import RunCreator, open_run
from shadowlog.application.seats import create_seat
from shadowlog.application.send_command import send_command
from shadowlog.application.services import Services
from shadowlog_contracts.requests import CommandRequest, NewRun, NewSeat
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.tour import Step


async def play_demo(services: Services, rules: RuleSet) -> str | None:
    """Plays a tour as a run of the admin's, unless that was done before. Gives its id, unless it has been erased."""
    tour = rules.tour
    assert tour
    wanted = NewRun(rules.id, tour.name, rules.tour_options, ref="demo")
    # The key holds the request, so that a later version's tour is a new run rather than a reused key.
    id, played, _ = await open_run(services, RunCreator(AS_ADMIN, services.admin_key), wanted, f"demo {wanted}")
    if not played:
        host = await services.authenticator.enter(AS_ADMIN, id)
        seats = {"GM": next(iter(host.cached.seats))}
        for name, characters in tour.seats.items():
            seat, _ = await create_seat(services, host, NewSeat(name, "player", characters))
            seats[name] = seat.id

        async def play(step: Step) -> AnyEntry:
            command = step.naming(host.cached.run.scene.prompts)
            request = CommandRequest(command=command, dice=step.dice, secret=step.secret)
            return (await send_command(services, host._replace(acting_as=seats[step.by]), request)).entry

        entries = [await play(step) for step in tour.steps]
        for step in _to_settle(entries):
            await play(step)
    return id if await services.runs.find(id) else None


def _to_settle(entries: list[AnyEntry]) -> list[Step]:
    """Leaves a newcomer dice that the audit has checked, and a dispute to try corrections on."""
    last = max(entries, key=lambda entry: (entry.by.role == "player", bool(entry.rolls), entry.seq))
    dispute = {"type": "dispute", "seq": last.seq, "reason": "I was only thinking aloud. Can we take that back?"}
    return [Step(by="GM", command={"type": "reveal_dice"}), Step(by=last.by.name, command=dispute)]
