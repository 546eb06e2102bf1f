"""Disputes, corrections, the replay and the audit."""

import re

import pytest
from playwright.sync_api import expect

from tests.services.console.screen import act_on, confirm, dialog, faults_of, go_to, row, type_line, unfold
from tests.support.browser import press
from tests.support.commands import act, damage, note
from tests.support.edits import amend, insert, void

COMMIT = "Commit the correction"


def hp(gm):
    return gm.state()["characters"]["kit"]["hp"]


def test_a_dispute_is_settled_by_an_amendment_with_the_cast_of_its_time(gm, visit, web):
    gm.send(damage(roll="5"))
    gm.send({"type": "remove_character", "character": "moss"})
    gm.say("spawn guard")
    player, ruling = visit(gm.new_seat("player", "kit")), visit(gm)
    act_on(player, 4, "Dispute")
    dialog(player).get_by_label("What is wrong").fill("I had cover.")
    confirm(player, "Send the dispute")
    press(ruling, "Change it")
    expect(dialog(ruling).get_by_role("group", name="Character").locator("label")).to_have_text(["Kit", "Moss"])
    dialog(ruling).get_by_role("textbox", name="Roll").fill("3")
    press(ruling, "Preview")
    expect(dialog(ruling).locator(".summary")).to_contain_text("Roll: 5, now 3.")
    unfold(dialog(ruling), "Entry by entry")
    expect(dialog(ruling).locator("mark")).to_contain_text(["5", "3"])
    assert faults_of(ruling) == []
    confirm(ruling, "Back")
    expect(dialog(ruling).get_by_role("textbox", name="Roll")).to_have_value("3")
    dialog(ruling).get_by_role("textbox", name="Roll").fill("2")
    press(ruling, "Preview")
    press(ruling, COMMIT)
    expect(row(player, 4)).to_have_class(re.compile("amended"))
    expect(player.locator(".dispute")).to_have_count(0)
    assert hp(gm) == 12 - 2


def test_undo_goes_further_back_redo_returns_and_both_ask_before_touching_more(gm, visit):
    gm.send(damage(roll="1"))
    gm.send(damage(roll="2"))
    page = visit(gm)
    for seq, (button, left) in enumerate((("Undo", 11), ("Undo", 12), ("Redo", 11), ("Redo", 9)), 6):
        press(page, button)
        expect(row(page, seq)).to_be_visible()
        expect(page.locator("button[aria-busy=true]")).to_have_count(0)
        assert hp(gm) == left
    gm.correct(void(4), void(5))
    press(page, "Undo")
    expect(dialog(page)).to_contain_text("Nothing is stored until you commit")
    assert gm.head == 10


def test_a_typed_correction_is_confirmed_by_the_gm_and_is_a_dispute_from_a_player(visit, gm):
    gm.send(damage(roll="5"))
    ruling, page = visit(gm), visit(gm.new_seat("player", "kit"))
    type_line(page, "void 4")
    expect(ruling.locator(".dispute")).to_have_count(1)
    type_line(ruling, "rewind to 3")
    expect(dialog(ruling)).to_contain_text("Entry 4 is void")
    press(dialog(ruling), "Go ahead")
    expect(ruling.locator("p.reading")).to_have_text("Read as: rewind to 3")
    assert hp(gm) == 12
    type_line(ruling, "damage mosss 3")
    expect(ruling.get_by_role("alert").filter(has_text="\u00bbmosss\u00ab")).to_be_visible()


def test_every_other_ruling_from_the_log(gm, visit):
    gm.send(damage(roll="1"))
    gm.send(note("My address is Pike Street"))
    page = visit(gm)
    act_on(page, 3, "Insert after")
    dialog(page).get_by_label("Command").select_option(label="Note")
    dialog(page).get_by_label("Text").fill("Earlier, it rained.")
    press(page, "Preview")
    press(page, COMMIT)
    expect(page.locator(".entry .seq")).to_have_text(["5", "4", "6", "3", "2", "1"])
    for seq, ruling, left in ((4, "Void", 12), (4, "Restore", 11), (3, "Rewind to here", 12), (9, "Revert", 11)):
        act_on(page, seq, ruling)
        confirm(page, COMMIT)
        assert hp(gm) == left
    act_on(page, 5, "Remove its words")
    expect(dialog(page).locator("del")).to_have_text("My address is Pike Street")
    confirm(page, "Remove them")
    expect(row(page, 5)).to_contain_text("[removed]")
    expect(page.locator("main")).not_to_contain_text("Pike")


def test_a_replays_sentence_and_sheets_come_from_one_history(gm, visit):
    gm.send(damage(roll="5"))
    gm.send(note("Later."))
    gm.correct(amend(4, damage(roll="2")))
    gm.correct(insert(4, damage(roll="4")))
    page = visit(gm, page="sheets", at=3)
    step, sheet = page.locator(".step"), page.get_by_role("article", name="Kit")
    press(page, "Next")
    expect(step).to_contain_text("2")
    expect(sheet).to_contain_text("10/12")
    page.get_by_label("History").select_option("recorded")
    expect(sheet).to_contain_text("7/12")
    expect(step).to_contain_text("5")
    page.get_by_label("History").select_option("corrected")
    press(page, "Play")
    expect(step).to_contain_text(re.compile("4.*Later"))
    expect(sheet).to_contain_text("6/12")
    unfold(page, "Charts")
    expect(page.locator(".chart")).to_contain_text("Kit")


def test_the_audit_says_that_a_roll_was_made_again_and_leads_to_it(gm, visit):
    gm.send(act())
    gm.correct(void(4))
    gm.send(act())
    page = visit(gm, page="audit")
    expect(page.locator(".verdict")).to_contain_text("nothing stands out")
    expect(page.locator("main")).to_contain_text("The roll in entry 4 was taken back in entry 5")
    page.get_by_role("link", name="entry 6").click()
    expect(row(page, 6)).to_be_focused()


@pytest.mark.parametrize(
    ("tamper", "told"),
    [
        (lambda text, other: text, "The chain of 7 entries holds.* 4 dice again"),
        (lambda text, other: text.replace("crack the lock", "pick the lock"), "Entry 4 has been altered"),
        (lambda text, other: other, "is not the one that this browser was shown"),
    ],
)
def test_a_players_browser_checks_an_open_record_by_itself(server, gm, visit, tamper, told):
    page = visit(gm.new_seat("player", "kit"))
    expect(page.locator(".badge.live")).to_be_visible()
    gm.send(act())
    gm.correct(insert(3, act("moss")))
    ruling = visit(gm, page="seats")
    press(ruling, "Close")
    assert gm.head == 5
    confirm(ruling, "Close the run")
    press(ruling, "Open the record")
    confirm(ruling, "Open the record")
    served = tamper(gm.export().decode(), server.admin.new_run("neon").export().decode())
    page.route("**/export", lambda route: route.fulfill(body=served))
    go_to(page, "Audit")
    expect(page.locator("section", has_text="Checked by this browser")).to_contain_text(re.compile(told))
