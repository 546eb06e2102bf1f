"""Tokens as places. The stand-in's cells are 150 pixels wide, so at 3 m a cell a pixel is 2 cm."""

import json
import re

from playwright.sync_api import expect

from tests.domain.cp2020.cast import PISTOL, STATS
from tests.owlbear.stand_in.room import token
from tests.owlbear.test_room import CHARACTER, hide, hurt
from tests.support.backends import eventually
from tests.support.browser import press, throw_by_hand
from tests.support.server import ok


def places(seat):
    cards = ok(seat.get("/cards"))["cards"]
    return {it["character"]: (it["at"]["x_cm"], it["at"]["y_cm"]) for it in cards if it.get("at")}


def place(character, x_cm, y_cm):
    return {"type": "place", "character": character, "at": {"x_cm": x_cm, "y_cm": y_cm}}


def sent(gm, after):
    return [it["command"]["type"] for it in gm.entries(after=after)]


def bind(room, **characters):
    for id, character in characters.items():
        room.update(id, metadata={CHARACTER: character})


def test_voiding_a_drag_puts_the_token_back_and_turns_the_shot_after_it_into_a_miss(enter, room, server):
    """A pistol's range is close to 12 m, and then medium, which adds 5 to the target's REF and die."""
    gm = server.admin.new_run("cp2020", options={"table_dice": "all"})
    for id in "vee", "jo", "mark":
        sheet = {"stats": dict.fromkeys(STATS, 6), "guns": [PISTOL], "skills": {"handgun": 4}}
        gm.send({"type": "cp2020.add_character", "id": id, "name": id.capitalize()} | sheet)
    room.set_grid(scale="5m")
    room.update("b", position={"x": 975, "y": 225})
    bind(room, a="vee", b="mark", c="jo")
    referee, player = enter("GM").join(gm), enter("PLAYER").join(gm.new_seat("player", "vee"))
    eventually(lambda: places(gm).get("mark") == (3250, 750))
    expect(player.bar("b")).to_have_text("unhurt")

    player.drag("a", 675, 225)  # From 15 m away to 10 m.
    eventually(lambda: places(gm)["vee"] == (2250, 750))
    move = gm.head
    player.token("b").click()
    expect(player.panel.locator(".aim")).to_contain_text("Target: Mark")
    player.panel.get_by_label("I throw my own dice").check()
    player.panel.get_by_role("button", name=re.compile("^Shoot")).first.click()
    player.panel.get_by_role("dialog").get_by_role("button", name=re.compile("^Shoot")).click()
    seq = throw_by_hand(gm, {"vee": player.panel, "mark": referee.panel}, "6", "8", "3 3 4", "2 2", "10")

    def shot():
        (fired,) = (it for it in gm.entry(seq)["events"] if it["type"] == "cp2020.shot_fired")
        return fired["total"], fired["against"], fired["hits"]

    expect(player.tags("b", "Condition")).to_contain_text(["stunned"])
    assert shot() == (6 + 4 + 6, 6 + 8, 1)

    referee.type(f"void {move}")
    press(referee.panel, "Go ahead")
    for person in referee, player:
        expect(person.token("a")).to_have_css("left", "450px")
        expect(person.tags("b", "Condition")).to_have_count(0)
    expect(player.bar("b")).to_have_text("unhurt")
    assert shot() == (6 + 4 + 6, 6 + 8 + 5, 0)


def test_a_drag_is_one_move_and_one_that_does_not_stand_is_put_back(enter, room, gm):
    room.set_grid(scale="3m")
    bind(room, a="kit", b="moss")
    seat = gm.new_seat("player", "kit")
    referee = enter("GM").join(gm)
    player, second_tab = (enter("PLAYER", user="sam").join(seat) for _ in range(2))
    eventually(lambda: places(gm) == {"kit": (1050, 450), "moss": (1650, 450)})
    expect(second_tab.bar("a")).to_have_text("12/12")

    start = gm.head
    player.drag("a", 525, 375)
    eventually(lambda: places(gm)["kit"] == (1050, 750))
    player.drag("b", 975, 225)
    expect(player.notice).to_have_text("This seat does not control Moss.")
    eventually(lambda: room.position("b") == (825, 225))
    gm.correct({"op": "void", "seq": start + 1})
    eventually(lambda: room.position("a") == (525, 225))
    assert len(sent(gm, start)) == 2  # The move and its correction: putting back is no drag.

    room.update("a", position={"x": 975, "y": 675})  # By someone with no link.
    gm.send(hurt("moss", 10))
    for person in referee, player:
        expect(person.tags("b", "Condition")).to_have_text(["taken out"])
    referee.drag("b", 825, 375)
    expect(referee.notice).to_have_text("Moss cannot move.")
    expect(referee.token("b")).to_have_css("top", "150px")
    referee.panel.get_by_label("Drag freely").check()
    referee.drag("b", 825, 375)
    eventually(lambda: places(gm)["moss"] == (1650, 750))
    eventually(lambda: room.position("a") == (525, 225))


def test_places_follow_the_scale_and_the_scene_and_a_hidden_one_reaches_no_player(enter, room, gm):
    bind(room, a="kit", b="moss")
    seat = gm.new_seat("player", "kit")
    referee = enter("GM").join(gm)
    eventually(lambda: places(gm) == {"kit": (533, 229), "moss": (838, 229)})  # 5 ft is 152.4 cm.
    for grid, words in ({"scale": "1sq"}, '"1sq"'), ({"scale": "3m", "type": "ISOMETRIC"}, "square and hex"):
        room.set_grid(**grid)
        expect(referee.notice).to_contain_text(words)
        eventually(lambda: places(gm) == {})
    room.set_grid(type="SQUARE")
    eventually(lambda: places(gm) == {"kit": (1050, 450), "moss": (1650, 450)})

    for id in "bc":
        room.update(id, visible=False)
    eventually(lambda: "moss" not in places(gm))
    referee.drag("b", 975, 75)
    referee.bind("c", "Ghost (hidden)")
    eventually(lambda: places(gm) == {"kit": (1050, 450), "ghost": (1350, 1050)})
    referee.bind("c", "Nobody")
    eventually(lambda: "ghost" not in places(gm))
    referee.bind("c", "Ghost (hidden)")
    eventually(lambda: "ghost" in places(gm))
    referee.drag("c", 825, 525)
    eventually(lambda: places(gm)["ghost"] == (1650, 1050))
    gm.send(place("ghost", 1234, 1358))
    expect(referee.tags("c", "Place")).to_have_text(["Ghost is here"])
    gm.send(place("kit", 1050, 750))
    eventually(lambda: room.position("a") == (525, 375))
    assert (room.position("c"), room.metadata("c")) == ((825, 525), {})
    told = json.dumps([seat.entries(), seat.state(), ok(seat.get("/cards"))])
    assert '"x_cm": 1050' in told
    assert [it for it in ('"x_cm": 1950', '"x_cm": 1350', '"y_cm": 1050', '"x_cm": 1234') if it in told] == []

    for id in "bc":
        room.update(id, visible=True)
    gm.send(hide("ghost", False))
    eventually(lambda: room.position("c") == (617, 679))
    eventually(lambda: places(seat).get("moss") == (1950, 150))

    room.show([*room.scenes[-1], token("copy", 675, 75, metadata={CHARACTER: "kit"})])
    referee.drag("copy", 825, 75)
    expect(referee.notice).to_contain_text("Kit has 2 tokens")
    assert places(gm)["kit"] == (1050, 750)

    room.show(None)
    expect(referee.token("a")).to_have_count(0)
    room.show([token("d", 675, 375, metadata={CHARACTER: "kit"})])
    eventually(lambda: places(gm) == {"kit": (1350, 750)})
    gm.send({"type": "place", "character": "kit", "at": None})
    gm.send(hurt("kit", 1))
    expect(referee.bar("d")).to_have_text("11/12")
    start = gm.head
    referee.drag("d", 825, 375)
    eventually(lambda: places(gm) == {"kit": (1650, 750)})
    assert sent(gm, start - 1) == ["neon.damage", "place"]
