"""Playing in a thread, which can be private, archived or locked."""

from tests.support.backends import eventually
from tests.support.commands import note
from tests.support.server import ok


def test_a_private_thread_is_bound_once_the_bot_is_in_it_and_redacted_after_it_is_archived(room):
    thread = room.move_to_a_new_thread(private=True)
    assert "Mention it here" in room.gm.slash("game new", rules="neon", name="Thursday").text
    assert ok(room.host.get("/v1/runs"))["runs"] == []
    thread.has_the_bot = thread.locked = True
    assert "Unlock it" in room.gm.slash("game new", rules="neon", name="Thursday").text
    thread.locked = False
    room.gm.slash("game new", rules="neon", name="Thursday")
    room.gm.do("note Call me on 555 0123")
    assert room.lines[-1] == "Call me on 555 0123."

    # Unbound, so that no new message wakes the thread.
    console = room.console
    room.gm.slash("game unbind")
    eventually(lambda: len(room.messages) == 2)
    thread.archived = True
    console.send({"type": "redact", "seqs": [2]})
    eventually(lambda: room.messages[-1]["content"].startswith(r"\[removed\]"))


def test_a_locked_thread_that_the_game_has_left_holds_up_nothing_and_is_mended_once_unlocked(room):
    thread = room.move_to_a_new_thread()
    room.gm.slash("game new", rules="neon", name="Thursday")
    room.gm.do("note Call me on 555 0123")
    room.settle()
    run, left = room.binding.run, room.discord.channels[room.channel]
    thread.archived = thread.locked = True
    room.move_to_a_new_channel()
    room.gm.slash("game bind", link=run)
    room.console.send({"type": "redact", "seqs": [2]})
    room.console.send(note("On we go."))
    assert (room.lines[-1], room.tracker) == ("On we go.", "### Thursday")
    assert "555" in repr(left)

    room.stop_bot()
    thread.locked = False
    room.start_bot()
    eventually(lambda: "555" not in repr(left) and [it["pinned"] for it in list(left.values())] == [False, False])
