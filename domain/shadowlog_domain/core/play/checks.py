"""What a command would cost and how it would be worked out, as far as the sender may know beforehand."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import Value, about
from shadowlog_domain.core.basics.words import capitalised, count_of, listing
from shadowlog_domain.core.dice.derivation import Thrower
from shadowlog_domain.core.dice.sources import highest, lowest, stand_in
from shadowlog_domain.core.log.deciding import needs_approval, play, require_open
from shadowlog_domain.core.log.record_commands import RecordCommand
from shadowlog_domain.core.log.rehearsal import require_playable, stand_in_table
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.play.odds import Odds, odds_of
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.event import Cost, Event
from shadowlog_domain.core.rules.faults import or_else
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.shared.clock import AdvanceTime, TimePassed
from shadowlog_domain.core.rules.shared.requests import Request
from shadowlog_domain.core.rules.shared.working import Reckoned, Term, in_brackets, total_of
from shadowlog_domain.core.views.outcomes import outcomes_of


class ForeseenCost(Value):
    what: str
    amount: int
    most: Annotated[int, about("More than `amount` where it depends on the dice.")]
    text: str


class ForeseenSum(Value):
    what: str
    character: str | None
    terms: tuple[Term, ...]
    total: Annotated[int, about("Of the terms, which leave out the dice.")]
    rolled: Annotated[tuple[str, ...], about("The terms that depend on the dice.")]
    text: str


class Forecast(NamedTuple):
    costs: tuple[ForeseenCost, ...] = ()
    working: tuple[ForeseenSum, ...] = ()
    odds: Odds | None = None
    waits_for_the_gm: bool = False
    warnings: tuple[str, ...] = ()


def forecast(rules: RuleSet, run: AnyRun, seat: Seat, command: Command[Any], *, odds: bool = False) -> Forecast:
    """Raises the refusal that sending it would meet."""
    waits = needs_approval(run.scene, seat, command)
    try:
        if isinstance(command, RecordCommand):
            play(stand_in_table(rules, run, seat), run, command, "")
            return Forecast()
        require_open(run)
        for played in (command, Request(command)) if waits else (command,):
            require_playable(rules, run, seat, played)
    except Refusal as refusal:
        refusal.within("command")
        raise

    command = command.as_foreseen(run.scene, seat)

    def is_known(what: str) -> bool:
        return command.is_known_beforehand(what, run.scene, seat)

    # Whatever is the same under all three owes nothing to the dice.
    samples = [_seen(rules, run, seat, command, thrower) for thrower in (stand_in, lowest, highest)]
    if isinstance(command, AdvanceTime):  # Its first roll is someone's save, whose odds would only mislead.
        return Forecast(warnings=tuple(_perils(run, seat, samples)))
    if seat.sees_all and (caught := tuple(_caught(run, samples))):  # The same goes for a blast.
        return Forecast(warnings=caught)
    takes_time = seat.sees_all and any(isinstance(it, TimePassed) for it in samples[0])
    return Forecast(
        tuple(_costs(samples)) if is_known("costs") else (),
        tuple(found for found in _working(run, samples) if is_known(found.what)),
        odds_of(rules, run, seat, command) if odds and is_known("odds") else None,
        waits,
        tuple(_perils(run, seat, samples)) if takes_time else (),
    )


def _seen(rules: RuleSet, run: AnyRun, seat: Seat, command: Command[Any], thrower: Thrower) -> list[Event[Any]]:
    table = stand_in_table(rules, run, seat, thrower)
    with suppress(Refusal):  # These dice would stop a batch, or run past a limit.
        table.play(command)
    actor = getattr(command, "character", None)
    # A cost that falls on someone else is not the sender's.
    return [
        it
        for it in table.events
        if seat.sees(it) and (isinstance(it, Reckoned) or actor in (None, getattr(it, "character", actor)))
    ]


def _perils(run: AnyRun, seat: Seat, samples: list[list[Event[Any]]]) -> Iterator[str]:
    outcomes = outcomes_of(event for events in samples for event in events)
    dead = {it.target for it in outcomes if (it.kind, it.result) == ("condition", "dead")}
    for sheet in (it for it in run.scene.cast() if it.id in dead):
        state = dict.fromkeys((sheet.condition(), *(it.label for it in run.scene.conditions_of(sheet, seat))))
        yield f"{sheet.name} may die in that time ({', '.join(state)}). To prevent that, have them treated first."


def _caught(run: AnyRun, samples: list[list[Event[Any]]]) -> Iterator[str]:
    """By what is nobody's attack, as a blast is."""
    outcomes = outcomes_of(event for events in samples for event in events)
    caught = {it.target for it in outcomes if it.kind == "attack" and not it.actor}
    if names := [it.name for it in run.scene.cast() if it.id in caught]:
        yield f"It would catch {listing(names)}."


def _spent_by(event: Event[Any]) -> list[Cost]:
    return or_else([], lambda: list(event.spends()))


def _costs(samples: list[list[Event[Any]]]) -> Iterator[ForeseenCost]:
    spent = [[cost for event in events for cost in _spent_by(event) if cost.amount] for events in samples]
    for what in dict.fromkeys(cost.what for costs in spent for cost in costs):
        amounts = [sum(cost.amount for cost in costs if cost.what == what) for costs in spent]
        least, most = min(amounts), max(amounts)
        own = (cost.text for cost in spent[0] if (cost.what, cost.amount) == (what, least))
        text = f"{least:,} to {count_of(most, what)}" if least < most else next(own, "") or count_of(least, what)
        yield ForeseenCost(what, least, most, text)


def _working(run: AnyRun, samples: list[list[Event[Any]]]) -> Iterator[ForeseenSum]:
    sums = [{(it.character, it.what): it for it in reversed(events) if isinstance(it, Reckoned)} for events in samples]
    kinds = Counter(what for _, what in sums[0])
    for key, first in reversed(sums[0].items()):
        if all(key in sample for sample in sums):
            versions = [sample[key].terms for sample in sums]
            terms = tuple(term for term in first.terms if all(term in version for version in versions))
            rolled = tuple(dict.fromkeys(term.source for version in versions for term in version if term not in terms))
            if terms:
                total = total_of(terms)
                figure = f"the roll {'-' if total < 0 else '+'} {abs(total)}" if rolled else total
                whose = run.scene.characters.get(first.character or "") if kinds[first.what] > 1 else None
                what = f"{whose.name}'s {first.what}" if whose else capitalised(first.what)
                text = f"{what}: {figure}{in_brackets(terms)}."
                yield ForeseenSum(first.what, first.character, terms, total, rolled, text)
