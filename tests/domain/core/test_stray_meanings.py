"""Words that would change what is played are read or refused, and never kept as a mere reason or goal."""

import pytest

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.sending.commands import understanding
from shadowlog_domain.testing import GM, Game, plain, player, refused
from tests.support.line_tables import game_of
from tests.support.tours import rules_of


@pytest.mark.parametrize(
    ("id", "line", "words"),
    [
        ("cp2020", "give Vee 3 grenades", "grenades"),
        ("cp2020", "Vee gets 2 hours of sleep", "hours of sleep"),
        ("cp2020", "Vee is paid 300 by Max", "by Max"),
        ("cp2020", "pay Vee 500 for the job, out of Max's pocket", "out of Max"),
        ("cp2020", "pay Vee 1000 for the job, split with Oda", "split"),
        ("cp2020", "Vee pays Max 500 for the info and 200 for the ammo", "and 200"),
        ("cp2020", "pay Vee 500 for the job when it is done", "when it is done"),
        ("cp2020", "roll 2d6 for damage x2", "x2"),
        ("cp2020", "roll 1d10 for each of 3 guards", "each"),
        ("cp2020", "Vee shoots the running Max", "running Max"),
        ("cp2020", "Vee throws the grenade to Oda", "to Oda"),
        ("cp2020", "pay Vee 500 for the job, Oda 300", "300"),
        ("cp2020", "Max deals 8 damage", "deals"),
        ("cp2020", "Max takes 3 wounds", "wounds"),
        ("cp2020", "give Oda Vee's grenade", "Vee's grenade"),
        ("cp2020", "Vee gets a wound", "wound"),
        ("cp2020", "Vee punches Max with my left hand", "with my left hand"),
        ("universes", "Vee deals 6 physical", "deals"),
        ("universes", "Vee slashes Max +2 tokens", "tokens"),
        ("neon", "Vee does 3 damage", "does"),
        ("neon", "counter heat down by 1", "down"),
        ("neon", "Vee hides", "Vee hides"),
        ("sr4", "Max inflicts 3 physical", "inflicts"),
        ("cp2020", "Vee gives Oda 2 grenades", "2 grenades"),
        ("cp2020", "Vee shoots Max in 2 rounds", "in 2 rounds"),
        ("cp2020", "spawn 2 gangers behind the bar", "behind"),
        ("cp2020", "undo that, no wait", "no wait"),
        ("universes", "Max awards Vee 500 nuyen", "awards"),
        ("universes", "Vee raises heat by 1", "Vee raises"),
        ("universes", "Vee buys up athletics", "up"),
        ("universes", "counter alarm gains 1", "gains"),
        ("universes", "legwork turns up nothing", "nothing"),
        ("neon", "Max teaches Vee Brawling", "Max teaches"),
        ("neon", "Vee does nothing", "nothing"),
        ("sr4", "Vee buys 2 dodge tutorsofts", "buys 2"),
        ("sr4", "note Mia only: it is a trap", "Mia only: it is a trap"),
        ("universes", "Vee takes 8P AP -2", "AP -2"),
        ("universes", "Max aims his pistol at Vee", "aims his pistol at Vee"),
        ("universes", "Vee fires a long burst at Max with the smg", "long burst"),
        ("universes", "add obstacle hidden Trapdoor rating 3", "hidden"),
        ("sr4", "Vee rolls pistols +3 edge", "+3 edge"),
        ("sr4", "Vee rolls pistols -2 wounds", "wounds"),
        ("sr4", "roll 8d6 threshold 3", "threshold"),
        ("sr4", "note I keep the chip, don't tell Max", "I keep the chip, don't tell Max"),
        ("sr4", "whisper Max meet me outside", "Max meet me outside"),
        ("cp2020", "give Vee a shotgun", "shotgun"),
        ("neon", "Vee: decide against shooting Max with my pistol", "decide"),
        ("neon", "Vee refuses to shoot Max with her pistol", "refuses"),
        ("cp2020", "note ||Max is a cop||", "||Max is a cop||"),
        ("cp2020", "note hide this: Max is a cop", "hide this: Max is a cop"),
        ("universes", "Oda hacks the cameras if nobody is looking", "if nobody is looking"),
        ("universes", "Oda hacks the cameras after Vee gets in", "after Vee gets in"),
        ("universes", "Oda hacks the cameras with my deck", "with my deck"),
        ("universes", "Max in good cover shoots Vee", "Max in good cover"),
        ("universes", "Max shoots Vee from good cover", "from good cover"),
        ("universes", "Max shoots blind Vee", "blind Vee"),
        ("universes", "award Vee 500 nuyen for the job from Oda", "from Oda"),
        ("neon", "Vee: I won't shoot the guard with my pistol", "won't"),
        ("neon", "Vee: try to bluff rather than using my pistol", "than using"),
        ("neon", "Vee: Max shoots me with a pistol", "Max"),
        ("neon", "Vee is attacked by Max with a pistol", "attacked"),
        ("neon", "fate secretly: is the boss home", "secretly: is the boss home"),
        ("flashpoint", "Vee begins force 4 to get even with Max", "with Max"),
        ("sr4", "Vee rolls pistols to shoot Max if he moves", "if he moves"),
        ("universes", "can Vee shoot Max", "can Vee shoot Max"),
        ("flashpoint", "Vee can drop out", "Vee can drop out"),
        ("universes", "Vee: 500 nuyen to Oda", "Vee"),
        ("universes", "Vee takes 6 physical from Max", "Max"),
        ("universes", "Vee takes 3 stun from drain", "drain"),
        ("universes", "Vee tests athletics 4 to help Oda", "help"),
        ("universes", "Vee takes 6 physical from the blast, halved", "halved"),
        ("cp2020", "Vee shoots Max's gun", "Max's gun"),
        ("cp2020", "Vee spends 2 on awareness", "spends 2 on awareness"),
        ("cp2020", "give Oda the grenade", "the grenade"),
        ("neon", "Max runs away", "runs"),
        ("sr4", "Vee has 5 physical damage", "has"),
        ("sr4", "Vee is at 5 physical damage", "is"),
        ("cp2020", "Vee buys a machete for 20", "machete"),
        ("cp2020", "Vee needs first aid", "needs"),
        ("neon", "wait a minute", "wait a minute"),
        ("cp2020", "Vee has to run", "has to run"),
        ("cp2020", "Vee takes 3 bullets", "3 bullets"),
        ("cp2020", "Vee shoots Max on foot", "on foot"),
        ("cp2020", "Vee shoots Max with the gun, left hand", "gun, left hand"),
        ("cp2020", "Vee buys a dozen flares for 50", "a"),
        ("universes", "give Vee and Max 3 karma each for the run except Max", "except Max"),
        ("universes", "Sol summons two watchers force 1", "summons two"),
        ("sr4", "Vee rolls pistols to shoot him twice", "twice"),
        ("neon", "2d6 to Max", "to Max"),
        ("neon", "add two snipers with 5 hp and 2 rez", "two"),
        ("neon", "spawn 3 enforcers", "3 enforcers"),
        ("neon", "Vee fights with Max", "Vee fights with Max"),
        ("sr4", "say no to the cram", "say no to"),
        ("flashpoint", "wanna reroll Vee", "wanna reroll Vee"),
        ("neon", "Vee tries it again", "it again"),
        ("neon", "roll 2d6 to stay hidden", "stay hidden"),
        ("neon", "reveal the dice", "reveal the dice"),
        ("neon", "spawn guard Invisible", "Invisible"),
        ("cp2020", "Vee checks awareness - 15", "- 15"),
        ("cp2020", "Vee shoots Max; damage 8", "Vee shoots Max; damage 8"),
        ("cp2020", "Vee shoots Max, then stun save", "Vee shoots Max, then stun save"),
        ("sr4", "Vee rolls pistols +2 penalty", "+2 penalty"),
        ("sr4", "Vee rolls pistols +1 harder", "harder"),
        ("universes", "Max shoots Vee with the pistol -2 armor", "armor"),
        ("neon", "secret: roll 2d6, then roll 1d6", "secret: roll 2d6, then roll 1d6"),
        ("flashpoint", "Vee requests gear Predator price 450 availability 3 street index 2", "index 2"),
        ("cp2020", "Max punches Vee, Vee dodges", "Vee"),
        ("cp2020", "Vee damages 8", "damages"),
        ("universes", "Max shoots Vee with the pistol, Vee spends 2 tokens", "Vee"),
        ("universes", "Max shoots Vee with the pistol, +2 for the target", "the target"),
        ("universes", "Vee takes 3 boxes of stun", "boxes"),
        ("universes", "spawn 2 guards concealed", "concealed"),
        ("universes", "spawn guard Mutt concealed", "concealed"),
        ("universes", "spawn 3 guards, two hidden", "two"),
        ("universes", "Oda hacks cameras to loop the feed and Vee shoots Max", "and Vee shoots Max"),
        ("universes", "Oda hacks cameras to loop the feed difficulty 4", "difficulty 4"),
        ("neon", "Vee tries to run and takes 3 damage", "and takes 3 damage"),
        ("neon", "Vee tries to sneak with minus one", "minus one"),
        ("neon", "Max tries to hack with cyberdek", "with cyberdek"),
        ("neon", "Max tries to hack with his toolkit", "with his toolkit"),
        ("neon", "roll 3d6 keep 2", "keep"),
        ("neon", "roll 2d6 silently", "silently"),
        ("neon", "1d6 hours pass", "hours"),
        ("cp2020", "Vee spends 20 on a cab to Max's", "Max's"),
        ("cp2020", "Vee pays 200 for an intro to Max", "to Max"),
        ("cp2020", "give Vee 500 eb for Oda", "Oda"),
        ("cp2020", "Vee takes the 500", "500"),
        ("cp2020", "Vee pays 50 for each grenade", "each grenade"),
        ("cp2020", "Vee buys a kevlar vest for 100", "kevlar"),
        ("cp2020", "Vee buys an illegal scanner for 300", "illegal"),
        ("cp2020", "give Vee a broken arm", "broken"),
        ("universes", "award Vee 500 nuyen for Max", "Max"),
        ("universes", "award Vee 2 karma for the plan, same for Oda", "same for Oda"),
        ("universes", "award Vee 500 nuyen for the job minus 10%", "minus 10"),
        ("universes", "adjust Vee armor +2 for this scene", "this scene"),
        ("universes", "legwork guard rota 3", "3"),
        ("universes", "counter heat = -2", "-2"),
        ("universes", "roll 3d6 for damage doubled", "doubled"),
        ("sr4", "Vee rolls hardware to pick the lock, extended", "extended"),
        ("sr4", "roll 9d6 for pistols with edge", "with edge"),
        ("sr4", "Vee moves 3,4", "3,4"),
        ("neon", "Vee tries to run, stakes: he shoots back with a pistol", "with a pistol"),
        ("neon", "Vee tries to jump, stakes: she ends up hampered", "hampered"),
        ("neon", "Vee learns the truth", "the truth"),
        ("flashpoint", "Vee requests gear AK 97 availability 3", "AK 97"),
        ("flashpoint", "Vee requests contact Fixer 2", "2"),
        ("neon", "Vee: I tackle the guy with the pistol", "with the pistol"),
        ("cp2020", "Vee gets 2 for aiming", "2"),
        ("cp2020", "Vee gives Oda the grenade for the ammo", "grenade for"),
        ("cp2020", "Vee sprints for the door backwards", "backwards"),
        ("cp2020", "Vee rolls athletics to climb the wall blind", "blind"),
        ("universes", "Vee takes 4 physical from the fall unsoaked", "unsoaked"),
    ],
)
def test_it_is_refused_with_the_words_marked(id, line, words):
    game = game_of(id)
    with pytest.raises(Refusal) as caught:
        game.send_line(line)
    assert line[slice(*caught.value.span)] == words


@pytest.mark.parametrize(
    ("id", "line"),
    [
        ("cp2020", "Vee gets shot"),
        ("cp2020", "pay Vee 2 grand grand"),
        pytest.param("cp2020", "pay Vee 1" + " mil" * 900, id="more digits than Python prints"),
        ("cp2020", "treat Oda"),
        ("cp2020", "Vee goes first"),
        ("cp2020", "Vee is human"),
        ("universes", "Vee buys time"),
        ("universes", "Max aims at Vee"),
        ("universes", "Sol casts stunbolt"),
        ("cp2020", "give Oda first aid"),
        ("cp2020", "Vee gets nothing"),
        ("cp2020", "Vee buys 2 beers"),
        ("cp2020", "Vee buys a beer"),
        ("cp2020", "intimidate Max and Oda"),
        ("cp2020", "Vee hits Max with the sawn-off"),
        ("neon", "Vee learns that the client is lying"),
        ("sr4", "roll perception on Max"),
        ("sr4", "Vee takes 4 from the taser"),
        ("cp2020", "Oda stabilizes"),
        ("cp2020", "the cops almost confiscate Vee's grenade"),
        ("cp2020", "Vee sprints for the door nope"),
        ("universes", "Oda hacks the cameras nope"),
        ("neon", "the doc might heal Vee"),
        ("cp2020", "Vee punches him, brawling"),
        ("sr4", "Vee rolls dodge, then body"),
        ("neon", "Vee: love this cyberdeck"),
        ("neon", "Vee: crack the door, pistol + hacking, or not"),
    ],
)
def test_nothing_is_made_of_it(id, line):
    game = game_of(id)
    if id == "cp2020":
        game.send_line("adjust Max wounds +5")  # So that he is the only one who could be treated.
    with pytest.raises(Refusal) as caught:
        game.send_line(line)
    assert caught.value.field == "line"


@pytest.mark.parametrize(
    ("id", "line", "fields"),
    [
        ("cp2020", "pay Vee 2 grand", {"amount": 2000}),
        ("cp2020", "pay Vee five hundred for the job", {"amount": 500, "reason": "the job"}),
        ("cp2020", "pay Vee 5 hundred thousand", {"amount": 500_000}),
        ("cp2020", "pay Vee twenty-five", {"amount": 25}),
        ("cp2020", "Vee pays 200 for the info, to Max", {"amount": 200, "reason": "the info"}),
        ("cp2020", "Vee pays 200 for the info.", {"reason": "the info"}),
        ("cp2020", "Vee shoots in the head of Max", {"called": "skull"}),
        ("cp2020", "Vee makes a check of awareness with 2 of luck", {"skill": "awareness", "luck": 2}),
        ("cp2020", "note to the ref: I palm the chip", {"text": "I palm the chip", "private": True}),
        ("cp2020", "note for referee: I palm the chip", {"text": "I palm the chip", "private": True}),
        ("cp2020", "note to everyone: we leave", {"private": False}),
        ("neon", "\uff12\uff44\uff16\uff0b\uff11", {"dice": "2d6+1"}),
        ("neon", "new clock Alarm 4", {"limit": 4, "value": None}),
        ("neon", "new clock Alarm 2 of 6", {"limit": 6, "value": 2}),
        ("cp2020", "/r 1d10+8 human perception check", {"reason": "human perception check"}),
        ("neon", "let fate decide: is it locked?", {"question": "is it locked?"}),
        ("neon", "spawn guard named ghost", {"name": "ghost"}),
        ("cp2020", "pay Vee 2 for the beer", {"amount": 2}),
        ("cp2020", "Vee sprints for the nearest fire escape", {"type": "cp2020.move"}),
        ("neon", "Vee: I shoot the guy with the pistol", {"gear": "Pistol"}),
        ("neon", "Vee: I tackle the guy, with the pistol", {"gear": "Pistol"}),
        ("cp2020", "Vee gets 50", {"type": "cp2020.pay", "amount": 50}),
        ("cp2020", "Vee gets her luck back", {"type": "cp2020.restore_luck"}),
        ("cp2020", 'pay Vee 500 for "the job, if it works"', {"reason": "the job, if it works"}),
        ("cp2020", "Vee shoots Max, running", {"circumstances": ["running"]}),
        ("universes", "Vee attacks Max with the sword", {"type": "universes.melee", "weapon": "katana"}),
        ("universes", "Vee shoots Max with my pistol, he's 20m away", {"weapon": "predator", "distance_m": 20}),
        ("sr4", "raise Vee's karma by 2", {"type": "adjust", "figure": "karma", "by": 2}),
        ("neon", "counter heat up 1", {"name": "heat", "by": 1}),
        ("neon", "counter heat up to 3", {"name": "heat", "value": 3}),
        ("neon", "note for Vee only: Max lies", {"text": "Max lies", "private": True}),
        ("universes", "Sol summons a force 3 fire spirit, 2 services", {"force": 3, "services": 2}),
        ("cp2020", "Vee rolls awareness +2 luck", {"luck": 2, "modifier": 0, "stat": None}),
        ("neon", "Max: I crack the ICE with my deck", {"gear": "Cyberdeck"}),
        ("sr4", "whisper Max is a traitor", {"text": "Max is a traitor", "private": True}),
        ("neon", "note we leave now", {"text": "we leave now"}),
        ("sr4", "Vee rolls perception to see if he lies", {"reason": "see if he lies"}),
        ("flashpoint", "Vee begins force 4 to rob a bank, with Max", {"goal": "rob a bank"}),
    ],
)
def test_it_is_read(id, line, fields):
    game = game_of(id)
    if id == "cp2020":
        game.send_line("pay Vee 1000")
    assert plain(game.send_line(line).entry.command).items() >= fields.items()


def test_a_helper_after_a_goal_helps():
    game = game_of("universes")
    game.send_line("Vee helps Oda")
    command = game.send_line("Oda hacks the cameras to loop the feed with Vee's help").entry.command
    assert (command.goal, command.helpers) == ("loop the feed", (game.id_of("vee"),))


def test_the_attacker_does_not_answer_for_the_defender():
    game = game_of("universes")
    game.send_line("everyone fights")
    game.send_line("Max punches Oda")
    with pytest.raises(Refusal):
        game.send_line("Max fights back")
    assert game.send_line("Oda keeps out of reach").entry.command.fight_back is False


def test_a_line_with_too_many_readings_is_given_up():
    with refused("ambiguous", "too many ways"):
        Game(rules_of("sr4")).send_line("add character Ganger ork 6 3 3 5 2 3 2 3")


@pytest.mark.parametrize("id", ["universes", "sr4", "flashpoint"])
def test_all_of_someones_stun_is_cleared(id):
    game = game_of(id)
    game.send_line("Vee takes 9 stun, no armour" if id == "universes" else "adjust Vee stun to 3")
    assert game.scene.characters[game.id_of("vee")].stun
    game.send_line("clear all of Vee's stun")
    assert game.scene.characters[game.id_of("vee")].stun == 0


def test_a_pistol_is_my_gun_sooner_than_a_grapple_gun_is():
    game = game_of("neon")
    for line in "add character Kai hp 5 rez 5", "give Kai street Pistol", "give Kai street Grapple Gun":
        game.send_line(line)
    assert game.send_line("Kai: shoot the lock with my gun").entry.command.gear == "Pistol"
    assert game.send_line("Kai gives Max his gun").entry.command.gear == "Pistol"


def test_everyone_is_not_paid_where_that_would_include_the_foes():
    game = game_of("universes")
    with (
        pytest.raises(Refusal, match="the party"),
        understanding(game.rules, game.run, GM, None, "everyone gets 3 karma", [game.id_of("Vee")]),
    ):
        pass


def test_the_command_after_a_piece_of_story_is_offered():
    with refused("invalid") as caught:
        game_of("cp2020").send_line("Vee mutters a prayer and shoots Max")
    assert caught.value.choices[0].value == "Vee shoots Max"


def test_an_exclamation_is_passed_over_but_stays_in_a_note():
    game = game_of("cp2020")
    assert game.send_line("screw it, Vee shoots Max").entry.command.target == game.id_of("Max")
    assert game.send_line("note The job is done, nice work").entry.command.text == "The job is done, nice work"
    with refused("invalid"):
        game.send_line("well done!")


def test_one_of_a_pack_is_not_the_whole_pack():
    game = game_of("universes")
    game.send({"type": "universes.buy_gear", "character": "Vee", "item": {"name": "Stim Patch", "uses": 3}})
    with refused("ambiguous", "all of its uses"):
        game.send_line("Vee gives Oda a stim patch")
    game.send_line("Vee uses 2 stim patches")
    game.send_line("Vee gives Oda a stim patch")
    assert "Stim Patch" in [it.name for it in game.scene.characters[game.id_of("Oda")].gear.values()]


def test_the_gms_he_is_the_only_one_who_is_asked():
    game = game_of("universes")
    game.send_line("everyone fights")
    with pytest.raises(Refusal):
        game.send_line("she punches Oda")
    game.send_line("Max punches Oda")
    assert game.send_line("ok she keeps out of reach").entry.command.fight_back is False


@pytest.mark.parametrize(
    ("name", "line", "words"),
    [
        ("Six", "Max heals Six", "Six"),
        ("Fate", "give Fate cash", "Fate"),
        ("Fate", "fate does Max die", "fate"),
    ],
)
def test_a_name_that_is_also_a_word_is_not_guessed_at(name, line, words):
    game = game_of("neon")
    game.send_line(f'spawn guard "{name}"')
    with refused("ambiguous") as caught:
        game.send_line(line)
    assert line[slice(*caught.value.span)] == words


def test_fire_at_will_is_no_shot_at_will():
    game = game_of("cp2020")
    game.send_line("spawn ganger Will")
    with refused("ambiguous", "at will"):
        game.send_line("Vee fires at will")
    assert game.send_line("Vee fires at Will").entry.command.target == game.id_of("Will")


@pytest.mark.parametrize(
    ("typed", "name"), [("Juergen", "J\u00fcrgen"), ("the 2. guard", "Guard 2"), ("the 2\u00ba guard", "Guard 2")]
)
def test_names_are_found_as_other_languages_type_them(typed, name):
    game = game_of("neon")
    game.send_line("spawn guard J\u00fcrgen")
    game.send_line("spawn 2 guards")
    assert game.send_line(f"{typed} takes 1 damage").entry.command.character == game.id_of(name)


def test_a_sum_of_numbered_names_is_no_modifier():
    game = game_of("sr4")
    game.send_line("spawn 2 guards")
    with refused("ambiguous", "both of them"):
        game.send_line("guard 1+2 roll perception")
    assert game.send_line("guard 1 rolls perception +2").entry.command.modifiers[0].value == 2


def test_boxes_name_no_wound():
    game = game_of("universes")
    game.send_line("Vee takes 6 physical, no armour")
    assert game.send_line("heal Vee 1 physical box").entry.command.wound is None


def test_a_player_may_go_on_in_the_first_person():
    game = game_of("cp2020")
    assert game.send_line("awareness, I spend 1 luck", by=player(game.id_of("Vee"))).entry.command.luck == 1
