"""Cyberpunk 2020 with a set of house rules. See docs/rules/cp2020.md."""

from shadowlog_domain.cp2020.checks import lighting, luck, rolling, skills
from shadowlog_domain.cp2020.clinic import cyberware, medicine, surgery
from shadowlog_domain.cp2020.combat import (
    actions,
    exchange,
    firefight,
    fumbles,
    grenades,
    gunfire,
    handling,
    holding,
    lasers,
    melee,
    moving,
    rounds,
    shooting,
    suppression,
    zones,
)
from shadowlog_domain.cp2020.dues import schedule
from shadowlog_domain.cp2020.foundry.actor import FOUNDRY
from shadowlog_domain.cp2020.harm import (
    blasts,
    conditions,
    course,
    cyberlimbs,
    damage,
    hits,
    injuries,
    reprieve,
    saves,
    wounds,
)
from shadowlog_domain.cp2020.scene import Scene
from shadowlog_domain.cp2020.street import belongings, cash, characters, contacts, creation, giving, shopping
from shadowlog_domain.kit import RuleSet, Template, Tour, read_data

CP2020 = RuleSet(
    id="cp2020",
    name="Cyberpunk 2020 (house rules)",
    summary="Stat, skill and a d10, with recoil, 3d6 hit locations and wounds that bleed. One command settles a shot.",
    revision=3,
    scene=Scene,
    tour=read_data(__name__, "tour.json", Tour),
    topics={
        "Weapons": (handling, holding, lasers),
        "Attacks": (shooting, gunfire, suppression, zones, grenades, melee, exchange, fumbles),
        "Rounds": (actions, moving, rounds, firefight),
        "Checks": (skills, rolling, luck, lighting),
        "Wounds": (medicine, damage, hits, wounds, reprieve, injuries, saves, blasts, conditions, course),
        "Cyberware": (cyberware, surgery, cyberlimbs),
        "Gear": (belongings, shopping, giving),
        "Street": (cash, contacts),
        "Characters": (creation, characters),
    },
    fight=firefight.Firefight(),
    belongings=giving.Pockets(),
    importers=(FOUNDRY,),
    templates=read_data(__name__, "templates.json", tuple[Template, ...]),
    recommended_options={"enforce_turn_order": True},
    schedule=schedule,
)
