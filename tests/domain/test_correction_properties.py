"""The design's properties, over seeded sequences of edits on every tour."""

import os
import random
from contextlib import suppress

import pytest
from msgspec import UNSET
from msgspec.structs import replace

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.log import in_memory
from shadowlog_domain.core.log.history import History, load
from shadowlog_domain.core.log.in_memory import LinesLog
from shadowlog_domain.core.rules.narration import facts
from shadowlog_domain.core.verify.verifier import verify
from shadowlog_domain.core.views import projection
from shadowlog_domain.core.views import trends as trending
from shadowlog_domain.core.views.differences import between_sheets
from shadowlog_domain.core.views.entry_index import candidates
from shadowlog_domain.core.views.serving import serve
from shadowlog_domain.core.views.sheet_history import sheet_changes
from shadowlog_domain.core.views.trends import Charts, trends
from shadowlog_domain.testing import GM, SPECTATOR, plain
from shadowlog_domain.testing.fuzz import Fuzzer
from tests.support.edits import amend, insert, restore, revert, rewind, void
from tests.support.model import play_afresh
from tests.support.tours import RULESET_IDS, tour_of, toured

pytestmark = [
    pytest.mark.parametrize("id", RULESET_IDS),
    pytest.mark.parametrize("table_dice", [True, False], ids=["table-dice", "service-dice"]),
]

SEEDS = int(os.environ.get("FUZZ_SEEDS", "8")) // 4


@pytest.fixture(autouse=True)
def many_checkpoints(monkeypatch):
    monkeypatch.setattr(in_memory, "CHECKPOINT_EVERY", 7)


def effects(game):
    standings = (standing for standing in game.history.timeline(1, game.run.seq) if standing.effect.events)
    return {standing.entry.seq: (standing.effect.rolls, facts(standing.effect.events)) for standing in standings}


def random_edit(game, fuzzer, dice, corrections):
    seq = dice.randint(2, game.run.seq)
    voided = [seq for seq in game.run.corrected if game.history.plan.is_void(seq)]
    kind = dice.choice(["void", "void", "restore", "amend", "amend", "insert", "insert", "revert", "rewind"])
    if kind == "restore" and voided:
        return restore(dice.choice(voided))
    if kind == "revert" and corrections:
        return revert(dice.choice(list(corrections)))
    if kind == "rewind":
        return rewind(max(seq, game.run.seq - dice.randrange(25)))
    if kind == "amend" and seq not in corrections:
        step = replace(fuzzer.tour.steps[0], command=plain(game.entries[seq - 1].command))
        return amend(seq, fuzzer.varied(game, step, 1))
    if kind == "insert":
        return insert(seq, fuzzer.varied(game, dice.choice(fuzzer.tour.steps), 0))
    return void(seq)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_corrected_run_equals_a_fresh_run_of_the_surviving_commands(id, table_dice, seed):
    game, dice = toured(id, seed=seed, table_dice=table_dice), random.Random(seed)
    fuzzer = Fuzzer(game.rules, tour_of(id), dice)
    corrections, scenes = {}, {}
    while len(corrections) < 12:
        stored, before, first = list(game.lines), effects(game), game.scene
        edits = [random_edit(game, fuzzer, dice, corrections) for _ in range(dice.choice([1, 1, 2, 3]))]
        try:
            if dice.random() < 0.2:
                game.send(fuzzer.command(game))
                continue
            preview = game.preview(*edits)
        except Refusal:
            continue
        made = game.correct(*edits)
        corrections[made.seq] = plain(made.entry.command.edits)

        scene, played = play_afresh(game, corrections)
        after = effects(game)
        assert game.scene == scene
        assert {seq: events for seq, (_, events) in after.items()} == {s: facts(e) for s, e in played.items() if e}
        assert game.lines[: len(stored)] == stored

        previewed = {effect.seq: effect for effect in (*preview.edited, *preview.changed, *preview.dropped)}
        assert {seq for seq in before | after if before.get(seq) != after.get(seq)} <= set(previewed)
        for seq, effect in previewed.items():
            assert game.served(seq)["status"] == effect.status
            rolls = tuple(replace(roll, caption=UNSET) for roll in effect.after.rolls)
            assert after.get(seq, ((), ())) == (rolls, facts(effect.after.events))
        assert bool(preview.diff) == (plain(first.view(GM)) != plain(scene.view(GM)))
        scenes[made.seq] = scene

        if dice.random() < 0.3:
            corrections[game.correct(revert(made.seq)).seq] = [revert(made.seq)]
            assert (game.scene, effects(game)) == (first, before)

    # Checkpoints only save time, and what the table saw then stays as it was.
    bare = LinesLog(game.rules, game.lines)
    assert load(bare, game.run.seq) == game.run
    for seq in dice.sample(list(scenes), 3):
        assert load(game.log, seq).scene == load(bare, seq).scene == scenes[seq]
        assert game.history.scene_at(seq // 2) == History(bare, game.run).scene_at(seq // 2)
    history = game.history
    for entry in game.entries:
        seen = plain(serve(history, entry, SPECTATOR))
        for version in (seen, seen.get("original", {})):
            assert {thing["audience"] for thing in version.get("events", []) + version.get("rolls", [])} <= {"table"}
            assert not {"command", "refusal"} & set(version)
    game.send({"type": "reveal_dice"})
    verdict = verify(game.export(), {id: game.rules}).verdict
    assert (verdict.failure, verdict.dice.sealed) == (None, 0)


def test_void_then_restore_gives_the_first_state(id, table_dice):
    game = toured(id, table_dice=table_dice)
    first, before, head = game.scene, effects(game), game.run.seq
    for seq in [2, *random.Random(0).sample(range(3, head + 1), 8)]:
        game.correct(void(seq))
        game.send({"type": "reveal_dice"})  # A die that was not remembered would now come out differently.
        game.correct(restore(seq))
        assert (game.scene, effects(game)) == (first, before)
    assert {game.served(seq)["status"] for seq in range(1, head + 1)} == {"standing"}


def changes_by_a_plain_fold(history, character, seat):
    scene, seen = history.log.rules.scene(), None
    for state in history.timeline(0, history.run.seq):
        scene = state.effect.applied_to(scene)
        before, seen = seen, scene.view(seat).characters.get(character)
        if before != seen:
            yield state.entry.seq, between_sheets(before, seen)


def trends_by_a_plain_fold(history, monkeypatch):
    """From nothing, and with every card drawn at every sample."""
    with monkeypatch.context() as patched:
        patched.setattr(trending, "_FEW_SHEETS", 10_000)
        return trends(history, GM, Charts())[0]


def test_projections_that_keep_up_equal_a_fresh_fold(id, table_dice, monkeypatch):
    monkeypatch.setattr(projection, "BLOCK", 9)
    game, dice, parts = toured(id, table_dice=table_dice), random.Random(2), {}
    monkeypatch.setattr(trending, "MAX_SAMPLES", game.run.seq // 4 + 1)  # The step doubles on the way.
    monkeypatch.setattr(trending, "_FEW_SHEETS", 2)
    fuzzer, character, charts = Fuzzer(game.rules, tour_of(id), dice), next(iter(game.scene.characters)), Charts()
    while len(game.run.corrections) < 4:
        with suppress(Refusal):
            edit = random_edit(game, fuzzer, dice, [it.seq for it in game.run.corrections])
            game.send(fuzzer.command(game)) if dice.random() < 0.5 else game.correct(edit)
            history = game.history
            changes = list(sheet_changes(history, character, GM, parts))
            assert [(it.seq, it.changes) for it in changes] == list(changes_by_a_plain_fold(history, character, GM))
            found, charts = trends(history, GM, charts)
            assert found == trends_by_a_plain_fold(history, monkeypatch)
            found = list(candidates(history, character, None, parts, 0))
            served = [serve(history, entry, GM) for entry in history.log.entries(0, history.run.seq)]
            assert {it.seq for it in served if it.concerns(character)} <= set(found) < {it.seq for it in served}

    middle = len(changes) // 2
    assert list(sheet_changes(history, character, GM, parts, changes[middle].seq)) == changes[middle + 1 :]
    glimpsed = [(it.seq, it.changes) for it in sheet_changes(history, character, SPECTATOR, parts)]
    assert glimpsed == list(changes_by_a_plain_fold(history, character, SPECTATOR))


def test_a_correction_leaves_the_projections_before_its_reach_as_they_were(id, table_dice, monkeypatch):
    monkeypatch.setattr(projection, "BLOCK", 9)
    game, parts = toured(id, table_dice=table_dice), {}
    character, noted = next(iter(game.scene.characters)), game.send({"type": "note", "text": "Rain."}).seq

    def read():
        known = set(parts)
        list(sheet_changes(game.history, character, SPECTATOR, parts))
        list(candidates(game.history, character, None, parts, 0))
        return {upto for _, upto, *_ in parts.keys() - known}

    assert read() >= {9, 18}
    game.correct(void(noted))
    assert read() <= {noted - 1, noted}


def test_a_live_client_ends_with_what_a_reload_would_show(id, table_dice):
    game, dice = toured(id, table_dice=table_dice), random.Random(1)
    fuzzer, corrections = Fuzzer(game.rules, tour_of(id), dice), {}
    seats = [SPECTATOR, tour_of(id).seat(next(iter(tour_of(id).seats)))]

    def shown(seq, seat):
        entry = game.served(seq, seat)
        # A caption has the roller's present name, and so changes with no mark.
        rolls = [it | {"caption": ""} for it in entry.get("rolls", ())]
        return [rolls, *(entry.get(part) for part in ("hidden", "status", "events"))]

    screens = [{seq: shown(seq, seat) for seq in range(1, game.run.seq + 1)} for seat in seats]
    while len(corrections) < 8:
        edit = random_edit(game, fuzzer, dice, corrections)
        try:
            made = game.correct(edit, secret=dice.random() < 0.5)
        except Refusal:
            continue
        corrections[made.seq] = [edit]
        for seat, screen in zip(seats, screens, strict=True):
            marks = game.served(made.seq, seat).get("corrects", [])
            for seq in (made.seq, *(seq for it in marks for seq in range(it["seq"], it.get("through", it["seq"]) + 1))):
                screen[seq] = shown(seq, seat)
            assert screen == {seq: shown(seq, seat) for seq in screen}, edit
