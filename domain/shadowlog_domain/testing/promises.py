"""The promises that every rule set keeps, checked on its tour and on seeded nonsense."""

import re
from collections.abc import Iterable
from contextlib import suppress
from random import Random
from typing import Any, ClassVar

import msgspec
from msgspec import inspect

from shadowlog_domain.core.basics.mentions import mentions
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.type_parts import parts_of
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.log.deciding import Decision
from shadowlog_domain.core.log.run import AnyRun, Run, advance
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.tour import Tour
from shadowlog_domain.testing.fuzz import Fuzzer, backwards, leaves
from shadowlog_domain.testing.game import GM, SPECTATOR, Game, Json, Played, plain, player, refused, toured
from shadowlog_domain.testing.laws import check_dice_are_spent, check_secrets_cost_something


class Promises:
    """Subclass it under a name that pytest collects: `class TestChase(Promises): rules = CHASE`."""

    rules: ClassVar[RuleSet]
    seeds: ClassVar[int] = 8
    not_secret: ClassVar[tuple[str, ...]] = ()
    """Fields of the scene that no view has, but whose every change the players concerned are told of."""

    @property
    def tour(self) -> Tour:
        assert self.rules.tour, "the promises are checked on the rule set's tour"
        return self.rules.tour

    def test_the_tour_uses_every_command(self) -> None:
        assert_none(set(map(tag_of, self.rules.commands)) - {command["type"] for command in self.tour.commands()})

    def test_the_tour_plays_under_any_dice_secret_and_leaves_the_run_open(self) -> None:
        assert_none(seed for seed in range(self.seeds * 2) if toured(self.rules, seed=seed).run.closed)

    def test_the_tour_has_players_and_a_hidden_character(self) -> None:
        assert_none({step.by for step in self.tour.steps} ^ {"GM", *self.tour.seats})
        assert any(command.get("hidden") for command in self.tour.commands())

    def test_every_command_states_its_rule(self) -> None:
        assert_none(kind for kind in (*self.rules.commands, *self.rules.queries) if not kind.__doc__)

    def test_everything_that_a_seat_sends_has_bounds(self) -> None:
        sized = inspect.StrType | inspect.CollectionType | inspect.DictType
        assert_none(
            where
            for where, info in parts_of((*self.rules.commands, *self.rules.queries, self.rules.options))
            if (isinstance(info, inspect.IntType) and None in (info.ge, info.le))
            or (isinstance(info, sized) and info.max_length is None)
            or isinstance(info, inspect.AnyType)
        )

    def test_nothing_stored_is_a_mutable_list(self) -> None:
        stored = parts_of((*self.rules.commands, *self.rules.events, self.rules.scene))
        assert_none(where for where, info in stored if isinstance(info, inspect.ListType))

    def test_folding_the_stored_events_gives_the_state_without_playing_a_rule(self, monkeypatch: Any) -> None:
        game = toured(self.rules)
        for kind in self.rules.commands:
            monkeypatch.setattr(kind, "play", None)
        run: AnyRun = Run(scene=self.rules.scene())
        for entry in game.entries:
            run = advance(run, entry)
        assert run == game.run
        assert {entry.revision for entry in game.entries} == {self.rules.revision}

    def test_no_rule_depends_on_the_order_of_keys_which_the_log_does_not_keep(self) -> None:
        lines = zip(toured(self.rules, game=_Reloading).lines, toured(self.rules).lines, strict=True)
        assert_none(seq for seq, (reloaded, kept) in enumerate(lines, 1) if reloaded != kept)

    def test_a_schedule_in_parts_gives_what_asking_all_of_it_at_each_step_would(self, monkeypatch: Any) -> None:
        def played(seed: int) -> list[bytes]:
            game = toured(self.rules, seed=seed)
            for span in ("minutes", "days", "weeks"):
                with suppress(Refusal):
                    game.send({"type": "advance_time", span: 2})
            return game.lines

        in_parts, schedule = [played(seed) for seed in range(2)], self.rules.schedule
        monkeypatch.setattr(self.rules, "schedule", lambda scene: schedule(scene))
        assert_none(seed for seed, lines in enumerate(in_parts) if lines != played(seed))

    def test_a_players_own_rolls_come_before_the_gms_secret_ones(self) -> None:
        for entry in toured(self.rules).entries:
            secret = [roll.audience == "gm" for roll in entry.rolls]
            assert entry.by.is_gm or secret == sorted(secret), entry.command

    def test_no_seat_acts_for_a_character_that_it_does_not_control(self) -> None:
        game = toured(self.rules, steps=0)
        for step in self.tour.steps:
            command = step.naming(game.scene.prompts)
            with refused("forbidden"):
                game.send(command, by=SPECTATOR)
            assert "." not in command["type"] or not _accepts(game, command, player("nobody")), command
            game.play_step(step)

    def test_the_tour_keeps_its_secrets(self) -> None:
        game = toured(self.rules, steps=0)
        ghosts = {command["id"] for command in self.tour.commands() if command.get("hidden") and "id" in command}
        for step in self.tour.steps:
            game.play_step(step)
            _check_state(game)
            _check_secrecy(game, [SPECTATOR, *map(self.tour.seat, self.tour.seats)], ghosts)
        msgspec.json.decode(msgspec.json.encode(game.scene.view(GM)), type=self.rules.view)

    def test_what_a_seat_cannot_see_changes_nothing_that_it_is_told_for_free(self) -> None:
        assert sum(check_secrets_cost_something(self.rules, seed, self.not_secret) for seed in range(self.seeds // 4))

    def test_dice_that_were_looked_at_are_spent(self) -> None:
        assert sum(check_dice_are_spent(self.rules, seed) for seed in range(self.seeds // 4))

    def test_nonsense_is_played_or_refused_and_never_breaks_a_rule(self) -> None:
        for seed in range(self.seeds):
            self._play_nonsense(seed)

    def _play_nonsense(self, seed: int) -> None:
        tour, random = self.tour, Random(seed)
        fuzzer, seats = Fuzzer(self.rules, tour, random), list(map(tour.seat, tour.seats))
        straight = random.randrange(len(tour.steps))
        game = toured(self.rules, seed=seed, steps=straight)
        accepted = 0
        for turn in range(400):
            step = tour.steps[(straight + turn // 4) % len(tour.steps)]
            command = fuzzer.command(game) if turn % 4 else fuzzer.varied(game, step, random.randrange(2))
            if _accepts(game, command, random.choice([GM, GM, GM, tour.seat(step.by), random.choice(seats)])):
                accepted += 1
                _check_state(game)
                _check_secrecy(game, [SPECTATOR, random.choice(seats)], set())
        assert accepted >= 10, f"seed {seed}"


class _Reloading(Game):
    """Plays as a server that restarts after every command, for a client that writes its keys backwards."""

    def send(self, command: Json, **how: Any) -> Played:
        return super().send(backwards(command), **how)

    def keep(self, decision: Decision) -> Played:
        before: AnyRun = self.run if self.lines else Run(scene=self.rules.scene())
        return super().keep(decision._replace(run=advance(before, self.codec.entries.decode(decision.line))))


def assert_none(faults: Iterable[object]) -> None:
    assert not (found := list(faults)), found


def _accepts(game: Game, command: Json, seat: Seat) -> bool:
    try:
        game.send(command, by=seat)
    except Refusal:
        return False
    except Exception as error:
        raise AssertionError(f"{command} broke a rule, with seed {game.seed}") from error
    return True


def _check_secrecy(game: Game, seats: Iterable[Seat], ghosts: set[str]) -> None:
    """Nothing that reaches a seat names a character hidden from it, and others' sheets stay closed."""
    entry = game.entries[-1]
    things: tuple[Any, ...] = (*entry.events, *entry.rolls)
    for seat in seats:
        view = game.scene.view(seat)
        told = [thing for thing in things if seat.sees(thing) and not entry.secret]
        # A prompt's question was put while its characters were in sight, and keeps its words.
        state = plain(view) | {"prompts": [(p.character, p.blocks, p.details) for p in view.prompts.values()]}
        served = msgspec.json.encode([state, told, view.cards()]).decode()
        for id, character in game.scene.characters.items():
            if seat.owns(id):
                continue
            if character.hidden:
                assert id not in view.characters, entry
                if id in ghosts:
                    assert not re.search(rf"\b{re.escape(id)}\b|{re.escape(character.name)}", served), entry
                assert not any(id in mentions(thing) for thing in told), entry
            else:
                assert set(plain(view.characters[id])) == {"view", "id", "name", "condition", "ref"}


def _check_state(game: Game) -> None:
    scene, entry = game.scene, game.entries[-1]
    assert scene.lapsed == 0, entry
    assert msgspec.json.decode(msgspec.json.encode(scene), type=type(scene)) == scene, "a snapshot must read back"
    assert all(event.text for event in entry.events), entry
    assert not any(isinstance(value, float) for _, value in leaves(msgspec.json.decode(game.lines[-1]))), entry
    assert len({roll.label for roll in entry.rolls}) == len(entry.rolls), entry
    assert len(scene.view(GM).cards()) >= len(scene.characters)
