"""Play by someone who knows the rules and has never seen an id."""

import pytest
from msgspec.structs import replace

from shadowlog_domain.flashpoint import FLASHPOINT
from shadowlog_domain.flashpoint.sheet import Contact
from shadowlog_domain.flashpoint.tables import suits
from shadowlog_domain.kit import TellingRefusal
from shadowlog_domain.testing import GM, SPECTATOR, Game, plain, player, refused
from tests.domain.flashpoint.play import BRAWLER, faces, karma, latest, mark, punch, showing, take, tracks

MELEE, FIREARM = [3, 3, 3], [2, 3, 3]
L_STUN, M_PHYSICAL = [2, 3], [3, 4]


def pressing(game, character=None, by=GM):
    return [action.label for action in game.actions(character, by=by) if action.now]


def press(game, label, character=None, by=GM, dice=None):
    (action,) = [it for it in game.actions(character, by=by) if it.label == label]
    assert not action.needs and not action.blocked and not action.choices
    return game.send(action.command, by=by, dice=dice)


def headline(game, seat=GM):
    return game.served(game.run.seq, seat)["headline"]


def win(game, force=4):
    game.begin(["brawler"], force, "Revenge", actions=1)
    take(game, "L stun", 2)


def test_a_whole_flashpoint_by_post_in_lines():
    game, samurai = Game(FLASHPOINT, **FLASHPOINT.recommended_options), player("samurai")
    # SMG 6 and Quickness 8, then Edged Weapons 6 and Strength 6.
    post = [
        (GM, "spawn samurai", None, "Samurai joins the run."),
        (
            samurai,
            "begin force 4 find the ganger",
            None,
            "Samurai enters a Force 4 Flashpoint of 2 actions. The goal: find the ganger.",
        ),
        (GM, "draw", [FIREARM, M_PHYSICAL], "Samurai draws Firearm (M Physical)."),
        (GM, "resist", [showing(3, 14)], "Samurai faces Firearm (M Physical): 3 successes, which leaves Light damage."),
        (GM, "reroll", [showing(1, 11)], "Samurai rerolls for 1 Karma: 1 more success, and it is all soaked."),
        (GM, "accept", None, "Samurai gets through Firearm unharmed."),
        (GM, "draw", [MELEE, L_STUN], "Samurai draws Melee (L Stun)."),
        (GM, "resist", [showing(1, 12)], "Samurai faces Melee (L Stun): 1 success, which leaves Light damage."),
        (
            GM,
            "accept",
            None,
            "Samurai takes L Stun from Melee: lightly wounded. Samurai achieves the goal, for a Force 4 reward.",
        ),
        (
            samurai,
            "claim",
            None,
            "Samurai asks for cash from the standard column. Samurai has picked a reward. Does the staffer allow it?",
        ),
        (GM, "pay the reward", None, "Samurai takes the standard reward in cash: 20,000 nuyen."),
    ]
    for seat, line, dice, told in post:
        game.send_line(line, by=seat, dice=dice)
        assert headline(game, samurai) == told
    assert (game.sheet("samurai").nuyen, tracks(game, "samurai"), karma(game, "samurai")) == (20_000, (1, 0), 4)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["samurai", "mage", "decker"])
def test_a_whole_flashpoint_by_pressing_the_first_action_with_only_the_goal_typed(name, seed):
    game, seat = Game(FLASHPOINT, seed=seed, **FLASHPOINT.recommended_options), player(name)
    game.send_line(f"spawn {name}")
    begin = game.actions(name, by=seat)[0]
    assert (begin.label, begin.needs, begin.choices["force"][2].label) == ("Begin a Flashpoint", ("goal",), "Force 3")
    game.send(begin.command | {"force": 3, "goal": "Find the ganger"}, by=seat)
    for _ in range(6):  # Two actions: draw, resist, accept.
        press(game, pressing(game)[0])
    press(game, "Ask for 15,000 nuyen in cash", name, by=seat)
    press(game, pressing(game)[0])
    assert game.sheet(name).nuyen == 15_000
    assert pressing(game, name, by=seat) == ["Begin a Flashpoint"]


@pytest.mark.parametrize("character", [None, "brawler"])
def test_after_an_action_the_first_actions_are_accept_and_reroll(solo, character):
    punch(solo, "D physical", 3)
    assert [action.label for action in solo.actions(character)][:2] == pressing(solo, character) == ["Accept", "Reroll"]
    press(solo, "Reroll", character, dice=[showing(5, 13)])
    assert pressing(solo, character) == ["Accept"]


def test_a_draw_can_be_resisted_or_ruled_out(solo):
    press(solo, "Draw an action", dice=[FIREARM, L_STUN])
    assert pressing(solo) == ["Resist Firearm with an attribute standing in", "Rule out Firearm"]
    press(solo, "Rule out Firearm", dice=[MELEE])
    assert pressing(solo) == ["Resist Melee", "Rule out Melee"]
    assert press(solo, "Resist Melee").working("pool") == {"brawling skill": 6, "body": 10}


def test_a_player_is_offered_only_what_is_theirs_to_do(solo):
    own = [it.label for it in solo.actions("brawler", by=BRAWLER) if it.command["type"].startswith("flashpoint.")]
    assert own == ["Drop out"]


def test_a_line_enters_the_character_that_it_is_for_or_those_that_it_names(game):
    both = player("brawler", "wren")
    with refused("invalid", "The choices are Brawler and Wren"):
        game.send_line("begin force 4 find the ganger", by=both)
    with refused("forbidden", "Wren"):
        game.send_line("wren: begin 4 find the ganger", by=BRAWLER)
    game.send_line("wren: begin 20 find the ganger", by=both)
    assert (latest(game)["team"], latest(game)["force"]) == (["wren"], 20)
    game.send_line("wren: drop out", by=both)
    game.send_line("begin brawler wren force 6 rob the bank", by=both)
    assert (latest(game)["team"], latest(game)["goal"]) == (["brawler", "wren"], "rob the bank")


def test_a_line_for_one_character_can_take_another_along(game):
    game.send_line("brawler: begin wren force 6 rob the bank")
    assert latest(game)["team"] == ["brawler", "wren"]


def test_a_member_says_which_flashpoint(game):
    game.begin(["brawler"], 4, "Revenge", id="revenge")
    game.begin(["wren"], 4, "Money")
    assert pressing(game) == ["Draw an action (Brawler)", "Draw an action (Wren)"]
    assert game.send_line("wren: draw").one("drawn").team == ("wren",)
    with refused("against_the_rules", "Wren is not in this Flashpoint"):
        game.draw(character="wren", flashpoint="revenge")


def test_each_member_brings_their_best_of_what_the_staffer_lists(duo):
    played = duo.send_line("resist melee stealth brawling pistols quickness body serious stun")
    assert played.working("pool") == {"pistols skill": 7, "body": 10, "other members": 2}
    assert [(it.skill.source, it.attribute.source) for it in played.all("contributed")] == [
        ("brawling", "body"),
        ("pistols", "quickness"),
    ]
    assert str(played.one("faced").damage) == "S Stun"


def test_an_attribute_stands_in_only_when_the_staffer_says_so(duo):
    with refused("unknown_id", "Wren has no skill that applies"):
        duo.send_line("resist melee")
    played = duo.send_line("resist melee with an attribute standing in")
    assert [(it.skill.value, it.stand_in) for it in played.all("contributed")] == [(6, False), (2, True)]


def test_after_a_draw_a_skill_in_a_line_is_not_taken_for_an_action(solo):
    solo.draw(dice=[FIREARM, L_STUN])
    played = solo.send_line("resist stealth")
    assert (played.one("faced").action, played.working("pool")) == ("firearm", {"stealth skill": 3, "quickness": 4})


@pytest.mark.parametrize("words", ["with athletics and body", "with body and athletics", "using athletics, body"])
def test_what_one_resists_with_is_a_skill_even_if_an_action_has_its_name(game, words):
    game.add_character("brick", name="Brick", attributes={"body": 9}, skills={"athletics": 4, "brawling": 6})
    game.begin(["brick"], 4, "Revenge")
    played = game.send_line(f"brick resists {words}", dice=[FIREARM, L_STUN, showing(0, 13)])
    assert (played.one("faced").action, played.working("pool")) == ("firearm", {"athletics skill": 4, "body": 9})


def test_the_staffers_own_action_keeps_its_letters(solo):
    assert solo.send_line('resist "Überfall" stealth quickness').one("faced").action == "überfall"


@pytest.mark.parametrize(
    ("fields", "code", "saying"),
    [
        ({}, "invalid", "Draw an action first"),
        ({"action": "melee", "level": "S"}, "invalid", "a level and a track"),
        ({"action": "repair"}, "unknown_id", "Brawler has no Intelligence rating"),
        ({"action": "melee", "skills": ["clubs"], "stand_in": True}, "unknown_id", "Nobody on the team has the Clubs"),
        ({"action": " ", "skills": ["stealth"], "attributes": ["body"]}, "invalid", "Give the action a name"),
    ],
)
def test_resisting_is_refused_in_the_staffers_words(solo, fields, code, saying):
    with refused(code, saying):
        solo.resist(**fields)


def test_a_skill_suits_an_action_by_the_words_of_its_name():
    assert suits("assault_rifles", "firearm") and suits("car", "rigger") and suits("car-repair", "repair")
    assert not suits("car_repair", "rigger") and not suits("cartography", "rigger")


def test_a_team_splits_up_by_skill(duo):
    with refused("against_the_rules", "drawn double action"):
        duo.send_line("split up")
    duo.send_line("draw a double action", dice=[FIREARM, L_STUN, MELEE, M_PHYSICAL])
    press(duo, pressing(duo)[0], dice=[showing(0, 7 + 6), showing(2, 6 + 10)])
    assert pressing(duo) == ["Accept", "Reroll Firearm", "Reroll Melee"]
    duo.send_line("accept")
    assert (tracks(duo, "wren"), tracks(duo, "brawler"), latest(duo)["actions_done"]) == ((1, 0), (0, 1), 1)


def test_a_check_of_a_reroll_gives_its_cost_and_exact_odds(solo):
    solo.adjust("brawler", "skills.stealth", "out of practice", to=2)
    solo.resist(action="stealth", level="S", track="stun", dice=[showing(3, 6)])
    solo.reroll(dice=[showing(2, 3)])
    foreseen = solo.foresee("reroll")
    assert [cost.text for cost in foreseen.costs] == ["2 Karma points"]
    # One more success soaks it, and the one die left reaches a 4 half the time.
    assert {it.outcome: it.ppm for it in foreseen.odds.chances} == {"soaked": 500_000, "light": 500_000}
    assert solo.foresee("reroll 3 karma").odds is None


def test_a_check_of_an_action_shows_its_working(solo):
    mark(solo, stun=3)
    assert {it.what: it.total for it in solo.foresee("resist melee light stun").working} == {
        "pool": 16,
        "target number": 6,
    }


def test_an_action_and_its_rerolls_are_one_line(solo):
    solo.send_line("resist stealth serious physical budget 3", dice=[showing(1, 7), showing(2, 6), showing(1, 4)])
    told = "Brawler faces Disguise/Stealth (S Physical) with 3 Karma: 4 successes, which leaves Light damage."
    assert headline(solo, SPECTATOR) == told


def test_a_disaster_and_a_fall_are_told(solo):
    solo.send_line("resist stealth deadly stun", dice=faces("1 1 1 1 1 1 1"))
    assert headline(solo) == "Brawler faces Disguise/Stealth (D Stun): all ones, a disaster."
    solo.send_line("accept")
    assert headline(solo).startswith("Brawler is out cold. Brawler takes D Stun from Disguise/Stealth.")


def test_gear_and_contacts_are_asked_for_in_a_line(game):
    win(game)
    assert pressing(game, "brawler", BRAWLER) == ["Ask for 20,000 nuyen in cash", "Ask for gear", "Ask for a contact"]
    game.send_line("claim gear Ares Predator 450 nuyen availability 12 street index 150 x2 advanced", by=BRAWLER)
    assert "2 x Ares Predator (1,350 nuyen, Availability 12) from the advanced column" in headline(game)
    assert "Predator" not in headline(game, SPECTATOR)
    assert pressing(game) == ["Pay the reward", "Veto Ares Predator"]
    game.send_line("pay the reward")
    game.send_line("claim contact Old Tom", by=BRAWLER)
    game.send_line("pay the reward")
    press(game, "Raise Old Tom", "brawler", BRAWLER)
    game.send_line("pay the reward")
    assert game.sheet("brawler").contacts == (Contact("Old Tom", 2, "advanced"),)
    game.send_line("claim gear combat axe 750 nuyen availability 3", by=BRAWLER)
    game.send_line("veto combat axe")
    assert [claim.spent for claim in game.sheet("brawler").claims.values()] == [1_350 + 2 * 5_000]


def test_a_card_counts_health_and_actions_down(duo):
    take(duo, "M stun")
    mark(duo, physical=1)
    brawler, _, flashpoint = duo.scene.view(BRAWLER).cards()
    assert (brawler.health.value, brawler.health.max) == (7, 10)
    (left,) = [gauge for section in brawler.sections for gauge in section.gauges if gauge.label == "Actions left"]
    assert (left.value, left.limit, flashpoint.title) == (2, 3, "Flashpoint of Brawler and Wren")


def test_a_sheet_filed_again_keeps_what_play_has_changed(game):
    filed = {"name": "Brawler", "attributes": {"body": 10, "quickness": 4}, "skills": {"brawling": 7}, "karma_pool": 6}
    filed |= {"type": "flashpoint.add_character", "contacts": [{"name": "old tom"}, {"name": "Voss"}]}
    win(game)
    game.reward("brawler", contacts=[{"name": "Old Tom", "levels": 2}])
    game.begin(["brawler", "wren"], 6, "More")
    take(game, "M stun")
    old = game.sheet("brawler")
    contacts = (Contact("Old Tom", 2), Contact("Voss"))
    game.update_character("brawler", filed)
    assert game.sheet("brawler") == replace(old, skills={"brawling": 7}, contacts=contacts)


def test_a_reward_from_an_earlier_run_does_not_stand_in_the_way_of_a_new_flashpoint(game):
    win(game)
    (earned,) = game.sheet("brawler").claims
    later = Game(FLASHPOINT)
    later.send({"type": "bring_character", "id": "brawler", "name": "Brawler", "sheet": plain(game.sheet("brawler"))})
    later.send_line("note The next entry has the number that the old Flashpoint was begun at.")
    later.send_line("begin force 2 more revenge", by=BRAWLER)
    assert (earned, latest(later)["id"]) == ("f4", "f4.2")


def test_a_hidden_flashpoint_shows_only_in_a_refusal_that_is_known_to_tell(game):
    game.set_hidden("wren")
    before = game.actions("brawler", by=BRAWLER), game.completions("accept flashpoint=", by=BRAWLER)
    game.begin(["wren"], 4, "Get there first", id="rival")
    assert (game.actions("brawler", by=BRAWLER), game.completions("accept flashpoint=", by=BRAWLER)) == before
    with pytest.raises(TellingRefusal):
        game.begin(["brawler"], 4, "Revenge", id="rival", by=BRAWLER)
