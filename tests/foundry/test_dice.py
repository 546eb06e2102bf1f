"""What Dice So Nice is told to show."""

import pytest
from playwright.sync_api import expect

from tests.foundry.people import card, chat, shapes, thrown
from tests.support.commands import roll


def faces_of_a_d4(total):
    """A 4 is thrown again and added, so every face but the last was a 4."""
    fours, rest = divmod(total - 1, 4)
    return ["d4:4"] * fours + [f"d4:{rest + 1}"]


@pytest.mark.parametrize(
    ("dice", "wanted"),
    [
        pytest.param("8d4!", lambda total: total > 8, id="exploding twice or more"),
        pytest.param("8d4xo", lambda total: total == 8, id="stopping on its top face"),
    ],
)
def test_an_exploding_die_is_shown_as_each_face_that_it_landed_on(enter, gm, dice, wanted):
    table, player = enter("gm", gm.key), enter("player", gm.new_seat("player", "kit").key)
    rolls = []
    # Nobody can choose the service's dice, so roll until the case comes up: two times in five. Every roll is checked.
    while not any(wanted(total) for totals in rolls for total in totals):
        assert len(rolls) < 60, "The dice do not explode."
        seq = gm.head + 1
        chat(player, f"/sl {dice}")
        expect(card(player, seq).get_by_role("img")).to_have_count(8)
        rolls.append(gm.entry(seq)["rolls"][0]["faces"])

    faces = [[face for total in totals for face in faces_of_a_d4(total)] for totals in rolls]
    assert thrown(player, len(rolls)) == thrown(table, len(rolls)) == faces


def test_dice_thrown_by_hand_odd_shapes_and_those_past_forty_are_not_shown(enter, server):
    gm = server.admin.new_run("neon", options={"table_dice": "gm"})
    table = enter("gm", gm.key)
    gm.send(roll("2d10"), dice=[[3, 4]])
    gm.send(roll("1d100+1d7+1d12"))
    gm.send(roll("41d6"))
    assert shapes(thrown(table, 2)) == [["d12"], ["d6"] * 40]
