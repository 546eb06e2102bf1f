import io
import json
import zipfile
from importlib.metadata import version as installed

import pytest
from playwright.sync_api import expect

from tests.foundry.people import FULL, HALF, bind, card, chat, health, notices, shapes, thrown
from tests.support.backends import eventually
from tests.support.browser import press
from tests.support.commands import RAZOR, damage, dispute, note, roll
from tests.support.server import ADMIN_KEY, ok


def test_the_manifest_and_the_zip_name_the_address_that_was_asked(server):
    manifest = ok(server.http.get("/foundry/module.json"))
    assert manifest["manifest"] == f"{server.url}/foundry/module.json"
    assert manifest["version"] == installed("shadowlog")
    assert manifest["compatibility"] == {"minimum": "13", "maximum": "14"}
    assert "relationships" not in manifest  # Foundry would offer it only to the game systems listed there.
    with zipfile.ZipFile(io.BytesIO(server.http.get(manifest["download"]).content)) as archive:
        assert json.loads(archive.read("module.json")) == manifest
        assert archive.namelist() == ["module.json", *manifest["esmodules"]]

    proxy = {"x-forwarded-proto": "https", "x-forwarded-host": "games.example", "x-forwarded-prefix": "/log/"}
    behind = ok(server.http.get("/foundry/module.json", headers=proxy))
    assert behind["download"] == "https://games.example/log/foundry/module.zip"


@pytest.mark.parametrize("version", [13, 14])
def test_a_line_in_chat_becomes_a_card_that_is_disputed_undone_and_redacted(enter, world, gm, version):
    table, player = enter("gm", gm.key, version), enter("player", gm.new_seat("player", "kit").key, version)
    words = "Q&A <img src=x> [[1d6]] @Macro[wipe] http://a.example"
    seq = gm.head + 1
    chat(player, f"/sl note {words}")
    expect(card(player, seq)).to_contain_text(words)
    assert gm.entry(seq)["command"]["text"] == words
    assert len(world.messages) == 1
    expect(player.locator("#chat-log").locator("a, img")).to_have_count(0)

    press(card(player, seq), "Dispute")
    player.get_by_label("What is wrong with it?").fill("A slip.")
    press(player, "Send the dispute")
    expect(card(table, seq)).to_contain_text("disputed")

    chat(player, "/sl 3d6")
    seq += 2
    expect(card(table, seq).get_by_role("img")).to_have_count(3)
    faces = [f"d6:{face}" for face in gm.entry(seq)["rolls"][0]["faces"]]
    assert thrown(player, 1) == [faces]
    press(card(table, seq), "Undo")
    table.get_by_role("dialog").locator("button.primary").click()
    expect(card(player, seq)).to_contain_text("voided")
    eventually(lambda: "(taken back)" in world.messages[2])

    gm.send({"type": "redact", "seqs": [seq - 2]})
    expect(card(player, seq - 2)).to_contain_text("[removed]")
    eventually(lambda: "wipe" not in json.dumps(world.messages))

    chat(player, "/sl levitate")
    expect(notices(player)).to_contain_text("levitate")
    chat(player, "/slow")
    expect(notices(player)).to_contain_text("not a valid chat message command")
    chat(player, "/sl help")
    expect(player.get_by_role("dialog", name="Help")).to_be_visible()


def test_restore_on_a_card_brings_back_its_words_its_dice_and_its_wound(enter, world, gm):
    table, player = enter("gm", gm.key), enter("player", gm.new_seat("player", "kit").key)
    bind(table, "Kit", "Kit")
    entry = gm.send({"type": "batch", "commands": [roll("2d6"), damage("kit", "6")]})
    seq, words = entry["seq"], entry["table_headline"]
    expect(health(player, "Kit")).to_have_css("width", HALF)
    eventually(lambda: world.messages)
    posted = world.messages[0]

    press(card(table, seq), "Undo")
    press(table, "Commit the correction")
    expect(card(player, seq).get_by_text(words)).to_have_css("text-decoration-line", "line-through")
    expect(card(player, seq).get_by_role("button")).to_have_text(["Dispute"])
    expect(health(player, "Kit")).to_have_css("width", FULL)
    eventually(lambda: "(taken back)" in world.messages[0])

    press(card(table, seq), "Restore")
    expect(table.get_by_role("dialog", name=f"Restore entry {seq}")).to_be_visible()
    assert gm.entry(seq)["status"] == "voided"
    press(table, "Commit the correction")
    expect(card(player, seq).get_by_text(words)).to_have_css("text-decoration-line", "none")
    dice = card(player, seq).get_by_role("img")
    assert [it.get_attribute("aria-label") for it in dice.all()] == [f"d6: {it}" for it in entry["rolls"][0]["faces"]]
    expect(health(player, "Kit")).to_have_css("width", HALF)
    expect(card(table, seq).get_by_role("button")).to_have_text(["Undo"])
    eventually(lambda: world.messages[0] == posted)


def test_the_gm_previews_accepts_and_declines_disputes_from_their_cards(enter, gm):
    seat = gm.new_seat("player", "kit", name="Pat")
    table, player = enter("gm", gm.key), enter("player", seat.key)
    bind(table, "Kit", "Kit")
    seq = gm.send(damage("kit", "9"))["seq"]
    raised = seat.send(dispute(seq, "It was <b>6</b>.") | {"instead": damage("kit", "6")})["seq"]
    expect(card(table, raised)).to_contain_text(f"Pat disputes entry {seq}: It was <b>6</b>.")
    expect(card(player, raised).get_by_role("button")).to_have_text(["Reply", "Withdraw"])

    press(card(table, raised), "See what they ask for")
    expect(table.get_by_role("dialog")).to_contain_text(f"This settles the dispute of entry {seq}")
    assert gm.entry(seq)["status"] == "standing"
    table.get_by_role("dialog").locator("button.primary").click()
    expect(health(player, "Kit")).to_have_css("width", HALF)
    expect(card(table, raised).get_by_role("button")).to_have_count(0)

    raised = seat.send(dispute(seq, "It never happened."))["seq"]
    press(card(table, raised), "Let it stand")
    table.get_by_label("Why does it stand?").fill("It did.")
    press(table.get_by_role("dialog"), "Let it stand")
    expect(player.locator("#chat-log")).to_contain_text("stand: It did.")
    expect(card(player, seq)).not_to_contain_text("disputed")
    assert gm.entry(seq)["command"]["roll"] == "6"


def test_a_detached_panel_plays_and_dialogs_open_in_the_window_that_was_used(enter, gm):
    table = enter("gm", gm.key, 14)
    with table.expect_popup() as opened:
        table.locator("#shadowlog > header").dblclick()
    detached, seq = opened.value, gm.head + 1
    detached.set_default_timeout(15_000)
    detached.get_by_label("Command line").fill("note From the panel.")
    press(detached, "Play")
    expect(card(table, seq)).to_contain_text("From the panel.")

    press(card(table, seq), "Undo")
    press(table.get_by_role("dialog"), "Close")
    press(detached, "Leave")
    expect(detached.get_by_role("dialog", name="Leave?")).to_be_visible()
    expect(table.get_by_role("dialog")).to_have_count(0)
    detached.evaluate("setTimeout(close)")
    expect(table.get_by_role("dialog", name="Leave?")).to_be_visible()


@pytest.mark.parametrize("version", [13, 14])
def test_foundry_is_sent_no_key_and_nothing_that_a_spectator_cannot_see(enter, server, world, gm, version):
    seat, spectator, start = gm.new_seat("player", "kit"), gm.new_seat("spectator"), gm.head
    table, player = enter("gm", gm.key, version), enter("player", seat.key, version)
    bind(table, "Stranger", "Ghost")
    chat(table, "/sls note the fixer lies")
    expect(notices(table)).to_contain_text("the fixer lies")
    chat(player, "/sl whisper I pocket the chip")
    expect(notices(table)).to_contain_text("I pocket the chip")
    gm.send(damage("ghost", "1d4"))
    gm.send(roll("5d20") | {"private": True})
    chat(table, f"/w player {server.url}/#key={seat.key}")
    expect(notices(table)).to_contain_text("That was not sent")
    mixed = gm.send({"type": "batch", "commands": [note("Sirens."), note("A sniper waits.") | {"private": True}]})
    expect(card(table, mixed["seq"])).to_contain_text("sniper")
    expect(card(player, mixed["seq"])).to_contain_text("Sirens.")

    sent = json.dumps(world.changes) + player.locator("body").inner_text() + card(player, mixed["seq"]).inner_text()
    assert [it for it in (gm.key, seat.key, "ghost", "fixer", "sniper") if it.lower() in sent.lower()] == []
    assert "pocket" not in json.dumps(world.changes)
    public = [it["headline"] for it in spectator.entries(after=start) if it.get("headline")]
    assert world.messages == [f"<p>{it}</p>" for it in public]
    assert {it["kind"] for it in world.changes} == {"presence", "setting", "message"}

    # A card can come before a browser's stream has caught up. Dice come in order, so the last roll shows that it has.
    gm.send(roll("1d8"))
    assert (shapes(thrown(table, 3)), shapes(thrown(player, 1))) == ([["d4"], ["d20"] * 5, ["d8"]], [["d8"]])

    expect(health(table, "Stranger")).to_be_visible()
    expect(player.locator("#Stranger")).to_have_text("Stranger")
    gm.say("ghost: reveal")
    expect(player.locator("#Stranger")).to_contain_text("hurt")
    expect(health(player, "Stranger")).to_have_count(0)


def test_each_entry_is_posted_once_whoever_comes_and_goes(enter, world, gm):
    def posted():
        return [(it["by"], it["data"]["flags"]["shadowlog"]["entry"]["seq"]) for it in world.changes if "data" in it]

    tabs = [enter("gm", gm.key), enter("gm", gm.key)]
    assistant = enter("assistant", gm.new_seat("gm").key)
    first = gm.send(note("One."))["seq"]
    expect(card(assistant, first)).to_be_visible()

    tabs[0].close()
    expect(card(assistant, gm.send(note("Again."))["seq"])).to_be_visible()
    assert posted() == [("gm", first), ("gm", first + 1)]
    first += 1

    tabs[1].close()
    gm.send(note("Two."))
    world.refuses_messages, world.refused = True, 0
    world.apply({"kind": "presence", "by": "gm", "active": False})
    eventually(lambda: world.refused)
    world.refuses_messages = False
    gm.send(note("Three."))
    expect(card(assistant, first + 2)).to_be_visible()
    assert posted()[1:] == [("gm", first), ("assistant", first + 1), ("assistant", first + 2)]

    assistant.goto("about:blank")
    gm.correct({"op": "rewind", "seq": first})
    assistant.go_back()
    expect(card(assistant, first + 3)).to_be_visible()
    taken_back = "<p><em>Taken back.</em></p>"
    eventually(lambda: world.messages[1:4] == ["<p>Again.</p>", taken_back, taken_back])


def test_tokens_wear_health_and_say_who_acts_and_at_whom(enter, server):
    gm = server.admin.new_run("universes", *(RAZOR | {"id": it.lower(), "name": it} for it in ("Kit", "Moss", "Vee")))
    table = enter("gm", gm.key)
    bind(table, "Kit", "Kit")
    bind(table, "Stranger", "Vee")
    expect(health(table, "Stranger")).to_have_css("width", FULL)
    gm.say("vee: damage 8 physical")
    expect(health(table, "Stranger")).not_to_have_css("width", FULL)

    table.locator("#Kit").click()
    table.locator("#Stranger").click(modifiers=["Alt"])
    table.get_by_label("Command line").press("Backspace")
    expect(table.locator("#Kit")).to_be_visible()
    table.get_by_text("All actions").first.click()
    table.get_by_role("button", name="Opposed test").first.click()
    expect(table.get_by_role("dialog", name="Kit: Opposed test").get_by_role("radio", name="Vee")).to_be_checked()
    press(table, "Close")

    for typed, who in [("punch", ("kit", "vee")), ("moss: punch kit", ("moss", "kit"))]:
        seq = gm.head + 1
        chat(table, f"/sl {typed}")
        expect(card(table, seq)).to_be_visible()
        command = gm.entry(seq)["command"]
        assert (command["character"], command["target"]) == who
        gm.correct({"op": "void", "seq": seq})

    bind(table, "Stranger", "Nobody")
    expect(health(table, "Stranger")).to_have_count(0)


def test_only_a_seats_link_joins_and_a_revoked_seat_sees_no_more(enter, server, gm):
    player, seat = enter("player", version=14), gm.new_seat("player", "kit")
    for link, complaint in [
        ("hello", "not an invitation"),
        (f"{server.url}/#key=wrong", "no longer works"),
        (f"{server.url}/#key={ADMIN_KEY}", "for the whole server"),
    ]:
        player.get_by_label("Your invitation link").fill(link)
        press(player, "Join")
        expect(player.get_by_role("alert")).to_contain_text(complaint)
    assert player.evaluate("localStorage.length") == 0

    chat(player, f"/sl {server.url}/#run={gm.run}&key={seat.key}")
    expect(player.get_by_label("Command line")).to_be_visible()
    chat(player, "/sl note No GM is here.")
    expect(notices(player)).to_contain_text("No GM is here.")

    ok(gm.delete(f"/seats/{seat.id}"), 204)
    expect(player.locator("#shadowlog")).to_contain_text("Your link no longer works")
    expect(player.get_by_label("Characters")).to_have_count(0)
    press(player, "Forget my link")
    expect(player.get_by_role("status")).to_have_count(0)
    assert seat.key not in player.evaluate("JSON.stringify(localStorage)")


def test_leaving_forgets_the_link_and_all_that_only_the_seat_could_see(enter, server, world, gm):
    table = enter("gm", gm.key)
    bind(table, "Kit", "Kit")
    mixed = gm.send({"type": "batch", "commands": [note("Sirens."), note("A sniper waits.") | {"private": True}]})
    expect(card(table, mixed["seq"])).to_contain_text("sniper")

    press(table, "Leave")
    press(table, "Close")
    table.reload()
    table.locator(".ready #controls button").click()
    expect(card(table, mixed["seq"])).to_contain_text("sniper")
    expect(health(table, "Kit")).to_be_visible()

    press(table, "Leave")
    with table.expect_event("requestfailed", lambda it: "/stream" in it.url):
        press(table, "Forget my link")
    expect(table.get_by_label("Your invitation link")).to_be_visible()
    expect(table.get_by_text("sniper")).to_have_count(0)
    expect(table.get_by_text("Sirens.")).to_be_visible()
    expect(health(table, "Kit")).to_have_count(0)
    assert gm.key not in table.evaluate("JSON.stringify(localStorage)")

    missed = gm.send(note("While away."))["seq"]
    chat(table, f"/sl {server.url}/#key={gm.key}")
    expect(card(table, missed)).to_be_visible()
    expect(health(table, "Kit")).to_be_visible()
    assert world.messages == ["<p>Sirens.</p>", "<p>While away.</p>"]
