"""The rule sets that this build referees."""

from shadowlog_domain.cp2020 import CP2020
from shadowlog_domain.flashpoint import FLASHPOINT
from shadowlog_domain.neon import NEON
from shadowlog_domain.sr4 import SR4
from shadowlog_domain.universes import UNIVERSES

RULESETS = {rules.id: rules for rules in (UNIVERSES, NEON, FLASHPOINT, SR4, CP2020)}
