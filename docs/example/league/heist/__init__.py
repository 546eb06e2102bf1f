"""Heist: a game small enough to read in a minute."""

from league.heist import jobs
from league.heist.scene import Scene
from shadowlog_domain.kit import RuleSet, Template, Tour, read_data

HEIST = RuleSet(
    id="heist",
    name="Heist",
    summary="Roll your cool in d6s. A 5 or a 6 cracks the job, and a miss costs a point of nerve.",
    revision=1,
    scene=Scene,
    topics=(jobs,),
    templates=(
        Template("burglar", "Burglar", "character", "A steady hand.", {"type": "heist.add_character", "cool": 3}),
        Template("rival", "Rival", "foe", "After the same vault.", {"type": "heist.add_character", "cool": 2}),
    ),
    tour=read_data(__name__, "tour.json", Tour),
)
