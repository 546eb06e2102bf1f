"""House rules for Shadowrun, 4th edition: movement, training and addiction. See docs/rules/sr4.md."""

from shadowlog_domain.kit import RuleSet, Template, Tour, read_data
from shadowlog_domain.sr4 import (
    belongings,
    characters,
    edge,
    extended,
    fight,
    initiative,
    movement,
    success,
    wounds,
)
from shadowlog_domain.sr4.addiction import cravings, doses, effects, ladder, programs, timed_use
from shadowlog_domain.sr4.from_chummer import CHUMMER
from shadowlog_domain.sr4.scene import Scene
from shadowlog_domain.sr4.schedule import schedule
from shadowlog_domain.sr4.training import courses, learning, trainers

SR4 = RuleSet(
    id="sr4",
    name="Shadowrun 4 house rules",
    summary="Dice pools and glitches, with movement by the pass, and training and addiction on the game clock.",
    revision=3,
    scene=Scene,
    tour=read_data(__name__, "tour.json", Tour),
    importers=(CHUMMER,),
    topics={
        "Tests": (success, edge, extended),
        "Movement": (movement, initiative),
        "Damage": (wounds,),
        "Addiction": (doses, timed_use, cravings, effects, ladder, programs),
        "Training": (trainers, courses, learning),
        "Characters": (characters, belongings),
    },
    templates=read_data(__name__, "templates.json", tuple[Template, ...]),
    recommended_options={"street_drugs": True, "talent_required": True, "no_work_while_down": True},
    schedule=schedule,
    fight=fight.Passes(),
    belongings=belongings.NuyenAndTutorsofts(),
)
