"""The words that may describe where, what or whom, and change no figure in any game.

They are listed, since a word that is not known, such as "blind" or "unsoaked", may be meant to count.
"""

from collections.abc import Sequence

from shadowlog_domain.core.lines.action_verbs import starts_an_action
from shadowlog_domain.core.lines.tokens import Token, stems_of
from shadowlog_domain.core.lines.vocabulary import ARTICLES, PREPOSITIONS

_PLACES = """
    aisle alley alleyway apartment arcade area atrium balcony bank bar basement bay block booth bridge building ceiling
    cellar checkpoint city clinic club compound corner corridor courtyard deck district ditch dock door doorway drain
    duct edge elevator entrance escape exit facility fence floor garage gantry gap garden gate ground hall hallway
    hangar hatch highway hole hospital hotel house kitchen lab ladder landing ledge lift lobby lot market neighborhood
    neighbourhood office park passage path pier pit place platform plaza rail railing ramp river road roof rooftop room
    safehouse sewer shaft shop sidewalk side skylight stage staircase stair stairwell stall station store street subway
    tower town track tunnel vault vent walkway wall warehouse water way window yard
"""
_THINGS = """
    ambulance barrel barricade barrier beam bed bench bike bin board boat boulder box bus cabinet cable cage camera
    car cargo cart chair column console container couch counter crane crate cruiser debris desk drone dumpster engine
    forklift fountain furniture generator glass hood kiosk limo lock locker machine machinery maglock pallet panel pile
    pillar pipe planter rack rock rope rubble sandbag scaffolding sedan server shelf shelves sofa stack statue table
    tank taxi terminal trailer train trash tree truck van vehicle wire wreck wreckage
"""
_HARM = """
    acid arm blast blow bomb bullet burn collapse collision crash cut drop electricity explosion fall fire flame
    flashbang fog fume gas grenade heat ice impact knife leg mine poison punch rain ricochet shock shot shrapnel smoke
    taser toxin trap turret wind
"""
_DEALINGS = """
    ambush ammo beer bill bribe chip clue data deal dinner drink food fuel gear gossip hit info information intel job
    jump lead medkit news noise price rate reagent rent repair ride rumour run share shipment sign supply tab trouble
    work
"""
_PEOPLE = """
    agent barman bartender boss bouncer captain clerk cop courier crowd dealer doc doctor doorman driver dude enforcer
    exec fixer gang ganger girl goon guard guy healer kid lady man medic medtech merc nurse officer paramedic patrol
    people pilot police punk receptionist ripperdoc security sentry shooter sniper soldier suit surgeon thug watchman
    woman yakuza
"""
_QUALITIES = """
    abandoned back bad best better big black broken burning burnt chain cheaper closest concrete dark east electric
    emergency empty exploding falling far front getaway high iron link loading local locked low main metal narrow
    nearby nearest north old open other overturned parked parking rear rusty service shipping small south steel stone
    tall vending west wooden wrecked
"""
_POINTING = "my his her their its our some this that 's it of about around up down across along past behind off near"
_PURPOSES = "ask find get hear learn look make notice recall remember see spot"
_WONDERING = "i we who what where know anything anyone"

PEOPLE = frozenset(_PEOPLE.split())
_NOUNS = PEOPLE.union(*(it.split() for it in (_PLACES, _THINGS, _HARM, _DEALINGS)))
_OTHERS = ARTICLES.union(_QUALITIES.split(), _POINTING.split(), PREPOSITIONS - {"with", "using", "as", "against"})
_FIRST_WORDS, _IN_A_PURPOSE = frozenset(_PURPOSES.split()), frozenset(_WONDERING.split())


def is_scenery(tokens: Sequence[Token]) -> bool:
    """Of the last token. Only the first may be a verb, as in "climb the fence"."""
    key, is_a_purpose = tokens[-1].key, tokens[0].key in _FIRST_WORDS
    if key in _OTHERS or _NOUNS.intersection(stems_of(key) if key.endswith("s") else (key,)):
        return True
    return is_a_purpose and key in _IN_A_PURPOSE if tokens[1:] else is_a_purpose or starts_an_action(tokens)
