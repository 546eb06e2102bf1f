"""A run in memory, for tests that read like play."""

import hashlib
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from shadowlog_domain.core.basics.choices import called, named
from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.basics.naming import character_called
from shadowlog_domain.core.basics.refusal import Refusal, RefusalCode
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.unions import applied
from shadowlog_domain.core.basics.validation import refusal_for
from shadowlog_domain.core.basics.values import Text, Value, plain, tag_of
from shadowlog_domain.core.corrections.proposal import Preview, Proposal
from shadowlog_domain.core.dice.derivation import derive
from shadowlog_domain.core.lines.completing import completions_of
from shadowlog_domain.core.log import deciding
from shadowlog_domain.core.log.codec import codec_of
from shadowlog_domain.core.log.edits import SentEdit
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.in_memory import LinesLog
from shadowlog_domain.core.log.record_commands import OpenRun, Settles
from shadowlog_domain.core.play.actions import Action, actions_of
from shadowlog_domain.core.play.checks import Forecast, forecast
from shadowlog_domain.core.rules.faults import RuleSetFault
from shadowlog_domain.core.rules.ruleset import SHARED_COMMANDS, RuleSet
from shadowlog_domain.core.rules.tour import Step
from shadowlog_domain.core.sending.commands import answer_query, decide_sent, understanding, understanding_in
from shadowlog_domain.core.sending.edits import understood_correction
from shadowlog_domain.core.verify.chain import FORMAT, Header
from shadowlog_domain.core.views.serving import serve

__all__ = ["AUDITOR", "GM", "SPECTATOR", "Game", "Played", "plain", "player", "read", "refused", "toured"]

GM = Seat("gm", "GM", "gm")
SPECTATOR = Seat("spectator", "Spectator", "spectator")
AUDITOR = Seat("auditor", "Auditor", "auditor")

_FIRST = ("id", "character", "prompt")

Json = dict[str, Any]
TableDice = Sequence[Sequence[int]] | None


def player(*characters: str) -> Seat:
    return Seat("player-" + "-".join(characters), "Player", "player", characters)


def read(value: object, kind: Any) -> Any:
    try:
        return msgspec.json.decode(msgspec.json.encode(value), type=kind)
    except msgspec.ValidationError as error:
        raise refusal_for(error) from None


class _SentCorrection(Value):
    edits: Annotated[tuple[SentEdit[Any], ...], msgspec.Meta(min_length=1, max_length=100)]
    reason: Text | None = None
    settles: Settles = ()


class Caught:
    value: Refusal


@contextmanager
def refused(code: RefusalCode, saying: str = "") -> Iterator[Caught]:
    """Asserts that the block is refused with this code, and with these words in the detail."""
    caught = Caught()
    try:
        yield caught
    except Refusal as refusal:
        caught.value = refusal
        assert refusal.code == code, f"refused as {refusal.code}: {refusal.detail}"
        assert saying in refusal.detail, refusal.detail
    else:
        raise AssertionError(f"it was accepted, and not refused as {code}")


class Played:
    """An entry, with short ways to ask what happened in it. Event types may leave out the rule set."""

    def __init__(self, entry: AnyEntry) -> None:
        self.entry = entry
        self.seq = entry.seq
        self.rolls = entry.rolls
        self.text = " ".join(event.text for event in entry.events)

    def all(self, kind: str) -> list[Any]:
        return [event for event in self.entry.events if tag_of(type(event)).split(".")[-1] == kind]

    def one(self, kind: str) -> Any:
        (event,) = self.all(kind)
        return event

    def working(self, what: str) -> dict[str, int]:
        """The terms of one sum, by source."""
        (shown,) = [event for event in self.all("reckoned") if event.what == what]
        return {term.source: term.value for term in shown.terms}

    def told(self, seat: Seat) -> str:
        return " ".join(event.text for event in self.entry.events if seat.sees(event))


class Game:
    """`game.refresh("razor", "physical", dice=[[5, 6, 1]], by=player("razor"))` sends that command.

    Positional arguments fill the command's required fields in order. Everything goes through JSON both ways,
    as it does in the service.
    """

    def __init__(self, rules: RuleSet, *, seed: int = 0, **options: Any) -> None:
        warnings.simplefilter("error", RuleSetFault)
        self.rules = rules
        self.codec = codec_of(rules)
        self.seed = seed
        self.lines: list[bytes] = []
        self.entries: list[AnyEntry] = []
        self.log = LinesLog(rules, self.lines)
        self.secrets: dict[str, bytes] = {}
        options = {"table_dice": "all"} | options
        self.keep(deciding.open_run(rules, GM, OpenRun(rules.id, "Test"), self.stamp(), options=options))

    def stamp(self) -> deciding.Stamp:
        secret = hashlib.sha256(f"{self.seed}/{len(self.lines)}".encode()).digest()
        self.secrets[hashlib.sha256(secret).hexdigest()] = secret
        return deciding.Stamp("2026-01-01T00:00:00.000Z", f"{len(self.lines):032x}", secret)

    @property
    def secret(self) -> bytes:
        return self.secrets[self.run.commitment]

    def keep(self, decision: deciding.Decision) -> Played:
        stored = self.codec.entries.decode(decision.line)
        assert stored == decision.entry, "an entry must read back as it was written"
        self.lines.append(decision.line)
        self.entries.append(stored)
        self.run = decision.run
        self.log.passed(self.run)
        return Played(stored)

    def send(self, command: Json, *, by: Seat = GM, dice: TableDice = None, secret: bool = False) -> Played:
        return self._send(plain(command), None, by, dice, secret)

    def send_line(self, line: str, *, by: Seat = GM, dice: TableDice = None) -> Played:
        return self._send(None, line, by, dice, False)

    def _send(self, command: Json | None, line: str | None, by: Seat, dice: TableDice, secret: bool) -> Played:
        by = self.seated(by)
        envelope = read({"command": None, "dice": dice, "secret": secret}, applied(deciding.CommandEnvelope, Any))
        with understanding_in(self.history, by, command, line) as understood:
            self.warnings = understood.warnings
            decision = decide_sent(
                self.history, by, replace(envelope, command=understood.command), self.secret, self.stamp()
            )
        played = self.keep(decision)
        if decision.refusal:
            raise decision.refusal
        return played

    def actions(self, character: str | None = None, *, by: Seat = GM) -> list[Action]:
        asking = self.rules.asking(self.scene, self.seated(by))
        return actions_of(self.rules, self.run, asking, character and self._id_if_here(character))

    def foresee(self, command: Json | str, *, by: Seat = GM) -> Forecast:
        """Of a command or a line, with its odds."""
        by = self.seated(by)
        sent = (None, command) if isinstance(command, str) else (plain(command), None)
        with understanding(self.rules, self.run, by, *sent) as understood:
            return forecast(self.rules, self.run, by, understood.command, odds=True)

    def completions(self, line: str, *, by: Seat = GM) -> list[str]:
        return [
            it.line for it in completions_of(self.rules, self.run, self.rules.asking(self.scene, self.seated(by)), line)
        ]

    def play_step(self, step: Step, *, table_dice: bool = True) -> Played:
        """One step of the rule set's tour."""
        assert self.rules.tour
        seat, dice = self.rules.tour.seat(step.by), step.dice if table_dice else None
        return self.send(step.naming(self.scene.prompts), by=seat, dice=dice, secret=step.secret)

    def __getattr__(self, verb: str) -> Callable[..., Played]:
        for kind in () if verb.startswith("_") else (*self.rules.commands, *SHARED_COMMANDS):
            if tag_of(kind).split(".")[-1] == verb:
                break
        else:
            raise AttributeError(verb)
        fields = sorted(fields_of(kind).values(), key=lambda f: (not f.required, f.name not in _FIRST))

        def send(*values: Any, by: Seat = GM, dice: TableDice = None, **more: Any) -> Played:
            command = {"type": tag_of(kind)} | dict(zip((f.name for f in fields), values, strict=False))
            return self.send(command | more, by=by, dice=dice)

        return send

    def propose_edits(self, *edits: Json, by: Seat = GM, secret: bool = False, **more: Any) -> Proposal:
        sent = read({"edits": edits} | more, _SentCorrection)
        correct = understood_correction(self.history, by, sent.edits).correct
        correct = replace(correct, reason=sent.reason, settles=sent.settles)
        return Proposal(self.history, by, correct, partial(derive, self.secret), secret=secret)

    def preview(self, *edits: Json) -> Preview:
        return self.propose_edits(*edits).preview()

    def correct(self, *edits: Json, **how: Any) -> Played:
        return self.keep(self.propose_edits(*edits, **how).decision(self.stamp()))

    @property
    def history(self) -> History:
        return History(self.log, self.run)

    def served(self, seq: int, seat: Seat = GM) -> Any:
        return plain(serve(history := self.history, history.entry(seq), self.seated(seat)))

    def export(self) -> list[bytes]:
        return [msgspec.json.encode(Header(FORMAT, self.run.seq, self.run.hash)), *self.lines]

    def query(self, query: Json, *, by: Seat = GM) -> Value:
        return answer_query(self.rules, self.run, self.seated(by), plain(query))

    @property
    def scene(self) -> Any:
        return self.run.scene

    @property
    def prompt(self) -> str:
        """The id of the latest open prompt."""
        return str(list(self.scene.prompts)[-1])

    def sheet(self, character: str) -> Any:
        """By id or by name."""
        return self.scene.characters[self.id_of(character)]

    def id_of(self, character: str) -> str:
        return character_called(character, self.rules.asking(self.scene, GM).characters())

    def seated(self, seat: Seat) -> Seat:
        """With ids in place of names, so that `player("Razor")` will do."""
        return replace(seat, characters=tuple(map(self._id_if_here, seat.characters)))

    def _id_if_here(self, character: str) -> str:
        if character in self.scene.characters:
            return character
        found = called(character, named({it.id: it for it in self.scene.cast() if not it.hidden}))
        return str(found[0].value) if len(found) == 1 else character

    def state(self, seat: Seat = GM) -> Any:
        return plain(self.scene.view(self.seated(seat)))


def toured(
    rules: RuleSet, *, seed: int = 0, table_dice: bool = True, steps: int | None = None, game: type[Game] = Game
) -> Game:
    """Plays a tour, or its first steps. Without its table dice it strays, so refused steps are passed over."""
    assert rules.tour, f"{rules.id} has no tour"
    played = game(rules, seed=seed, **rules.tour.options)
    for number, step in enumerate(rules.tour.steps[:steps], 1):
        try:
            played.play_step(step, table_dice=table_dice)
        except Refusal as refusal:
            if table_dice:
                raise AssertionError(f"step {number}, {step.command}, seed {seed}: {refusal}") from refusal
    return played
