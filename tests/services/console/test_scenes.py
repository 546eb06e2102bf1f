"""Each game, from the printed link to a resolved action, with no id typed."""

import re

import pytest
from playwright.sync_api import expect

from tests.services.console.screen import DESKTOP, PHONE, WIRETAP, confirm, dialog, faults_of, go_to, type_line, unfold
from tests.support.browser import press
from tests.support.commands import KIT, RAZOR, RENRAKU, batch, note
from tests.support.server import Server, ok
from tests.support.tours import rules_of

# The player's template, their action, what they type into its form, and what they are told.
SCENES = {
    "universes": ("Samurai", "Shoot", {}, "Kit (hits|misses) Guard"),
    "cp2020": ("Solo", "Shoot", {}, "Kit (shoots|misses|hits|fumbles|fires)"),
    "sr4": ("Samurai", "Test a skill", {}, "Kit.* hits?"),
    "neon": ("Netrunner", "Act", {"Action": "crack the lock"}, "Kit tries to crack the lock"),
    "flashpoint": ("Samurai", "Begin a Flashpoint", {"Goal": "find the ganger"}, "find the ganger"),
}
# Seven dice for the refresh, and then a detection roll of 6.
SEEN = [[1] * 7, [6]]


def spawn(page, template, name="", *, hidden=False):
    dialog(page).get_by_label("Name a ready-made one").fill(name)
    if hidden:
        dialog(page).get_by_label("Hidden from the players").check()
    dialog(page).get_by_role("button", name=re.compile(f"^{template} ")).click()
    expect(page.locator("dialog")).to_have_count(0)


@pytest.mark.each_game_once
@pytest.mark.parametrize("width", [DESKTOP, PHONE])
@pytest.mark.parametrize("id", SCENES)
def test_a_gm_and_a_player_play_a_scene(server, visit, web, id, width):
    template, action, typed, told = SCENES[id]
    gm = visit(server.admin, width=width)
    press(gm, "New run")
    dialog(gm).get_by_label("Game").select_option(label=rules_of(id).name)
    expect(dialog(gm)).to_contain_text(rules_of(id).summary)
    press(gm, "Open the run")
    press(gm, "Add characters")
    spawn(gm, "Guard", "Lurker", hidden=True)
    press(gm, "Add characters")
    spawn(gm, "Guard")
    type_line(gm, "note The vault code is swordfish private=yes")
    expect(gm.locator(".last")).to_contain_text("swordfish")
    go_to(gm, "Seats and run")
    press(gm, "Invite someone")
    dialog(gm).get_by_label("Name").fill("Sam")
    press(gm, "Make their link")
    link = gm.get_by_label("Their link, shown only now").input_value()
    confirm(gm, "Close")
    go_to(gm, "Play")

    player = visit(url=link, width=width, prepare=lambda page: page.add_init_script(WIRETAP))
    press(player, "Make a character")
    spawn(player, template, "Kit")
    press(gm, "Grant")
    press(player, action)
    for label, text in typed.items():
        dialog(player).get_by_label(label).first.fill(text)
    if action == "Shoot":
        dialog(player).get_by_label("Guard").check()
    expect(player.locator(".forecast")).to_have_attribute("aria-busy", "false")
    assert faults_of(player) == []
    confirm(player, action)
    for page in (player, gm):
        expect(page.locator(".last")).to_contain_text(re.compile(told))
    if id == "flashpoint":
        for step in ("Draw", "Resist", "Accept"):
            gm.get_by_role("button", name=re.compile(f"^{step}")).first.click()
            dialog(gm).locator(".submit button").first.click()
            expect(gm.locator("dialog")).to_have_count(0)

    assert "key=" not in player.url
    received = player.evaluate("window.received")
    assert "Kit" in received
    assert not re.search("lurker|swordfish", received, re.IGNORECASE)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("demo") / "shadowlog.db", "--demo") as server:
        yield server


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_every_page_passes_axe_and_fits(demo, visit, web, width):
    page = visit(demo.admin, url=demo.url, width=width)
    expect(page.locator(".tile").first).to_be_visible()
    assert faults_of(page) == []
    for run in ok(demo.admin.get("/v1/runs"))["runs"]:
        page.goto(f"{demo.url}#run={run['id']}")
        expect(page.get_by_role("heading", name=run["name"])).to_be_visible()
        unfold(page, "All actions")
        assert faults_of(page) == []
        for pane in ("Sheet", "Log") if width == PHONE else ():
            press(page, pane)
            assert faults_of(page) == []
    for tab, sign in (
        ("Replay", ".card"),
        ("Recap", ".recap"),
        ("Audit", ".verdict"),
        ("Seats and run", ".listed-row"),
    ):
        go_to(page, tab)
        expect(page.locator(sign).first).to_be_visible()
        assert faults_of(page) == []


def test_an_attack_from_the_sheet_shows_its_odds_first(server, visit):
    gm = server.admin.new_run("cp2020")
    gm.say("spawn solo Vee")
    gm.say("spawn ganger x2")
    page = visit(gm, width=DESKTOP)
    page.locator(".pick", has_text=re.compile("pistol", re.IGNORECASE)).first.dblclick()
    ranges = dialog(page).get_by_role("group", name="Range").locator("label")
    assert [it for it in ranges.all_inner_texts() if it in ("medium", "long", "extreme")] == [
        "medium",
        "long",
        "extreme",
    ]
    dialog(page).get_by_label("Ganger 2").check()
    expect(page.locator(".odds .reading").first).to_have_text(re.compile(r"^(about |under |over )?[0-9]{1,3}%$"))
    expect(page.locator("dialog")).to_have_count(1)
    confirm(page, "Shoot")
    assert gm.entry(4)["command"]["target"] == gm.id_of("ganger-2")


def test_the_gms_screen_has_the_turn_order_and_hides_and_reveals(server, visit):
    gm = server.admin.new_run("cp2020")
    gm.say("spawn solo Vee")
    gm.say("spawn ganger Mutt")
    ruling, player = visit(gm), visit(gm.new_seat("player", "vee"))
    press(ruling, "Start a fight")
    confirm(ruling, "Start a fight")
    order = [gm.name_of(id) for id in ok(gm.get("/cards"))["turn"]["order"]]
    expect(ruling.locator(".cast strong")).to_have_text(order)
    expect(ruling.locator(".cast h2")).to_have_text(f"Round 1: {order[0]}'s turn")
    ruling.locator(".cast button", has_text="Mutt").click()
    press(ruling.get_by_role("article", name="Mutt"), "Hide")
    expect(player.locator(".cast strong")).to_have_text(["Vee"])
    press(ruling.get_by_role("article", name="Mutt"), "Reveal")
    expect(player.locator(".cast strong")).to_have_count(2)


def test_the_gm_sees_detection_rise_and_the_hacker_does_not(server, visit):
    gm = server.admin.new_run("universes", RAZOR, RENRAKU | {"name": "Renraku"})
    ruling, player = visit(gm), visit(gm.new_seat("player", "razor"))
    gm.send({"type": "universes.refresh", "character": "razor", "pool": "hacking", "authority": "renraku"}, dice=SEEN)
    expect(ruling.get_by_role("article", name="Renraku")).to_contain_text(re.compile("Detection.*Razor.*index 6"))
    expect(player.locator(".entry").first).to_contain_text("refreshes the hacking pool")
    expect(player.locator("body")).not_to_contain_text(re.compile("located|detection", re.IGNORECASE))


def test_a_line_that_asks_for_odds_shows_them_and_plays_nothing(server, visit):
    gm = server.admin.new_run("neon", KIT)
    page = visit(gm)
    type_line(page, "odds kit: act crack the lock")
    # Of 36 throws, 15 come to 6 or less, 15 to 7-9, 5 to 10 or 11, and one to 12.
    expect(page.locator(".odds .reading")).to_have_text(["42%", "42%", "14%", "3%"])
    assert gm.head == 2


def test_a_log_of_long_entries_is_shown_to_its_end(server, visit):
    gm = server.admin.new_run("neon", *[batch(*[note("x" * 4000)] * 100)] * 6, note("The last word."))
    expect(visit(gm).locator(".entry").first).to_contain_text("The last word.")


def test_options_show_their_defaults_and_labels_are_the_games_own(server, visit):
    page = visit(server.admin)
    press(page, "New run")
    dialog(page).get_by_label("Game").select_option(label=rules_of("universes").name)
    unfold(dialog(page), "House rules")
    expect(dialog(page).get_by_label("Table dice")).to_contain_text("GM (usual)")
    expect(dialog(page)).to_contain_text("Who may send dice thrown at the table.")
    press(page, "Open the run")
    type_line(page, "spawn hacker")
    unfold(page.get_by_role("region", name="Actions", exact=True), "All actions")
    press(page, "Any command…")
    dialog(page).get_by_label("Command").select_option(label="Add character")
    unfold(dialog(page), "More options")
    expect(dialog(page).get_by_label("Interface", exact=True)).to_contain_text("DNI (usual)")
    expect(dialog(page).get_by_label("Essence lost")).to_be_visible()
    expect(dialog(page)).not_to_contain_text(re.compile("Dni|lost quarters"))
