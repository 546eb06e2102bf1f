"""Playing from Discord."""

from tests.discord_bot.people import as_read, buttons_of
from tests.support.commands import damage, note
from tests.support.edits import amend, void
from tests.support.server import ok


def test_a_scene_is_played_from_an_empty_channel_by_buttons_alone(room):
    gm, sam = room.gm, room.sam
    gm.slash("game new", rules=gm.suggestions("game new", rules="neo").popitem()[1], name="Thursday")
    sam.press("Join").press("Play Netrunner")
    assert room.lines[-1] == f"<@{gm.id}> Sam waits for the GM's word."
    assert "netrunner" in gm.press("What is asked?").text.lower()
    assert "not yours" in sam.press("Grant").text
    gm.press("Grant")

    sam.press("What can I do?").press("Propose with gear").submit(action="break in", gear=["holdout pistol"])
    assert room.console.entry(4)["command"]["gear"] == "holdout pistol"
    gm.press("State stakes").submit(stakes="An alarm")
    assert room.lines[-1] == f"<@{sam.id}> At stake: An alarm. Does Netrunner still break in?"
    assert "no seat" in room.ada.press("Go ahead").text
    assert "Netrunner's total is" in sam.press("Go ahead").text

    entries = room.console.entries()
    assert room.lines == [it["table_headline"] for it in entries]
    assert [it["by"]["name"] for it in entries[1:]] == ["Sam", "Morgan", "Sam", "Morgan", "Sam"]
    assert room.discord.pings == [gm.id, gm.id, sam.id]
    assert room.tracker == "### Thursday\n**Netrunner** · unhurt"
    recommended = ok(room.host.get("/v1/rulesets/neon"))["recommended_options"]
    assert recommended and recommended.items() <= room.console.state()["options"].items()


def test_lines_are_completed_played_explained_and_refused(table):
    sam = table.sam
    assert sam.suggestions("do", line="act jump with de")["act jump with deck"] == "act jump with deck "
    sam.do("act jump with deck")
    assert table.lines[-1].startswith("Kit tries to jump: ")
    assert "Actions: act" in sam.do("help").text
    assert "deck" in sam.do("act jump gear=dek").text
    assert "is the GM's to send" in sam.do("damage moss 3").text
    assert table.console.head == 4


def test_a_roll_shows_the_services_dice(table):
    table.sam.slash("roll", dice="2d6", reason="luck")
    first, second = table.console.entry(4)["rolls"][0]["faces"]
    shown = table.message_of(4)["content"]
    assert shown == f"Kit rolls 2d6 (luck): {first + second}.\n-# 4 · Sam · dice {first} {second}"


def test_a_sheet_is_whole_only_for_its_owner_and_the_gm(table):
    assert "HP 12/12" in table.sam.slash("sheet").text
    assert "HP 12/12" in table.gm.slash("sheet", name=table.gm.suggestions("sheet", name="ki")["Kit"]).text
    assert table.ada.slash("sheet", name="KIT").text == "**Kit** · unhurt"
    assert table.ada.slash("sheet", name="Razor").text == "There is no Razor here."


def test_a_dispute_is_tracked_until_the_gm_undoes_its_entry(table):
    table.gm.do("damage kit 3")
    told = table.lines[-1]
    (seq,) = table.sam.suggestions("dispute", entry="4:").values()
    table.sam.slash("dispute", entry=seq, reason="I had cover")
    assert table.lines[-2] == "Sam disputes entry 4: I had cover."
    assert "Disputed: 4" in table.tracker
    assert "played nothing" in table.sam.slash("undo").text

    assert "Read as: void 4" in table.gm.slash("undo").text
    assert as_read(table.message_of(4)["content"]) == f"~~{told}~~\n-# 4 · Morgan · taken back"
    assert "Disputed" not in table.tracker
    assert table.console.state()["characters"]["kit"]["hp"] == 12


def test_a_word_that_is_not_read_is_marked(table):
    told = table.gm.do("damage mosss 3").text
    assert "\u00bbmosss\u00ab" in told and "Try: damage Moss 3" in told


def test_an_undo_with_knock_on_effects_is_shown_first(table):
    table.gm.do("damage moss 3")
    table.settle()
    warning = table.gm.slash("undo", entry=3)
    assert "Entry 4 can no longer happen" in warning.text
    assert table.console.head == 4
    warning.press("Go ahead")
    assert table.message_of(4)["content"].endswith("no longer possible")
    assert "Moss" not in table.tracker


def test_a_correction_from_elsewhere_edits_the_old_messages_even_if_it_is_secret(table):
    table.console.send(note("Rain."))
    table.console.send(note("Hail."))
    sent = [table.message_of(seq)["id"] for seq in (4, 5)]
    ok(table.console.post("/corrections", {"edits": [amend(4, note("Snow.")), void(5)], "secret": True}), 201)
    assert table.lines[-2:] == ["Snow.", "-# 5 · taken back"]
    assert [table.message_of(seq)["id"] for seq in (4, 5)] == sent
    assert table.message_of(4)["content"].endswith("corrected")


def test_buttons_come_back_when_their_answer_is_undone(table):
    table.sam.do("propose jump")
    table.gm.do("state stakes A fall")
    table.sam.press("Withdraw")
    assert not table.lines[-1].startswith("<@")
    table.gm.slash("undo")
    table.settle()
    assert list(buttons_of(table.messages[-1])) == ["Go ahead", "Withdraw"]
    assert "Kit tries to jump" in table.sam.press("Go ahead").text


def test_a_request_can_be_denied(table):
    table.sam.do("request damage moss 3")
    table.gm.press("Deny")
    assert table.lines[-1] == "The GM denies Sam's request."
    assert table.console.state()["characters"]["moss"]["hp"] == 10


def test_a_form_takes_numbers(table):
    table.gm.slash("actions").press("Add character").submit(name="Vee", hp="9", rez="5")
    assert ok(table.console.get("/characters/vee"))["hp"] == 9
    assert "hp" in table.gm.slash("actions").press("Add character").submit(name="Jo", hp="lots", rez="5").text.lower()
    assert table.console.head == 4


def test_what_a_form_cannot_hold_points_to_its_help(table):
    line = table.gm.slash("actions").press("Set options").text.partition("/do ")[2]
    assert line == "help set options"
    assert "options" in table.gm.do(line).text.lower()
    assert table.console.head == 3


def test_the_tracker_is_put_back_if_it_is_deleted(table):
    (pinned,) = (it["id"] for it in table.messages if it["pinned"])
    del table.discord.channels[table.channel][pinned]
    table.console.send(damage("kit", "12"))
    assert "**Kit** · unhurt" not in table.tracker
    assert table.tracker.count("taken out") == 1
    assert "**Moss** · unhurt" in table.tracker


def test_one_pinned_message_tracks_the_turn_and_each_player_is_called_to_theirs(room):
    gm, players = room.gm, {"Vee": room.sam, "Jo": room.ada}
    gm.slash("game new", rules="cp2020", name="Night City")
    for name, player in players.items():
        gm.do(f"spawn solo {name}")
        gm.slash("seat", user=player, character=name)
    gm.do("fight")
    first, second = (room.console.name_of(id) for id in ok(room.console.get("/cards"))["turn"]["order"])
    assert room.tracker.splitlines()[:3] == [
        f"### Night City · round 1 · {first}'s turn",
        f"► **{first}** · unhurt",
        f"**{second}** · unhurt",
    ]
    assert room.lines[-1] == f"<@{players[first].id}> It is {first}'s turn."

    players[first].do("end turn")
    gm.do(f"{first} is prone")
    room.console.send({"type": "set_cover", "character": first, "cover": 10})
    assert room.tracker.splitlines()[:3] == [
        f"### Night City · round 1 · {second}'s turn",
        f"**{first}** · unhurt, prone · in cover: 10",
        f"► **{second}** · unhurt",
    ]
    assert [line for line in room.lines if line.startswith("<@")] == [f"<@{players[second].id}> It is {second}'s turn."]
    assert room.discord.pings == [players[first].id, players[second].id]
    assert sum(method == "PUT" and "/pins/" in path for method, path, *_ in room.discord.exchanges) == 1


def test_a_typed_shot_is_ranged_from_the_map_and_goes_with_the_move_that_brought_it_in_range(room):
    gm = room.gm
    gm.slash("game new", rules="cp2020", name="Night City")
    for line in ("spawn solo Vee", "spawn solo Jo", "place Vee at 0, 0", "place Jo at 0, 900"):
        gm.do(line)
    gm.slash("seat", user=room.sam, character="Vee")
    assert "900 m away" in room.sam.do("shoot Jo").text
    gm.do("place Jo at 0, 10")
    room.sam.do("shoot Jo")
    assert "Vee" in room.message_of(7)["content"]
    gm.slash("undo", entry=6).press("Go ahead")
    assert room.message_of(7)["content"].endswith("no longer possible")
