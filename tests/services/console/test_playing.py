"""Sending things: once, whole, and with any error in sight."""

import json
from contextlib import closing

from playwright.sync_api import expect

from tests.services.console.screen import DESKTOP, act_on, confirm, dialog, go_to, row, type_line, unfold
from tests.support.browser import press
from tests.support.commands import act, note
from tests.support.docs import ROOT
from tests.support.proxy import Proxy
from tests.support.server import ok


def any_command(page, label):
    unfold(page, "All actions")
    press(page, "Any command…")
    dialog(page).get_by_label("Command").select_option(label=label)


def test_a_double_click_plays_once_and_shows_that_it_is_under_way(gm, visit):
    page, held = visit(gm), []
    page.route("**/commands", lambda route: held.append(route))
    press(page, "Act")
    dialog(page).get_by_label("Action").fill("jump")
    button = dialog(page).get_by_role("button", name="Act", exact=True)
    button.dblclick()
    button.press("Enter")
    expect(button).to_have_attribute("aria-busy", "true")
    (sent,) = held
    sent.continue_()
    expect(row(page, 4)).to_contain_text("jump")
    assert gm.head == 4


def test_sending_again_after_a_lost_reply_plays_once(gm, visit):
    page = visit(gm)
    page.route("**/commands", lambda route: (route.fetch(), route.abort()))
    type_line(page, "2d6")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute("**/commands")
    page.get_by_label("Command line").press("Enter")
    expect(page.get_by_label("Command line")).to_have_value("")
    assert gm.head == 4


def test_what_is_half_filled_or_mistyped_is_named_in_sight_and_survives_live_updates(gm, visit):
    page = visit(gm)
    any_command(page, "Add character")
    form = dialog(page)
    for label, text in (("Name", "Wren"), ("Hp", "1o"), ("Rez", "4")):
        form.get_by_label(label).first.fill(text)
    press(form, "Add character")
    expect(form.get_by_role("alert")).to_contain_text("whole number, not “1o”")
    form.get_by_label("Hp").first.fill("10")
    unfold(form, "More options")
    press(form, "Add to gear")
    form.get_by_label("Grade").select_option("street")
    gm.send(note())
    expect(row(page, 4)).to_be_attached()
    press(form, "Add character")
    expect(form.get_by_role("alert")).to_have_text("Gear: Name is not filled in.")
    expect(form.get_by_role("alert")).to_be_in_viewport()
    form.get_by_role("group", name="Gear").get_by_label("Name").fill("deck")
    expect(form.get_by_label("Players see only")).to_have_count(0)
    form.get_by_role("checkbox", name="Hidden").check()
    confirm(page, "Add character")
    added = gm.entry(5)["command"]
    assert (added["name"], added["hp"], added["gear"][0]["name"]) == ("Wren", 10, "deck")
    assert "Wren" not in json.dumps(gm.new_seat("player", "kit").entries())


def test_luck_is_not_spent_again_and_a_natural_10_costs_no_earlier_roll(server, visit):
    gm = server.admin.new_run("cp2020")
    gm.say("spawn solo Vee")
    gm.say("spawn ganger Mutt")
    page = visit(gm, width=DESKTOP)
    press(page, "Skill check")
    unfold(dialog(page), "More options")
    dialog(page).get_by_label("Luck").fill("1")
    unfold(dialog(page), "More options (set: Luck)")
    confirm(page, "Skill check")
    page.get_by_label("I throw my own dice").check()
    press(page, "Skill check")
    press(dialog(page), "Skill check")
    page.get_by_label("Faces").fill("10")
    press(page, "Use these dice")
    expect(dialog(page).get_by_role("alert")).to_contain_text("thrown again and added")
    page.get_by_label("Faces").fill("10+3")
    press(page, "Use these dice")
    expect(row(page, 5)).to_be_visible()
    assert [gm.entry(seq)["command"]["luck"] for seq in (4, 5)] == [1, 0]
    assert gm.entry(5)["rolls"][0]["faces"] == [13]


def test_lines_complete_and_a_prompt_is_answered_by_keyboard(gm, visit):
    page = visit(gm.new_seat("player", "kit"))
    page.get_by_label("Command line").focus()
    page.keyboard.type("prop")
    expect(page.get_by_role("option", name="propose").first).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.type("bribe the guard\n")
    ruling = visit(gm)
    ruling.locator(".prompt button.now").first.press("Enter")
    expect(dialog(ruling).get_by_role("textbox").first).to_be_focused()
    ruling.keyboard.type("a night in a cell\n")
    expect(page.locator(".prompt")).to_contain_text("a night in a cell")
    page.get_by_role("button", name="Go ahead").press("Enter")
    expect(row(page, 6)).to_contain_text("Kit tries to bribe the guard")


def test_a_request_is_changed_or_denied_and_a_player_fills_in_the_guided_form(server, visit):
    gm = server.admin.new_run("sr4")
    seat = gm.new_seat("player", name="Sam")
    player, ruling = visit(seat), visit(gm)
    seat.say("ask spawn mage")
    press(ruling, "Deny")
    confirm(ruling, "Deny")
    press(player, "Make a character")
    unfold(player, "From a form")
    form = dialog(player).locator("details form")
    form.get_by_label("Name").first.fill("Wren")
    for field in form.get_by_role("group", name="Attributes").locator("label.required").all():
        field.fill("3")
    form.get_by_label("elf", exact=True).check()
    form.get_by_label("Pistols").fill("6")
    confirm(player, "Ask the GM")
    press(ruling, "Change")
    dialog(ruling).get_by_label("Pistols").fill("4")
    confirm(ruling, "Grant it so")
    expect(player.locator(".figure", has_text="Pistols")).to_contain_text("4")


def test_a_file_makes_a_character_and_what_was_left_out_stays_on_the_entry(server, visit):
    gm = server.admin.new_run("universes")
    page = visit(gm)
    press(page, "Add characters")
    unfold(page, "From a file")
    page.get_by_label("Character file").set_input_files(ROOT / "tests/domain/chummer/ratchet.xml")
    confirm(page, "Import")
    page.reload()
    unfold(row(page, 2), "Details")
    expect(row(page, 2)).to_contain_text("left out", ignore_case=True)


def test_users_text_stays_text(server, visit):
    markup = "<img src=x onerror=alert(1)>"
    gm = server.admin.new_run("neon", {"type": "spawn", "template": "guard", "name": markup}, note(markup))
    ok(gm.request("PATCH", "", {"name": markup}))
    page = visit(gm)
    expect(row(page, 3)).to_contain_text(markup)
    for tab in ("Replay", "Recap"):
        go_to(page, tab)
        expect(page.locator("main")).to_contain_text(markup)
        assert page.locator("img[src=x]").count() == 0


def test_rights_follow_the_seat_and_a_revoked_one_keeps_nothing(gm, visit):
    seat = gm.new_seat("player", "kit")
    page = visit(seat)
    expect(page.get_by_role("article", name="Kit")).to_contain_text("deck")
    ok(gm.request("PATCH", f"/seats/{seat.id}", {"characters": ["moss"]}))
    expect(page.get_by_role("article", name="Moss")).to_be_visible()
    gm.delete(f"/seats/{seat.id}")
    expect(page.get_by_role("alert")).to_contain_text("Your link no longer works")
    expect(page.locator(".card, .entry")).to_have_count(0)


def test_eight_tabs_all_stay_live(gm, visit):
    first = visit(gm)
    tabs = [first, *(first.context.new_page() for _ in range(7))]
    for tab in tabs:
        tab.goto(f"{gm.server.url}#key={gm.key}")
        expect(tab.locator(".badge.live")).to_be_visible()
    type_line(first, "note Rain.")
    for tab in tabs:
        expect(row(tab, 4)).to_contain_text("Rain.")


def test_the_log_is_a_window_that_moves_both_ways_and_catches_up(server, gm, visit):
    gm.send(act("moss"))
    for _ in range(200):
        gm.send(note())
    with closing(Proxy(server.port)) as proxy:
        page = visit(gm, url=f"http://127.0.0.1:{proxy.port}/", entry=100)
        expect(row(page, 100)).to_be_focused()
        expect(page.locator(".entry")).to_have_count(30)
        press(page, "Older")
        expect(row(page, 56)).to_be_visible()
        press(page, "Newer")
        expect(row(page, 145)).to_be_visible()
        press(page, "Latest")
        proxy.cut()
        gm.send(act("moss"))
        expect(row(page, 205)).to_be_visible()
        page.get_by_label("Whose entries").select_option(label="Moss")
        press(page, "Older")
        expect(page.locator(".entry .seq")).to_have_text(["205", "4", "3"])
        act_on(page, 4, "Void")
        expect(dialog(page)).to_contain_text("Moss tries")


def test_each_table_roll_is_asked_on_its_owners_screen(server, visit):
    gm = server.admin.new_run("cp2020", options={"table_dice": "all"})
    gm.say("spawn solo Vee")
    gm.say("spawn solo Mutt")
    vee, mutt = (visit(gm.new_seat("player", name)) for name in ("Vee", "Mutt"))
    vee.get_by_label("I throw my own dice").check()
    type_line(vee, "shoot mutt with heavy pistol")
    vee.get_by_label("Faces").fill("2")
    press(vee, "Use these dice")
    expect(vee.get_by_role("region", name="Waiting for Mutt's dodge").get_by_role("button")).to_have_text(
        ["Call it off"]
    )
    press(mutt, "Throw 1d10")
    mutt.get_by_label("Faces").fill("9")
    press(mutt, "Use these dice")
    expect(vee.locator(".last")).to_contain_text("Vee shoots at Mutt and misses")
    assert [it["faces"] for it in gm.entry(gm.head)["rolls"]] == [[2], [9]]
