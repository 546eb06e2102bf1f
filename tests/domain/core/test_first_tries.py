"""Lines that a careless reader would play as something else. Each has its meaning, or is refused."""

import pytest

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.sending.commands import understanding
from shadowlog_domain.testing import GM, Game, plain, player
from tests.support.names import by_name
from tests.support.tours import rules_of

HEROES = {"universes": "samurai", "cp2020": "solo", "sr4": "samurai", "neon": "netrunner", "flashpoint": "samurai"}
SETUP = {"universes": ["add node Cameras security 3", "add obstacle Lobby rating 3"]}
SHOT = {"type": "universes.shoot", "character": "vee", "target": "guard-2", "botch": None}


def table(id):
    game = Game(rules_of(id), approval="none")
    for line in (f"spawn {HEROES[id]} Vee", f"spawn {HEROES[id]} Søren", "spawn 2 guards", *SETUP.get(id, ())):
        game.send_line(line)
    return game


def read(game, line, seat=GM):
    with understanding(game.rules, game.run, game.seated(seat), None, line, [game.id_of("Vee")]) as it:
        return by_name(game.scene.characters, plain(it.command))


def holds(command, meant):
    if isinstance(meant, dict):
        return all(holds(command[name], it) for name, it in meant.items())
    return (
        len(command) == len(meant) and all(map(holds, command, meant)) if isinstance(meant, list) else command == meant
    )


def rolls(*dice):
    return {"type": "batch", "commands": [{"type": "roll", "dice": it} for it in dice]}


@pytest.mark.parametrize(
    ("id", "line", "meant"),
    [
        ("universes", "Vee shoots the second guard with his Predator.", SHOT),
        ("universes", "vee: shoot guard \uff12 w/ predator at medium range", SHOT | {"range": "medium"}),
        ("universes", "vee: shoot guard two with predator without aiming", SHOT | {"aim": False}),
        ("universes", "vee sneaks past the lobby", {"obstacle": "lobby", "botch": None}),
        ("universes", "vee: hack cameras loop the feed, spend 2", {"goal": "loop the feed", "spend": 2}),
        ("universes", "vee: test athletics 4 \u20132", {"difficulty": 4, "modifiers": [{"value": -2}]}),
        ("universes", "award the party 5.000\u00a5", {"characters": ["vee"], "nuyen": 5000}),
        ("universes", "soren and vee get 2k nuyen each", {"characters": ["søren", "vee"], "nuyen": 2000}),
        ("universes", "vee: buy Viper, heavy pistol, for 500", {"item": {"weapon": "heavy_pistol", "price": 500}}),
        ("cp2020", "vee: check awareness +2", {"modifier": 2, "difficulty": "average"}),
        ("cp2020", "pay vee 1 500 yen", {"type": "cp2020.pay", "amount": 1500, "currency": "yen"}),
        ("cp2020", "pay guard 1 500", {"character": "guard-1", "amount": 500}),
        ("cp2020", "vee: pay 100 to soren", {"type": "cp2020.spend", "character": "vee", "to": "søren"}),
        ("cp2020", "Vee takes 5 damage to the head", {"amount": 5, "location": "skull"}),
        ("cp2020", "Vee throws a punch at Guard 1", {"move": "strike", "weapon": None}),
        ("cp2020", "guard 1 is no longer prone", {"condition": "prone", "present": False}),
        ("cp2020", "spawn a fixer named Silk", {"template": "fixer", "name": "Silk"}),
        ("cp2020", "spawn guard \u00d73", {"template": "guard", "count": 3, "name": None}),
        ("cp2020", "A sniper enters the scene.", {"template": "sniper", "name": None}),
        (
            "cp2020",
            "add character Kai ref 8 body 6 handgun 5",
            {"stats": {"ref": 8, "int": 5}, "skills": {"handgun": 5}},
        ),
        ("cp2020", "vee buys a flashlight for 20", {"gear": {"items": [{"name": "flashlight", "price": 20}]}}),
        ("cp2020", "everyone rolls awareness", {"commands": [{"skill": "awareness"}] * 4}),
        ("cp2020", "vee: reload then reload", {"commands": [{"type": "cp2020.reload"}] * 2}),
        ("sr4", "guard 2 takes 6S", {"boxes": 6, "track": "stun"}),
        ("sr4", "Vee rolls Body to resist.", {"attribute": "body", "resistance": True}),
        ("neon", "set counter Alarm to 2", {"name": "Alarm", "value": 2, "by": None}),
        ("neon", "counter Alarm +2", {"name": "Alarm", "value": None, "by": 2}),
        ("neon", "rename Vee to \u201cOld Tom\u201d", {"figure": "name", "to": "Old Tom"}),
        ("neon", "advance 1.5 hours", {"hours": 0, "minutes": 90}),
        ("neon", "note private the fixer lies", {"text": "the fixer lies", "private": True}),
        ("neon", "note to self: Vee knew", {"text": "Vee knew", "private": True}),
        ("neon", "note No GM is here.", {"text": "No GM is here.", "private": False}),
        ("neon", "note for the gm's eyes: Vee knew", None),
        ("neon", "note met the fixer at pier # 4 with cyberdeck", {"text": "met the fixer at pier # 4 with cyberdeck"}),
        ("neon", "roll 3d6 in secret", {"dice": "3d6", "private": True, "reason": None}),
        ("neon", "!r 2d6 + 1 to dodge", {"dice": "2d6 + 1", "reason": "to dodge"}),
        ("neon", "[[(2+1)d6]]", {"dice": "(2+1)d6"}),
        ("neon", "3x 1d10+5", rolls("1d10+5", "1d10+5", "1d10+5")),
        ("neon", "2#1d6", rolls("1d6", "1d6")),
        ("neon", "roll 1d6 d20", rolls("1d6", "d20")),
        ("neon", "roll 1d6; roll 1d6", rolls("1d6", "1d6")),
        ("neon", "roll 1d20+5 to hit, 2d6 damage", rolls("1d20+5", "2d6")),
        ("universes", "vee: shoot guard 1 with predator no burst", None),
        ("universes", "vee: test athletics 4 to climb the wall", {"difficulty": 4, "botch": None}),
        ("universes", "vee: hack cameras spend 2", {"spend": 2}),
        ("universes", "vee: hack cameras loop it spend 2 quickly", None),
        ("universes", "don't hide vee", None),
        ("cp2020", "vee: throw grenade at guard 1", {"type": "cp2020.throw_grenade"}),
        ("cp2020", "vee: shoot guard 1 and guard 2", None),
        ("cp2020", "vee: roll streetwise to ask around", {"skill": "streetwise", "difficulty": "average"}),
        ("cp2020", "vee: sprint for the alley", {"type": "cp2020.move", "pace": "sprint"}),
        ("cp2020", "vee: stealth with 2 points of luck", {"luck": 2, "difficulty": "average"}),
        ("cp2020", "vee: stealth with 2", None),
        ("cp2020", "guards 1 and 2 fight", {"characters": ["guard-1", "guard-2"]}),
        ("cp2020", "vee rolls cool vs soren's cool", {"stat": "cool", "against": {"stat": "cool"}}),
        ("cp2020", "it's pitch black", {"lighting": ["full_darkness"]}),
        ("universes", "vee: duck behind the crates, good cover", {"type": "set_cover", "cover": "good_cover"}),
        ("universes", "vee: full auto on guard 2", SHOT | {"mode": "full_auto"}),
        ("universes", "6P to guard 1", {"character": "guard-1", "kind": "physical", "value": 6}),
        ("sr4", "vee: creep along the wall, rolling infiltration", {"reason": "creep along the wall"}),
        ("neon", "vee: quietly pick the lock", {"type": "neon.act", "action": "quietly pick the lock"}),
        ("neon", "vee: love this game", None),
        ("neon", "vee: have to run", None),
        ("cp2020", "vee: check awareness-2", None),
        ("cp2020", "pay vee 500 not 600", None),
        ("cp2020", "pay vee and soren 500", None),
        ("cp2020", "vee loses 200", None),
        ("cp2020", "adjust vee cash by 50", {"type": "cp2020.set_cash", "by": 50}),
        (
            "sr4",
            "vee: test pistols with edge",
            {"type": "sr4.test", "attribute": None, "spend_edge": True},
        ),
        ("neon", "vee: act pick the lock with my trusty cyberdeck", None),
        ("neon", "vee is hurt", None),
        ("neon", "roll +2", None),
        ("neon", "2d10+5 kh1", None),
        ("neon", "roll 2d20 with advantage", None),
        ("neon", "note, don\u2019t show the players: Vee knew", None),
        ("neon", "roll 2d6 but dont show the others", None),
        ("neon", "rem", None),
    ],
)
def test_it_has_its_meaning_or_is_refused(id, line, meant):
    game = table(id)
    if meant:
        assert holds(command := read(game, line), meant), command
    else:
        with pytest.raises(Refusal):
            read(game, line)


def test_a_refusal_marks_the_word_and_offers_lines_that_work():
    game = table("cp2020")
    with pytest.raises(Refusal) as caught:
        read(game, "I shoot gaurd 2, luck 1", player("vee"))
    assert (caught.value.span, caught.value.marked) == ((8, 15), "I shoot \u00bbgaurd 2\u00ab, luck 1")
    assert "I shoot Guard 2, luck 1" in [it.value for it in caught.value.choices]
    assert all(read(game, it.value, player("vee"))["luck"] == 1 for it in caught.value.choices)


def test_the_only_character_is_not_removed_unless_named():
    game = Game(rules_of("neon"))
    game.send_line("spawn fixer Vee")
    with pytest.raises(Refusal, match="Say who"):
        game.send_line("remove")


def test_one_character_cannot_end_everyones_turn():
    game = table("universes")
    game.send_line("start combat")
    with pytest.raises(Refusal, match="nobody's turn"):
        game.send_line("vee: end turn")


def test_a_shot_uses_the_rounds_spent_aiming():
    game = table("cp2020")
    for line in ("fight", "vee: aim", "next round"):
        game.send_line(line)
    assert read(game, "vee: shoot guard 1")["aimed_rounds"] == 1
    assert read(game, "vee: shoot guard 1 aim 0")["aimed_rounds"] == 0


def test_a_chase_can_be_typed():
    game = table("universes")
    for name in ("Ace", "Cop"):
        game.send_line(f"spawn rigger {name}")
    van = next(it.name for it in game.sheet("ace").gear.values() if it.vehicle)
    command = read(game, f"start chase Ace in {van} against Cop in {van}, safe 60, excessive 120")
    assert holds(command, {"racers": [{"character": "ace"}, {"character": "cop"}], "road": {"safe": 60}})


@pytest.mark.parametrize("word", ["'a ", "vee and ", "+1 a ", "1d6 ", "(", "ask ", "x=1 ", "guard 1, "])
@pytest.mark.parametrize("start", ["", "vee: test pistols "])
def test_the_longest_lines_are_refused_without_a_crash(start, word):
    with pytest.raises(Refusal):
        read(table("sr4"), start + word * (4900 // len(word)) + "zq")


def test_braces_keep_the_best_of_several_sums():
    assert table("neon").send_line("{1d20+5, 1d20+2}kh1", dice=[[3], [9]]).one("rolled").total == 11
