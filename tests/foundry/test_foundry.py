import io
import json
import zipfile

import pytest
from playwright.sync_api import expect

from tests.foundry.people import bind, card, chat, health, notices, shapes, thrown
from tests.support.backends import eventually
from tests.support.browser import press
from tests.support.commands import KIT, RAZOR, damage, note, roll
from tests.support.server import ADMIN_KEY, ok


def test_the_manifest_and_the_zip_name_the_address_that_was_asked(server):
    manifest = ok(server.http.get("/foundry/module.json"))
    assert manifest["manifest"] == f"{server.url}/foundry/module.json"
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


def test_foundry_is_sent_no_key_and_nothing_that_a_spectator_cannot_see(enter, server, world, gm):
    seat, spectator, start = gm.new_seat("player", "kit"), gm.new_seat("spectator"), gm.head
    table, player = enter("gm", gm.key), enter("player", seat.key)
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

    for tab in tabs:
        tab.close()
    gm.send(note("Two."))
    world.refuses_messages, world.refused = True, 0
    world.apply({"kind": "presence", "by": "gm", "active": False})
    eventually(lambda: world.refused)
    world.refuses_messages = False
    gm.send(note("Three."))
    expect(card(assistant, first + 2)).to_be_visible()
    assert posted() == [("gm", first), ("assistant", first + 1), ("assistant", first + 2)]

    assistant.goto("about:blank")
    gm.correct({"op": "rewind", "seq": first})
    assistant.go_back()
    expect(card(assistant, first + 3)).to_be_visible()
    taken_back = "<p><em>Taken back.</em></p>"
    eventually(lambda: world.messages[:3] == ["<p>One.</p>", taken_back, taken_back])


def test_tokens_wear_health_and_say_who_acts_and_at_whom(enter, server):
    gm = server.admin.new_run("universes", *(RAZOR | {"id": it.lower(), "name": it} for it in ("Kit", "Moss", "Vee")))
    table = enter("gm", gm.key)
    bind(table, "Kit", "Kit")
    bind(table, "Stranger", "Vee")
    expect(health(table, "Stranger")).to_have_css("width", "98px")
    gm.say("vee: damage 8 physical")
    expect(health(table, "Stranger")).not_to_have_css("width", "98px")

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


def test_a_member_follows_the_campaign_to_its_next_run_and_tokens_stay_bound(enter, server):
    campaign = "/v1/campaigns/" + ok(server.admin.post("/v1/campaigns", {"name": "Saga", "ruleset": "neon"}), 201)["id"]
    member = ok(server.admin.post(f"{campaign}/members", {"name": "Ada", "role": "gm"}), 201)
    first = server.admin.seated(ok(server.admin.post(f"{campaign}/runs", {"name": "The heist"}), 201))
    first.send(KIT)
    table = enter("gm", member["key"])
    bind(table, "Kit", "Kit")

    after = {"name": "The getaway", "characters": ["kit"]}
    second = server.admin.seated(ok(server.admin.post(f"{campaign}/runs", after), 201))
    seq = second.send(damage("kit", "6"))["seq"]
    expect(table.get_by_role("heading", name="The getaway")).to_be_visible()
    expect(card(table, seq)).to_contain_text("Kit")
    expect(health(table, "Kit")).to_have_css("width", "49px")
