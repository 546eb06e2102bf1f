"""The promises that let a client play a rule set without knowing it."""

import copy
import re
from collections.abc import Iterable, Iterator
from random import Random
from typing import ClassVar

import msgspec
from msgspec import inspect

from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.type_parts import parts_of
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.dice.derivation import Thrower
from shadowlog_domain.core.dice.sources import highest, lowest, stand_in
from shadowlog_domain.core.log.in_memory import LinesLog
from shadowlog_domain.core.log.rehearsal import require_playable, stand_in_table
from shadowlog_domain.core.play.actions import Action
from shadowlog_domain.core.play.checks import forecast
from shadowlog_domain.core.play.verbs import verbs_of
from shadowlog_domain.core.rules.narration import facts
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.scene import dropping
from shadowlog_domain.core.rules.shared.working import Reckoned
from shadowlog_domain.core.rules.tour import Step
from shadowlog_domain.core.sending.commands import understanding
from shadowlog_domain.core.views.sheet_history import sheet_changes
from shadowlog_domain.testing.fuzz import Fuzzer
from shadowlog_domain.testing.game import GM, SPECTATOR, Game, Json, toured
from shadowlog_domain.testing.promises import Promises, assert_none

_JARGON = re.compile(r"[a-z]_[a-z]|[`{}^]|\bNone\b|\b[pq][0-9]+\b")
_SHORT_LINE = 100


class PlayPromises(Promises):
    """All of `Promises`, and those of actions, checks, lines and headlines."""

    bot_steps: ClassVar[int] = 300
    shown_by_example: ClassVar[tuple[str, ...]] = ()
    """Fields that matter only where the tour never goes, as "neon.act.in_net". Give each a test of its own."""

    def test_every_field_is_described(self) -> None:
        sent = parts_of((*self.rules.commands, *self.rules.queries, self.rules.options))
        kinds = {info.cls for _, info in sent if isinstance(info, inspect.StructType)}
        assert_none(
            sorted(
                f"{kind.__name__}.{it.name}" for kind in kinds for it in fields_of(kind).values() if not it.description
            )
        )

    def test_every_id_that_refers_to_something_has_choices(self) -> None:
        fields = ((kind, field) for kind in self.rules.commands for field in fields_of(kind).values())
        assert_none(
            f"{kind.__name__}.{it.name}"
            for kind, it in fields
            if it.kind == "id" and it.name != "id" and not it.has_choices
        )

    def test_every_template_can_be_spawned_and_has_health(self) -> None:
        game = Game(self.rules, **self.rules.recommended_options)
        assert {template.kind for template in self.rules.templates} == {"character", "foe"}
        for template in self.rules.templates:
            game.send_line(f"spawn {template.name} x2")
        cards = [card for card in game.scene.view(GM).cards() if card.character]
        assert len(cards) == 2 * len(self.rules.templates)
        assert_none(card.title for card in cards if not card.health or not 0 < card.health.value == card.health.max)

    def test_every_players_step_can_be_typed_and_most_are_short(self) -> None:
        lines = []
        for game, step in self._steps():
            if step.by != "GM":
                seat = self.tour.seat(step.by)
                with understanding(self.rules, game.run, seat, step.naming(game.scene.prompts)) as sent:
                    lines.append(sent.line() or "")
                with understanding(self.rules, game.run, seat, None, lines[-1]) as typed:
                    assert typed.command == sent.command, lines[-1]
        long = [line for line in lines if len(line) >= _SHORT_LINE]
        assert len(long) <= len(lines) / 3, long

    def test_a_check_agrees_with_sending(self) -> None:
        for game, step in self._steps():
            command, seat = step.naming(game.scene.prompts), self.tour.seat(step.by)
            with understanding(self.rules, game.run, seat, command) as sent:
                foreseen = forecast(self.rules, game.run, seat, sent.command)
            events = _forked(game).play_step(step).entry.events
            for cost in foreseen.costs:
                spent = sum(it.amount for event in events for it in event.spends() if it.what == cost.what)
                assert spent >= cost.amount, (command, cost)
            for working in foreseen.working:
                sums = [
                    it
                    for it in events
                    if isinstance(it, Reckoned) and (it.character, it.what) == (working.character, working.what)
                ]
                assert not sums or set(working.terms) <= set(sums[0].terms), (command, working)

    def test_a_bot_that_knows_no_rules_is_never_refused_and_is_offered_every_player_command(self) -> None:
        seats = list(map(self.tour.seat, self.tour.seats))
        offered: set[str] = set()
        for game, step in self._steps():
            if (tag := step.command["type"]) not in offered and "." in tag:
                character = step.command.get("character")
                offered |= _tags(game.actions(character, by=self.tour.seat(step.by)))
        for players in ([GM], seats):
            offered |= self._play_as_a_bot(players)
        assert_none({tag_of(kind) for kind in self.rules.commands if kind.role == "player"} - offered)

    def _play_as_a_bot(self, seats: list[Seat]) -> set[str]:
        game, random = toured(self.rules, steps=len(self.tour.steps) // 2), Random(0)
        offered: set[str] = set()
        played, last = 0, game.run.seq + 6 * self.bot_steps
        while played < self.bot_steps:
            assert game.run.seq < last, "the players have nothing left to do"
            seat = random.choice(seats)
            own = [sheet.id for sheet in game.scene.cast() if game.scene.is_played_by(sheet.id, seat)]
            actions = game.actions(random.choice([*own, *own, None]), by=seat)
            offered |= _tags(actions)
            _assert_plain(text for action in actions for text in (action.label, action.blocked or ""))
            free = [it for it in actions if not it.blocked and it.command["type"] != "remove_character"]
            if ready := [it for it in free if _takes_only_words(self.rules, it)]:
                played += 1
            else:  # The players may be waiting for the GM.
                seat, waiting = GM, [it for it in game.actions() if not it.blocked and not it.needs]
                ready = [it for it in waiting if it.now] or [
                    it for it in waiting if it.command["type"] == "advance_time"
                ]
            command = first_choices(self.rules, random.choice(ready), f"thing {played}")
            try:
                game.send(command, by=seat)
            except Refusal as refusal:
                raise AssertionError(f"{command} was offered to {seat.name}, and refused: {refusal}") from None
            assert 0 < len(game.served(game.run.seq)["headline"]) <= 200, command
        return offered

    def test_headlines_and_differences_are_in_the_games_words(self) -> None:
        game = toured(self.rules)
        for seq in range(2, game.run.seq + 1):
            headline, onlookers = game.served(seq)["headline"], game.served(seq, SPECTATOR)
            assert headline and "more)" not in headline[-5:], (seq, headline)
            assert game.served(seq)["table_headline"] == onlookers.get("headline", "")
            _assert_plain([headline, *(event.text for event in game.entries[seq - 1].events)])
        told = [
            it.text
            for sheet in game.scene.cast()
            for change in sheet_changes(game.history, sheet.id, GM, {})
            for it in change.changes
        ]
        told += [it.text for seq in range(2, game.run.seq, 7) for it in game.preview({"op": "rewind", "seq": seq}).diff]
        # A long number with no unit after it is milliseconds or the like.
        assert_none(
            sorted(
                {text for text in told if _JARGON.search(text) or re.search(r"[0-9],[0-9]{3},[0-9]{3}(\.$| to)", text)}
            )[:20]
        )

    def test_refusals_are_in_the_players_words(self) -> None:
        random = Random(0)
        fuzzer, details = Fuzzer(self.rules, self.tour, random), set()
        for game, step in self._steps():
            for changes in (1, 1, 2, 3):
                try:
                    with understanding(
                        self.rules, game.run, self.tour.seat(step.by), fuzzer.varied(game, step, changes)
                    ) as sent:
                        require_playable(self.rules, game.run, self.tour.seat(step.by), sent.command)
                except Refusal as refusal:
                    details.add(re.sub(r"(?<!\w)'[^']*'", "", refusal.detail))  # What the sender typed is theirs.
        assert details
        _assert_plain(sorted(details))

    def test_every_field_can_change_some_result(self) -> None:
        """A field that is accepted and then ignored is a bug. The tour must reach a moment where each matters."""
        fuzzer = Fuzzer(self.rules, self.tour, Random(0))
        untried = {(tag_of(kind), name) for kind in self.rules.commands for name in fields_of(kind)}
        untried -= {(tag, "left_out") for tag, _ in untried}  # An import's note to the reader, which no rule uses.
        for game, step in self._steps():
            command, fuzzer.game = step.naming(game.scene.prompts), game
            for part in command["commands"][:1] if command["type"] == "batch" else [command]:
                for tag, name in sorted(it for it in untried if it[0] == part["type"]):
                    if _matters(game, fuzzer, part, name):
                        untried.remove((tag, name))
        assert_none(sorted({".".join(field) for field in untried} ^ set(self.shown_by_example)))

    def _steps(self) -> Iterator[tuple[Game, Step]]:
        """Each step, with the game just before it."""
        game = toured(self.rules, steps=0)
        for step in self.tour.steps:
            yield game, step
            game.play_step(step)


def _takes_only_words(rules: RuleSet, action: Action) -> bool:
    fields = fields_of(verbs_of(rules).by_tag[action.command["type"]])
    is_play = "." in action.command["type"] or not action.needs
    return is_play and all(
        fields[name].kind == "text" and not fields[name].has_choices and not fields[name].many for name in action.needs
    )


def first_choices(rules: RuleSet, action: Action, typed: str) -> Json:
    fields = fields_of(verbs_of(rules).by_tag[action.command["type"]])
    return (
        action.command
        | dict.fromkeys(action.needs, typed)
        | {name: [it[0].value] if fields[name].many else it[0].value for name, it in action.choices.items()}
    )


def _tags(actions: Iterable[Action]) -> set[str]:
    return {action.command["type"] for action in actions if not action.blocked}


def _assert_plain(texts: Iterable[str]) -> None:
    assert_none(text for text in texts if _JARGON.search(text))


def _forked(game: Game) -> Game:
    fork = copy.copy(game)
    fork.lines, fork.entries = list(game.lines), list(game.entries)
    fork.log = LinesLog(game.rules, fork.lines)
    return fork


def _matters(game: Game, fuzzer: Fuzzer, command: Json, name: str) -> bool:
    """Whether some other value gives other events, or is against the rules."""
    kind = verbs_of(game.rules).by_tag[command["type"]]
    field, info = (
        fields_of(kind)[name],
        next(it for it in fuzzer.types[command["type"]].fields if it.encode_name == name),
    )
    choices = game.rules.asking(game.scene, GM).about(command.get("character"), command).nameable(field)
    values = [[it.value] if field.many else it.value for it in choices[:20]] + [
        fuzzer.value(info.type, name) for _ in range(12)
    ]
    values += ["nothing-here"] if field.kind == "id" and not field.many else []
    variants = [command | {name: value} for value in values] + [dropping(command, name)]
    for thrower in (stand_in, highest, lowest):
        usual = _result(game, command, thrower)
        if any(_result(game, variant, thrower) not in (usual, None) for variant in variants):
            return True
    return False


def _result(game: Game, command: Json, thrower: Thrower) -> object:
    table = stand_in_table(game.rules, game.run, GM, thrower)
    try:
        table.play(msgspec.convert(command, game.rules.game_command))
    except msgspec.ValidationError:
        return None
    except Refusal as refusal:
        # A field that names the only thing there is can show itself in no other way.
        return None if refusal.code == "invalid" and not refusal.field else refusal.code
    return facts(table.events), table.rolls
