"""The promises that every rule set keeps, checked on its tour and on seeded nonsense."""

import os
import random
import re
from pathlib import Path

import msgspec
import pytest
from msgspec import inspect

from shadowlog_domain.core.mentions import mentions
from shadowlog_domain.core.record.run import Run, advance
from shadowlog_domain.core.refusal import Refusal
from shadowlog_domain.core.rule import Event
from shadowlog_domain.core.values import tag_of
from tests.support.forgery import backwards
from tests.support.fuzz import Fuzzer, leaves
from tests.support.game import GM, SPECTATOR, Game, plain, player
from tests.support.refusals import refused
from tests.support.tours import RULESET_IDS, rules_of, send_step, tour_of, toured

pytestmark = pytest.mark.parametrize("id", RULESET_IDS)

FUZZ_SEEDS = int(os.environ.get("FUZZ_SEEDS", "8"))


def commands_in(tour):
    for step in tour.steps:
        yield from step.command["commands"] if step.command["type"] == "batch" else [step.command]


def test_the_tour_uses_every_command(id):
    used = {command["type"] for command in commands_in(tour_of(id))}
    assert {tag_of(kind) for kind in rules_of(id).commands} - used == set()


def test_the_tour_plays_under_any_dice_secret_and_leaves_the_run_open(id):
    for seed in range(FUZZ_SEEDS * 2):
        assert not toured(id, seed=seed).run.closed


def test_the_tour_has_players_and_a_hidden_character(id):
    assert {step.by for step in tour_of(id).steps} == {"GM", *tour_of(id).seats}
    assert any(command.get("hidden") for command in commands_in(tour_of(id)))


def test_the_rules_page_names_every_command(id):
    page = (Path(__file__).parents[2] / "docs" / "rules" / f"{id}.md").read_text()
    rules = rules_of(id)
    assert [tag_of(kind) for kind in (*rules.commands, *rules.queries) if f"`{tag_of(kind)}`" not in page] == []


def test_every_command_states_its_rule_and_every_event_has_a_sentence(id):
    rules = rules_of(id)
    assert [kind for kind in (*rules.commands, *rules.queries) if not kind.__doc__] == []
    assert [kind for kind in rules.events if kind.tell is Event.tell] == []


def parts(info, path, seen):
    yield path, info
    if isinstance(info, inspect.StructType):
        if info.cls not in seen:
            seen.add(info.cls)
            for field in info.fields:
                yield from parts(field.type, f"{info.cls.__name__}.{field.name}", seen)
        return
    children = [getattr(info, name, None) for name in ("type", "item_type", "key_type", "value_type")]
    for child in (*filter(None, children), *getattr(info, "types", ()), *getattr(info, "item_types", ())):
        yield from parts(child, path, seen)


def all_parts(kinds):
    seen = set()
    return [part for info in inspect.multi_type_info(kinds) for part in parts(info, "", seen)]


def test_everything_that_a_seat_sends_has_bounds(id):
    rules = rules_of(id)
    sized = inspect.StrType | inspect.CollectionType | inspect.DictType
    assert [
        path
        for path, info in all_parts((*rules.commands, *rules.queries, rules.options))
        if (isinstance(info, inspect.IntType) and None in (info.ge, info.le))
        or (isinstance(info, sized) and info.max_length is None)
        or isinstance(info, inspect.AnyType)
    ] == []


def test_nothing_stored_is_a_float_or_an_unordered_set(id):
    rules = rules_of(id)
    banned = inspect.FloatType | inspect.SetType | inspect.FrozenSetType | inspect.ListType
    kinds = (*rules.commands, *rules.events, rules.scene)
    assert [path for path, info in all_parts(kinds) if isinstance(info, banned)] == []


def test_folding_the_stored_events_gives_the_state_without_playing_a_rule(id, monkeypatch):
    game = toured(id)
    for kind in game.rules.commands:
        monkeypatch.setattr(kind, "play", None)
    run = Run(scene=game.rules.scene())
    for entry in game.entries:
        run = advance(run, entry)
    assert run == game.run
    assert {entry.revision for entry in game.entries} == {game.rules.revision}


class Reloading(Game):
    """Plays as a server that restarts after every command, for a client that writes its keys backwards."""

    def send(self, command, **how):
        return super().send(backwards(command), **how)

    def keep(self, decision):
        before = getattr(self, "run", None) or Run(scene=self.rules.scene())
        return super().keep(decision._replace(run=advance(before, self.rules.entries.decode(decision.line))))


def test_no_rule_depends_on_the_order_of_keys_which_the_log_does_not_keep(id):
    assert toured(id, game=Reloading).lines == toured(id).lines


def test_a_players_own_rolls_come_before_the_gms_secret_ones(id):
    for entry in toured(id).entries:
        secret = [roll.audience == "gm" for roll in entry.rolls]
        assert entry.by.is_gm or secret == sorted(secret), entry.command


def test_no_seat_acts_for_a_character_that_it_does_not_control(id):
    tour = tour_of(id)
    game = Game(rules_of(id), **tour.options)
    for step in tour.steps:
        command = step.naming(game.scene.prompts)
        with refused("forbidden"):
            game.send(command, by=SPECTATOR)
        if "." in command["type"]:
            with pytest.raises(Refusal):
                game.send(command, by=player("nobody"))
        send_step(game, tour, step)


def check_secrecy(game, seats):
    """Nothing that reaches a seat names a character hidden from it, and others' sheets stay closed."""
    entry = game.entries[-1]
    for seat in seats:
        view = game.scene.view(seat)
        told = [thing for thing in (*entry.events, *entry.rolls) if seat.sees(thing) and not entry.secret]
        # A prompt's question was put while its characters were in sight, and keeps its words.
        state = plain(view) | {"prompts": [(p.character, p.blocks, p.details) for p in view.prompts.values()]}
        served = msgspec.json.encode([state, told, view.cards()]).decode()
        for id, character in game.scene.characters.items():
            if seat.owns(id):
                continue
            if character.hidden:
                assert id not in view.characters
                if id in game.ghosts:
                    assert not re.search(rf"\b{re.escape(id)}\b|{re.escape(character.name)}", served), entry
                assert not any(id in mentions(thing) for thing in told)
            else:
                assert set(plain(view.characters[id])) == {"view", "id", "name", "condition", "ref"}


def check_state(game):
    scene = game.scene
    assert scene.lapsed == 0
    assert msgspec.json.decode(msgspec.json.encode(scene), type=type(scene)) == scene, "a snapshot must read back"
    assert all(event.text for event in game.entries[-1].events)
    assert not any(isinstance(value, float) for _, value in leaves(msgspec.json.decode(game.lines[-1])))
    assert len({roll.label for roll in game.entries[-1].rolls}) == len(game.entries[-1].rolls)
    assert len(scene.view(GM).cards()) >= len(scene.characters)


def test_the_tour_keeps_its_secrets(id):
    tour = tour_of(id)
    game = Game(rules_of(id), **tour.options)
    game.ghosts = {command["id"] for command in commands_in(tour) if command.get("hidden") and "id" in command}
    for step in tour.steps:
        send_step(game, tour, step)
        check_state(game)
        check_secrecy(game, [SPECTATOR, *map(tour.seat, tour.seats)])
    msgspec.json.decode(msgspec.json.encode(game.scene.view(GM)), type=game.rules.view)


@pytest.mark.parametrize("seed", range(FUZZ_SEEDS))
def test_nonsense_is_played_or_refused_and_never_breaks_a_rule(id, seed):
    tour, dice = tour_of(id), random.Random(seed)
    game = Game(rules_of(id), seed=seed, **tour.options)
    game.ghosts = set()
    fuzzer = Fuzzer(game.rules, tour, dice)
    seats = list(map(tour.seat, tour.seats))
    straight = dice.randrange(len(tour.steps))
    for step in tour.steps[:straight]:
        send_step(game, tour, step)
    accepted = 0
    for turn in range(400):
        step = tour.steps[(straight + turn // 4) % len(tour.steps)]
        command = fuzzer.command(game) if turn % 4 else fuzzer.varied(game, step, dice.randrange(2))
        try:
            game.send(command, by=dice.choice([GM, GM, GM, tour.seat(step.by), dice.choice(seats)]))
        except Refusal:
            continue
        except Exception as error:
            raise AssertionError(f"{command} broke a rule") from error
        accepted += 1
        check_state(game)
        check_secrecy(game, [SPECTATOR, dice.choice(seats)])
    assert accepted >= 10
