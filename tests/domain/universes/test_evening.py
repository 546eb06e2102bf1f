"""A table's ordinary jobs: contacts, gifts, resting and paying the party, and what is offered and said."""

import pytest
from msgspec.structs import replace

from shadowlog_domain.core.play.actions import actions_of
from shadowlog_domain.core.sending.commands import understanding
from shadowlog_domain.kit import HOUR, MINUTE
from shadowlog_domain.testing import GM, SPECTATOR, plain, player, refused
from shadowlog_domain.universes import UNIVERSES
from tests.domain.universes.conftest import Universes

PARTY = ("face", "samurai")
SAMURAI, FACE = player("samurai"), player("face")


@pytest.fixture
def game():
    game = Universes(UNIVERSES, refills_take_rest=True)
    for id in (*PARTY, "guard"):
        game.spawn(template=id, ids=[id])
    return game


def say(game, line):
    with understanding(UNIVERSES, game.run, GM, None, line, PARTY) as understood:
        return game.send(plain(understood.command))


def action(game, label, character=None, *, by=GM, party=()):
    actions = actions_of(UNIVERSES, game.run, UNIVERSES.asking(game.scene, by, party), character)
    return next((it for it in actions if it.label == label), None)


def values(action, field):
    return [it.value for it in action.choices[field]]


class TestContacts:
    @pytest.fixture(autouse=True)
    def moth(self, game):
        game.send_line("add contact Moth for face connection 5 loyalty 3")

    @pytest.mark.parametrize(("difficulty", "tokens"), [(5, 0), (4, 1), (3, 2), (0, 3)])
    def test_net_hits_are_legwork_up_to_half_their_connection(self, game, difficulty, tokens):
        # Etiquette 4, and 1 for Loyalty 3.
        called = game.send_line(f"call moth about the buyer difficulty {difficulty} spend 0", by=FACE)
        assert game.scene.legwork_tokens == tokens
        assert "Moth" not in called.told(SAMURAI)

    def test_each_helps_once_a_mission(self, game):
        def call():
            game.call_contact("face", contact="moth", topic="guns", difficulty=9)

        call()
        with refused("too_soon"):
            call()
        game.end_mission()
        call()

    def test_they_are_on_the_card_until_they_are_lost(self, game):
        def listed():
            return [it.text for part in game.scene.view(GM).characters["face"].sections() for it in part.gauges]

        assert "Moth (Connection 5, Loyalty 3)" in listed()
        game.lose_contact("face", contact="moth")
        assert not any("Moth" in it for it in listed())


class TestTheParty:
    def test_it_rests(self, game):
        rested = say(game, "the party rests")
        assert game.scene.clock == 30 * MINUTE
        pools = {"combat", "physical", "mental", "social", "rigging", "infiltration"}
        refreshed = {(it.character, it.pool) for it in rested.all("pool_refreshed")}
        assert refreshed == {(id, pool) for id in PARTY for pool in pools}
        headline = "Face and Samurai rest, and their pools are refreshed. 30 minutes pass."
        assert game.served(rested.seq)["headline"] == headline

    @pytest.mark.parametrize(
        "line", ["the party sleeps", "recharge the party", "the party recharges", "the party rests for the night"]
    )
    def test_it_sleeps(self, game, line):
        game.test("samurai", skill="athletics", difficulty=4)
        slept = say(game, line)
        assert game.scene.clock == 8 * HOUR
        recharged = {(it.character, it.pool): it.tokens for it in slept.all("pool_recharged")}
        assert recharged["samurai", "physical"] == (5 + 5) // 2

    def test_naming_a_pool_refills_only_that(self, game):
        assert (len(say(game, "the party recharges combat").all("pool_recharged")), game.scene.clock) == (2, 0)

    def test_one_characters_recharge_still_asks_which_pool(self, game):
        with refused("invalid"):
            say(game, "samurai: recharge")

    def test_a_rest_kills_nobody_unwarned_and_waits_for_the_end_of_a_fight(self, game):
        game.damage("guard", kind="physical", value=30)
        with refused("against_the_rules", "Guard would die"):
            say(game, "rest samurai and guard")
        (warning,) = game.foresee({"type": "universes.rest", "characters": ["samurai"]}).warnings
        assert warning.startswith("Guard may die in that time (dying")
        game.stabilise("guard")
        game.start_fight()
        with refused("against_the_rules", "fight"):
            say(game, "the party rests")

    def test_it_is_paid(self, game):
        say(game, "the party gets 5 karma")
        assert [game.sheet(id).karma for id in (*PARTY, "guard")] == [5, 5, 0]
        assert action(game, "Award the party", party=PARTY).command["characters"] == list(PARTY)

    def test_award_does_not_start_with_the_dying(self, game):
        game.spawn(template="guard", name="Aaron", ids=["aaron"])
        game.damage("aaron", kind="physical", value=30)
        assert values(action(game, "Award"), "characters")[-1] == "aaron"


class TestGiving:
    def test_money(self, game):
        game.send_line("give 500 nuyen to face", by=SAMURAI)
        assert (game.sheet("samurai").nuyen, game.sheet("face").nuyen) == (1000, 5500)
        with refused("not_enough"):
            game.give("samurai", to="face", money=1001)

    def test_a_gift_is_not_read_as_an_award_to_both(self, game):
        with refused("ambiguous", "hands 500 nuyen"):
            game.send_line("samurai gives face 100 nuyen")
        assert game.send_line("samurai hands 100 nuyen to face").one("given").money == 100

    def test_gear_goes_with_its_options_and_never_replaces_the_receivers(self, game):
        game.buy_gear("face", "katana", item={"name": "toy sword"})
        game.buy_option("samurai", "edge", rating=1, gear="katana", perk={"adjective": "sturdy"})
        game.send_line("give katana to face", by=SAMURAI)
        giver, face = game.sheet("samurai"), game.sheet("face")
        assert ("katana" in giver.gear, giver.options) == (False, {})
        sword = face.gear[face.options["edge"].gear]
        assert (face.gear["katana"].name, sword.name, sword.invested) == ("toy sword", "katana", False)

    def test_in_a_fight_gear_takes_a_simple_action(self, game):
        game.start_fight()
        game.give("samurai", to="face", gear="katana", by=SAMURAI)
        assert game.scene.fighter("samurai").simple_actions == 1

    def test_a_launched_drone_stays_with_its_rigger(self, game):
        game.spawn(template="rigger", ids=["rigger"])
        game.launch_drone("rigger", gear="rotor")
        with refused("against_the_rules", "in use"):
            game.give("rigger", to="face", gear="rotor")


class TestOffers:
    def test_the_first_target_is_not_of_the_party(self, game):
        assert values(action(game, "Shoot", "samurai", party=PARTY), "target") == ["guard", "face"]

    @pytest.mark.parametrize("label", ["Shoot", "Attack in close combat"])
    def test_nor_of_the_same_side_however_near(self, game, label):
        for id, x, side in (("samurai", 0, "us"), ("face", 100, "us"), ("guard", 900, "them")):
            game.place(id, at={"x_cm": x, "y_cm": 0}, side=side)
        assert values(action(game, label, "samurai", by=SAMURAI), "target") == ["guard", "face"]
        game.remove_character("guard")
        assert action(game, label, "samurai", by=SAMURAI) is None
        game.send_line("shoot face with predator", by=SAMURAI)

    def test_nor_when_the_foe_is_held_up_by_a_prompt(self, game):
        game.spawn(template="hacker", ids=["hacker"])
        game.melee("face", target="guard")
        melee = action(game, "Attack in close combat", "samurai", party=(*PARTY, "hacker"))
        assert values(melee, "target") == ["guard"]

    def test_every_fire_mode_is_on_offer(self, game):
        automatic = ["semi_auto", "burst", "full_auto"]
        game.start_fight()
        assert values(action(game, "Aim and shoot", "samurai"), "mode") == ["single_shot"]
        assert values(action(game, "Shoot with submachine gun", "samurai"), "mode") == automatic
        game.shoot("samurai", target="guard", weapon="predator")
        shoot = action(game, "Shoot", "samurai")
        assert (shoot.blocked, values(shoot, "weapon")[0], values(shoot, "mode")) == (None, "smg", automatic)

    def test_an_authority_with_no_name(self, game):
        for _ in range(2):
            game.add_authority(security=3, admin_infosec=2)
        assert sorted(it.name for it in game.scene.authorities.values()) == ["Authority", "Authority 2"]
        assert "name" in action(game, "Add authority").needs


class TestSentences:
    def test_a_death_comes_first(self, game):
        game.add_effect(character="face", adjective="shaken", minutes=1)
        game.extended_test("samurai", skill="athletics", difficulty=0, task="climb " * 30, base_minutes=8)
        game.damage("guard", kind="physical", value=30)
        passed = game.advance_time(hours=1)
        for seat in (GM, SPECTATOR):
            assert game.served(passed.seq, seat)["headline"].startswith("Guard dies for want of care.")

    def test_of_two_shots_the_graver_comes_first(self, game):
        shot = game.shoot("samurai", target="guard", extra_targets=["face"], weapon="predator", dice=[[1], [9]])
        assert game.served(shot.seq, SPECTATOR)["headline"] == (
            "Samurai hits Face with Ares Predator: dying. Samurai hits Guard with Ares Predator: badly hurt."
        )

    def test_a_check_shows_soak_and_no_negative_damage(self, game):
        texts = [it.text for it in game.foresee("samurai: shoot guard with predator").working]
        assert texts[-2:] == [
            "DV: the roll + 9, from Ares Predator.",
            "Soak: 4 (armour 2, half Physical +2).",
        ]
        assert game.damage("guard", kind="stun", value=1).working("damage after soak") == {"DV 1 less soak 5": 0}

    def test_the_card_says_that_wounds_cost_tokens(self, game):
        game.damage("guard", kind="physical", value=3 + 2 + 3)
        sections = game.scene.view(GM).characters["guard"].sections()
        lines = {it.label: it.text for part in sections for it in part.gauges}
        assert lines["Wounds cost"] == "1 token from every pool, and from each refill"


@pytest.mark.parametrize(
    ("template", "line"), [("shaman", "summon Gale force 2 services 1"), ("rigger", "launch rotor drone")]
)
class TestServantsOfAnEarlierRun:
    def run(self, template, master, line, brought=None):
        """The servant comes at the same seq in every run."""
        game = Universes(UNIVERSES)
        game.spawn(template=template, ids=[master])
        if brought:
            game.bring_character(brought.id, name="Old", sheet=plain(brought))
        else:
            game.note(text="Nothing happens.")
        return game, game.send_line(line, by=player(master)).one("character_added").character

    def test_one_that_is_carried_in_stays_itself(self, template, line):
        first, old = self.run(template, "ann", line)
        sheet = first.sheet(old)
        another = replace(sheet, drone=sheet.drone and replace(sheet.drone, gear="another"))
        second, new = self.run(template, "ann", line, another)
        assert new != old
        assert (second.sheet(old).name, second.sheet(new).name) == ("Old", sheet.name)

    def test_two_masters_never_get_the_same_id(self, template, line):
        assert self.run(template, "ann", line)[1] != self.run(template, "bob", line)[1]
