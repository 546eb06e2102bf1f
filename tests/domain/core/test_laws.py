"""The two laws by example, and that their properties can fail."""

from functools import partial

import pytest

from shadowlog_domain.core.corrections.undoing import undo
from shadowlog_domain.core.dice.derivation import derive
from shadowlog_domain.core.dice.sources import highest, lowest
from shadowlog_domain.core.log import deciding
from shadowlog_domain.core.log.edits import Void
from shadowlog_domain.core.log.rehearsal import stand_in_table
from shadowlog_domain.core.verify.audit import audit
from shadowlog_domain.kit import Refusal
from shadowlog_domain.testing import GM, Game, player, refused
from shadowlog_domain.testing.laws import check_dice_are_spent, check_secrets_cost_something
from shadowlog_domain.universes import UNIVERSES
from tests.support.commands import RAZOR, RENRAKU, batch, roll
from tests.support.tours import RULESETS

RAZORS = player("razor")
REST = {"type": "universes.refresh", "character": "razor", "pool": "physical"}
CLIMB = {"type": "universes.test", "character": "razor", "skill": "athletics", "difficulty": 1, "spend": 1}


def hacker(seed=0, security=3):
    game = Game(UNIVERSES, seed=seed)
    game.send(batch(RAZOR, RENRAKU))
    game.add_node("door", name="Door", authority="renraku", security=security)
    return game


def as_in_release_1(history, seat, envelope, secret, stamp, real=deciding.decide):
    """It tried a player's whole batch on all ones and all sixes, and then refused it outright on the real dice."""
    rules, run, command = history.log.rules, history.run, envelope.command
    for thrower in (*(() if seat.is_gm else (lowest, highest)), partial(derive, secret)):
        stand_in_table(rules, run, seat, thrower).play(command)
    return real(history, seat, envelope, secret, stamp)


@pytest.mark.parametrize("law", [check_dice_are_spent, check_secrets_cost_something])
def test_each_property_fails_on_release_1s_batches(law, monkeypatch):
    monkeypatch.setattr(deciding, "decide", as_in_release_1)
    with pytest.raises(AssertionError, match="batch"):
        for seed in range(8):
            law(UNIVERSES, seed)


def test_a_batch_tells_nothing_of_a_nodes_security_unless_it_is_stored():
    hack = {"type": "universes.quick_hack", "character": "razor", "node": "door", "goal": "open", "impact": "minor"}
    spend = {"type": "universes.test", "character": "razor", "skill": "hacking", "difficulty": 1, "spend": 2}
    for security in range(1, 6):
        game = hacker(security=security)
        game.recharge("razor", "hacking", refresh=False)
        entry = game.send(batch(hack, spend, roll("nonsense")), by=RAZORS).entry
        assert len(entry.command.commands) == entry.stopped.at < 3


def test_a_gms_batch_that_the_dice_make_illegal_uses_up_its_seq_and_is_audited():
    outcomes = set()
    for seed in range(12):
        game = hacker(seed)
        before = game.scene
        try:
            outcomes.add(type(game.send(batch(REST, CLIMB, CLIMB, CLIMB)).entry.command).__name__)
        except Refusal as refusal:
            outcomes.add(refusal.code)
            assert (game.scene, game.run.seq) == (before, 4)
            assert game.served(4, RAZORS)["hidden"]
            game.send({"type": "reveal_dice"})
            report = audit(game.export(), RULESETS)
            assert (report.ok, [it.seq for it in report.refused]) == (True, [4])
            assert report.dice.checked == len(report.refused[0].rolls[0].faces)
    assert outcomes == {"Batch", "not_enough"}


def test_undo_passes_over_dice_that_were_spent():
    undone = []
    for game in map(hacker, range(12)):
        try:
            game.send(batch(REST, CLIMB, CLIMB, CLIMB))
        except Refusal:
            assert game.run.seq == 4
            undone += undo(game.history, 1)
    assert set(undone) == {Void(3)}


def test_a_gms_batch_that_no_dice_could_save_stores_nothing():
    game = hacker()
    with refused("bad_notation"):
        game.send(batch(REST, roll("nonsense")), by=GM)
    assert game.run.seq == 3
