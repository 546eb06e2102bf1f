"""Play by someone who knows the rulebook and has never seen an id."""

import pytest

from shadowlog_domain.kit import DAY, HOUR, MINUTE, HealthBar, Turn
from shadowlog_domain.testing import GM, SPECTATOR, plain, player, refused
from shadowlog_domain.universes import UNIVERSES
from tests.domain.universes.conftest import AVERAGE, Universes
from tests.support.names import by_name

SAMURAI, HACKER, SHAMAN, RIGGER = map(player, ("samurai", "hacker", "shaman", "rigger"))


@pytest.fixture
def game():
    game = Universes(UNIVERSES, **UNIVERSES.recommended_options)
    for template in ("samurai", "hacker", "shaman", "rigger", "guard x2"):
        game.send_line(f"spawn {template}")
    return game


def headline(game, played, seat=GM):
    return game.served(played.seq, seat)["headline"]


def urgent(game, seat):
    return [it.label for it in game.actions(seat.characters[0], by=seat) if it.now]


def test_three_lines_reach_a_resolved_shot():
    game = Universes(UNIVERSES, **UNIVERSES.recommended_options)
    game.send_line("spawn samurai")
    game.send_line("spawn guard")
    shot = game.send_line("samurai: shoot guard with ares predator", dice=[[3]])
    # DV 9 and a token of 3, less 2 of the armour and half of Physical 3.
    assert headline(game, shot) == "Samurai hits Guard with Ares Predator: 8 boxes of physical damage, badly hurt."
    assert headline(game, shot, SPECTATOR) == "Samurai hits Guard with Ares Predator: badly hurt."


@pytest.mark.parametrize(
    ("seat", "line", "meant"),
    [
        (SAMURAI, "shoot guard 2 with predator aim", {"target": "guard-2", "weapon": "predator", "aim": True}),
        (SAMURAI, "fire submachine gun at guard 1 burst 30m", {"weapon": "smg", "mode": "burst", "distance_m": 30}),
        (SAMURAI, "stab guard 1 with katana 2 tokens", {"type": "universes.melee", "weapon": "katana", "spend": 2}),
        (SHAMAN, "cast stunbolt on guard 2", {"spell": "stunbolt", "targets": ["guard-2"]}),
        (SHAMAN, "summon Gale force 3 services 1", {"name": "Gale", "force": 3, "services": 1}),
        (HACKER, "write program Picker 2 tokens", {"id": "picker", "name": "Picker", "purpose": None}),
        (RIGGER, "launch rotor drone", {"type": "universes.launch_drone", "gear": "rotor"}),
        (GM, "hacker: test security systems 3", {"skill": "security_systems", "difficulty": 3}),
    ],
)
def test_lines_as_people_type_them(game, seat, line, meant):
    command = game.send_line(line, by=seat).entry.command
    assert by_name(game.scene.characters, command).items() >= meant.items()


class TestActions:
    def test_a_mundane_is_offered_no_magic_and_no_hacking(self, game):
        game.add_node("door", name="Door", security=2)
        assert not {it.group for it in game.actions("samurai", by=SAMURAI)} & {"Magic", "Matrix"}

    def test_a_fight_opens_with_attacks_defence_and_an_intent(self, game):
        game.send_line("everyone fights")
        assert urgent(game, SAMURAI) == ["Shoot", "Attack in close combat", "Put half into defence", "Declare intent"]
        shoot = game.actions("samurai", by=SAMURAI)[0]
        assert [it.label for it in shoot.choices["weapon"]] == ["Ares Predator", "submachine gun"]

    def test_a_stowed_gun_is_drawn(self, game):
        game.send_line("stow predator", by=SAMURAI)
        game.send_line("everyone fights")
        assert "Draw" in urgent(game, SAMURAI)
        assert game.send_line("draw", by=SAMURAI).one("gear_stowed").text == "Samurai takes up Ares Predator."

    def test_each_answer_to_a_blow_is_an_action_and_can_be_typed(self, game):
        game.send_line("guard 1: punch samurai")
        fighting_back = ["Fight back", "Fight back with 1 token", "Fight back with 2 tokens"]
        assert urgent(game, SAMURAI) == [*fighting_back, "Keep out of reach"]
        # Close combat 4 against 2: a katana's 3, half of Physical 5 and 2 net hits, less armour 3 and 2.
        answered = game.send_line("fight back with katana", by=SAMURAI)
        assert headline(game, answered) == "Samurai hits Guard 1 with katana: 5 boxes of physical damage, hurt."

    def test_a_master_is_offered_a_drones_actions(self, game):
        drone = game.send_line("launch rotor", by=RIGGER).one("character_added").character
        game.send_line("order drone rotor drone guard the van", by=RIGGER)
        assert "Shoot" in [it.label for it in game.actions(drone, by=RIGGER) if not it.blocked]


class TestChecks:
    def test_a_shot_shows_its_own_cost_and_score_and_nothing_of_the_defence(self, game):
        game.send_line("everyone fights")
        foreseen = game.foresee("shoot guard 1 with predator aim good cover 1 token", by=SAMURAI)
        assert [it.text for it in foreseen.costs] == ["2 simple actions", "1 combat token"]
        assert [(it.what, it.total) for it in foreseen.working] == [("score", 5 - 2 + 1)]
        assert foreseen.odds is None

    def test_what_a_shot_would_spend_unasked_does_not_give_the_defence_away(self, game):
        game.send_line("everyone fights")
        before = game.foresee("shoot guard 1 with predator extreme", by=SAMURAI)
        game.send_line("guard 1: defend 2")
        assert game.foresee("shoot guard 1 with predator extreme", by=SAMURAI) == before

    def test_a_test_in_a_fight_needs_both_of_its_tokens_to_be_valid(self, game):
        game.send_line("everyone fights")
        foreseen = game.foresee("test athletics 4", by=SAMURAI)
        assert [it.text for it in foreseen.costs] == ["1 complex action", "2 physical tokens"]
        assert {it.outcome: it.ppm for it in foreseen.odds.chances} == {"failure": 750_000, "success": 250_000}

    def test_a_risk_on_an_obstacle_is_even(self, game):
        game.add_obstacle("hall", name="the hall", rating=5)
        odds = game.foresee("sneak the hall risk", by=SAMURAI).odds
        assert {it.outcome: it.ppm for it in odds.chances} == {"success": 500_000, "critical failure": 500_000}


@pytest.mark.parametrize(
    ("command", "waits"),
    [
        ({"type": "shoot", "target": "Guard 1", "weapon": "Ares Predator", "range": "long"}, False),
        ({"type": "melee", "target": "Guard 1"}, False),
        ({"type": "melee", "target": "Guard 1", "modifiers": [{"source": "trust me", "value": 10}]}, True),
        ({"type": "test", "skill": "athletics", "difficulty": 0}, True),
        ({"type": "recharge", "pool": "physical"}, True),
    ],
)
def test_what_the_gm_should_judge_waits_for_the_gm(game, command, waits):
    assert bool(game.send(command | {"character": "samurai"}, by=SAMURAI).all("requested")) == waits


def test_a_breath_in_a_fight_does_not_wait(game):
    game.send_line("everyone fights")
    assert game.send_line("take a breath", by=SAMURAI).all("pool_refreshed")


def test_a_misnamed_gun_is_met_with_the_nearest(game):
    with refused("unknown_id", "Did you mean Ares Predator?"):
        game.shoot("samurai", target="Guard 1", weapon="Ares Predater", by=SAMURAI)


def test_a_technomancer_compiles_a_sprite(game):
    game.send_line("spawn technomancer")
    assert game.send_line("technomancer: compile Bit force 2 services 1").entry.command.kind == "sprite"


def test_a_spell_is_one_line(game):
    # Power 5 less 1 is 4 hits, 2 over Charisma: a DV of 7, less half of Physical 3.
    cast = game.send_line("cast stunbolt guard 1", by=SHAMAN)
    assert headline(game, cast) == "Shaman casts Stunbolt on Guard 1: 5 boxes of stun damage, hurt."


def test_a_card_counts_health_down_and_shows_the_turn(game):
    game.send_line("everyone fights")
    game.damage("samurai", kind="stun", value=4 + 3 + 2)
    game.send_line("shoot guard 1 with predator", by=SAMURAI)
    view = game.scene.view(game.seated(SAMURAI))
    (card,) = (it for it in view.cards() if it.title == "Samurai")
    assert card.health == HealthBar(9 - 2, 9)
    assert [gauge.value for it in card.sections if it.title == "This turn" for gauge in it.gauges] == [1]
    assert view.turn_order() == Turn(
        1, tuple(map(game.id_of, ("guard-1", "guard-2", "hacker", "rigger", "samurai", "shaman"))), None
    )


def test_a_character_who_moves_to_another_run_keeps_the_time_that_is_left(game):
    game.write_program("hacker", "bot", tokens=1)
    game.extended_test("hacker", skill="hardware", difficulty=2, task="solder", base_minutes=120)
    game.add_effect(character="hacker", adjective="shaken", minutes=30)
    game.refresh("hacker", "mental")
    game.damage("hacker", kind="physical", value=30)
    other = Universes(UNIVERSES)
    other.advance_time(days=100)
    other.bring_character("hacker", name="Hacker", sheet=plain(game.sheet("hacker")), clock=game.scene.clock)
    sheet = other.sheet("hacker")
    (work,), (effect,) = sheet.work.values(), sheet.effects
    (expires,) = {lot.expires for lot in sheet.lots} - {None}
    moments = sheet.dies_at, effect.until, work.done_at, sheet.programs["bot"].expires, expires
    assert [it - 100 * DAY for it in moments] == [10 * MINUTE, 30 * MINUTE, HOUR, DAY, 7 * DAY]
    assert sheet.resting_since == {"mental": 100 * DAY}


def test_a_sheet_that_is_filed_again_keeps_what_play_did_to_it(game):
    game.damage("samurai", kind="physical", value=4 + 3 + 2)
    game.stow_gear("samurai", gear="katana")
    game.buy_gear("samurai", "rope", item={"name": "rope"})
    game.test("samurai", skill="con", difficulty=8, edge=True)
    was = game.sheet("samurai")
    gear = {"katana": {"name": "katana", "weapon": "sword"}}
    adding = {"type": "universes.add_character", "name": "Samurai", "attributes": AVERAGE, "gear": gear}
    game.update_character("samurai", command=adding | {"skills": {"firearms": 6}})
    now = game.sheet("samurai")
    assert (now.skills, sorted(now.gear), now.gear["katana"].stowed) == ({"firearms": 6}, ["katana", "rope"], True)
    assert (game.wounds("samurai"), now.lots, now.edge.spent) == ([2], was.lots, 1)


def test_counters_and_requests_outlast_a_mission_and_a_counter_leaves_with_its_character(game):
    game.set_counter(name="Heat", value=2)
    game.set_counter(name="Nerve", value=1, character="guard-1")
    game.send_line("test athletics 2", by=SAMURAI)
    game.remove_character("guard-1")
    game.end_mission()
    assert ([it.name for it in game.scene.counters], len(game.scene.requests)) == (["Heat"], 1)
