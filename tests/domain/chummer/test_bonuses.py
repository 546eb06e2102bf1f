"""What ware, gear and powers give a character, and an exact account of what they do not. All files are invented."""

import pytest

from shadowlog_domain.testing import Game
from tests.domain.chummer.files import both, edited, element, improvement, read
from tests.support.tours import rules_of


def juno(**lists):
    """Every attribute is 4, so each track has 10 boxes."""
    codes = ("BOD", "AGI", "REA", "STR", "CHA", "INT", "LOG", "WIL")
    attributes = "".join(element("attribute", name=code, totalvalue=4) for code in codes)
    joined = {tag: "".join(it) if isinstance(it, list) else it for tag, it in lists.items()}
    return element("character", name="Juno", metatype="Human", totaless=5, attributes=attributes, **joined)


def played(xml, ruleset):
    game = Game(rules_of(ruleset))
    game.send(read(xml, ruleset)[0])
    return game


def sheet(xml, ruleset):
    return played(xml, ruleset).sheet("sam")


def skill(name, rating, attribute="AGI", category="Physical Active"):
    return element("skill", name=name, rating=rating, attribute=attribute, skillcategory=category)


def weapon(name, damage, category="Unarmed", type="Melee", **more):
    return element("weapon", name=name, damage=damage, category=category, type=type, **more)


@pytest.mark.parametrize(("own", "upgrade", "deck"), [(0, 5, 5), (4, 3, 4)])
def test_a_commlink_has_the_response_of_its_upgrade(own, upgrade, deck):
    chip = element("gear", name="Chip", category="Commlink Upgrade", response=upgrade)
    xml = juno(gears=element("gear", name="Homebuilt", category="Commlink", response=own, children=chip))
    assert (sheet(xml, "universes").deck, read(xml, "universes")[1]) == (deck, "")


def test_an_upgrade_with_no_commlink_is_no_deck():
    xml = juno(gears=element("gear", name="Chip", category="Commlink Upgrade", response=5))
    assert (sheet(xml, "universes").deck, read(xml, "universes")[1]) == (0, "Gear left out: Chip.")


def armor(ballistic, **more):
    return element("armor", name="Piece", b=ballistic, **more)


@pytest.mark.parametrize(
    ("armors", "improvements", "rating"),
    [
        ([], [improvement("BallisticArmor", 3)], 2),
        ([armor(6)], [improvement("BallisticArmor", 1), improvement("BallisticArmor", 2)], 5),
        ([armor(6)], [improvement("BallisticArmor", 4, enabled="False")], 3),
        ([], [improvement("BallisticArmor", 2, unique="hide"), improvement("BallisticArmor", 4, unique="hide")], 2),
        ([armor(6, armormods=element("armormod", b=2) + element("armormod", b=2, equipped="False"))], [], 4),
        ([armor(8, bdamage=2)], [], 3),
        ([armor(6), armor("+5", category="Clothing"), armor("+3", category="Clothing"), armor("+1")], [], 5),
    ],
    ids=["skin", "stacked", "switched off", "unique", "mods", "damaged", "a suit of clothes"],
)
def test_armour_is_half_of_all_that_is_worn_and_grown(armors, improvements, rating):
    assert sheet(juno(armors=armors, improvements=improvements), "universes").worn_armor == rating


def test_a_cyberlimb_adds_a_box():
    xml = juno(physicalcmfilled=10, improvements=[improvement("PhysicalCM", 1), improvement("StunCM", 2)])
    runner = sheet(xml, "sr4")
    assert (runner.boxes("physical"), runner.boxes("stun"), runner.condition()) == (11, 12, "hurt")
    runner = sheet(xml, "universes")
    assert (runner.physical_monitor, runner.stun_monitor) == (11, 12)


@pytest.mark.parametrize(
    ("bonus", "boxes", "modifier"),
    [(("CMThresholdOffset", 2), 4, 0), (("CMThresholdOffset", 2), 5, -1), (("CMThreshold", -1), 4, -2)],
)
def test_pain_tolerance(bonus, boxes, modifier):
    assert sheet(juno(stuncmfilled=boxes, improvements=improvement(*bonus)), "sr4").wounds() == modifier


@pytest.mark.parametrize(("boxes", "modifier"), [(4, 0), (5, -1), (8, -2)])
def test_pain_tolerance_as_early_versions_saved_it_ignores_boxes(boxes, modifier):
    quality = element("quality", guid="q1", name="High Pain Tolerance (Rating 2)")
    xml = juno(stuncmfilled=boxes, qualities=quality, improvements=improvement("CMThreshold", 2, sourcename="q1"))
    assert sheet(xml, "sr4").wounds() == modifier


def test_the_will_to_live():
    game = played(juno(improvements=improvement("CMOverflow", 2)), "sr4")
    assert "dying" in game.damage("sam", 16).text
    assert "dead" in game.damage("sam", 1).text


def test_fast_legs():
    game = played(juno(improvements=improvement("MovementPercent", 50)), "sr4")
    assert [game.move("sam", metres).one("moved").gait for metres in (4, 5)] == ["walk", "run"]


SKILLED = juno(
    skills=[
        skill("Gymnastics", 3),
        skill("Running", 1, "STR"),
        skill("Con", 2, "CHA", "Social Active"),
        skill("Etiquette", 2, "CHA", "Social Active"),
        skill("Hacking", 2, "LOG", "Technical Active"),
        skill("Pistols", 2, category="Combat Active"),
    ],
    improvements=[
        improvement("SkillGroup", 1, improvedname="Athletics"),
        improvement("Skill", 2, improvedname="Running"),
        improvement("EnhancedArticulation", 1),
        improvement("SkillCategory", 3, improvedname="Social Active", exclude="Etiquette"),
        improvement("SkillAttribute", 1, improvedname="LOG"),
        improvement("Skill", -1, improvedname="Pistols"),
    ],
)


def test_bonus_dice_count_in_tests_and_not_in_training():
    game = played(SKILLED, "sr4")
    assert game.sheet("sam").skill_bonuses == {
        "gymnastics": 2,
        "running": 4,
        "climbing": 1,
        "swimming": 1,
        "con": 3,
        "hacking": 1,
        "pistols": -1,
    }
    assert game.sprint("sam").working("sprint pool") == {"strength": 4, "running": 1, "bonus to running": 4}
    game.train("sam", "running")
    assert game.advance_time(weeks=1).working("running training pool") == {"intuition": 4, "running": 1}


def test_a_merged_skill_takes_the_bonus_of_its_best_part_up_to_the_games_cap():
    command, left_out = read(SKILLED, "universes")
    assert command["powers"] == {"athletics": 2, "con": 2, "hacking": 1}
    assert "The bonus to con is 3 in the file and 2 here" in left_out
    assert "Bonuses that are not carried over: +2 to Running and -1 to Pistols." in left_out


def test_a_focus_gives_no_dice_in_sr4_until_it_is_used():
    xml = juno(
        skills=skill("Spellcasting", 4, "MAG", "Magical Active"),
        gears=element("gear", guid="f", name="Power Focus", category="Foci"),
        improvements=improvement("SkillAttribute", 2, improvedname="MAG", sourcename="f"),
    )
    assert (sheet(xml, "sr4").skill_bonuses, read(xml)[1]) == ({}, "Gear left out: Power Focus.")
    assert sheet(xml, "universes").powers == {"spellcasting": 2}


@pytest.mark.parametrize(("ruleset", "called"), [("sr4", "pistols"), ("universes", "firearms")])
def test_an_activesoft_is_a_rating_as_far_as_the_skillwires_go(ruleset, called):
    soft = element("gear", name="Activesoft", extra="Pistols", rating=4)
    xml = juno(skills=skill("Pistols", 0), gears=soft, improvements=improvement("Skillwire", 3))
    assert sheet(xml, ruleset).skills == {called: 3}
    assert sheet(juno(skills=skill("Pistols", 0), gears=soft), ruleset).skills == {}


@pytest.mark.parametrize(
    "saved", [{"improvements": improvement("Smartlink")}, {"cyberwares": element("cyberware", name="Smartlink")}]
)
def test_a_smartlink_is_an_adjective(saved):
    assert sheet(juno(**saved), "universes").adjectives == {"smartlinked": 1}


@pytest.mark.parametrize(
    ("xml", "arms"),
    [
        (weapon("Fist", "(STR/2)+2P", "Cyberware", ap="-"), {"damage": 2, "kind": "physical", "ap": 0}),
        (weapon("Prod", "6S(e)", "Clubs", ap="-half"), {"damage": 6, "kind": "stun", "ap": 2, "flat": True}),
        (
            weapon("Zapper", "8S(e)", "Tasers", "Ranged", ap="-half", mode="SA"),
            {"damage": 8, "kind": "stun", "ap": 2, "modes": ["semi_auto"], "ranges_m": [5, 10, 15, 20]},
        ),
        (weapon("Arm gun", "5P", "Cyberware Heavy Pistols", "Ranged"), "heavy_pistol"),
    ],
    ids=["bone lacing", "stun baton", "taser", "implanted gun"],
)
def test_weapons(xml, arms):
    assert [gear["weapon"] for gear in read(juno(weapons=xml), "universes")[0]["gear"].values()] == [arms]


@pytest.mark.parametrize("listed", ["", weapon("Unarmed Attack", "(STR/2)S")])
def test_an_adepts_bare_hands(listed):
    bonuses = [
        improvement("UnarmedDV", 2),
        improvement("UnarmedDVPhysical"),
        improvement("UnarmedAP", -3),
        improvement("WeaponCategoryDV", 1, improvedname="Unarmed"),
    ]
    command, left_out = read(juno(weapons=listed, improvements=bonuses), "universes")
    assert (command["gear"]["unarmed_attack"]["weapon"], left_out) == ({"damage": 3, "kind": "physical", "ap": 3}, "")


def test_a_dearer_lifestyle():
    xml = juno(lifestyles=element("lifestyle", name="Low", cost=2000), improvements=improvement("LifestyleCost", 50))
    assert sheet(xml, "universes").lifestyle.cost == 3000


@both
def test_a_street_name_is_part_of_the_name_and_will_do_in_a_line(ruleset):
    game = played(edited(), ruleset)
    assert game.send_line("hide ratchet").entry.command.character == "sam"
    assert read(edited(name="Major Ratchet, retired"), ruleset)[0]["name"] == "Major Ratchet, retired"
    command, left_out = read(edited(name="x" * 200), ruleset)
    assert (command["name"], "The street name is left out: Ratchet." in left_out) == ("x" * 200, True)


WIRED = juno(
    cyberwares=[
        element("cyberware", guid="w", name="Wired Reflexes"),
        element("cyberware", guid="l", name="Arm", limbslot="arm"),
        element("cyberware", guid="r", name="Arm", limbslot="arm"),
        element("cyberware", guid="e", name="Cybereyes"),
    ],
    gears=[element("gear", name="Medkit")] * 2,
    improvements=[
        improvement("InitiativePass", 1, sourcename="w"),
        improvement("Attribute", aug=1, improvedname="REA", sourcename="w"),
        improvement("PhysicalCM", 1, sourcename="l"),
        improvement("PhysicalCM", 1, sourcename="r"),
        improvement("Reach", 1, improvementsource="Metatype"),
    ],
)


@pytest.mark.parametrize(
    ("ruleset", "in_part", "unused"),
    [
        ("universes", "Arm x2", "reach (metatype)"),
        ("sr4", "Arm x2", "reach (metatype)"),
    ],
)
def test_left_out_is_exact(ruleset, in_part, unused):
    assert rules_of(ruleset).read_character(WIRED.encode(), "sam").left_out == (
        "Cyberware and bioware left out: Cybereyes. The Essence that it cost is counted.",
        "Gear left out: Medkit x2.",
        f"Counted for what they give, but not listed on the sheet: {in_part}.",
        f"Bonuses that are not carried over: {unused}.",
    )


def test_ware_is_not_called_left_out_when_the_file_does_not_say_where_a_bonus_is_from():
    xml = juno(cyberwares=element("cyberware", name="Plating"), improvements=improvement("BallisticArmor", 2))
    assert "left out" not in read(xml, "universes")[1]
    assert "left out: Plating" in read(xml, "sr4")[1]


@both
def test_importing_again_brings_new_boxes(ruleset):
    game = played(juno(), ruleset)
    game.update_character("sam", read(juno(improvements=improvement("PhysicalCM", 2)), ruleset)[0])
    assert game.sheet("sam").health().max == 12
