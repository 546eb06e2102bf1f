"""Settling an argument, on the GM's screen and a player's."""

import json

from playwright.sync_api import expect

from tests.services.console.screen import act_on, confirm, dialog, go_to, row
from tests.support.browser import press
from tests.support.commands import act, damage, note
from tests.support.edits import void


def test_a_dispute_is_talked_over_and_accepted_and_the_figure_says_why(gm, visit):
    seq = gm.send(damage("kit", "5"))["seq"]
    page, gms = visit(gm.new_seat("player", "kit", name="Sam")), visit(gm)
    act_on(page, seq, "Dispute")
    page.get_by_label("What is wrong with it?").fill("It was a graze.")
    page.get_by_label("What should have been played").fill("kit takes 2 damage")
    confirm(page, "Send the dispute")
    expect(gms.locator(".status")).to_have_text("For the GM: 1 dispute.")
    press(gms, "Reply")
    gms.get_by_label("What do you say?").fill("Let me look.")
    confirm(gms, "Send the reply")
    expect(page.locator(".thread")).to_contain_text("Let me look.")
    expect(page.get_by_role("button", name="Withdraw")).to_be_visible()
    press(gms, "See what they ask for")
    expect(dialog(gms).locator(".summary")).to_contain_text("Kit: HP 7, now 10.")
    gms.get_by_label("Reason").fill("A graze it is.")
    confirm(gms, "Commit the correction")
    expect(row(page, seq + 3)).to_contain_text("A graze it is.")
    page.get_by_title("Why? HP").click()
    expect(dialog(page).locator("li").first).to_contain_text("12 → 10")

    go_to(gms, "Replay")
    gms.get_by_label("Follow").select_option(label="Kit")
    expect(gms.locator(".card")).to_have_count(1)
    gms.get_by_label("Moment").fill(str(seq))
    expect(gms.locator(".moved")).to_contain_text("HP")


def test_the_audit_names_a_cheat_as_it_happens_and_no_honest_undo(gm, visit):
    gm.correct(void(gm.send(act("moss"), dice=[[1, 1]])["seq"]))
    gm.send(act("moss"), dice=[[6, 6]])
    page = visit(gm.new_seat("auditor"), page="audit")
    expect(page.locator(".verdict.sound")).to_be_visible()
    for _ in range(2):
        gm.correct(void(gm.send(act(), dice=[[1, 2]])["seq"]))
    gm.send(act(), dice=[[6, 5]])
    expect(page.locator(".verdict.doubtful")).to_contain_text("GM had 3 rolls taken back")


def test_words_are_found_and_seen_before_they_go_and_an_open_record_is_the_players(gm, visit):
    seqs = [gm.send(note(it))["seq"] for it in ("Ask Zebulon Pike.", "Rain.", "zebulon  pike is late.")]
    secret = gm.send(note("The mole is Moss."), secret=True)["seq"]
    page, gms = visit(gm.new_seat("player", "kit")), visit(gm, page="seats")
    press(gms, "Remove words")
    gms.get_by_label("Words to find").fill("Zebulon Pike")
    expect(dialog(gms).locator("li span:last-child")).to_have_text(["Ask [removed].", "[removed] is late."])
    confirm(gms, "Remove them")
    expect(row(page, seqs[0])).to_contain_text("Ask [removed].")

    gm.send({"type": "close_run"})
    gm.send({"type": "open_record"})
    expect(row(page, secret)).to_contain_text("The mole is Moss.")
    go_to(page, "Audit")
    with page.expect_download() as saved:
        press(page, "Export the record")
    assert "The mole" in saved.value.path().read_text()


def test_a_forged_file_or_a_receipt_that_does_not_fit_is_red(gm, visit):
    gm.send(note("Rain."))
    gm.send({"type": "close_run"})
    gm.send({"type": "open_record"})
    player, forged = gm.new_seat("player", "kit"), gm.export().replace(b"Rain.", b"Snow.")
    page = visit(player, page="audit", prepare=lambda it: it.route("**/export*", lambda to: to.fulfill(body=forged)))
    expect(page.locator(".verdict.broken")).to_contain_text("Entry 4 has been altered.")
    receipt = f"localStorage.setItem('receipts:{gm.run}', '{json.dumps({'2': 'ab' * 32})}')"
    page = visit(player, page="audit", prepare=lambda it: it.add_init_script(receipt))
    expect(page.locator(".verdict.broken")).to_contain_text("Entry 2 is not the one that this browser was shown")
