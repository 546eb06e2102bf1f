"""Range, cover, reach and areas, where characters have places."""

import pytest

from shadowlog_domain.testing import GM, SPECTATOR, player, refused
from shadowlog_domain.universes import UNIVERSES
from tests.domain.universes.conftest import Universes
from tests.support.edits import void

ANN, MAB = player("ann"), player("mab")
GEAR = {"pistol": {"name": "pistol", "weapon": "light_pistol"}}
BALL = {"name": "Stunball", "category": "combat", "resisted_by": "charisma", "damage": "stun", "area": True}
BOLT = BALL | {"name": "Stunbolt", "area": False}


def at(x, y=0):
    return {"x_cm": round(x * 100), "y_cm": round(y * 100)}


def table(**options):
    game = Universes(UNIVERSES, **options)
    game.add("ann", skills={"firearms": 2, "close_combat": 6}, gear=GEAR, passes=2)
    game.add("mab", magic=6, skills={"spellcasting": 6}, spells={"ball": BALL, "bolt": BOLT})
    game.add("bob")
    game.add("cid")
    for id, x in (("ann", 0), ("mab", -30), ("bob", 20), ("cid", 40)):
        game.place(id, at=at(x))
    return game


@pytest.fixture
def game():
    return table()


def shoot(game, by=GM, **how):
    return game.shoot("ann", target="bob", weapon="pistol", by=by, **how)


def difficulty(played):
    return sum(played.working("difficulty").values())


def outcomes(game, played, seat=GM):
    return [{k: v for k, v in it.items() if k != "label"} for it in game.served(played.seq, seat)["outcomes"]]


class TestRange:
    @pytest.mark.parametrize(("x", "needed"), [(5, 0), (5.01, 1), (15, 1), (16, 2), (30, 2), (50, 4)])
    def test_it_is_measured_and_rounded_up(self, game, x, needed):
        game.place("bob", at=at(x))
        shot = shoot(game)
        assert difficulty(shot) == needed
        assert not {"range", "distance_m"} & {k for k, v in game.served(shot.seq)["command"].items() if v}

    def test_a_target_past_extreme_range_is_refused(self, game):
        game.place("bob", at=at(51))
        with refused("against_the_rules", "does not reach"):
            shoot(game)

    def test_with_one_end_off_the_map_it_is_short(self, game):
        game.place("bob", at=None)
        assert difficulty(shoot(game)) == 0

    def test_each_target_has_its_own(self, game):
        game.place("cid", at=at(3, 4))
        assert [it.hit for it in shoot(game, extra_targets=["cid"]).all("attack_resolved")] == [False, True]

    def test_one_that_is_given_overrules_the_map_and_is_a_players_claim(self):
        game = table(approval="claims")
        assert difficulty(shoot(game, range="short")) == 0
        assert shoot(game, ANN, range="short").all("requested")
        assert shoot(game, ANN).all("attack_resolved")

    def test_a_band_and_a_distance_must_agree(self, game):
        with refused("invalid", "20 m is long range"):
            shoot(game, range="short", distance_m=20)
        assert difficulty(shoot(game, range="long", distance_m=20)) == 2

    def test_a_check_shows_it_and_an_action_does_not_overrule_it(self, game):
        game.set_cover("bob", cover="good_cover")
        foreseen = game.foresee("shoot bob with pistol", by=ANN)
        assert ("difficulty before defence", 2 + 2) in [(it.what, it.total) for it in foreseen.working]
        assert all("range" not in it.choices for it in game.actions("ann", by=ANN))

    def test_a_player_is_not_told_how_far_off_a_hidden_target_is(self, game):
        game.set_hidden(character="bob", hidden=True)
        assert "range" not in shoot(game).told(ANN)


class TestCover:
    @pytest.mark.parametrize(
        ("seat", "how", "margin"),
        [
            (GM, {}, 2),
            (GM, {"circumstances": ["partial_cover"]}, 1),
            (GM, {"ignore_cover": True}, 0),
            (ANN, {"circumstances": ["partial_cover"]}, 2),
            (ANN, {"circumstances": ["good_cover"]}, 2),
        ],
    )
    def test_it_counts_once_unless_the_gm_says_otherwise(self, game, seat, how, margin):
        game.set_cover("bob", cover="good_cover")
        shot = shoot(game, seat, **how)
        assert difficulty(shot) - sum(shot.working("score").values()) == margin

    def test_a_player_cannot_set_it_aside(self, game):
        with refused("forbidden"):
            shoot(game, ANN, ignore_cover=True)

    def test_it_is_left_behind_by_either_kind_of_move(self, game):
        game.place("cid", at=None)
        game.start_fight()
        for id in ("bob", "cid"):
            game.set_cover(id, cover="partial_cover")
        game.move_to("bob", at=at(21))
        game.move("cid", metres=1)
        assert [game.scene.stance(id).cover for id in ("bob", "cid")] == [None, None]

    @pytest.mark.parametrize("how", [{"cover": 10}, {"cover": "good_cover", "hides": ["head"]}])
    def test_another_games_cover_is_refused(self, game, how):
        with refused("invalid"):
            game.set_cover("bob", **how)


def test_close_combat_reaches_two_metres(game):
    game.place("bob", at=at(2.01))
    with refused("against_the_rules", "3 m away"):
        game.melee("ann", target="bob")
    game.place("bob", at=at(2))
    assert game.melee("ann", target="bob", response={"fight_back": False}).one("attack_resolved").hit


class TestAreas:
    def test_a_spell_catches_everyone_within_its_power(self, game):
        game.place("ann", at=at(26))
        game.place("cid", at=at(26.01))
        cast = game.cast("mab", spell="ball", at=at(20), by=MAB)
        assert [it.target for it in cast.all("spell_resolved")] == ["ann", "bob"]
        # Power 6 and 2 net hits, less half of Physical 4.
        assert [game.sheet(id).stun for id in ("ann", "bob", "cid", "mab")] == [6, 6, 0, 0]

    @pytest.mark.parametrize("how", [{"spell": "bolt"}, {"spell": "ball", "targets": ["bob"]}])
    def test_a_place_is_for_an_area_spell_with_no_targets(self, game, how):
        with refused("invalid" if "targets" in how else "against_the_rules"):
            game.cast("mab", at=at(20), **how)

    @pytest.mark.parametrize("charisma", [1, 6])
    @pytest.mark.parametrize("x", [20, 70])
    def test_a_caster_learns_nothing_of_someone_hiding_there(self, charisma, x):
        told = []
        for lurks_at in (x, 100):
            game = table()
            game.add("aaa", hidden=True, charisma=charisma)
            game.place("aaa", at=at(lurks_at))
            game.set("mab", "pools.magic.tokens", 2)
            game.set("mab", "edge.quarters", 8)
            game.set("mab", "karma", 5)
            game.learn_spell("mab", "fire", spell=BALL | {"name": "Fireball", "damage": "physical"})
            carries = {"adjective": "confused", "sustained": True}
            cast = game.cast("mab", spell="fire", at=at(x), edge=True, carries=carries, by=MAB)
            seat = player("mab", "bob")
            told.append(([it for it in cast.entry.events if seat.sees(it)], game.state(seat)))
            assert bool(game.wounds("aaa")) == (lurks_at == x and charisma == 1)
        assert told[0] == told[1]

    def test_a_blast_takes_its_radius_from_its_sender_and_tells_the_worst_first(self, game):
        game.set("cid", "attributes.physical", 1)
        blast = game.blast(at=at(30), radius_m=10, value=10)
        assert [game.wounds(id) for id in ("ann", "bob", "cid")] == [[], [8], [9]]
        headline = game.served(blast.seq, SPECTATOR)["headline"]
        assert headline == "A blast at (30, 0) catches Cid: dying; Bob: badly hurt."


class TestCorrections:
    def test_without_the_move_a_shot_is_ranged_again_and_misses_with_the_same_dice(self, game):
        game.set("ann", "pools.combat.tokens", 1)
        game.start_fight()
        game.place("bob", at=at(35))
        moved = game.move_to("ann", at=at(10), by=ANN)
        # Firearms 2 and a valid token beat long range's 2, and not extreme range's 4.
        shot = shoot(game, ANN, spend=1, dice=[[2], [5]])
        assert game.wounds("bob") == [4 + 5 - 2]
        game.correct(void(moved.seq))
        now = game.served(shot.seq)
        assert (game.wounds("bob"), now["headline"]) == ([], "Ann misses Bob with pistol.")
        assert [it["faces"] for it in now["rolls"]] == [[2]]

    def test_without_the_move_an_area_spell_spares_someone_with_the_same_dice(self, game):
        game.set("mab", "pools.magic.tokens", 1)
        moved = game.move_to("cid", at=at(27))
        game.cast("mab", spell="ball", at=at(20), spend=1, dice=[[5]])
        # Power 7 and 3 net hits, and a drain of 5 that is physical above Magic 6, each less 2.
        assert (game.sheet("bob").stun, game.sheet("cid").stun, game.wounds("mab")) == (8, 8, [3])
        game.correct(void(moved.seq))
        assert (game.sheet("bob").stun, game.sheet("cid").stun, game.wounds("mab")) == (8, 0, [3])


class TestTheSharedCommands:
    def test_they_run_the_games_own_fight(self, game):
        game.start_fight(characters=["ann", "bob"])
        game.join_fight("cid")
        game.leave_fight("bob")
        game.send({"type": "next_turn"})
        turn = game.scene.view(GM).shown_turn()
        assert (turn.round, turn.order, turn.current, game.scene.clock) == (2, ("ann", "cid"), None, 3000)
        game.end_fight()
        assert game.scene.combat is None

    def test_a_turns_id_and_the_map_outlast_a_mission(self, game):
        game.start_fight()
        first = game.scene.view(GM).shown_turn().id
        game.end_mission()
        game.start_combat(["ann"])
        assert game.scene.view(GM).shown_turn().id != first
        assert game.scene.metres_between("ann", "bob") == 20

    def test_nobody_has_a_turn_of_their_own(self, game):
        game.start_fight()
        with refused("against_the_rules", "Everyone acts at once"):
            game.set_initiative("ann", to=9)
        with refused("too_soon"):
            game.send_line("ann: end turn")
        with refused("forbidden"):
            game.send({"type": "next_turn"}, by=ANN)

    def test_a_move_is_free_out_of_a_fight_and_held_to_the_pace_in_one(self, game):
        game.move_to("ann", at=at(100), by=ANN)
        game.start_fight()
        moved = game.move_to("ann", at=at(104, 3), via=[at(104)], by=ANN)
        assert outcomes(game, moved) == [{"kind": "move", "actor": "ann", "result": "moved", "amount": 7}]
        assert not game.scene.fighter("ann").running
        with refused("against_the_rules", "18 m more"):
            game.move_to("ann", at=at(123, 3), by=ANN)
        game.move_to("ann", at=at(122, 3), by=ANN)
        assert [it["id"] for it in game.state(SPECTATOR)["conditions"]["ann"]] == ["running"]

    def test_someone_on_the_map_moves_to_a_place(self, game):
        game.start_fight()
        with refused("against_the_rules", "say where to"):
            game.move("ann", metres=3)


class TestWhatATabletopIsTold:
    def test_harm_is_for_the_owner_and_names_a_gauge_on_the_card(self, game):
        shot = shoot(game, range="short", dice=[[9]])
        attack = {"kind": "attack", "actor": "ann", "target": "bob", "result": "hit"}
        dying = {"kind": "condition", "target": "bob", "result": "dying"}
        harm = {"kind": "harm", "target": "bob", "result": "physical", "amount": 11, "gauge": "health-worst-wound"}
        assert outcomes(game, shot)[:3] == [attack, harm, dying]
        assert outcomes(game, shot, SPECTATOR)[:2] == [attack, dying]
        healed = outcomes(game, game.heal("bob", stun=1, physical=2))
        (card,) = (it for it in game.scene.view(GM).cards() if it.character == "bob")
        labels = {gauge.id: gauge.label for it in card.sections for gauge in it.gauges}
        assert [labels[it["gauge"]] for it in healed if it["kind"] == "heal"] == ["Stun", "Worst wound"]

    def test_a_blow_that_is_parried_is_a_miss(self, game):
        game.place("bob", at=at(1))
        tie = game.melee("bob", target="ann", modifiers=[{"source": "luck", "value": 12}], response={})
        assert {"kind": "attack", "actor": "bob", "target": "ann", "result": "miss"} in outcomes(game, tie)

    def test_effects_and_the_time_of_death_are_the_owners(self, game):
        game.add_effect(character="ann", adjective="prone", minutes=1)
        game.damage("ann", kind="physical", value=20)

        def seen(seat):
            return {it["id"]: it.get("until") for it in game.state(seat)["conditions"]["ann"]}

        assert seen(ANN) == {"unconscious": None, "dying": 600_000, "prone": 60_000}
        assert seen(SPECTATOR) == {"unconscious": None, "dying": None}
        game.advance_time(minutes=10)
        assert seen(SPECTATOR) == {"dead": None}


@pytest.mark.parametrize(
    ("seat", "line", "meant"),
    [
        (MAB, "cast stunball at 12, 3", {"at": at(12, 3), "power": None}),
        (MAB, "cast stunball around 12, 3 power 4", {"at": at(12, 3), "power": 4}),
        (ANN, "move to 4, 7.5", {"type": "move_to", "at": at(4, 7.5)}),
        (ANN, "take good cover", {"type": "set_cover", "cover": "good_cover"}),
        (GM, "bob is behind partial cover", {"character": "bob", "cover": "partial_cover"}),
        (GM, "ann shoots bob with pistol ignoring cover", {"ignore_cover": True}),
        (GM, "blast at 12, 3 radius 5 dv 10", {"at": at(12, 3), "radius_m": 5, "value": 10}),
        (GM, "grenade at 12, 3 within 5m for 10 stun", {"radius_m": 5, "value": 10, "kind": "stun"}),
    ],
)
def test_lines(game, seat, line, meant):
    assert game.served(game.send_line(line, by=seat).seq)["command"].items() >= meant.items()
