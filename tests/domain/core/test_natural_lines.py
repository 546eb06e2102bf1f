"""Lines as a newcomer types them: each is understood, or refused with the way forward."""

import pytest

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.sending.commands import understanding
from shadowlog_domain.testing import GM, Game, player, refused
from tests.support.names import by_name
from tests.support.tours import rules_of

MINUS_2 = {"source": "modifier", "value": -2}


def game_of(id, template):
    game = Game(rules_of(id))
    game.send_line(f"spawn {template} Razor")
    game.send_line("spawn 2 guards")
    return game


@pytest.mark.parametrize(
    ("id", "template", "line", "command"),
    [
        ("sr4", "samurai", "razor: roll perception", {"type": "sr4.test", "skill": "perception"}),
        ("universes", "samurai", "razor: roll perception difficulty 2", {"type": "universes.test", "difficulty": 2}),
        ("universes", "samurai", "start fight", {"type": "universes.start_combat"}),
        ("universes", "hacker", "add node Camera rating 3", {"name": "Camera", "security": 3}),
        ("cp2020", "solo", "start fight", {"type": "cp2020.fight"}),
        ("cp2020", "solo", "damage razor 3d6", {"amount": "3d6"}),
        ("cp2020", "solo", "razor: check stealth 20", {"difficulty": 20}),
        ("cp2020", "solo", "razor: check stealth 5 luck 2", {"difficulty": 5, "luck": 2}),
        ("cp2020", "solo", "razor: check stealth 2 luck difficulty 5", {"difficulty": 5, "luck": 2}),
        ("universes", "samurai", "razor: test athletics 4 spend 2", {"difficulty": 4, "spend": 2}),
        ("universes", "samurai", "razor: test athletics 2 tokens 4", {"difficulty": 4, "spend": 2}),
        ("universes", "samurai", "wait 8 hours 30 minutes", {"hours": 8, "minutes": 30}),
        ("universes", "samurai", "razor: test athletics 4 modifier=-2", {"difficulty": 4, "botch": None}),
        ("universes", "samurai", "razor: test athletics 3 modifier -2", {"difficulty": 3, "drawback": None}),
        ("neon", "netrunner", "dispute 2 I said x=2", {"reason": "I said x=2"}),
        ("neon", "netrunner", "2d6 # x=1", {"dice": "2d6", "reason": "x=1"}),
        ("sr4", "samurai", "razor: test pistols modifier=-2", {"modifiers": [MINUS_2], "reason": None}),
        ("sr4", "samurai", "razor: test pistols modifier -2", {"modifiers": [MINUS_2], "reason": None}),
        ("sr4", "samurai", "damage razor 4S", {"boxes": 4, "track": "stun"}),
        ("universes", "samurai", "damage razor 4P", {"value": 4, "kind": "physical"}),
        ("universes", "hacker", "add authority Ares security 4 infosec 3", {"name": "Ares", "admin_infosec": 3}),
        ("neon", "netrunner", "note x=3 is the code", {"text": "x=3 is the code"}),
        ("flashpoint", "samurai", "razor: begin with guard 1 force 6 rob the bank", {"team": ["razor", "guard-1"]}),
    ],
)
def test_it_is_understood(id, template, line, command):
    game = game_of(id, template)
    game.send_line(line)
    assert by_name(game.scene.characters, game.served(game.run.seq)["command"]).items() >= command.items()


@pytest.mark.parametrize(
    ("line", "code", "why"),
    [
        ("razor: roll 12", "bad_notation", "12d6>=5"),
        ("razor: test perception 2", "ambiguous", "threshold 2"),
        ("spawn street samurai Wren", "ambiguous", "in quotes"),
        ("spawn decker Byte", "invalid", "Samurai, Mage, Hacker"),
        ("spawn samurai attributes.agility=5", "invalid", "nothing called 'attributes.agility'"),
        ("razor: test pistols thresold=2", "invalid", "Did you mean threshold"),
        ("razor: shoot guard 1", "invalid", "Type help"),
    ],
)
def test_it_is_refused_rather_than_misread(line, code, why):
    game = game_of("sr4", "samurai")
    with refused(code, why):
        game.send_line(line)


@pytest.mark.parametrize(
    ("id", "template", "line"),
    [
        ("cp2020", "solo", "razor: shoot gaurd 2 with heavy pistol"),
        ("cp2020", "solo", "damage gaurd 2 3d6"),
        ("universes", "samurai", "razor: shoot gaurd 2 with predator"),
        ("sr4", "samurai", "damage gaurd 2 4S"),
        ("neon", "netrunner", "damage gaurd 2 3"),
    ],
)
def test_a_misspelt_name_is_blamed_whole_and_not_its_number(id, template, line):
    with refused("unknown_character", "Nothing here is called 'gaurd 2'"):
        game_of(id, template).send_line(line)


def test_a_name_alone_is_not_taken_for_the_goal():
    game = game_of("universes", "hacker")
    game.send_line("add node Camera rating 3")
    assert game.send_line("razor: hack Camera").entry.command.goal == "get in"


def test_a_button_that_starts_with_a_verb_can_be_typed():
    game = game_of("cp2020", "solo")
    game.send_line("Start a fight")
    game.send_line("Razor: Wait, or take aim")
    assert game.served(game.run.seq)["command"]["type"] == "cp2020.end_turn"


def test_a_number_will_do_where_dice_may_stand():
    game = game_of("cp2020", "solo")
    sent = {"type": "cp2020.install", "character": "razor", "ware": {"name": "tattoo", "humanity_loss": 0.5}}
    assert "Razor loses 0.5 Humanity" in game.send(sent).text


def test_a_test_is_told_with_its_skill():
    game = game_of("sr4", "samurai")
    assert "(close combat)" in game.served(game.send_line("razor: test close combat").seq)["headline"]


def test_a_flashpoints_card_says_that_the_staffer_moves_next():
    game, waits = game_of("flashpoint", "samurai"), []
    for line in ("razor: begin force 4 find the ganger", "draw", "resist stand in"):
        game.send_line(line)
        gauges = game.scene.view(game.seated(player("razor"))).cards()[-1].sections[0].gauges
        waits += [it.text.removeprefix("the staffer to ") for it in gauges if it.label == "Waiting for"]
    assert waits == ["draw an action", "roll the action", "reroll or accept"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("do I need to roll 2d6?", "question"),
        ("razor: act pick the lock?", "question"),
        ("can we wait 8 hours", "question"),
        ("roll 2d6 but only I should see it", "in secret"),
        ("roll 2d6 behind the screen", "in secret"),
        ("note the fixer lies, and the players must not know that yet", "whisper"),
        ("razor: act pick the lock without telling the others", "table would see"),
        ("razor: act pick the lock, actually never mind", "second thought"),
    ],
)
def test_what_is_said_to_the_referee_is_not_played(line, why):
    game = game_of("neon", "netrunner")
    with refused("invalid", why):
        game.send_line(line)
    game.send_line("note Who fired first?")
    game.send_line('razor: act "ask, do I know you?"')


@pytest.mark.parametrize(
    ("id", "line", "command"),
    [
        ("sr4", "6P to guard 2", {"boxes": 6, "track": "physical"}),
        ("sr4", "advance time 1h 30m", {"hours": 1, "minutes": 30}),
        ("sr4", "everyone roll initiative", {"type": "start_fight", "characters": []}),
        ("cp2020", "take away razor's knife", {"type": "cp2020.take_gear", "name": "knife"}),
    ],
)
def test_shorthand_is_understood(id, line, command):
    game = game_of(id, "solo" if id == "cp2020" else "samurai")
    assert game.served(game.send_line(line).seq)["command"].items() >= command.items()


def test_a_player_who_gives_money_gives_their_own():
    game = game_of("universes", "samurai")
    assert (
        game.served(game.send_line("give 500 nuyen to guard 1", by=player(game.id_of("Razor"))).seq)["command"]["money"]
        == 500
    )


@pytest.mark.parametrize("line", ["1d6 twice", "roll 1d6 twice", "/r 1d6 2 times"])
def test_a_roll_is_repeated(line):
    game = game_of("neon", "netrunner")
    assert [it["dice"] for it in game.served(game.send_line(line).seq)["command"]["commands"]] == ["1d6", "1d6"]


@pytest.mark.parametrize(
    ("line", "code", "why"),
    [
        ("razor: shoot guard 1 with heavy pistol -2 partial light", "ambiguous", "their own figure"),
        ("razor: shoot guard 1 with heavy pistol -4 head", "ambiguous", "their own figure"),
        ("razor: shoot guard 1 with heavy pistol secretly", "invalid", "cannot make that secret"),
        ("report roll 10+3", "invalid", "as its total"),
        ("reload; shoot guard 2", "invalid", "Say who does it"),
        ("bring in the dragon", "unknown_id", "'the dragon' is in the library"),
        ("roll 1d20 twice and keep the higher one", "ambiguous", "in the notation"),
        ("roll 1d20 twice take the better", "ambiguous", "in the notation"),
        ("razor: shoot guard 1 with heavy pistol -4 to the head", "ambiguous", "their own figure"),
        ("roll 1d6 times two", "ambiguous", "in the notation"),
    ],
)
def test_the_refusal_names_the_real_cause(line, code, why):
    with refused(code, why):
        game_of("cp2020", "solo").send_line(line)


@pytest.mark.parametrize(
    "words", ["-2 long range", "at long range -2", "partial light -2", "partial light (-2)", "-2 in partial light"]
)
def test_a_modifier_named_for_what_the_rules_count_is_not_counted_twice(words):
    with refused("ambiguous", "their own figure"):
        game_of("universes", "samurai").send_line(f"razor: shoot guard 1 with predator {words}")


def test_a_comma_gives_a_modifier_besides_the_rules_own():
    game = game_of("cp2020", "solo")
    command = game.served(game.send_line("razor: shoot guard 1 with heavy pistol -2, partial light").seq)["command"]
    assert (command["modifier"], command["lighting"]) == (-2, ["partial_light"])


def test_a_name_that_runs_into_a_phrase_is_offered_cut_short():
    game = game_of("universes", "hacker")
    game.send_line("add authority Renraku security 4 infosec 3")
    with pytest.raises(Refusal) as caught:
        game.send_line("add node Cameras renraku security 3")
    for line in (caught.value.choices[0].value, "add node Doors security 3 for renraku"):
        command = game.served(game.send_line(line).seq)["command"]
        assert command["name"] in ("Cameras", "Doors") and command["authority"] == "renraku"


def test_a_party_of_nobody_is_named_as_the_cause():
    with refused("unknown_character", "nobody yet"):
        game_of("universes", "hacker").send_line("the party rests")


@pytest.mark.parametrize(
    ("id", "line", "told"),
    [
        ("universes", "razor: shoot guard 1 at lnog range", "Did you mean long"),
        ("universes", "razor: shoot guard 1 with banana", "Ares Predator"),
        ("sr4", "razor: train pistols with deacon", "There is only Sato"),
        ("sr4", "razor: haggle with deacon", "There is only Sato"),
    ],
)
def test_an_unknown_word_is_answered_with_what_could_stand_there(id, line, told):
    game = game_of(id, "samurai")
    if id == "sr4":
        terms = {"skill": "pistols", "rating": 6, "instruction": 3, "charisma": 3}
        game.send({"type": "sr4.add_trainer", "character": "razor", "name": "Sato"} | terms)
    with refused("unknown_id" if "with" in line else "invalid", told):
        game.send_line(line)


def test_a_headline_leaves_out_a_reason_that_was_not_given():
    game = game_of("neon", "netrunner")
    assert game.served(game.send_line("rename razor to Blade").seq)["headline"] == "Razor is now called Blade."
    game = game_of("cp2020", "solo")
    assert game.served(game.send_line("pay razor 100").seq)["headline"] == "Razor gets Lv100."


def armed(id):
    game = game_of(id, "ganger")
    game.send_line("spawn ganger Mutt")
    return game


@pytest.mark.parametrize(("id", "blade"), [("universes", "knife"), ("cp2020", "machete")])
@pytest.mark.parametrize("verb", ["stabs", "slashes"])
def test_a_stab_is_made_with_the_only_blade(id, blade, verb):
    assert armed(id).send_line(f"razor {verb} mutt").entry.command.weapon.lower() == blade


@pytest.mark.parametrize("id", ["universes", "cp2020"])
def test_someone_who_is_armed_is_not_taken_to_use_their_fists(id):
    game = armed(id)
    with refused("invalid", "needs its weapon"):
        game.send_line("razor strikes mutt")
    assert game.send_line("razor strikes mutt unarmed").entry.command.weapon is None
    defence = {"universes": "mutt: fight back", "cp2020": "mutt: parry"}[id]
    with refused("invalid", "needs its weapon"):
        game.send_line(defence)
    assert game.send_line(f"{defence} unarmed").entry.command.weapon is None


def test_a_drugs_bonus_is_no_modifier_of_the_addiction_test():
    command = game_of("sr4", "samurai").send_line("razor: take cram stimulant +1 reaction 8 hours").entry.command
    assert (command.bonuses, command.modifiers) == ({"reaction": 1}, ())


@pytest.mark.parametrize(
    ("id", "line"),
    [("sr4", "razor: test pistols +1 threshold"), ("universes", "razor: test athletics 3 +2 difficulty")],
)
def test_a_change_to_a_figure_is_not_taken_for_a_modifier(id, line):
    with refused("ambiguous", "as its total"):
        game_of(id, "samurai").send_line(line)


def test_a_name_that_starts_like_an_article_is_no_number():
    game = game_of("cp2020", "solo")
    game.send({"type": "cp2020.give_gear", "character": "razor", "gear": {"items": [{"name": "A1"}]}})
    command = game.send_line("razor: give A1 to guard 1").entry.command
    assert (command.gear, command.money) == ("A1", None)


@pytest.mark.parametrize(("name", "skill"), [("Dodge & Escape", "dodge"), ("Awareness/Notice", "awareness")])
def test_a_skill_goes_by_its_name_in_the_book(name, skill):
    game, check = game_of("cp2020", "solo"), {"type": "cp2020.check", "character": "razor", "difficulty": 15}
    assert game.send(check | {"skill": name}).entry.command.skill == skill
    assert game.send_line(f"razor: check {name} 15").entry.command.skill == skill


def test_equal_rolls_are_all_in_the_headline():
    game = game_of("neon", "netrunner")
    served = game.served(game.send_line("3x 1d10+5", dice=[[2], [2], [4]]).seq)
    assert served["headline"] == "Rolled 1d10+5: 7. Rolled 1d10+5: 7. Rolled 1d10+5: 9."


@pytest.mark.parametrize(
    ("id", "template", "line", "read_as"),
    [
        ("sr4", "samurai", "take cram stimulant +1 reaction 8 hours", "cram, kind stimulant, +1 reaction, 8 hours"),
        ("cp2020", "ganger", "draw machete instead of sawn-off", "draw machete in place of sawn-off"),
        ("cp2020", "ganger", "place at 0, 0 side crew", 'side "crew"'),
    ],
)
def test_a_line_is_read_back_in_words(id, template, line, read_as):
    game = game_of(id, template)
    with understanding(game.rules, game.run, GM, None, f"razor: {line}") as understood:
        assert understood.line().endswith(read_as)


def test_a_month_is_30_days():
    game = game_of("neon", "netrunner")
    game.advance_time(months=1)
    assert game.scene.clock == 30 * 24 * 60 * 60 * 1000
