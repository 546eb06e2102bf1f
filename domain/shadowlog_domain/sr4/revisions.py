"""What each revision of these rules means. An old entry is folded and played again under its own."""

from shadowlog_domain.kit import DAY, SECOND, Change

# Revision 1's events fold through these figures, and through the skill groups, so none of them ever changes.
# A rule that needs another figure puts it in its event.
TURN = 3 * SECOND
WASTING_EVERY = 30 * DAY
MAX_NUYEN = 10**12
MAX_KARMA = 100_000
MAX_BOXES = 200
MAX_COUNTED = 100


class Changes(Change):
    BARS_THE_DEAD = 2, "The dead cannot resist, crave, be dosed, join a program or finish a course."
    LINKS_GROUPS = 2, "A group whose skills share an attribute needs none named."
    TIMES_PLAIN_DOSES = 2, "`lasts` counts on a dose with no bonuses."
    KNOWS_VR = 2, "VR needs no `kind`."
    NAMES_TRAINERS_BY_SKILL = 2, "A trainer with neither id nor name is called after their skill."
    NAMES_THE_SKILL_TESTED = 2, "A test records its skill."
    KEEPS_THE_LAST_TEST = 3, "A test records its ones, and is open to Edge until its character rolls again."
