"""What each revision of these rules means. An old entry is folded and played again under its own."""

from typing import Any

from shadowlog_domain.kit import DAY, SECOND, Table

# Revision 1's events fold through these figures, and through the skill groups, so none of them ever changes.
# A rule that needs another figure puts it in its event.
TURN = 3 * SECOND
WASTING_EVERY = 30 * DAY
MAX_NUYEN = 10**12
MAX_KARMA = 100_000
MAX_BOXES = 200
MAX_COUNTED = 100


def _since_revision_2(table: Table[Any]) -> bool:
    return table.revision >= 2


bars_the_dead = _since_revision_2
"""Revision 1 let the dead resist, be dosed, crave, enter rehab and finish a course on an award of Karma."""
links_groups = _since_revision_2
"""Revision 1 asked for the attribute of a group, even if all of its skills share one."""
times_plain_doses = _since_revision_2
"""Revision 1 ignored how long a dose lasts if it had no bonuses."""
knows_vr = _since_revision_2
"""Revision 1 asked what kind of thing VR is."""
names_trainers_by_skill = _since_revision_2
"""Revision 1 called a trainer who had no name by their id, whatever it was."""
names_the_skill_tested = _since_revision_2
"""Revision 1 did not record which skill a test was of."""
