from tests.support.commands import GHOST, KIT, MOSS
from tests.support.server import ok, problem


def offered(seat, command, **more):
    found = ok(seat.post("/commands/choices", {"command": command, **more}))["choices"]
    return {name: [it["label"] for it in choices] for name, choices in found.items()}


def test_a_form_is_offered_what_the_seat_can_see_and_the_chosen_character_has(server):
    gm = server.admin.new_run("neon", KIT, MOSS, GHOST)
    player = gm.new_seat("player", "kit")
    assert offered(gm, {"type": "neon.act", "character": "kit"})["gear"] == ["deck"]
    assert offered(gm, {"type": "neon.act", "character": "moss"})["gear"] == []
    assert offered(player, {"type": "neon.damage"})["character"] == ["Kit", "Moss"]
    hidden, unknown = ({"type": "neon.act", "character": it} for it in ("ghost", "nobody"))
    assert offered(player, hidden) == offered(player, unknown)


def test_only_the_gm_is_offered_the_cast_of_an_earlier_moment(server):
    gm = server.admin.new_run("neon", KIT, MOSS)
    assert offered(gm, {"type": "neon.damage"}, at=2)["character"] == ["Kit"]
    asked = {"command": {"type": "neon.damage"}, "at": 2}
    problem(gm.new_seat("player", "kit").post("/commands/choices", asked), 403, "forbidden")
    problem(gm.post("/commands/choices", {"command": {"type": "dance"}}), 422, "invalid")


def test_a_guns_modes_follow_the_gun_whatever_the_order_of_the_fields(host):
    gm = host.new_run("universes", {"type": "spawn", "template": "samurai", "ids": ["razor"]})
    draft = {"type": "universes.shoot", "character": "razor"}
    guns = gm.post("/commands/choices", {"command": draft}).json()["choices"]["weapon"]
    modes = {
        it["label"]: gm.post("/commands/choices", {"command": draft | {"weapon": it["value"]}}).json()["choices"][
            "mode"
        ]
        for it in guns
    }
    assert "burst" in [it["value"] for it in modes["submachine gun"]]
    assert "single_shot" in [it["value"] for it in modes["Ares Predator"]]
