"""Cyberpunk 2020 with a set of house rules. See docs/rules/cp2020.md."""

from shadowlog_domain.cp2020.checks import luck, rolling
from shadowlog_domain.cp2020.combat import holding
from shadowlog_domain.cp2020.dues import schedule
from shadowlog_domain.cp2020.harm import blasts, conditions, course, damage, hits, injuries, saves, wounds
from shadowlog_domain.cp2020.scene import Scene
from shadowlog_domain.cp2020.street import belongings, characters
from shadowlog_domain.kit import RuleSet

CP2020 = RuleSet(
    id="cp2020",
    name="Cyberpunk 2020 (house rules)",
    summary="Stat, skill and a d10, with recoil, 3d6 hit locations and wounds that bleed. One command settles a shot.",
    revision=1,
    scene=Scene,
    topics=(
        characters,
        belongings,
        rolling,
        luck,
        holding,
        damage,
        hits,
        wounds,
        injuries,
        saves,
        blasts,
        conditions,
        course,
    ),
    schedule=schedule,
)
