"""A channel that plays run after run."""

from tests.support.backends import eventually
from tests.support.commands import KIT, note
from tests.support.server import ok


def test_the_next_run_keeps_the_seats_and_the_characters(table):
    gm, sam, first = table.gm, table.sam, table.console
    gm.do("damage kit 5")
    sam.do("note Ouch.")
    sam.do("propose jump")
    gm.do("state stakes A fall")
    assert "Ouch." in table.lines
    stale = sam.slash("actions")
    assert "Only a GM" in sam.slash("next", name="Mine").text
    assert "no run before" in sam.slash("recap", previous=True).text
    gm.slash("next", name="Friday")

    assert "HP 7/12" in sam.slash("sheet").text
    assert "its moment has passed" in stale.press("Go ahead").text
    table.ada.do("note On we go.")
    assert table.console.entry(2)["by"]["name"] == "Ada"
    eventually(lambda: [it["content"].split("\n")[0] for it in table.messages if it["components"]] == ["### Friday"])
    assert "> Sam: Ouch." in sam.slash("recap", previous=True).text

    first.send({"type": "redact", "seqs": [5]})
    eventually(lambda: "Ouch" not in repr(table.messages))


def test_a_campaign_from_elsewhere_is_bound_and_followed_from_run_to_run(botless_room, monkeypatch):
    monkeypatch.setattr("shadowlog_discord.posting.relays.SECONDS_BETWEEN_LOOKS", 0.05)
    room, host = botless_room, botless_room.host
    path = "/v1/campaigns/" + ok(host.post("/v1/campaigns", {"name": "League", "ruleset": "neon"}), 201)["id"]

    def invitation(role, *characters):
        member = {"name": role, "role": role, "characters": characters}
        return f"{room.server_url}/#key={ok(host.post(f'{path}/members', member), 201)['key']}"

    room.start_bot()
    assert "Only a GM" in room.gm.slash("game bind", link=invitation("player")).text
    assert "League" in room.gm.slash("game bind", link=invitation("gm")).text
    room.console.send(KIT)
    room.sam.slash("join", link=invitation("player", "kit"))
    room.ada.slash("join")
    room.settle()

    room.stop_bot()
    room.console.send(note("The end of one."))
    for name in ("Two", "Three"):
        run = host.seated(ok(host.post(f"{path}/runs", {"name": name}), 201))
        run.send(note(f"All of {name}."))
    room.start_bot()
    eventually(lambda: room.binding.run == run.run)
    room.ada.do("note Still here.")
    remarks = ["The end of one.", "All of Two.", "All of Three.", "Still here."]
    assert [line for line in room.lines if line in remarks] == remarks
    assert "HP 12/12" in room.sam.slash("sheet").text

    campaign = room.binding.game
    room.gm.slash("game unbind")
    room.move_to_a_new_channel()
    room.gm.slash("game bind", link=campaign)
    assert room.tracker.startswith("### Three")


def test_a_recap_tells_the_story_by_day_and_keeps_the_end_of_a_long_one(table):
    table.gm.do("note Rain on *neon*.")
    table.console.send({"type": "advance_time", "days": 1})
    table.sam.do("note Morning.")
    lines = table.ada.slash("recap").text.splitlines()
    assert lines[:3] == ["## Thursday", "**Day 1**", "> Rain on *neon*."]
    assert lines.index("> Rain on *neon*.") < lines.index("**Day 2**") < lines.index("> Sam: Morning.")

    table.console.send({"type": "batch", "commands": [note(f"{'Words. ' * 200}Part {n}.") for n in range(9)]})
    long = table.ada.slash("recap")
    eventually(lambda: long.text.endswith("Part 8."))
    assert long.text.startswith("-# The start is left out.")
