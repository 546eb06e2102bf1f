"""Settling an argument by buttons."""

from tests.discord_bot.people import buttons_of
from tests.support.server import ok


def hp_of_kit(table):
    return table.console.state()["characters"]["kit"]["hp"]


def test_a_dispute_says_what_should_have_been_played_is_talked_over_and_accepted(table):
    gm, sam, ada = table.gm, table.sam, table.ada
    gm.do("damage kit 5")
    assert "flibber" in sam.slash("dispute", entry=4, reason="No", instead="flibber").text
    sam.slash("dispute", entry=4, reason="I had *cover*", instead="damage kit 2")
    assert table.lines[-1] == f"<@{gm.id}> Sam's dispute of entry 4 waits for the GM's word."
    assert list(buttons_of(table.messages[-1])) == ["Review", "Reply", "Withdraw"]
    ada.press("Reply").submit(text="She did, @everyone")
    assert table.lines[-1] == "Ada, on entry 4: She did, @everyone."
    assert ada.press("Withdraw").text == "Only Sam can withdraw that dispute."
    assert ada.press("Review").buttons == ["Reply"]

    review = gm.press("Review")
    summary = ok(table.console.post("/corrections/preview", {"edits": [{"op": "accept", "seq": 5}]}))["summary"]
    assert review.text.splitlines()[0] == "**Sam disputes entry 4:** I had *cover*"
    assert review.text.splitlines()[2:] == [
        "> Ada: She did, @everyone",
        "**If you accept:**",
        *(f"- {it}" for it in summary),
    ]
    assert review.buttons == ["Accept", "Decline", "Preview a void", "Reply"]
    assert review.press("Preview a void").buttons == ["Void", "Decline", "Reply"]
    assert summary and not [it for it in summary if it in ada.everything_received]

    # This blow takes Kit out, and would not once the first is 2, so accepting now does more than was shown.
    gm.do("damage kit 7")
    again = review.press("Accept")
    assert again.text.startswith("Play has moved on")
    assert hp_of_kit(table) == 12 - 5 - 7
    table.settle()
    table.stop_bot()
    table.start_bot()
    assert again.press("Accept").text.startswith("The record is corrected.")
    assert hp_of_kit(table) == 12 - 2 - 7
    assert table.message_of(4)["content"].endswith("corrected")
    assert not [it for it in table.messages if "Review" in buttons_of(it)]
    assert again.press("Decline").text == "That dispute is no longer open."
    assert table.discord.pings == [gm.id]


def test_a_dispute_is_withdrawn_declined_or_voided_and_a_voided_entry_offers_no_void(table):
    gm, sam = table.gm, table.sam
    gm.do("damage kit 5")

    def review(entry=4, **more):
        sam.slash("dispute", entry=entry, reason="No", **more)
        return gm.press("Review")

    review()
    sam.press("Withdraw")
    assert table.lines[-1] == "Sam withdraws the dispute of entry 4."
    review().press("Decline")
    assert table.lines[-1] == "The GM lets entry 4 stand: The dispute is declined."
    review()
    gm.do("let 4 stand because You were in the open")
    assert table.lines[-1] == "The GM lets entry 4 stand: You were in the open."
    assert hp_of_kit(table) == 12 - 5
    review().press("Void")
    assert hp_of_kit(table) == 12

    assert not [it for it in review(instead="damage kit 2").buttons if "void" in it.lower()]
    sam.press("Withdraw")
    voided = review()
    assert voided.buttons == ["Restore", "Decline", "Reply"]
    voided.press("Restore")
    assert hp_of_kit(table) == 12 - 5
    assert review(entry=1).buttons == ["Decline", "Reply"]
