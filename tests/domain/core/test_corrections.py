import pytest

from shadowlog_domain.neon import actions
from shadowlog_domain.testing import AUDITOR, SPECTATOR, player, refused
from tests.support.commands import GHOST, KIT, act, batch, damage, dispute, note, roll
from tests.support.edits import amend, insert, restore, revert, rewind, void

KITS = player("kit")


def faces(game, seq):
    return [roll["faces"] for roll in game.served(seq)["rolls"]]


def statuses(game, *seqs, seat=None):
    return [(game.served(seq, seat) if seat else game.served(seq))["status"] for seq in seqs]


def test_a_void_recomputes_what_followed_and_leaves_the_rest_alone(game):
    game.send(damage(roll="5"))
    game.send(damage(roll="7"))
    game.send(damage("moss", "2"))
    preview = game.preview(void(4))
    assert [(effect.seq, effect.text) for effect in preview.changed] == [
        (5, "Entry 5 now reads: Kit takes 7 damage to hp. Kit is now hurt.")
    ]
    assert [(d.path, d.before, d.after, d.text) for d in preview.diff] == [
        ("characters.kit.hp", 0, 5, "Kit's hp would go from 0 to 5.")
    ]
    made = game.correct(void(4))
    assert statuses(game, 4, 5, 6) == ["voided", "changed", "standing"]
    assert game.served(made.seq)["corrects"] == [{"seq": 4, "status": "voided"}, {"seq": 5, "status": "changed"}]
    assert game.served(5)["corrected_by"] == made.seq
    assert "taken out" in game.served(5)["original"]["text"]


def test_a_dropped_entry_comes_back_by_itself_with_its_dice(game):
    acted = game.send(act(gear="deck"), by=KITS)
    preview = game.preview(amend(2, KIT | {"gear": []}))
    assert [(e.seq, e.refusal.detail) for e in preview.dropped] == [(4, "Kit has no gear called 'deck'.")]
    game.correct(amend(2, KIT | {"gear": []}))
    game.send({"type": "reveal_dice"})
    game.correct(insert(3, {"type": "neon.give_gear", "character": "kit", "name": "deck", "grade": "street"}))
    assert statuses(game, 2, 4) == ["amended", "standing"]
    assert faces(game, 4) == [list(acted.rolls[0].faces)]


def test_amending_a_sheet_recomputes_the_run_with_the_same_dice(game):
    game.send(act(gear="deck"), dice=[[3, 2]])
    game.correct(amend(2, KIT | {"gear": [{"name": "deck", "grade": "cutting_edge"}]}))
    entry = game.served(4)
    assert (entry["events"][-1]["total"], entry["events"][-1]["outcome"]) == (7, "partial")
    assert entry["original"]["events"][-1]["outcome"] == "miss"


def test_later_commands_keep_the_authority_that_they_were_sent_with(game):
    game.send(act(), by=KITS)
    game.correct(insert(3, {"type": "set_hidden", "character": "moss"}))
    assert statuses(game, 4) == ["standing"]
    game.correct(amend(4, act("moss")))  # Kit's player could not have sent this; the GM can.
    assert statuses(game, 4) == ["amended"]


def test_naming_another_target_rerolls_nothing(game):
    first = list(game.send(damage(roll="6d20")).rolls[0].faces)
    game.correct(amend(4, damage("moss", "6d20")))
    assert [(r["label"], r["faces"]) for r in game.served(4)["rolls"]] == [("damage:moss", first)]
    game.correct(amend(4, note()))
    game.correct(amend(4, roll("6d20")))
    assert faces(game, 4) == [first]


def test_a_new_roll_does_not_take_one_that_is_still_in_use(game):
    first = list(game.send(damage(roll="6d20")).rolls[0].faces)
    game.correct(amend(4, batch(damage("moss", "6d20"), damage("kit", "6d20"))))
    moss, kit = faces(game, 4)
    assert kit == first != moss


def test_a_roll_that_grows_keeps_its_faces_and_is_mixed(game):
    game.send(roll("2d6"), dice=[[6, 1]])
    game.correct(amend(4, roll("8d6")))
    (grown,) = game.served(4)["rolls"]
    assert (grown["faces"][:2], grown["source"]) == ([6, 1], "mixed")
    game.send({"type": "reveal_dice"})
    game.correct(amend(4, roll("1d6")))
    assert [(r["faces"], r["source"]) for r in game.served(4)["rolls"]] == [([6], "table")]
    game.correct(amend(4, roll("8d6")))
    assert faces(game, 4) == [grown["faces"]]


def test_an_amendment_may_bring_its_own_dice_and_a_revert_takes_them_back(game):
    first = list(game.send(roll("4d20")).rolls[0].faces)
    made = game.correct(amend(4, roll("4d20"), dice=[[1, 2, 3, 4]]))
    game.correct(amend(4, roll("4d20+1")))
    assert faces(game, 4) == [[1, 2, 3, 4]]
    game.correct(revert(made.seq))
    assert faces(game, 4) == [first]


def test_table_dice_in_an_amendment_are_checked_like_any_other(game):
    game.send(roll())
    with refused("dice_needed"):
        game.correct(amend(4, roll(), dice=[]))
    with refused("bad_dice") as caught:
        game.correct(amend(4, roll(), dice=[[1, 1], [1]]))
    assert caught.value.field == "edits/0/dice/1"
    game.set_options({"table_dice": "nobody"})
    with refused("forbidden"):
        game.correct(amend(4, roll(), dice=[[6, 6]]))


def test_previewing_an_insert_again_does_not_roll_again(game):
    before = game.preview(insert(2, roll("9d20")))
    game.send(note())
    after = game.preview(insert(2, roll("9d20")))
    assert (before.edited[0].after, before.confirm) == (after.edited[0].after, after.confirm)


def test_confirm_goes_stale_only_when_the_effects_change(game):
    game.send(act())
    confirm = game.preview(void(2)).confirm
    game.send(damage("moss"))
    assert game.preview(void(2)).confirm == confirm
    game.send(act())
    assert game.preview(void(2)).confirm != confirm


def test_an_inserted_command_goes_by_its_corrections_seq(game):
    game.send(damage(roll="4"))
    made = game.correct(insert(3, {"type": "neon.heal", "character": "kit", "roll": "4"}))
    assert game.sheet("kit").hp == 8  # healed before the wound, to no effect
    assert game.served(made.seq)["inserted_after"] == 3
    game.correct(amend(made.seq, damage(roll="1")))
    assert game.sheet("kit").hp == 7
    game.correct(void(made.seq))
    assert (game.sheet("kit").hp, statuses(game, made.seq)) == (8, ["voided"])


def test_a_rewind_voids_what_follows_and_is_served_as_ranges(game):
    for _ in range(3):
        game.send(damage(roll="1"))
    game.send(dispute(4), by=KITS)
    game.send(damage(roll="1"))
    assert game.preview(rewind(3)).needs_confirm
    made = game.correct(rewind(3))
    assert game.served(made.seq)["corrects"] == [
        {"seq": 4, "status": "voided", "through": 6},
        {"seq": 8, "status": "voided"},
    ]
    game.send(damage(roll="2"))
    game.correct(restore(5))
    assert game.sheet("kit").hp == 9


def test_reverting_a_revert_brings_the_correction_back(game):
    game.send(damage(roll="5"))
    voided = game.correct(void(4))
    reverted = game.correct(revert(voided.seq))
    assert (game.sheet("kit").hp, statuses(game, 4, voided.seq)) == (7, ["standing", "voided"])
    game.correct(revert(reverted.seq))
    assert (game.sheet("kit").hp, statuses(game, 4, voided.seq)) == (12, ["voided", "standing"])


def test_a_restored_entry_returns_as_last_amended(game):
    game.send(damage(roll="5"))
    game.correct(amend(4, damage(roll="2")))
    game.correct(void(4))
    game.correct(restore(4))
    assert (game.sheet("kit").hp, game.served(4)["command"]["roll"]) == (10, "2")


@pytest.mark.parametrize(
    ("edits", "why"),
    [
        ([void(1)], "about the record itself"),
        ([void(4)], "about the record itself"),
        ([void(99)], "no entry 99"),
        ([void(3), void(3)], "void already"),
        ([restore(2)], "is not void"),
        ([revert(2)], "not a correction"),
        ([void(3), amend(3, note())], "would be void"),
        ([amend(3, note()), amend(3, note())], "twice"),
        ([insert(2, note()), insert(3, note())], "inserts one command"),
        ([rewind(3)], "No game entry"),
    ],
)
def test_edits_that_make_no_sense_are_refused(game, edits, why):
    game.send(dispute(2))
    with refused("bad_edit", why):
        game.correct(*edits)


def test_a_refused_amendment_refuses_the_whole_correction(game):
    with refused("unknown_character") as caught:
        game.correct(void(3), amend(2, damage("nobody")))
    assert caught.value.field == "edits/1/command/character"


def test_a_rule_fix_is_flagged_as_drift_and_blocks_nothing(game, monkeypatch):
    game.send(damage(roll="1"))
    game.send(act(), dice=[[3, 3]])
    game.send(damage(roll="11"))
    monkeypatch.setattr(actions, "outcome_of", lambda total, skilled: "partial")
    assert [(effect.seq, effect.drifted) for effect in game.preview(void(4)).changed] == [(5, True), (6, False)]


def test_a_correction_plays_again_only_what_it_could_bear_on(game, monkeypatch):
    hurt, played, play = game.send(damage(roll="1")), [], actions.Act.play
    game.send(act("moss"))
    game.send(act())
    monkeypatch.setattr(actions.Act, "play", lambda it, table: (played.append(it.character), play(it, table)))
    game.preview(void(hurt.seq))
    assert played == ["kit"]


def test_a_reworded_sentence_is_no_change(game, monkeypatch):
    game.send(act("moss"))
    monkeypatch.setattr(actions.ActionResolved, "tell", lambda self, names: "Something happens.")
    assert not game.preview(void(2)).needs_confirm


def test_a_dispute_stays_open_until_dismissed_or_corrected(game):
    game.send(damage())
    game.send(dispute(4), by=KITS)
    game.send(dispute(3), by=AUDITOR)
    with refused("forbidden"):
        game.send(dispute(2), by=SPECTATOR)
    with refused("against_the_rules", "still open"):
        game.send(dispute(4), by=KITS)
    with refused("forbidden"):
        game.send({"type": "dismiss_dispute", "seq": 4, "reason": "No."}, by=KITS)
    game.correct(void(4))
    assert [dispute.seq for dispute in game.run.disputes] == [3]
    game.send({"type": "dismiss_dispute", "seq": 3, "reason": "It stands."})
    assert game.run.disputes == ()


def test_a_closed_run_can_be_disputed_and_corrected_but_not_played(game):
    game.send({"type": "close_run"})
    with refused("run_closed"):
        game.send(note())
    game.send(dispute(3), by=KITS)
    game.correct(void(3))
    assert list(game.scene.characters) == ["kit"]


def test_status_is_by_seat(game):
    game.send(act(gear="deck"), by=KITS, dice=[[3, 3]])
    # Another name for the same bonus: only the working differs, and that is Kit's alone.
    made = game.correct(amend(2, KIT | {"gear": [{"name": "DECK", "grade": "street"}]}))
    assert statuses(game, 2, 4, seat=KITS) == ["amended", "changed"]
    assert statuses(game, 2, 4, seat=player("moss")) == ["standing", "standing"]
    assert "original" not in game.served(4, player("moss"))
    assert game.served(made.seq, player("moss"))["hidden"]


def test_edits_amended_commands_and_refusals_are_the_gms(game):
    game.send(act(), by=KITS, dice=[[1, 1]])
    game.send(act("moss"))
    game.send(GHOST)
    made = game.correct(amend(4, act(gear="deck")), void(3), void(6), reason="Mistakes")
    assert "command" not in game.served(4, KITS)
    assert game.served(4, KITS)["original"]["command"]["gear"] is None
    assert "refusal" in game.served(5) and "refusal" not in game.served(5, KITS)
    seen = game.served(made.seq, KITS)
    assert "command" not in seen
    assert [mark["seq"] for mark in seen["corrects"]] == [3, 4, 5]
    assert game.served(6, KITS)["hidden"]


def test_words_that_were_taken_back_are_not_served_again(game):
    game.send(note("The butler did it"))
    game.send(note("So did the maid"))
    game.correct(void(4), amend(5, note("It rains")))
    assert game.served(4, KITS)["hidden"]
    assert "maid" not in str(game.served(5, KITS))
    assert "butler" in game.served(4)["text"]


def test_a_secret_hides_the_entry_and_not_its_effects(game):
    game.send(damage(roll="3"), secret=True)
    assert game.served(4, KITS)["hidden"]
    assert game.state(KITS)["characters"]["kit"]["hp"] == 9
    made = game.correct(void(4))
    assert game.served(4, KITS)["hidden"] and game.served(made.seq, KITS)["hidden"]
    made = game.correct(insert(3, damage(roll="1")), secret=True)
    assert game.served(made.seq, KITS)["hidden"]
    assert game.state(KITS)["characters"]["kit"]["hp"] == 11
    with refused("forbidden"):
        game.send(note(), by=KITS, secret=True)
