import io
import json

import pytest
import rfc8785

from shadowlog.spool import lines_of
from shadowlog_domain.core.log.entry import canonical
from shadowlog_domain.core.verify.audit import audit
from shadowlog_domain.core.verify.verifier import verify
from shadowlog_domain.neon import NEON
from shadowlog_domain.testing import player
from shadowlog_domain.testing.fuzz import backwards
from tests.support.commands import act, damage, dispute, note, roll
from tests.support.edits import amend, insert, restore, void
from tests.support.forgery import another_face, another_outcome, edited, hash_of

REVEAL = {"type": "reveal_dice"}


@pytest.fixture
def export(game):
    game.send(act())  # 4
    game.send(act())  # 5
    game.send(note('Café \N{GAME DIE} "quoted" \x00\x1f\x7f \u2028'))
    game.correct(insert(4, roll("3d6")))  # 7
    game.send(REVEAL)  # 8
    game.send(act(), dice=[[1, 2]])  # 9
    game.send(damage())  # 10
    return game.export()


def verdict(export, **how):
    return verify(export, {"neon": NEON}, **how).verdict


def failure(export, **how):
    found = verdict(export, **how)
    assert not found.ok
    return found.failure.seq, found.failure.reason


def test_hashes_are_sha256_of_rfc_8785(export):
    for entry in map(json.loads, export[1:]):
        assert entry["hash"] == hash_of(entry)
    odd = {"\N{GAME DIE}": [2**53 - 1, {"\uff21": None, "\U0001f600": True}], "\uff21": "\b\f\n\r\t\x00/\\", "": -1}
    assert canonical(odd) == rfc8785.dumps(odd)


def test_it_counts_what_it_could_not_check(export):
    found = verdict(export)
    assert (found.ok, found.entries, found.replayed) == (True, 10, 9)
    assert (found.dice.checked, found.dice.sealed, found.dice.table) == (7, 1, 2)


@pytest.mark.parametrize("change", [another_face, another_outcome])
def test_an_edit_breaks_the_hash(export, change):
    assert failure(edited(export, 5, change)) == (5, "Its content does not match its hash.")


def test_a_rehashed_face_is_caught_by_the_revealed_secret(export):
    seq, reason = failure(edited(export, 5, another_face, rehash=True))
    assert seq == 5 and "the revealed secret gives" in reason


def test_a_rehashed_outcome_is_caught_by_the_rules(export):
    seq, reason = failure(edited(export, 5, another_outcome, rehash=True))
    assert seq == 5 and "not what the rules give" in reason


@pytest.mark.parametrize(
    ("seq", "change", "why"),
    [
        (7, lambda e: e["throws"][0]["faces"].__setitem__(0, e["throws"][0]["faces"][0] % 6 + 1), "revealed secret"),
        (7, lambda e: e["throws"][0].update(kept=3), "dice that it does not have"),
        (7, lambda e: e["results"][0]["events"][0].update(total=99), "not what its edits give"),
        (8, lambda e: e.update(revealed="00" * 32), "not the one that was sealed"),
        (8, lambda e: e.pop("revealed"), "lacks the secret"),
        (10, lambda e: e["by"].update(role="player"), "the GM's to send"),
        (10, lambda e: e["rolls"][0].update(faces=[7]), "which it cannot"),
        (10, lambda e: e.update(revision=99), "revision 99"),
        (10, lambda e: e.update(revision=0), "revision 0"),
        (10, lambda e: e["events"][0].update(type="neon.cheated"), "can read"),
        (1, lambda e: e["command"].update(ruleset="chess"), "no rule set known"),
        (1, lambda e: e["events"].append({"type": "noted", "note": "x"}), "more than an opening"),
    ],
)
def test_other_careful_forgeries(export, seq, change, why):
    found, reason = failure(edited(export, seq, change, rehash=True))
    assert found == seq and why in reason


def test_removed_reordered_and_cut_off_lines(export):
    assert failure(export[:5] + export[6:])[0] == 5
    assert failure([*export[:4], export[5], export[4], *export[6:]])[0] == 4
    assert failure(export[:-1])[0] == 10
    assert failure([*export[:-1], export[-1][:-20]])[0] == 10
    assert failure([*export, export[-1]])[0] == 11


def test_the_first_of_two_faults_is_the_one_named(export):
    forged = edited(edited(export, 4, another_face, rehash=True), 6, lambda entry: entry.update(at="then"))
    assert failure(forged)[0] == 4


@pytest.mark.parametrize("header", [b"", b"[]", b"7", b"hello", b'{"format": "shadowlog/2"}', b"[" * 9999, b"\xff"])
def test_what_is_not_an_export_is_said_to_be_none(export, header):
    assert failure([header, *export[1:]])[0] == 0


def test_spacing_key_order_and_escapes_do_not_matter(export):
    lines = [json.dumps(backwards(json.loads(line))).encode() + b"\r\n" for line in export]
    assert verdict(lines_of(io.BytesIO(b"".join([b"\xef\xbb\xbf", lines[0], b"\r\n", *lines[1:], b" "])))) == verdict(
        export
    )


def test_only_a_receipt_catches_a_rewrite_of_sealed_or_table_dice(export):
    def luckier(entry):
        entry["rolls"][0]["faces"] = [2, 1]

    receipt = json.loads(export[9])["hash"]
    forged = edited(export, 9, luckier, rehash=True)
    assert verdict(forged).ok
    assert "not the log that was played" in failure(forged, receipt=receipt)[1]
    assert verdict(export, receipt=receipt).receipt_seq == 9


def test_the_audit_lists_where_a_hand_could_have_touched_the_dice(game):
    kits = player("kit")
    game.send(act(), by=kits, dice=[[1, 1]])  # 4
    game.send(dispute(4), by=kits)
    game.correct(void(4))  # 6
    game.send(act(), by=kits, dice=[[6, 6]])  # 7
    game.correct(void(7))
    game.correct(restore(7))
    game.send(act())  # 10: 7 stands again, so this is no re-roll of it
    game.correct(amend(10, roll("3d6")))  # 11
    game.send(roll("1d4!"), dice=[[9]])
    report = audit(game.export(), {"neon": NEON})
    assert [(it.voided, it.again) for it in report.sent_again] == [(4, 7)]
    assert [(it.seq, it.outcome, it.answered_at) for it in report.disputes] == [(4, "corrected", 6)]
    assert [(it.seq, it.dice) for it in report.table_dice] == [(4, 2), (7, 2), (12, 1)]
    assert [(it.seq, len(it.faces)) for it in report.corrections[-1].first_thrown] == [(10, 1)]
    by_hand = {(it.seat, it.sides): it.counts for it in report.faces if it.source == "table"}
    assert by_hand == {(kits.id, 6): (2, 0, 0, 0, 0, 2), ("gm", 4): (1, 0, 0, 2)}
