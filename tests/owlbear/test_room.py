"""The real SDK in Chromium, under a stand-in for Owlbear on another origin."""

import json
import re

from playwright.sync_api import expect

from tests.owlbear.stand_in.room import Room, token
from tests.support.backends import eventually
from tests.support.browser import press
from tests.support.commands import KIT, dispute, note
from tests.support.server import Key, ok

CHARACTER = "shadowlog/character"


def hide(character, hidden=True):
    return {"type": "set_hidden", "character": character, "hidden": hidden}


def hurt(character, amount):
    return {"type": "neon.damage", "character": character, "track": "hp", "roll": str(amount)}


def test_a_gm_and_a_player_play_a_scene_and_owlbear_gets_no_secret_and_no_key(enter, room, gm):
    seat = gm.new_seat("player", "kit", name="Sam")
    referee, player = enter("GM").join(gm), enter("PLAYER", at=room.far_url).join(seat)
    for id, name, health in ("a", "Kit", "12/12"), ("b", "Moss", "10/10"), ("c", "Ghost (hidden)", "6/6"):
        referee.bind(id, name)
        expect(referee.bar(id)).to_have_text(health)
    expect(player.bar("a")).to_have_text("12/12")
    expect(player.bar("b")).to_have_text("unhurt")

    player.type("whisper I pocket the chip")
    expect(referee.panel.locator(".last")).to_contain_text("I pocket the chip")
    referee.action.click()
    gm.send(note("The fixer is a traitor."), secret=True)
    expect(referee.page.locator("#notices")).to_contain_text("traitor")
    referee.action.click()
    gm.send(hurt("ghost", 1))
    gm.send(hurt("moss", 3))
    referee.type("kit: damage hp 9")
    expect(referee.bar("c")).to_have_text("5/6")
    expect(referee.bar("b")).to_have_text("7/10")
    expect(player.bar("b")).to_have_text("hurt")
    expect(player.bar("a")).to_have_text("3/12")
    strips = player.page.locator(".SHAPE[data-on=a]")
    eventually(lambda: strips.evaluate_all("all => all.map((it) => it.style.width)") == ["150px", "37.5px"])
    gm.correct({"op": "void", "seq": gm.head})
    expect(player.bar("a")).to_have_text("12/12")
    expect(player.bar("c")).to_have_count(0)

    to_the_player = json.dumps([room.scenes, player.record]).lower()
    assert CHARACTER in to_the_player
    assert [it for it in ("ghost", "traitor", "5/6", "7/10") if it in to_the_player] == []
    assert "pocket" not in json.dumps(room.scenes)
    to_owlbear = json.dumps([room.scenes, player.record, referee.record])
    assert [it for it in (gm.key, seat.key) if it in to_owlbear] == []

    gm.send(hide("ghost", False))
    expect(player.bar("c")).to_have_text("hurt")
    gm.send(hide("ghost"))
    expect(player.bar("c")).to_have_count(0)
    eventually(lambda: room.metadata("c") == {})
    referee.page.reload()
    expect(referee.bar("c")).to_have_text("5/6")

    referee.bind("a", "Nobody")
    expect(player.bar("a")).to_have_count(0)
    assert room.metadata("a") == {}

    ok(gm.delete(f"/seats/{seat.id}"), 204)
    expect(player.panel.get_by_role("alert")).to_contain_text("Your link no longer works")
    expect(player.page.locator("[data-on]")).to_have_count(0)


def test_bars_follow_their_tokens_and_tokens_choose_the_target(enter, room, gm):
    room.update("a", metadata={CHARACTER: "kit"})
    room.update("b", metadata={CHARACTER: "moss"})
    room.update("c", metadata={CHARACTER: {"not": "an id"}})
    player = enter("PLAYER").join(gm.new_seat("player", "kit"))
    expect(player.bar("b")).to_have_text("unhurt")

    player.token("b").click()
    expect(player.panel.locator(".aim")).to_contain_text("Target: Moss")
    press(player.panel, "Clear")
    player.action.click()
    player.token("b").click(button="right")
    expect(player.page.locator("#menu > *")).to_have_text(["Target in Shadowlog"])
    press(player.page, "Target in Shadowlog")
    expect(player.panel.get_by_text("Target: Moss")).to_be_visible()

    room.update("a", position={"x": 600, "y": 400}, scale={"x": -2, "y": 2}, rotation=90)
    eventually(lambda: player.bar("a").bounding_box() == {"x": 450, "y": 237.5, "width": 300, "height": 25})
    room.update("b", visible=False)
    expect(player.bar("b")).to_have_count(0)

    room.show(None)
    expect(player.token("a")).to_have_count(0)
    room.show([token("d", 525, 225, metadata={CHARACTER: "kit"})])
    expect(player.page.locator(".TEXT")).to_have_text(["12/12"])


def test_the_gm_acts_as_the_selected_token_and_sees_what_waits(enter, room, gm):
    for id, character in ("a", "kit"), ("b", "moss"), ("c", "nobody"):
        room.update(id, metadata={CHARACTER: character})
    referee = enter("GM").join(gm)
    referee.token("b").click()
    referee.token("a").click(modifiers=["Shift"])
    expect(referee.panel.locator(".aim")).to_contain_text("Target: Kit")
    expect(referee.panel.get_by_role("region", name="Actions", exact=True).locator("h2")).to_have_text("Moss")
    eventually(lambda: room.metadata("c") == {})  # As a hidden one's would be, so a guess tells a player nothing.

    gm.new_seat("player", "kit").send(dispute(2))
    expect(referee.action).to_have_attribute("data-badge", "1")
    press(referee.panel, "Leave")
    press(referee.panel, "Forget my link")
    expect(referee.action).to_have_attribute("data-badge", "")
    expect(referee.page.locator("[data-on]")).to_have_count(0)
    referee.page.reload()
    referee.action.click()
    expect(referee.panel.get_by_label("Your link")).to_be_visible()


def test_a_fight_marks_the_turn_and_a_form_starts_with_the_targeted_token(enter, room, server):
    gm = server.admin.new_run("cp2020")
    for id, name in ("a", "vee"), ("b", "jo"), ("c", "mutt"):
        gm.send({"type": "spawn", "template": "solo", "name": name, "ids": [name]})
        room.update(id, metadata={CHARACTER: name})
    gm.say("fight")
    first, *others = map(gm.name_of, ok(gm.get("/cards"))["turn"]["order"])
    token_of = {"vee": "a", "jo": "b", "mutt": "c"}
    player = enter("PLAYER").join(gm.new_seat("player", first))
    expect(player.action).to_have_attribute("data-badge", "1")
    edged = player.page.locator(".SHAPE[style*='rgb(255, 200, 87)']")
    expect(edged).to_have_attribute("data-on", token_of[first])

    for other in others:  # One of them is not the form's first choice.
        player.token(token_of[other]).click()
        expect(player.panel.locator(".aim")).to_contain_text(other, ignore_case=True)
        player.panel.get_by_role("button", name=re.compile("^Shoot")).first.click()
        expect(player.panel.get_by_role("radio", name=re.compile(f"^{other}", re.IGNORECASE))).to_be_checked()
        press(player.panel, "Close")

    gm.say(f"{first}: end turn")
    expect(player.page.locator(f".SHAPE[data-on={token_of[others[0]]}]").and_(edged)).to_have_count(1)
    expect(edged).to_have_count(1)
    expect(player.action).to_have_attribute("data-badge", "")


def test_a_wrong_link_is_explained_and_owlbears_gm_gets_only_their_links_rights(enter, room, server, gm):
    room.update("a", metadata={CHARACTER: "kit"})
    person = enter("GM", storage=False)
    person.action.click()
    for link, answer in (
        (server.url, "not an invitation"),
        (f"{server.url}/#key=unknown", "another server"),
        (f"{server.url}/#key={server.admin.key}", "the whole server"),
    ):
        person.paste(link)
        expect(person.panel.get_by_role("alert")).to_contain_text(answer)
    person.paste(f" {server.url}/#key={gm.new_seat('player', 'moss').key} ")
    expect(person.panel.get_by_text("store nothing")).to_be_visible()
    expect(person.bar("a")).to_have_text("unhurt")
    person.token("a").click(button="right")
    expect(person.menu.get_by_role("alert")).to_have_text("Binding a token takes a GM's link.")


def test_a_member_moves_to_the_campaigns_next_run_with_tokens_still_bound(enter, room, server):
    room.update("a", metadata={CHARACTER: "kit"})
    campaign = ok(server.admin.post("/v1/campaigns", {"name": "Rain", "ruleset": "neon"}), 201)
    path = f"/v1/campaigns/{campaign['id']}"
    first = server.admin.seated(ok(server.admin.post(f"{path}/runs", {"name": "The first job"}), 201))
    first.send(KIT)
    member = ok(server.admin.post(f"{path}/members", {"name": "Sam", "role": "player", "characters": ["kit"]}), 201)
    player = enter("PLAYER").join(Key(server, member["key"]))
    expect(player.panel.locator("h1")).to_have_text("The first job")

    second = server.admin.seated(ok(server.admin.post(f"{path}/runs", {"name": "<b>The second</b>"}), 201))
    second.send(hurt("kit", 2))
    expect(player.panel.locator("h1")).to_have_text("<b>The second</b>")
    expect(player.bar("a")).to_have_text("10/12")


def test_chromium_refuses_to_frame_the_panel_on_a_site_that_is_not_listed(browser, server):
    with Room() as other, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{other.url}/nothing")
        with page.expect_console_message(lambda it: "frame-ancestors" in it.text):
            page.set_content(f'<iframe src="{server.url}/owlbear/panel.html"></iframe>')
        page.goto(f"{server.url}/owlbear/panel.html")
        expect(page.locator("main")).to_contain_text(re.compile("works inside Owlbear Rodeo.*manifest.json"))
