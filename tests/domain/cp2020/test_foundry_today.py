"""What the newer Foundry system states. The items are invented, in the shape of its data models."""

import pytest

from tests.domain.cp2020.cast import served
from tests.domain.cp2020.test_foundry import bring, sample

HANDGUN, MELEE = "3XW0cvJwEaj7w33x", "2s2SKbYKsvtki3TO"


def told(game, *items):
    return bring(game, sample() | {"items": list(items)})


def item(kind, name, id="", **fields):
    return {"_id": id, "type": kind, "name": name, "system": fields}


def ware(name, kind, work, **fields):
    return item("cyberware", name, CyberWorkType={"Type": "Descriptive", "Types": [kind]} | work, **fields)


@pytest.mark.parametrize(
    "known_by",
    [
        {"_id": HANDGUN},
        {"_stats": {"compendiumSource": f"Compendium.cyberpunk2020.skills.Item.{HANDGUN}"}},
        {"flags": {"core": {"sourceId": f"Compendium.cyberpunk2020.skills.{HANDGUN}"}}},
    ],
)
def test_a_skill_is_known_by_its_id_in_any_language(game, known_by):
    assert told(game, item("skill", "Пистолет", level=5) | known_by) == ()
    assert game.sheet("vee").skills == {"handgun": 5}


def test_an_implants_armour_is_as_stated(game):
    work = {"Locations": {"Torso": 18, "lArm": "6", "Head": 0}, "Encumbrance": 1}
    (guess,) = told(game, ware("Панцирь", "Armor", work))
    assert "taken as soft subdermal" in guess
    sp = served(game)["sp"]
    assert (sp["torso"], sp["left_arm"], sp["head"], served(game)["ev"]) == (18, 6, 0, 1)


def test_a_limb_has_its_stated_side_and_an_option_is_no_limb(game):
    stated = {"MountZone": "Arm", "CyberBodyType": {"Location": "Left"}}
    option = ware("Cyberarm rams", "Implant", {"SDP": 10}, Module={"IsModule": True}, **stated)
    told(game, option, ware("Рука", "Implant", {"SDP": 30}, **stated))
    assert [it.limb for it in game.sheet("vee").cyberware] == [None, "left_arm"]


def test_an_implanted_weapon_uses_the_skill_that_the_actor_calls_so(game):
    weapon = {"weaponType": "Melee", "damage": "2d6", "ap": True, "attackSkill": "Фехт"}
    told(game, item("skill", "Фехт", MELEE), ware("Spur", "Weapon", {"Weapon": weapon}))
    (spur,) = game.sheet("vee").melee_weapons
    assert (spur.name, spur.damage, spur.edge, spur.skill) == ("Spur (implanted)", "2d6", "piercing", "melee")


def test_a_weapon_block_counts_only_on_an_implant_that_is_a_weapon(game):
    told(game, ware("Watch", "Implant", {"Weapon": {"weaponType": "Pistol", "damage": "2d6+1"}}))
    assert not game.sheet("vee").weapons


@pytest.mark.parametrize(
    ("name", "fields", "body", "said"),
    [
        ("Grafts", {}, 10, "+2 BODY is written into the stats"),
        ("Grafts", {"EffectMode": "Activatable"}, 8, "it is switched off"),
        ("Grafts", {"equipped": False}, 8, "not equipped"),
        ("Linear Frame Sigma", {}, 8, "their own effect"),
    ],
)
def test_a_stat_bonus_counts_once_and_only_while_it_works(game, name, fields, body, said):
    assert said in " ".join(told(game, ware(name, "Characteristic", {"Stat": {"bt": 2}}, **fields)))
    assert game.sheet("vee").stats.body == body


def test_an_implanted_chip_is_one_chip(game):
    chip = ware("Gunchip", "Chip", {"ChipSkills": {HANDGUN: 3}, "ChipActive": True})
    told(game, chip, item("skill", "Handgun", HANDGUN, chipLevel=3, isChipped=True))
    assert (len(game.sheet("vee").items), game.sheet("vee").skill("handgun")) == (1, 3)


@pytest.mark.parametrize(("name", "hard"), [("Cloth helmet", False), ("Shell", True)])
def test_stated_hardness_goes_before_the_name(game, name, hard):
    piece = item("armor", name, hard=hard, bladeVulnerable=True, coverage={"Head": {"stoppingPower": 9}})
    assert told(game, piece) == ()
    assert (game.sheet("vee").armor[0].hard, game.sheet("vee").armor[0].halved_by_blades) == (hard, True)


@pytest.mark.parametrize(
    ("name", "fields", "edge", "make", "guesses"),
    [
        ("Tanto", {"mono": True}, "blade", "mono", 0),
        ("Mono-brand cleaver", {"mono": False, "ap": True}, "blade", "metal", 0),
        ("Wrench", {"mono": False}, "blunt", "metal", 0),
        ("Monoknife", {}, "blade", "mono", 1),
    ],
)
def test_a_stated_edge_goes_before_the_name(game, name, fields, edge, make, guesses):
    assert len(told(game, item("weapon", name, weaponType="Melee", damage="2d6", **fields))) == guesses
    (weapon,) = game.sheet("vee").melee_weapons
    assert (weapon.edge, weapon.make) == (edge, make)


@pytest.mark.parametrize(
    ("name", "fields", "ammo"),
    [
        ("Tube", {"weaponType": "Heavy", "ammoType": "Grenade"}, {}),
        ("Tube", {"weaponType": "Heavy", "ammoItemId": "a"}, {"effectTypes": ["Blast"]}),
        ("Zapper", {"weaponType": "Pistol", "ammoItemId": "a"}, {"stunIgnoresArmor": True}),
        ("Pocket Taser", {"weaponType": "Pistol"}, {}),
        ("Brick", {"weaponType": "Planted", "attackSkill": "Heavy Weapons"}, {}),
        ("Fire egg", {"weaponType": "Thrown", "ammoItemId": "a"}, {"effectTypes": ["Blast", "Incendiary"]}),
    ],
)
def test_ordnance_is_no_ordinary_gun(game, name, fields, ammo):
    notes = told(game, item("weapon", name, damage="3d6", **fields), item("ammo", "Box", "a", **ammo))
    assert "only an item" in notes[0]
    assert [(it.name, bool(it.blast)) for it in game.sheet("vee").items] == [(name, False)]


def test_a_grenade_has_its_charges_radius(game):
    egg = item("weapon", "Egg", weaponType="Thrown", damage="6D6", ammoItemId="a")
    assert told(game, egg, item("ammo", "Charge", "a", effectTypes=["Blast"], blastRadius=4)) == ()
    assert served(game)["items"][0]["blast"] == {"damage": "6d6", "radius_m": 4}


def test_a_box_of_rounds_goes_to_the_first_gun_that_uses_it(game):
    gun = item("weapon", "Gun", weaponType="Pistol", damage="2d6", ammoItemId="a")
    told(game, gun, gun, item("ammo", "Box", "a", effectTypes=["AP"], quantity=40))
    assert [(it.fires, it.spare) for it in game.sheet("vee").guns] == [
        ("armor_piercing", {"armor_piercing": 40}),
        ("armor_piercing", {}),
    ]


@pytest.mark.parametrize(
    "junk", [None, "x" * 300, -5, 1e300, [[]], {"a": {}}, {"bt": 9999, "Torso": 9999}], ids=range(7)
)
def test_junk_in_what_an_implant_does_still_gives_a_character(game, junk):
    tables = ("Stat", "Penalties", "Skill", "Locations", "Weapon", "ChipSkills", "SDP", "Encumbrance")
    work = dict.fromkeys(tables, junk) | {"Types": ["Armor", "Weapon", "Chip", "Characteristic", "Implant"]}
    told(game, item("cyberware", "Odd", CyberWorkType=work), item("cyberware", "Odder", CyberWorkType=junk))
    assert len(game.sheet("vee").cyberware) == 2
