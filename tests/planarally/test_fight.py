"""A fight and a correction on the real PlanarAlly. docs/planarally.md tells how to run it."""

import re

import pytest
from playwright.sync_api import expect

from shadowlog_domain.cp2020.sheet.stats import STATS
from tests.planarally.real import CHECKOUT
from tests.support.backends import eventually
from tests.support.browser import press, throw_by_hand
from tests.support.server import ok

pytestmark = pytest.mark.skipif(not CHECKOUT, reason="TEST_PLANARALLY does not name a built checkout of PlanarAlly")

ROOM = "/game/gm/The%20street"
PISTOL = {"name": "pistol", "kind": "pistol", "damage": "2d6+1", "held": True}
HIT, MISS = "Vee shoots Mark in the torso", "misses: 17 against 20"
MARKDOWN = "![x](/x.png) **see** example.com"
# A cell is 5 ft, or 152.4 cm. Ten make 16 m and seven 11 m, and a pistol's close range ends at 12 m.
START, NEARER, MARK, LAIR = (5, 5), (8, 5), (15, 5), (7, 9)


def punk(id, **more):
    return {"type": "cp2020.add_character", "id": id, "name": id.title(), "stats": dict.fromkeys(STATS, 6)} | more


def at(cell):
    return {name: round(152.4 * (it + 0.5)) for name, it in zip(("x_cm", "y_cm"), cell, strict=True)}


def place_of(run, character):
    return next(it["at"] for it in ok(run.get("/cards"))["cards"] if it["character"] == character)


def last(run, type):
    return [it for it in run.entries() if (it.get("command") or {}).get("type") == type][-1]


def number_to_reach(run):
    return next(it["against"] for it in last(run, "cp2020.shoot")["events"] if it["type"] == "cp2020.shot_fired")


def void(gm, seq):
    gm.type(f"void {seq}")
    press(gm.panel, "Go ahead")
    expect(gm.panel.get_by_role("dialog")).to_have_count(0)


def test_a_fight_and_a_correction(server, sign_up):
    cast = punk("vee", guns=[PISTOL], skills={"handgun": 4}), punk("mark"), punk("lurker", hidden=True)
    run = server.admin.new_run("cp2020", *cast, options={"table_dice": "all", "approval": "none"})
    gm, player = sign_up("gm"), sign_up("player")

    # The GM uploads the mod, joins, and binds three shapes, which places their characters.
    assert gm.page.request.post("/api/rooms", data={"name": "The street", "logo": -1}).ok
    gm.open(ROOM, modded=False)
    gm.install(server.http.get("/planarally/shadowlog.pam").content)
    expect(gm.panel.get_by_role("button", name="Shadowlog")).to_be_visible()
    gm.open(ROOM)
    gm.paste(f"{server.url}/#key={server.admin.key}")
    expect(gm.panel.get_by_role("alert")).to_contain_text("for the whole server")
    gm.join(run)
    code = gm.page.evaluate("window.state.game.raw.invitationCode")
    assert player.page.request.post("/api/invite", data={"code": code}).ok
    vee, mark, lurker = gm.new_token("V", START), gm.new_token("M", MARK), gm.new_token("L", LAIR)
    gm.share(vee, "player")
    gm.set_invisible(lurker, True)
    player.open(ROOM)
    player.join(run.new_seat("player", "vee", name="Pat"))
    for name, cell in ("Vee", START), ("Mark", MARK), ("Lurker", LAIR):
        gm.select(cell)
        gm.bind(name)
        eventually(lambda: place_of(run, name.lower()) == at(cell))  # noqa: B023
    # In the panel, Backspace is not PlanarAlly's key for deleting the selected shape.
    gm.panel.get_by_label("Command line").press("Backspace")
    gm.sees_health(lurker, 40)
    player.sees_health(vee, 40)
    run.send({"type": "start_fight", "characters": ["vee", "mark"]}, dice=[[6], [1]])

    # A drag of 19 m is past a sprint, which is three times MA 6. The shape goes back, and nothing is played.
    head = run.head
    player.drag(START, (17, 8))
    gm.sees(vee, (17, 8))
    player.type("shoot mark still")
    expect(player.panel.get_by_role("alert")).to_contain_text("Vee did not get there")
    for person in player, gm:
        person.sees(vee, START)
    assert run.head == head

    # A walk is played before the shot. REF 6 + Handgun 4 + 7 beats close range's 15, and 5 less BTM 2 is 3 wounds.
    player.drag(START, NEARER)
    player.select(MARK)
    expect(player.panel.get_by_label("The map")).to_contain_text("Target: Mark")
    player.panel.get_by_label("I throw my own dice").check()
    player.type("shoot mark still")
    panels = {run.id_of("Vee"): player.panel, run.id_of("Mark"): gm.panel}
    throw_by_hand(run, panels, "7", "3 3 4", "2 2", "1")
    gm.sees_health(mark, 37)
    move, hit = last(run, "move_to"), last(run, "cp2020.shoot")
    assert (move["command"]["at"], number_to_reach(run)) == (at(NEARER), 15) and move["seq"] < hit["seq"]
    for person in player, gm:
        expect(person.chat.filter(has_text=HIT)).to_have_count(1)
    player.sees_health(mark)

    # The player disputes the move, and the GM voids it. From where Vee stood, 17 misses medium range's 20.
    player.type(f'dispute {move["seq"]} "{MARKDOWN}"')
    expect(gm.panel.get_by_role("region", name=re.compile("^Dispute"))).to_contain_text(MARKDOWN)
    expect(gm.chat.last).to_contain_text(MARKDOWN)
    expect(gm.chat.locator("img, a, strong")).to_have_count(0)
    void(gm, move["seq"])
    for person in player, gm:
        person.sees(vee, START)
        expect(person.chat.filter(has_text=MISS).first).to_be_attached()
        expect(person.chat.filter(has_text=HIT)).to_have_count(0)
        expect(person.chat.locator("s")).to_have_count(1)
    gm.sees_health(mark, 40)
    assert (place_of(run, "vee"), number_to_reach(run)) == (at(START), 20)

    # PlanarAlly has saved where the shape went back to, and the seat and the bindings outlast a reload.
    player.open(ROOM)
    player.sees(vee, START)
    player.sees_health(vee, 40)

    # Someone else's drag is not the player's to play, and they are told before they act.
    gm.drag(MARK, (13, 5))
    player.sees(mark, (13, 5))
    player.type("next turn")
    expect(player.panel.get_by_role("dialog")).to_contain_text("not yet played: Mark")
    press(player.panel, "Act anyway")
    eventually(lambda: ok(run.get("/cards"))["turn"]["current"] == "mark")

    # The GM's line names nobody, and is for whoever is selected. A drag can also be played by itself.
    gm.type("check awareness")
    expect(gm.panel.get_by_label("Command line")).to_be_empty()
    assert place_of(run, "mark") == at((13, 5))
    gm.drag((13, 5), (14, 5))
    press(gm.panel, "Move now")
    eventually(lambda: place_of(run, "mark") == at((14, 5)))

    # A hidden character's shape follows the record on the GM's screen alone.
    sent_before = len(player.frames)
    run.send({"type": "place", "character": "lurker", "at": at((9, 9))})
    gm.sees(lurker, (9, 9))
    run.send({"type": "place", "character": "mark", "at": at(MARK)})
    player.sees(mark, MARK)
    assert not [it for it in player.frames[sent_before:] if lurker in it]
    assert not [it for it in player.frames if "lurker" in it.lower() or "shadowlog-health" in it or run.key in it]

    # A move that is voided while the room is shut is put right when the GM comes back.
    for person in player, gm:
        person.page.goto("about:blank")
    run.correct({"op": "void", "seq": last(run, "place")["seq"]})
    gm.open(ROOM)
    gm.sees(mark, (14, 5))
    gm.sees(lurker, (9, 9))

    # PlanarAlly is told where the hidden one went only once neither it nor Shadowlog hides them.
    player.open(ROOM)
    run.send({"type": "set_hidden", "character": "lurker", "hidden": False})
    expect(gm.panel.get_by_label("The map")).to_contain_text("Lurker is hidden on the map but not in Shadowlog")
    player.sees(lurker, LAIR)
    gm.set_invisible(lurker, False)
    player.sees(lurker, (9, 9))
    player.select((9, 9))
    expect(player.panel.get_by_label("The map")).to_contain_text("Target: Lurker")

    # Unbinding a shape takes its character off the map.
    gm.select((9, 9))
    gm.bind("Nobody")
    eventually(lambda: place_of(run, "lurker") is None)

    player.page.locator("#rm-settings").click()
    player.page.get_by_text("Exit", exact=True).click()
    expect(player.panel).to_have_count(0)
