"""Shadowrun: Universes, by Blade: tokens drawn in the lulls and spent in the action. See docs/rules/universes.md."""

from shadowlog_domain.kit import EachCharacter, RuleSet, Template, Timetable, Tour, read_data
from shadowlog_domain.universes import (
    actions,
    common,
    contacts,
    dying,
    effects,
    guards,
    healing,
    infiltration,
    missions,
    plans,
    pools,
    resting,
    social,
    wounds,
)
from shadowlog_domain.universes.characters import advancement, creation, edge, implants
from shadowlog_domain.universes.combat import blasts, defence, melee, moving, shooting, turns
from shadowlog_domain.universes.combat.fight import Fight
from shadowlog_domain.universes.from_chummer.sheet import CHUMMER
from shadowlog_domain.universes.gear import belongings, handing_over, options, supplies
from shadowlog_domain.universes.magic import counterspelling, services, spells, spirits, traditions
from shadowlog_domain.universes.matrix import admins, cybercombat, detection, fields, hacks, nodes
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.trials import helping, opposed, resolution, simple, tokens
from shadowlog_domain.universes.vehicles import chases, driving, drones, rounds

_SCHEDULE = Timetable(
    *map(EachCharacter, (dying.deaths, pools.expiries, hacks.expiries, simple.deadlines, effects.expiries)),
    effects.expiries_on_places,
)

UNIVERSES = RuleSet(
    id="universes",
    name="Shadowrun: Universes",
    summary="Roll your pools in the lulls, then spend tokens in the action and watch them run out.",
    revision=3,
    scene=Scene,
    tour=read_data(__name__, "tour.json", Tour),
    importers=(CHUMMER,),
    schedule=_SCHEDULE,
    fight=Fight(),
    belongings=handing_over.Possessions(),
    topics={
        "Combat": (shooting, melee, defence, guards, turns, moving, blasts, actions),
        "Tests": (simple, opposed, helping, resolution, tokens),
        "Pools": (pools, resting),
        "Magic": (spells, counterspelling, spirits, services, traditions),
        "Matrix": (hacks, cybercombat, nodes, fields, detection, admins),
        "Talking": (social, contacts),
        "The job": (infiltration, plans, missions),
        "Vehicles and drones": (driving, chases, rounds, drones),
        "Wounds and effects": (wounds, dying, healing, effects),
        "Gear": (belongings, handing_over, supplies, options, common),
        "Characters": (creation, advancement, implants, edge),
    },
    recommended_options={"refills_take_rest": True},
    templates=read_data(__name__, "templates.json", tuple[Template, ...]),
)
