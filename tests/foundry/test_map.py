"""The map and the tracker. A square of the stand-in's street is 100 pixels and 20 ft, which is 609.6 cm."""

import json

from playwright.sync_api import expect

from tests.foundry.people import FULL, bind, card, chat, drag, health, notices, stands
from tests.support.backends import eventually
from tests.support.browser import press, throw_by_hand
from tests.support.commands import damage
from tests.support.server import ok

STATS = dict.fromkeys(("int", "ref", "tech", "cool", "attr", "luck", "ma", "body", "emp"), 6)
PISTOL = {"name": "pistol", "kind": "pistol", "damage": "2d6+1", "held": True}
SQUIB = {"name": "squib", "blast": {"damage": "1d6", "radius_m": 2}}


def punk(name, **more):
    return {"type": "cp2020.add_character", "id": name.lower(), "name": name, "stats": STATS} | more


def centre(x, y, square_cm=609.6):
    """Of a token with that corner. The picture starts after 100 pixels of padding."""
    return {"x_cm": round((x - 50) / 100 * square_cm), "y_cm": round((y - 50) / 100 * square_cm)}


def places(seat):
    return {it["character"]: it["at"] for it in ok(seat.get("/cards"))["cards"] if it.get("at")}


def test_a_drag_ranges_a_shot_and_voiding_it_moves_the_token_back_and_the_shot_misses(enter, server, world):
    kit = punk("Kit", guns=[PISTOL], skills={"handgun": 4}, items=[SQUIB])
    gm = server.admin.new_run("cp2020", kit, punk("Moss"), options={"table_dice": "all", "approval": "none"})
    world.change_scene("street", active=True)
    table, player = enter("gm", gm.key, 14), enter("player", gm.new_seat("player", "kit").key, 14)
    bind(player, "Kit", "Kit")
    bind(table, "Moss", "Moss")
    eventually(lambda: places(gm) == {"kit": centre(600, 200), "moss": centre(800, 300)})
    expect(card(player, gm.head)).to_be_visible()

    move = gm.head + 1
    drag(player, "Kit", (700, 200), (700, 300))
    stands(table, "Kit", 700, 300)
    expect(card(table, move)).to_contain_text("13 m")  # Two legs of 6.096 m.
    assert gm.entry(move)["command"]["via"] == [centre(700, 200)]

    # REF 6, Handgun 4 and a 7 make 17. A pistol needs 15 at 7 m, and 20 at the 14 m from where Kit began.
    player.locator("#Moss").click(modifiers=["Alt"])
    player.get_by_label("I throw my own dice").check()
    chat(player, "/sl shoot still")
    shot = throw_by_hand(gm, {"kit": player, "moss": table}, "7", "3 3 3", "3 3", "3")

    def result():
        entry = gm.entry(shot)
        fired = next(it for it in entry["events"] if it["type"] == "cp2020.shot_fired")
        attack = next(it for it in entry["outcomes"] if it["kind"] == "attack")
        return fired["against"], attack["target"], attack["result"]

    assert result() == (15, "moss", "hit")
    expect(card(player, shot)).to_contain_text("7 damage")  # 2d6+1.
    expect(health(table, "Moss")).not_to_have_css("width", FULL)

    press(card(table, move), "Undo")
    table.get_by_role("dialog").locator("button.primary").click()
    stands(player, "Kit", 600, 200)
    expect(card(player, shot)).to_contain_text("miss")
    expect(health(table, "Moss")).to_have_css("width", FULL)
    assert result() == (20, "moss", "miss")

    # With MA 6 a sprint is 18 m, and three squares are 18.3.
    gm.send({"type": "start_fight", "characters": ["kit"]})
    drag(player, "Kit", (600, 500))
    expect(notices(player)).to_contain_text("That is 19 m")
    told = notices(player).get_by_role("listitem").count()
    drag(player, "Moss", (800, 400))
    expect(notices(player).get_by_role("listitem")).to_have_count(told + 1)
    stands(player, "Kit", 600, 200)
    assert (world.steps("Kit")[-1], world.steps("Moss")) == ((600, 200, "displace"), [])

    table.keyboard.down("Shift")
    drag(table, "Kit", (600, 500))
    stands(player, "Kit", 600, 500)
    assert gm.entry(gm.head)["command"] == {"type": "place", "character": "kit", "at": centre(600, 500)}

    # A grenade takes either a place or a target, so no field is missing from this line.
    player.get_by_label("I throw my own dice").uncheck()
    seq = gm.head + 1
    chat(player, "/sl throw grenade")
    expect(card(player, seq)).to_be_visible()
    assert gm.entry(seq)["command"]["target"] == "moss"


def test_places_follow_the_active_scene_and_a_hidden_one_reaches_no_player(enter, world, gm):
    spectator, start = gm.new_seat("spectator"), gm.head
    world.change_token("Stranger", hidden=True)
    world.change_token("Moss", hidden=True)
    world.change_scene("street", active=True)
    table = enter("gm", gm.key)
    for token, character in [("Stranger", "Ghost"), ("Moss", "Moss"), ("Kit", "Kit")]:
        bind(table, token, character)
    expect(notices(table)).to_contain_text("Moss's token is hidden, so it gives no place")
    eventually(lambda: places(gm) == {"kit": centre(600, 200), "ghost": centre(600, 400)})

    drag(table, "Moss", (800, 500))
    drag(table, "Stranger", (700, 500))
    stands(table, "Stranger", 700, 500)
    assert places(gm)["ghost"] == centre(700, 500)
    gm.correct({"op": "void", "seq": gm.head})
    stands(table, "Stranger", 600, 400)

    both = [{"type": "place", "character": it, "at": centre(800, y)} for it, y in [("ghost", 100), ("kit", 200)]]
    gm.send({"type": "batch", "commands": both})
    stands(table, "Kit", 800, 200)
    gm.send({"type": "start_fight", "characters": ["ghost", "kit"]})
    expect(table.locator("#tracker [aria-current=true]")).to_have_text("Kit")
    assert ok(spectator.get("/cards"))["turn"]["current"] == "kit"
    assert [it[:2] for it in world.steps("Stranger")] == [(700, 500), (600, 400)]
    assert "ghost" not in json.dumps([world.changes, spectator.entries(after=start)]).lower()
    assert places(spectator) == {"kit": centre(800, 200)}

    world.change_token("Stranger", hidden=False)
    world.change_token("Moss", hidden=False)
    eventually(lambda: places(spectator).get("moss") == centre(800, 500))
    gm.say("ghost: reveal")
    stands(table, "Stranger", 800, 100)
    expect(table.locator("#tracker").get_by_role("listitem")).to_have_text(["Ghost", "Kit"])

    world.change_token("Kit", "roof", flags={"shadowlog": {"binding": {"game": gm.run, "character": "kit"}}})
    world.change_scene("roof", active=True, grid={"size": 100, "distance": 2, "units": "Metres"})
    eventually(lambda: places(gm) == {"kit": centre(100, 100, 200)})
    world.change_scene("roof", grid={"size": 100, "distance": 1, "units": "hexes"})
    expect(notices(table)).to_contain_text('not "hexes"')
    eventually(lambda: places(gm) == {})


def test_hiding_a_bound_character_takes_their_id_off_the_token_and_keeps_their_place(enter, world, gm):
    world.change_scene("street", active=True)
    table, player = enter("gm", gm.key), enter("player", gm.new_seat("player", "kit").key)
    flag = "game.scenes.active.tokens.get('Moss').getFlag('shadowlog', 'binding')?.character"
    bind(table, "Moss", "Moss")
    eventually(lambda: "moss" in places(gm) and player.evaluate(flag) == "moss")
    gm.say("hide moss")
    eventually(lambda: player.evaluate(flag) is None)
    drag(table, "Moss", (800, 500))
    eventually(lambda: places(gm)["moss"] == centre(800, 500))
    gm.say("reveal moss")
    eventually(lambda: player.evaluate(flag) == "moss")


def test_the_tracker_follows_the_fight_and_its_buttons_ask_the_rules(enter, world, gm):
    world.change_scene("street", active=True)
    table, player = enter("gm", gm.key), enter("player", gm.new_seat("player", "kit").key)
    bind(table, "Moss", "Moss")
    gm.send({"type": "start_fight", "characters": ["kit", "moss"]})
    tracker, up = player.locator("#tracker"), player.locator("#tracker [aria-current=true]")
    expect(tracker.get_by_role("listitem")).to_have_text(["Kit", "Moss"])
    expect(up).to_have_text("Kit")
    assert player.evaluate("game.combats.contents[0].turns.map(it => it.tokenId)") == [None, "Moss"]

    press(table, "Next Round")
    expect(notices(table)).to_contain_text("a turn at a time")
    press(player, "Next Turn")
    expect(up).to_have_text("Moss")
    press(player, "Next Turn")
    expect(notices(player)).to_contain_text("Only the GM, or whoever is up")
    press(table, "Next Turn")
    expect(tracker).to_contain_text("Round 2")
    expect(up).to_have_text("Kit")
    gm.correct({"op": "void", "seq": gm.head})
    expect(tracker).to_contain_text("Round 1")
    expect(up).to_have_text("Moss")

    gm.send({"type": "set_initiative", "character": "moss", "to": 99})
    expect(tracker.get_by_role("listitem")).to_have_text(["Moss", "Kit"])
    hurt = gm.send(damage("moss", "10"))["seq"]
    [condition] = next(it for it in ok(gm.get("/cards"))["cards"] if it["character"] == "moss")["conditions"]
    for page in (table, player):
        expect(page.locator("#Moss").get_by_text(condition["label"], exact=True).last).to_be_visible()
    gm.correct({"op": "void", "seq": hurt})
    expect(table.locator("#Moss")).to_have_text("Moss")

    press(table, "End Combat")
    expect(tracker).to_be_empty()
    assert ok(gm.get("/cards"))["turn"] is None
