"""Runs, campaigns, links, hosts and webhooks."""

from playwright.sync_api import expect

from tests.services.console.screen import confirm, dialog, go_to, row, type_line, unfold
from tests.support.backends import eventually
from tests.support.browser import press
from tests.support.campaigns import League
from tests.support.commands import KIT
from tests.support.edits import void
from tests.support.receiver import Receiver
from tests.support.server import ok


def link_shown(page):
    link = page.get_by_label("Their link, shown only now").input_value()
    confirm(page, "Close")
    return link


def test_the_newest_run_comes_first_and_any_can_be_found(server, visit):
    host = server.new_host()
    for i in range(210):
        ok(host.request("POST", "/v1/runs", {"ruleset": "neon", "name": f"Night {i}"}), 201)
    page = visit(host)
    expect(page.locator(".tile strong").first).to_have_text("Night 209")
    press(page, "Older runs")
    expect(page.locator(".tile strong").first).to_have_text("Night 185")
    page.get_by_label("Search").fill("night 137")
    expect(page.locator(".tile strong")).to_have_text(["Night 137"])


def test_a_campaign_goes_on_with_one_link_that_is_pasted_remembered_and_replaced(server, visit):
    host = server.new_host()
    first = host.new_run("neon", KIT)
    gm = visit(host, run=first.run, page="seats")
    press(gm, "Make it a campaign")
    press(gm, "Make the campaign")
    expect(gm.get_by_role("heading", name="Members")).to_be_visible()
    press(gm, "Invite someone")
    dialog(gm).get_by_label("Name").fill("Sam")
    dialog(gm).get_by_label("Kit").check()
    press(gm, "Make their link")
    door = visit()
    door.get_by_label("Link or key").fill(link_shown(gm))
    door.get_by_label("Remember me").check()
    press(door, "Sit down")
    expect(door.locator(".tile")).to_have_count(1)
    door.locator(".tile").click()
    press(gm, "Start the next run")
    press(gm, "Start it")
    press(gm, "Go to it")
    expect(gm.get_by_role("article", name="Kit")).to_be_visible()

    expect(door.locator(".prompt")).to_have_text("The campaign has moved on to Run 2.")
    player = door.context.new_page()
    player.goto(server.url)
    player.get_by_role("link", name="Run 2").first.click()
    type_line(player, "act wave")
    expect(row(gm, 2)).to_contain_text("Kit tries to wave")
    first.say("kit: damage hp 3")
    first.correct({"op": "amend", "seq": 2, "command": KIT | {"hp": 15}})
    gm.reload()
    press(gm, "Bring them up to date")
    confirm(gm, "Commit the correction")
    expect(player.get_by_role("article", name="Kit")).to_contain_text("/15")
    go_to(gm, "Campaign")
    press(gm.get_by_role("group", name="Sam"), "New link")
    press(gm, "Make a new link")
    expect(player.get_by_role("alert")).to_contain_text("Your link no longer works")
    expect(visit(url=link_shown(gm)).locator(".tile")).to_have_count(2)


def test_a_run_is_renamed_viewed_as_a_player_exported_forked_erased_and_imported(server, gm, visit, tmp_path):
    gm.new_seat("player", "kit", name="Sam")
    page = visit(server.admin, run=gm.run, page="seats")
    press(page, "Rename")
    dialog(page).get_by_label("Name").fill("The heist")
    confirm(page, "Rename")
    go_to(page, "View as")
    expect(page.locator("main")).to_contain_text("You see and act as Sam")
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    go_to(page, "Back to the GM's seat")
    go_to(page, "Seats and run")
    with page.expect_download() as saving:
        press(page, "Export")
    saving.value.save_as(tmp_path / "run.jsonl")
    press(page, "Fork")
    press(page, "Make the fork")
    expect(page.get_by_role("heading", name="The heist (fork)")).to_be_visible()
    go_to(page, "Seats and run")
    press(page, "Erase")
    press(page, "Erase for good")
    press(page, "Import a run")
    page.get_by_label("Export file").set_input_files(tmp_path / "run.jsonl")
    press(page, "Import")
    expect(page.get_by_role("article", name="Kit")).to_be_visible()


def test_the_admin_makes_a_host_who_adds_and_deletes_a_webhook(server, visit):
    admin = visit(server.admin)
    unfold(admin, "Hosts")
    press(admin, "Add a host")
    dialog(admin).get_by_label("Name").fill("The league")
    press(admin, "Add")
    page = visit(url=f"{server.url}#key={admin.get_by_label('Its key').input_value()}")
    unfold(page, "Webhooks")
    press(page, "Add a webhook")
    page.get_by_label("Address").fill(f"{server.url}/healthz")
    press(page, "Add")
    assert page.get_by_label("Its signing secret").input_value().startswith("whsec_")
    confirm(page, "Close")
    press(page, "Test")
    expect(dialog(page)).to_contain_text("405")
    confirm(page, "Close")
    press(page, "Delete")
    confirm(page, "Delete")
    expect(page.locator(".listed-row")).to_have_count(0)


def test_a_failing_webhook_shows_its_next_try_and_is_resumed(server, visit):
    host = server.new_host()
    gm = host.new_run("neon")
    with Receiver() as receiver:
        receiver.subscribe(host)
        receiver.status, receiver.retry_after = 503, "3600"
        seq = gm.say("note It rains")["seq"]
        eventually(lambda: ok(host.get("/v1/webhooks"))["webhooks"][0]["retry_at"])
        page = visit(host)
        unfold(page, "Webhooks")
        expect(page.get_by_text("The next try is")).to_be_visible()
        receiver.status = 200
        press(page, "Resume")
        eventually(lambda: seq in receiver.seqs(gm.run))
        eventually(lambda: ok(host.get("/v1/webhooks"))["webhooks"][0]["delivered_at"])
        page.reload()
        unfold(page, "Webhooks")
        expect(page.get_by_text("Last delivered")).to_be_visible()


def test_a_run_that_a_correction_has_left_behind_is_marked(server, visit):
    league = League(server.new_host())
    gm = league.member("gm")
    league.member("player", "kit")
    first = league.run(gm, "First")
    first.send(KIT)
    hurt = first.say("damage Kit 3")["seq"]
    league.run(gm, "Second")
    first.correct(void(hurt))
    page = visit(league.host, campaign=league.id)
    expect(page.locator(".tile", has_text="needs bringing up to date").locator("strong")).to_have_text(["Second"])
