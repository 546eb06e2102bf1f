"""A sheet whose file is imported again. The file says who they are, and the run what has happened to them."""

from collections.abc import Collection

from msgspec.structs import replace

from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.values import MAX_LISTED, MAX_SKILLS

_KEPT = "physical stun nuyen karma tasks searches trainers tutorsofts courses habits programs overdose_risk edge_spent"


def refiled(old: Runner, new: Runner) -> Runner:
    """Training only raises a skill and burnout only takes Essence, so the figure that has gone further stands."""
    met = sorted(new.contacts.keys() - old.contacts.keys())
    return replace(
        new,
        **{field: getattr(old, field) for field in _KEPT.split()},
        essence_hundredths=min(old.essence_hundredths, new.essence_hundredths),
        skills=_higher(old.skills, new.skills, new.knowledge),
        knowledge=_higher(old.knowledge, new.knowledge, new.skills),
        contacts=old.contacts | {id: new.contacts[id] for id in met[: MAX_LISTED - len(old.contacts)]},
    )


def _higher(old: dict[str, int], new: dict[str, int], elsewhere: Collection[str]) -> dict[str, int]:
    skills = [*sorted(new), *sorted(old.keys() - new.keys() - set(elsewhere))]
    return {skill: max(old.get(skill, 0), new.get(skill, 0)) for skill in skills[:MAX_SKILLS]}
