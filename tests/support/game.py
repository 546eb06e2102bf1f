"""A run in memory, for tests that read like play."""

import hashlib
from functools import partial

import msgspec

from shadowlog_domain.core.dice import derive
from shadowlog_domain.core.reading import refusal_for
from shadowlog_domain.core.record import referee
from shadowlog_domain.core.record.chain import FORMAT, Header
from shadowlog_domain.core.record.corrections import Proposal
from shadowlog_domain.core.record.history import History
from shadowlog_domain.core.record.memory import LinesLog
from shadowlog_domain.core.record.motions import Correct, OpenRun
from shadowlog_domain.core.record.serving import serve
from shadowlog_domain.core.ruleset import SHARED_COMMANDS, union
from shadowlog_domain.core.seats import Seat
from shadowlog_domain.core.values import tag_of

GM = Seat("gm", "GM", "gm")
SPECTATOR = Seat("spectator", "Spectator", "spectator")
AUDITOR = Seat("auditor", "Auditor", "auditor")


def player(*characters):
    return Seat("player-" + "-".join(characters), "Player", "player", characters)


def plain(value):
    """As it comes over the wire."""
    return msgspec.json.decode(msgspec.json.encode(value))


def read(value, kind):
    try:
        return msgspec.json.decode(msgspec.json.encode(value), type=kind)
    except msgspec.ValidationError as error:
        raise refusal_for(error) from None


class Played:
    """An entry, with short ways to ask what happened in it. Event types may leave out the rule set."""

    def __init__(self, entry):
        self.entry = entry
        self.seq = entry.seq
        self.rolls = entry.rolls
        self.text = " ".join(event.text for event in entry.events)

    def all(self, kind):
        return [event for event in self.entry.events if tag_of(type(event)).split(".")[-1] == kind]

    def one(self, kind):
        (event,) = self.all(kind)
        return event

    def working(self, what):
        """The terms of one sum, by source."""
        (shown,) = [event for event in self.all("reckoned") if event.what == what]
        return {term.source: term.value for term in shown.terms}

    def told(self, seat):
        return " ".join(event.text for event in self.entry.events if seat.sees(event))


class Game:
    """`game.refresh("razor", "physical", dice=[[5, 6, 1]], by=player("razor"))` sends that command.

    Positional arguments fill the command's required fields in order. Everything goes through JSON both ways,
    as it does in the service.
    """

    def __init__(self, rules, *, seed=0, **options):
        self.rules = rules
        self.seed = seed
        self.lines = []
        self.entries = []
        self.log = LinesLog(rules, self.lines)
        self.secrets = {}
        options = {"table_dice": "all"} | options
        self.keep(referee.open_run(rules, GM, OpenRun(rules.id, "Test"), self.stamp(), options=options))

    def stamp(self):
        secret = hashlib.sha256(f"{self.seed}/{len(self.lines)}".encode()).digest()
        self.secrets[hashlib.sha256(secret).hexdigest()] = secret
        return referee.Stamp("2026-01-01T00:00:00.000Z", f"{len(self.lines):032x}", secret)

    @property
    def secret(self):
        return self.secrets[self.run.commitment]

    def keep(self, decision):
        stored = self.rules.entries.decode(decision.line)
        assert stored == decision.entry, "an entry must read back as it was written"
        self.lines.append(decision.line)
        self.entries.append(stored)
        self.run = decision.run
        self.log.passed(self.run)
        return Played(stored)

    def send(self, command, *, by=GM, dice=None, secret=False):
        order = read({"command": command, "dice": dice, "secret": secret}, referee.Order[self.rules.command])
        return self.keep(referee.decide(self.rules, self.run, by, order, self.secret, self.stamp()))

    def __getattr__(self, verb):
        for kind in (*self.rules.commands, *SHARED_COMMANDS):
            if tag_of(kind).split(".")[-1] == verb:
                break
        else:
            raise AttributeError(verb)
        fields = sorted(msgspec.structs.fields(kind), key=lambda f: (not f.required, f.name not in _FIRST))

        def send(*values, by=GM, dice=None, **named):
            command = {"type": tag_of(kind)} | dict(zip((f.name for f in fields), values, strict=False))
            return self.send(command | named, by=by, dice=dice)

        return send

    def propose_edits(self, *edits, by=GM, reason=None):
        correct = read({"type": "correct", "edits": edits, "reason": reason}, Correct[self.rules.game_command])
        return Proposal(self.history, by, correct, partial(derive, self.secret))

    def preview(self, *edits):
        return self.propose_edits(*edits).preview()

    def correct(self, *edits, secret=False, **how):
        proposal = self.propose_edits(*edits, **how)
        return self.keep(referee.conclude(self.run, proposal.entry(self.stamp(), secret=secret), proposal.scene))

    @property
    def history(self):
        return History(self.log, self.run)

    def served(self, seq, seat=GM):
        return plain(serve(self.history, self.entries[seq - 1], seat))

    def export(self):
        return [msgspec.json.encode(Header(FORMAT, self.run.seq, self.run.hash)), *self.lines]

    def query(self, query, *, by=GM):
        return referee.answer(self.rules, self.run, by, read(query, union(self.rules.queries)))

    @property
    def scene(self):
        return self.run.scene

    @property
    def prompt(self):
        """The id of the latest open prompt."""
        return list(self.scene.prompts)[-1]

    def sheet(self, character):
        return self.scene.characters[character]

    def state(self, seat=GM):
        return plain(self.scene.view(seat))


_FIRST = ("id", "character", "prompt")
