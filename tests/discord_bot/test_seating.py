"""Binding a channel, and joining."""

import pytest

from tests.support.commands import KIT, note
from tests.support.server import ok


def link_to(seat):
    return f"{seat.server.url}/#key={seat.key}"


def test_a_run_that_is_under_way_is_bound_and_joined_with_one_link_each(room):
    gm = room.host.new_run("neon", KIT, note("Before Discord."))
    player = gm.new_seat("player", "kit", name="Samantha")
    assert "/game" in room.sam.slash("join").text
    assert "Only a GM" in room.gm.slash("game bind", link=link_to(player)).text
    room.gm.slash("game bind", link=link_to(gm))
    assert "Act" in room.sam.slash("join", link=link_to(player)).buttons
    room.sam.do("note Here.")
    assert room.lines == ["Here."]
    assert gm.entry(4)["by"]["seat"] == player.id
    assert "**Kit**" in room.tracker


def test_links_that_do_not_fit_are_explained(table):
    server = table.host.server
    elsewhere = server.new_host().new_run()
    for link, why in (
        ("kit", "not an invitation"),
        (f"{server.url}/#key=\N{SNOWMAN}", "not an invitation"),
        (f"{server.url}/#key=wrong", "revoked"),
        (link_to(table.host), "whole server"),
        (link_to(elsewhere), "another game"),
    ):
        assert why in table.sam.slash("join", link=link).text
    table.move_to_a_new_channel()
    assert "other than the bot's" in table.gm.slash("game bind", link=link_to(elsewhere)).text


def test_a_game_moves_to_another_channel_with_its_players(table):
    run = table.binding.run
    assert "already" in table.gm.slash("game new", rules="neon", name="Another").text
    left = table.discord.channels[table.channel]
    table.move_to_a_new_channel()
    table.gm.slash("game bind", link=run)
    table.sam.do("act jump")
    assert len(table.lines) == 1
    assert "**Moss**" in table.tracker
    assert [it["pinned"] for it in left.values()] == [False] * 3
    assert run in table.gm.slash("game unbind").text
    assert "/game" in table.sam.do("act jump").text


def test_only_a_manager_binds_and_only_where_the_bot_may_post(room):
    with pytest.raises(PermissionError):
        room.sam.slash("game new", rules="neon", name="Mine")
    assert "no rule set 'chess'" in room.gm.slash("game new", rules="chess", name="Mine").text
    room.bot_may = 0
    assert "may not post" in room.gm.slash("game new", rules="neon", name="Mine").text
    assert ok(room.host.get("/v1/runs"))["runs"] == []


def test_only_a_gm_seats_and_unseats(table):
    gm, sam, ada = table.gm, table.sam, table.ada
    assert "Only the GM" in sam.slash("seat", user=sam, gm=True).text
    assert "Only the GM" in sam.slash("unseat", user=ada).text
    assert "Another GM" in gm.slash("unseat", user=gm).text
    gm.slash("seat", user=sam, gm=True)
    sam.slash("unseat", user=ada)
    assert "no seat" in ada.do("note Hello").text
    assert "Play Netrunner" in ada.slash("join").buttons
    assert ada.slash("sheet", name="moss").text == "**Moss** · unhurt"


def test_seats_that_are_revoked_elsewhere_do_not_stop_the_channel(table):
    for seat in ok(table.console.get("/seats"))["seats"]:
        if seat["name"] in ("Sam", "Discord channel"):
            ok(table.console.delete(f"/seats/{seat['id']}"), 204)
    assert "no seat" in table.sam.do("note Hello").text
    table.ada.do("note Still here.")
    assert table.lines[-1] == "Still here."
