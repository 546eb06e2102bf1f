"""A GM's jobs before and between games, with no id and no JSON."""

import pytest
from playwright.sync_api import expect

from tests.services.console.screen import confirm, dialog, go_to, unfold
from tests.support.browser import press
from tests.support.campaigns import League
from tests.support.commands import KIT
from tests.support.server import Server
from tests.support.tours import RULESETS


def test_a_player_asks_for_an_edit_and_the_gm_sees_just_what_differs(server, visit):
    gm = server.admin.new_run("cp2020", {"type": "spawn", "template": "solo", "name": "Vee", "ids": ["vee"]})
    page, gms = visit(gm.new_seat("player", "vee", name="Sam")), visit(gm)
    press(page, "Edit")
    dialog(page).get_by_label("Cash (Lv)").fill("1,234.50")
    dialog(page).get_by_label("Dance", exact=True).fill("3")
    confirm(page, "Ask the GM")
    asked = gms.locator("section.dispute")
    expect(asked.locator("> p")).to_have_count(3)
    expect(asked).to_contain_text("Vee's skills dance would become 3.")
    press(asked, "Grant")
    expect(page.locator(".sheet")).to_contain_text("1,234.50")


@pytest.mark.parametrize("game", RULESETS)
def test_every_sheet_opens_in_its_editor_and_takes_a_change(server, visit, game):
    gm = server.admin.new_run(game, {"type": "spawn", "template": RULESETS[game].templates[0].id, "ids": ["it"]})
    page, before = visit(gm), gm.state()["characters"]["it"]
    press(page, "Edit")
    label, field = {"neon": ("Maximum rez", "max_rez"), "cp2020": ("Humanity lost", "humanity_lost")}.get(
        game, ("Nuyen", "nuyen")
    )
    dialog(page).get_by_label(label).first.fill("77" if field == "nuyen" else "9")
    confirm(page, "Save")
    assert gm.entry(3)["command"]["changes"] == {field: 77 if field == "nuyen" else 9} != {field: before[field]}


def test_a_foe_is_kept_and_brought_in_and_house_rules_need_no_ids(server, visit):
    league = League(server.admin)
    first = league.run(server.admin)
    first.send(KIT | {"name": "Rival"})
    page = visit(server.admin, run=first.run)
    press(page, "Library")
    unfold(dialog(page), "Keep something")
    dialog(page).get_by_label("Rival").check()
    press(dialog(page), "Keep it")
    confirm(page, "Bring in, hidden")
    expect(page.locator(".cast button", has_text="Rival 2")).to_contain_text("hidden")

    table = page.get_by_role("region", name="The GM's actions")
    unfold(table, "All actions")
    table.get_by_role("button", name="Set options").last.click()
    dialog(page).get_by_label("Table dice").select_option("nobody")
    confirm(page, "Set them")
    assert first.entry(first.head)["command"]["options"] == {"table_dice": "nobody"}

    go_to(page, "Campaign")
    with page.expect_download() as saved:
        press(page, "Export")
    press(page, "Delete")
    confirm(page, "Delete it")
    press(page, "Import a campaign")
    page.get_by_label("Export file").set_input_files(saved.value.path())
    confirm(page, "Import")
    expect(page.locator(".tile")).to_have_count(1)


def test_a_device_that_remembers_two_games_opens_the_one_that_is_bookmarked(server, visit):
    one, two = (server.admin.new_run(name=it).new_seat("player") for it in ("First game", "Second game"))
    first, bookmarks = visit(), []
    for seat in (one, two):
        (page := first.context.new_page()).goto(f"{server.url}/#key={seat.key}")
        page.locator(".who summary").click()
        page.get_by_label("Remember me").check()
        bookmarks.append(page.url)
    for bookmark, name in zip(bookmarks, ("First game", "Second game"), strict=True):
        (page := first.context.new_page()).goto(bookmark)
        expect(page.locator("h1")).to_have_text(name)


def invite(page):
    press(page, "Invite someone")
    page.get_by_label("Name").fill("Sam")
    press(dialog(page), "Make their link")
    return page.get_by_label("Their link").input_value()


def test_an_invitation_uses_the_public_address_or_says_that_it_cannot_work(gm, visit, tmp_path):
    invite(page := visit(gm, page="seats"))
    expect(dialog(page)).to_contain_text("works only on this computer")
    with Server(tmp_path / "db", public_url="https://play.example/") as other:
        page = visit(other.admin.new_run(), url=other.url, page="seats")
        assert invite(page).startswith("https://play.example/#key=seat_")
        expect(page.get_by_role("img", name="QR code")).to_be_visible()
        page.close()


def test_the_whole_party_is_paid_at_once_but_not_its_dead(server, visit):
    gm = server.admin.new_run("cp2020")
    for name in ("Ada", "Bo", "Cy", "Foe"):
        gm.say(f"spawn solo {name}")
    gm.new_seat("player", "Ada", "Bo", "Cy")
    gm.send({"type": "adjust", "character": "Cy", "figure": "dead", "to": True, "reason": "A fall"})
    page = visit(gm)
    page.locator(".cast button", has_text="Bo").click()
    unfold(actions := page.get_by_role("region", name="Actions", exact=True), "All actions")
    actions.get_by_role("button", name="Pay", exact=True).last.click()
    dialog(page).get_by_label("Amount").fill("500")
    dialog(page).get_by_label("Reason").fill("The job")
    dialog(page).get_by_label("The same for each of").check()
    confirm(page, "Pay")
    paid = gm.entry(gm.head)["command"]["commands"]
    assert sorted((gm.name_of(it["character"]), it["amount"]) for it in paid) == [("Ada", 500), ("Bo", 500)]


def test_a_form_picks_nobody_unasked(server, visit):
    gm = server.admin.new_run("cp2020")
    gm.say("spawn solo Vee")
    gm.say("spawn guard")
    press(page := visit(gm.new_seat("player", "Vee")), "Shoot")
    expect(dialog(page).get_by_label("Guard")).not_to_be_checked()
    press(dialog(page), "Shoot")
    expect(dialog(page).get_by_role("alert")).to_contain_text("Target is not filled in")


def test_a_player_makes_a_character_by_points_and_a_denial_keeps_the_form(server, visit):
    gm = server.admin.new_run("cp2020")
    page, gms = visit(gm.new_seat("player", name="Sam")), visit(gm)
    press(page, "Make a character")
    unfold(dialog(page), "By the rules")
    dialog(page).get_by_label("Name", exact=True).fill("Nova")
    for stat in dialog(page).get_by_role("region", name="Stats").get_by_role("textbox").all():
        stat.fill("6")
    dialog(page).get_by_label("Handgun", exact=True).first.fill("4")
    dialog(page).get_by_label("Career", exact=True).first.select_option("solo")
    dialog(page).get_by_label("Special ability").fill("5")
    expect(dialog(page).locator(".forecast")).to_contain_text("come to 54; they must come to 55")
    confirm(page, "Ask the GM")
    press(gms, "Deny")
    confirm(gms, "Deny")
    expect(page.locator("section.dispute")).to_have_count(0)
    press(page, "Make a character")
    unfold(dialog(page), "By the rules")
    expect(dialog(page).get_by_label("Name", exact=True)).to_have_value("Nova")
    expect(dialog(page).get_by_label("Handgun", exact=True).first).to_have_value("4")


def test_the_gm_reveals_just_whom_they_chose_and_acts_for_whoever_is_up(server, visit):
    gm = server.admin.new_run("neon", KIT, {"type": "spawn", "template": "guard", "count": 4, "hidden": True})
    page = visit(gm)
    for _ in range(2):
        page.locator(".cast button", has_text="Guard 3").click()
    press(page.locator(".sheet"), "Reveal")
    press(page, "Reveal several")
    for name in ("Guard 2", "Guard 4"):
        dialog(page).get_by_label(name).check()
    confirm(page, "Reveal them")
    assert [it["name"] for it in gm.state()["characters"].values() if it["hidden"]] == ["Guard 1"]
    gm.send({"type": "start_fight", "characters": ["Kit", "Guard 2"]})
    expect(page.get_by_role("region", name="Actions", exact=True).locator("h2")).to_have_text("Kit")


def test_gear_is_added_to_a_sheet_by_its_name_alone(server, visit):
    gm = server.admin.new_run("universes", {"type": "spawn", "template": "samurai", "ids": ["it"]})
    press(page := visit(gm), "Edit")
    press(dialog(page), "Add to gear")
    dialog(page).get_by_role("region", name="Gear").get_by_label("Name", exact=True).fill("Med kit")
    confirm(page, "Save")
    assert gm.state()["characters"]["it"]["gear"]["med-kit"]["name"] == "Med kit"
