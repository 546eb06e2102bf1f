"""The rule sets that this build referees."""

from shadowlog_domain.neon import NEON

RULESETS = {rules.id: rules for rules in (NEON,)}
