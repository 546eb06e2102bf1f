"""Names, lines, actions, checks, requests and counters, on neon."""

import pytest

from shadowlog_domain.core.verify.verifier import verify
from shadowlog_domain.core.views.recap import recap_of
from shadowlog_domain.neon import NEON
from shadowlog_domain.testing import GM, SPECTATOR, Game, plain, player, refused
from tests.support.commands import GHOST, KIT, act, batch, damage, note, roll
from tests.support.edits import void
from tests.support.tours import RULESETS

KITS = player("kit")


def sent(played):
    return {name: value for name, value in plain(played.entry.command).items() if value}


@pytest.mark.parametrize(
    ("line", "by", "command"),
    [
        ("act crack the lock with Deck HACKING in net", KITS, act(gear="deck", skill="hacking", in_net=True)),
        ("try smash a chair on Moss's head", KITS, act(action="smash a chair on Moss's head")),
        ('act deck "with feeling"', KITS, act(action="with feeling", gear="deck")),
        ("kit: act crack the lock gear=de", GM, act(gear="deck")),
        ("damage 1d6 kit", GM, damage()),
        ("/r 2d6 + 1 for luck", GM, roll("2d6 + 1") | {"reason": "luck"}),
        ("note x=1: so they say", KITS, note("x=1: so they say")),
        ("wait 2 days 3 hours", GM, {"type": "advance_time", "days": 2, "hours": 3}),
        ("reveal moss", GM, {"type": "set_hidden", "character": "moss"}),
    ],
)
def test_a_line_is_a_verb_and_then_names_in_any_order(game, line, by, command):
    assert sent(game.send_line(line, by=by)) == command


def test_a_name_is_never_guessed(game):
    game.send_line("spawn guard x2")
    with refused("ambiguous", "Guard 1 or Guard 2") as caught:
        game.send_line("damage guard")
    assert [it.value for it in caught.value.choices] == ["damage Guard 1", "damage Guard 2"]
    with refused("unknown_character", "Did you mean Moss?"):
        game.send_line("damage mosss")
    with refused("invalid", "Did you mean damage?"):
        game.send_line("damgae kit")
    with refused("invalid", "Say who does it"):
        game.send_line("act run away")


def test_a_command_takes_names_and_an_exact_id_wins(game):
    game.send({"type": "neon.add_character", "name": "Zoë O'Hara", "hp": 5, "rez": 5})
    game.send(KIT | {"id": "twin", "name": "moss"})
    assert game.send(damage("zoe ohara")).entry.command.character == game.id_of("Zoë O'Hara")
    assert game.send(damage("moss")).entry.command.character == "moss"
    with refused("ambiguous", "Moss (1) or moss (2)"):
        game.send(damage("MOSS"))
    assert game.give_gear("Kit", "blade", "Cutting Edge").entry.command.grade == "cutting_edge"


def test_a_batch_can_name_what_it_brings_in(game):
    game.send(batch({"type": "neon.add_character", "name": "Old Tom", "hp": 5, "rez": 5}, damage("Old Tom", "2")))
    assert game.sheet("old-tom").hp == 3


def test_a_hidden_character_is_never_a_choice(game):
    game.send(GHOST)
    with refused("unknown_character") as caught:
        game.send(act("Ghost"), by=KITS)
    assert [it.label for it in caught.value.choices] == ["Kit", "Moss"]
    assert game.completions("request damage ", by=KITS)[:2] == ["request damage Kit ", "request damage Moss "]
    assert "Ghost" not in str(game.completions("request damage g", by=KITS))


def test_a_prompts_answers_come_first(game):
    game.send_line("propose jump", by=KITS)
    game.send_line("state stakes a fall")
    assert [it.label for it in game.actions("kit", by=KITS) if it.now] == ["Go ahead", "Withdraw"]
    assert next(it for it in game.actions("kit", by=KITS) if it.label == "Act").blocked.startswith("Kit must wait")
    assert game.actions(by=SPECTATOR) == []


def test_the_odds_of_2d6_plus_1_are_exact(game):
    found = game.foresee(act(gear="deck"), by=KITS)
    in_36 = {"miss": 10, "partial": 16, "success": 7, "critical": 3}
    assert {it.outcome: it.ppm for it in found.odds.chances} == {
        word: round(n / 36 * 10**6) for word, n in in_36.items()
    }
    assert (found.odds.margin_ppm, found.working[0].total, found.working[0].rolled) == (0, 1, ("2d6",))
    assert game.run.seq == 3


def test_spawned_foes_are_numbered_on_from_those_that_are_there(game):
    played = game.spawn(template="guard", count=5, hidden=True)
    assert [it.name for it in played.all("character_added")] == [f"Guard {n}" for n in range(1, 6)]
    assert game.served(played.seq, KITS)["hidden"]
    assert game.spawn(copy="Guard 2", hidden=True).one("character_added").name == "Guard 6"


def test_a_foe_who_came_alone_counts_as_the_first(game):
    names = [game.spawn(template="guard").one("character_added").name for _ in range(3)]
    assert names == ["Guard", "Guard 2", "Guard 3"]


def test_a_request_rolls_nothing_until_it_is_granted(game):
    asked = game.send({"type": "request", "command": damage("moss", "1d6")}, by=KITS)
    assert (asked.rolls, game.sheet("moss").hp) == ((), 10)
    assert list(game.state(KITS)["requests"]) == ["q4"] and game.state(player("moss"))["requests"] == {}
    assert [it.label for it in game.actions() if it.now] == [
        f"{verb} Player: Damage: character Moss" for verb in ("Deny", "Grant")
    ]
    with refused("forbidden"):
        game.send({"type": "grant", "request": "q4"}, by=KITS)
    game.send({"type": "grant", "request": "q4", "command": damage("moss", "1d4")}, dice=[[3]])
    assert (game.sheet("moss").hp, game.scene.requests) == (7, {})
    game.correct(void(5))
    assert game.served(game.deny("q4", reason="No").seq, KITS)["headline"] == "The GM denies Player's request: No."
    assert verify(game.export(), RULESETS).verdict.ok


def test_under_all_a_players_act_waits_and_their_talk_does_not():
    game = Game(NEON, approval="all")
    game.send(KIT)
    assert game.send(act(), by=KITS).one("requested").what == "Act"
    assert game.send(roll(), by=KITS).one("rolled") and game.send(act()).one("action_resolved")
    with refused("unknown_id", "wings"):
        game.send(act(gear="wings"), by=KITS)


@pytest.mark.parametrize("command", [roll(), note()])
def test_a_private_roll_or_note_is_for_its_sender_and_the_gm(game, command):
    seq = game.send(command | {"private": True}, by=KITS).seq
    assert game.served(seq, KITS)["headline"] == game.served(seq)["headline"] != ""
    assert game.served(seq)["table_headline"] == "" and game.served(seq, player("moss"))["hidden"]


def test_a_counter_is_on_the_cards_of_its_audience(game):
    game.set_counter("Heat", value=2, limit=6)
    game.send_line("counter heat by 1")
    game.set_counter("Debt", value=5, character="kit", audience="owner")
    game.set_counter("Doom", value=1, audience="gm")

    def counters(seat):
        sections = (it for card in game.scene.view(seat).cards() for it in card.sections if it.title == "Counters")
        return {gauge.label: gauge.value for section in sections for gauge in section.gauges}

    assert [counters(seat) for seat in (SPECTATOR, KITS, GM)] == [
        {"Heat": 3},
        {"Heat": 3, "Debt": 5},
        {"Heat": 3, "Debt": 5, "Doom": 1},
    ]
    game.set_counter("Heat", remove=True)
    assert counters(SPECTATOR) == {}


def test_a_headline_is_never_over_200_characters(game):
    assert game.served(game.send(note("word " * 700)).seq)["headline"].endswith("\N{HORIZONTAL ELLIPSIS}")
    headline = game.served(game.send(batch(*(note(f"Remark {n}.") for n in range(60)))).seq)["headline"]
    assert len(headline) <= 200 and headline.endswith("more)")


def test_a_preview_tells_the_clock_in_days(game):
    game.advance_time(days=2)
    assert [it.text for it in game.preview(void(4)).diff] == ["The clock would go from day 3, 00:00 to day 1, 00:00."]


def test_a_recap_tells_a_long_evening_in_two_pages_and_can_keep_to_its_last_day(game):
    for scene in range(15):
        game.send(note(f"Scene {scene}: the rain comes down on the docks."))
        for _ in range(19):
            game.send(act())
    game.advance_time(days=1)
    game.send(note("Morning."))
    game.send(damage("moss", "20"))
    first, last = recap_of(game.history, GM, "").days
    assert len(first.beats) == 15 * 3
    assert recap_of(game.history, GM, "", 1).days == (last,)
    assert "Moss is taken out" in " ".join(it.text for it in last.beats)
