"""A whole flashpoint by post."""

from tests.support.server import ok


def test_a_flashpoint_is_played_by_post_over_several_restarts(room):
    staffer, sam = room.gm, room.sam

    def a_day_later():
        room.settle()
        room.stop_bot()
        room.start_bot()

    staffer.slash("game new", rules="flashpoint", name="Denver")
    sam.press("Join").press("Play Samurai")
    a_day_later()
    staffer.press("Grant")
    sam.press("What can I do?").press("Begin a Flashpoint").submit(force=["Force 3"], goal="Find the ganger")
    assert "Find the ganger" in room.tracker

    # Force 3 is two actions. The staffer names light ones, since a drawn one could end the run on bad dice.
    for action in ("melee", "firearm"):
        a_day_later()
        staffer.do(f"resist {action} light stun").press("Accept")
    assert "goal" in room.lines[-1]

    sam.press("What can I do?").press("Ask for 15,000 nuyen in cash")
    a_day_later()
    assert room.lines[-1].startswith(f"<@{staffer.id}> ")
    answers = staffer.press("Rule on reward")
    assert ok(room.console.get("/characters/samurai"))["nuyen"] == 0
    answers.press(answers.buttons[0])

    assert ok(room.console.get("/characters/samurai"))["nuyen"] == 15_000
    assert room.lines == [it["table_headline"] for it in room.console.entries()]
    assert "Force 3, achieved" in room.tracker
    assert "15,000 nuyen" in sam.told
    assert "15,000" not in room.ada.everything_received
