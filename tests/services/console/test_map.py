import re

from playwright.sync_api import expect

from tests.services.console.screen import PHONE, act_on, confirm, dialog, faults_of, go_to, row, unfold
from tests.support.browser import press


def token(page, name):
    return page.locator(f'.token[aria-label^="{name},"]')


def test_a_player_moves_and_shoots_on_the_map_and_the_gm_takes_the_move_back(server, visit):
    gm = server.admin.new_run("cp2020", options={"approval": "none"})
    for name, x, hidden in (("Vee", 0, False), ("Mutt", 14, False), ("Lurker", 7, True)):
        gm.send({"type": "spawn", "template": "solo", "name": name, "ids": [name.lower()], "hidden": hidden})
        gm.send({"type": "place", "character": name, "at": {"x_cm": 100 * x, "y_cm": 0}})
    page, gms = visit(gm.new_seat("player", "vee"), width=PHONE), visit(gm)
    press(page, "Map")
    expect(page.locator(".token")).to_have_count(2)
    assert faults_of(page) == []

    here, there = (token(page, it).locator("circle").bounding_box() for it in ("Vee", "Mutt"))
    page.mouse.move(here["x"] + here["width"] / 2, y := here["y"] + here["height"] / 2)
    page.mouse.down()
    page.mouse.move((here["x"] + there["x"] + here["width"]) / 2, y, steps=3)
    page.mouse.up()
    expect(dialog(page)).to_contain_text("7 m.")
    assert gm.state()["stances"]["vee"]["at"]["x_cm"] == 0
    confirm(page, "Move")
    moved = gm.head
    expect(token(gms, "Vee")).to_have_attribute("aria-label", re.compile("at 7, 0$"))

    token(page, "Mutt").press("Enter")
    aimed = page.get_by_role("group", name="Aimed at Mutt")
    expect(aimed).to_contain_text("7 m from Vee")
    aimed.get_by_role("button", name="Shoot").first.click()
    expect(dialog(page)).to_contain_text("Cost: 1 round")
    dialog(page).locator("button.primary").click()
    expect(row(gms, moved + 1)).to_contain_text("Mutt")

    act_on(gms, moved, "Void")
    expect(dialog(gms)).to_contain_text("at (7, 0), now at (0, 0)")
    expect(dialog(gms).locator(".trail")).to_have_count(1)
    confirm(gms, "Commit the correction")
    expect(aimed).to_contain_text("14 m from Vee")

    for key in ("ArrowDown", "ArrowDown", "Enter"):
        token(gms, "Lurker").press(key)
    confirm(gms, "Just put them there")
    assert gm.state()["stances"]["lurker"]["at"] == {"x_cm": 700, "y_cm": 200}
    go_to(gms, "Replay")
    expect(gms.locator(".trail")).to_have_count(1)
    press(gms, "Previous")
    expect(token(gms, "Lurker")).to_have_attribute("aria-label", re.compile("at 7, 0$"))


def test_a_blast_is_placed_in_the_metres_of_the_map_and_says_whom_it_would_catch(server, visit):
    gm = server.admin.new_run("cp2020")
    for line in ("spawn solo Vee", "spawn hidden guard Mutt", "place Vee at 0, 0", "place Mutt at 14, -2.5"):
        gm.say(line)
    page = visit(gm)
    expect(token(page, "Mutt")).to_have_attribute("aria-label", re.compile("hidden$"))
    gm.say("reveal Mutt")
    expect(token(page, "Mutt")).to_have_attribute("aria-label", re.compile("-2.5$"))
    unfold(actions := page.get_by_role("region", name="The GM's actions"), "All actions")
    actions.get_by_role("button", name="Set off an explosion").last.click()
    for label, typed in (("Damage", "1d6"), ("Radius (m)", "3"), ("X (m)", "14"), ("Y (m)", "-2.5")):
        dialog(page).get_by_label(label, exact=True).fill(typed)
    expect(dialog(page)).to_contain_text("It would catch Mutt.")
    blast = gm.head + 1
    dialog(page).locator("button.primary").click()
    expect(row(page, blast)).to_contain_text("Mutt")
    assert gm.entry(blast)["command"]["at"] == {"x_cm": 1400, "y_cm": -250}


def test_a_phone_on_another_tab_is_told_of_a_prompt(server, visit):
    gm = server.admin.new_run("cp2020")
    for line in ("spawn solo Vee", "spawn ganger Mutt"):
        gm.say(line)
    page = visit(gm.new_seat("player", "Vee"), width=PHONE)
    press(page, "Sheet")
    gm.say("Mutt punches Vee")
    expect(page.locator(".status", has_text="Waiting for Vee.")).to_be_in_viewport()
