"""A quick 2d6 cyberpunk game in the World of Dungeons family. See docs/rules/neon.md."""

from shadowlog_domain.kit import RuleSet, Template, Tour, read_data
from shadowlog_domain.neon import actions, characters, fate, harm, stakes
from shadowlog_domain.neon.scene import Scene

NEON = RuleSet(
    id="neon",
    name="Neon 2d6",
    summary="Roll 2d6 and add the grade of your gear. Skills keep you from missing.",
    revision=1,
    scene=Scene,
    tour=read_data(__name__, "tour.json", Tour),
    topics={"Actions": (actions, stakes, fate), "Harm": (harm,), "Characters": (characters,)},
    belongings=characters.NeonBelongings(),
    templates=read_data(__name__, "templates.json", tuple[Template, ...]),
)
