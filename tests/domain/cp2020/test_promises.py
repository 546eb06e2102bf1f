from shadowlog_domain import testing
from shadowlog_domain.cp2020 import CP2020
from tests.support.promises import Documented


class TestPromises(Documented, testing.PlayPromises):
    rules = CP2020
    shown_by_example = (
        "cp2020.buy.supplied",
        "cp2020.check.reaction",
        "cp2020.suppress.support",
        "cp2020.take_wounds.death_save",
    )
