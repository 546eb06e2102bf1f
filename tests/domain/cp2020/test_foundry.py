"""Importing a Foundry actor. The sample is invented, in the shape of the system's template."""

import json
from pathlib import Path

import pytest

from shadowlog_domain.cp2020 import CP2020
from shadowlog_domain.testing import refused
from shadowlog_domain.testing.fuzz import leaves
from tests.domain.cp2020.cast import plated, served

SAMPLE = Path(__file__).with_name("actor.json").read_bytes()


def sample(*items):
    actor = json.loads(SAMPLE)
    actor["system"] |= {"notes": ""}
    actor["system"]["stats"]["cool"]["tempMod"] = 0
    return actor | {"items": [{"type": kind, "name": name, "system": fields} for kind, name, fields in items]}


def bring(game, actor=SAMPLE, id="vee"):
    read = CP2020.read_character(actor if isinstance(actor, bytes) else json.dumps(actor).encode(), id)
    game.send(read.command)
    return read.left_out


def figures(thing, names):
    return [thing[name] for name in names.split()]


def test_stats_skills_and_the_rest_of_the_actor(game):
    bring(game)
    zoe = served(game)
    assert figures(zoe, "name career side cash_centimes wounds") == ["Zoë Marrow", "marauder", "crew", 125_000, 3]
    assert figures(zoe["stats"], "int ref tech cool attr luck ma body emp") == [6, 9, 4, 7, 5, 6, 7, 8, 6]
    assert zoe["skills"] == {"handgun": 6, "awareness": 4, "martial_arts": 3, "driving": 1, "expert_ferries": 2}
    assert game.sheet("vee").skill("driving") == 3


def test_weapons_are_ready_to_fire(game):
    bring(game)
    pistol, shotgun = served(game)["guns"]
    names = "kind fires damage accuracy magazine loaded automatic range_m conceal reliability"
    assert figures(pistol, names) == ["pistol", "armor_piercing", "3d6", 1, 8, 5, False, 40, "pocket", "very_reliable"]
    assert figures(shotgun, names) == ["shotgun", "buckshot", "4d6", -1, 20, 20, True, 50, "none", "unreliable"]
    assert figures(served(game)["melee_weapons"][0], "make skill") == ["mono", "melee"]
    plated(game)
    shot = game.send_line("vee: shoot mark with harbour special difficulty=100", dice=[[5]])
    # The coat's EV of 1 is cancelled by the skinweave under it.
    assert shot.working("attack") == {"REF": 9, "handgun": 6, "accuracy": 1, "d10": 5}


def test_armour_and_cyberware(game):
    bring(game)
    zoe = served(game)
    # Skinweave 8 lies under 14 - 2 on the torso and 10 on the arms, for a bonus of 5 on each.
    assert figures(zoe["sp"], "head torso left_arm right_leg") == [8, 17, 15, 8]
    assert figures(zoe, "humanity half_point_lost initiative_dice") == [48, True, 4]
    assert game.sheet("vee").cyberlimb("left_hand").name == "Left Cyberarm"


def test_all_that_is_not_carried_as_it_stood_is_told(game):
    assert sorted(bring(game)) == [
        "Bike Helmet: the file does not say whether it is hard armour, and by its name it is.",
        "Deck Sweeper: the file does not say what it is loaded with, so it is taken as buckshot.",
        "Dock Coat: it is split into 2 pieces, one for each SP.",
        "Dock Coat: the file does not say whether it is hard armour, and by its name it is not.",
        "Left Cyberarm: by its name it is a cyberarm.",
        "Martial Arts: Judo: it counts as Martial arts, at the best level of its kind.",
        "On the sheet, but with no effect in these rules: Tide Clock.",
        "Sandevistan: these rules replace it with Chasseur hardwiring.",
        "Skiff: these rules have nothing of its kind, so it is left out.",
        "Skinweave SP8: by its name it is skinweave armour of SP 8.",
        "Smoke Can: its damage is not dice, so it is only an item.",
        "Zoë Marrow: the temporary modifier to COOL is left out.",
        "Zoë Marrow: the text of the notes is left out.",
    ]


def test_an_older_actor_has_data_and_a_table_of_skills(game):
    skills = {"DodgeEscape": {"value": 4}, "Rifle": {"value": 2, "chipped": True}, "Stealth": {"value": 0}}
    skills["MartialArts"] = {"group": True, "Judo": {"value": 2}, "Karate": {"value": 5}}
    bring(game, {"name": "Old", "type": "npc", "data": sample()["system"] | {"skills": skills}})
    old = game.sheet("vee")
    assert (old.skills, old.skill("rifle"), old.side) == ({"dodge": 4, "martial_arts": 5}, 2, "others")


@pytest.mark.parametrize(
    ("items", "told"),
    [
        ([("skill", "Handgun", {"level": 14})], "its level, “14”, is taken as 10"),
        ([("weapon", "Gun", {"weaponType": "SMG", "damage": "2d6", "rof": "3/30"})], "“3/30”, is taken as 2"),
        ([("cyberware", "Graft", {"humanityCost": "50% HC"})], "“50% HC”, is taken as 0"),
        ([("cyberware", "Graft", {"humanityCost": "2d6"})], "no Humanity loss for it"),
        ([("cyberware", "Pain Editor", {"equipped": False})], "not equipped"),
        ([("cyberware", "Sandevistan", {}), ("cyberware", "Kerenzikov II", {})], "one hardwiring"),
        ([("cyberware", "Cyberlegs", {})], "the right leg and left leg"),
        ([("armor", "Helmet", {"coverage": {"Head": {"stoppingPower": 9}}})] * 2, "carried and not worn"),
        ([("misc", f"Thing {n}", {}) for n in range(51)], "no room for Thing 50"),
    ],
)
def test_what_cannot_be_taken_as_it_stands_is_told_and_the_rest_arrives(game, items, told):
    assert told in " ".join(bring(game, sample(*items)))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (SAMPLE[:-40], "not sound JSON at line"),
        (b"\xff\x00\x01", "not sound JSON"),
        (b"[]", "not a Foundry character"),
        (b'{"type": "weapon", "system": {}}', "not a Foundry character"),
        (b'{"type": "character", "system": {"stats": {"int": {"value": 6}}}}', "no number for INT"),
        (b'{"type": "character", "items": [3]}', "not a list of items"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(data, cause):
    with refused("invalid", cause):
        CP2020.read_character(data, "vee")


@pytest.mark.parametrize("junk", [None, "", "x" * 300, -5, 1e300, [], {"a": 1}, "\ud800"], ids=range(8))
def test_junk_in_any_one_field_of_an_item_still_gives_a_character(game, junk):
    paths = [path for path, _ in leaves(json.loads(SAMPLE)) if path[0] == "items"]
    for path in paths:
        holder = actor = json.loads(SAMPLE)
        for key in path[:-1]:
            holder = holder[int(key) if isinstance(holder, list) else key]
        holder[path[-1]] = junk
        bring(game, actor)
        assert game.sheet("vee").stats.body == 8
        game.remove_character("vee")


def test_importing_again_keeps_the_wounds(game):
    bring(game)
    game.adjust("vee", figure="wounds", to=9, reason="a fight")
    game.update_character("vee", CP2020.read_character(SAMPLE.replace(b'"level": 6', b'"level": 7'), "vee").command)
    assert (game.sheet("vee").wounds, game.sheet("vee").skills["handgun"]) == (9, 7)


def test_importing_again_keeps_a_guns_fittings_and_names_what_goes(game):
    bring(game)
    game.adjust("vee", figure="guns.0.scope", to=True, reason="bought")
    game.give_gear("vee", gear={"items": [{"name": "crowbar"}]})
    again = game.update_character("vee", CP2020.read_character(SAMPLE, "vee").command)
    assert game.sheet("vee").guns[0].scope
    assert again.one("gear_not_in_the_file").gear == ("crowbar",)


def test_a_type_is_read_in_any_spelling(game):
    assert bring(game, sample((" Skill", "HANDGUN", {"level": "+4"}))) == ()
    assert game.sheet("vee").skills == {"handgun": 4}
