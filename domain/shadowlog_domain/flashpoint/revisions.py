"""What old entries rely on."""

from shadowlog_domain.kit import Change

# Events fold within revision 1's limits for ever. A rule that wants others needs an event that holds them.
STUN_LIMIT_1 = 10
PHYSICAL_LIMIT_1 = 100
NUYEN_LIMIT_1 = 10**12
CONTACT_LIMIT_1 = 3


class Changes(Change):
    BARS_THE_DEAD = 2, "The dead ask for no reward."
    ALWAYS_GIVES_REASONS = 2, "The staffer's `reason` for a reward is told, veto or not."
