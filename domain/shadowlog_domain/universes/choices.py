"""What a command's fields can name, the likeliest first. It is told for free, so it holds only what the seat sees."""

from collections.abc import Callable, Iterable

from shadowlog_domain.kit import Asking, Choice, Offer, named, spaced, words
from shadowlog_domain.universes.state.basics import SKILLS
from shadowlog_domain.universes.state.gear import Gear, SkillImplant
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.world import Fighter, Racer

MAX_PARTY = 100

Lookup = Callable[[Asking[Scene]], list[Choice]]


def of_the_actor(listed: Callable[[Runner], Iterable[Choice]]) -> Lookup:
    return lambda asking: list(listed(runner)) if (runner := asking.actor()) else []


def offer_if(sensible: object, *offers: Offer) -> tuple[Offer, ...]:
    """With none given, it is the command as it stands."""
    return (offers or (Offer(),)) if sensible else ()


def has(asking: Asking[Scene], quality: Callable[[Runner], object]) -> bool:
    runner = asking.actor()
    return bool(runner and quality(runner))


def is_hacker(asking: Asking[Scene]) -> bool:
    return has(asking, lambda runner: runner.skill("hacking") > 0 or runner.skill("infosec") > 0)


def is_magician(asking: Asking[Scene]) -> bool:
    return has(asking, lambda runner: runner.attributes.magic)


def fighter(asking: Asking[Scene]) -> Fighter | None:
    runner = asking.actor()
    return asking.scene.fighter(runner.id) if runner else None


def racer(asking: Asking[Scene]) -> Racer | None:
    runner, chase = asking.actor(), asking.scene.chase
    return chase.racers.get(runner.id) if runner and chase else None


# People


def _people(asking: Asking[Scene], wanted: Callable[[Runner], object]) -> list[Choice]:
    cast = asking.scene.characters
    return [it for it in asking.characters() if it.value != asking.character and wanted(cast[str(it.value)])]


def is_placed(asking: Asking[Scene], character: str | None) -> bool:
    return bool(character and asking.scene.shows(character, asking.seat) and asking.scene.stance(character).at)


def _leader(asking: Asking[Scene], character: str) -> str:
    """A servant goes with its master, where the seat knows who that is."""
    scene = asking.scene
    master = scene.characters[character].master
    is_known = master and scene.is_played_by(character, asking.seat) and scene.shows(master, asking.seat)
    return master if master and is_known else character


def _is_ally(asking: Asking[Scene], other: str) -> bool:
    """Their sides decide. Where either has none, the players' characters stand together."""
    own = {*asking.seat.characters}
    if (actor := asking.actor()) is None:
        return _leader(asking, other) in own
    leaders = [_leader(asking, id) for id in (actor.id, other)]
    stance = asking.scene.stance
    ours, theirs = (
        stance(id).side or stance(leader).side for id, leader in zip((actor.id, other), leaders, strict=True)
    )
    if ours and theirs:
        return ours.casefold() == theirs.casefold()
    return leaders[0] == leaders[1] or {*own, *asking.party}.issuperset(leaders)


def opponents(asking: Asking[Scene]) -> list[Choice]:
    """Those who are up, in the fight and near come first. Allies are listed only behind a foe who is free to attack."""
    scene, actor = asking.scene, asking.actor()

    def unlikely(choice: Choice) -> tuple[int, ...]:
        other = scene.characters[str(choice.value)]
        metres = scene.metres_between(actor.id, other.id) if actor else None
        return not other.able, scene.fighter(other.id) is None, metres is None, metres or 0

    foes: list[Choice] = []
    allies: list[Choice] = []
    for choice in sorted(_people(asking, bool), key=unlikely):
        (allies if _is_ally(asking, str(choice.value)) else foes).append(choice)
    held_up = {id for prompt in scene.prompts_seen_by(asking.seat).values() for id in prompt.blocks}
    is_open = any(it.value not in held_up and scene.characters[str(it.value)].able for it in foes)
    return foes + allies if is_open else foes


def spell_targets(asking: Asking[Scene]) -> list[Choice]:
    """Foes for a spell that is resisted, and friends first for any other."""
    runner = asking.actor()
    spell = runner.spells.get(str(asking.given.get("spell"))) if runner else None
    if spell and not (spell.resisted_by or spell.damage):
        return sorted(asking.characters(), key=lambda it: not _is_ally(asking, str(it.value)))
    return opponents(asking)


def party(asking: Asking[Scene]) -> list[str]:
    """The players' living characters, without their servants."""
    seen = (it for it in asking.scene.cast() if asking.scene.shows(it.id, asking.seat))
    return [it.id for it in seen if it.id in asking.party and not (it.dead or it.spirit or it.drone)][:MAX_PARTY]


def team_first(asking: Asking[Scene]) -> list[Choice]:
    """The party, and then those who are up."""
    team, cast = party(asking), asking.scene.characters
    return sorted(asking.characters(), key=lambda it: (it.value not in team, not cast[str(it.value)].able))


def _servants(asking: Asking[Scene], wanted: Callable[[Runner], object]) -> list[Choice]:
    master = asking.actor()
    return _people(asking, lambda other: other.master == master.id and wanted(other)) if master else []


def own_spirits(asking: Asking[Scene]) -> list[Choice]:
    return _servants(asking, lambda servant: servant.spirit)


def own_drones(asking: Asking[Scene]) -> list[Choice]:
    return _servants(asking, lambda servant: servant.drone)


def controlled_drones(asking: Asking[Scene]) -> list[Choice]:
    return _servants(asking, lambda servant: servant.drone and servant.drone.control != "orders")


def helpers(asking: Asking[Scene]) -> list[Choice]:
    willing = {id for id, leader in asking.scene.offers.items() if leader == asking.character}
    return _people(asking, lambda other: other.id in willing) + own_drones(asking)


def banishable(asking: Asking[Scene]) -> list[Choice]:
    """Others' spirits before the banisher's own."""
    runner = asking.actor()
    if not runner or runner.spirit:
        return []
    gifts = {"spirit": runner.attributes.magic, "sprite": runner.attributes.resonance}
    found, own = _people(asking, lambda other: other.spirit and gifts[other.spirit.kind]), own_spirits(asking)
    return sorted(found, key=own.__contains__)


# Skills and pools


def skills(asking: Asking[Scene]) -> list[Choice]:
    own = runner.skills if (runner := asking.actor()) else {}
    return words(sorted({*SKILLS, *own}, key=lambda skill: (-own.get(skill, 0), skill)))


def social_skills(asking: Asking[Scene]) -> list[Choice]:
    pool_of = runner.pool_of if (runner := asking.actor()) else SKILLS.get
    return [it for it in skills(asking) if pool_of(str(it.value)) == "social"]


def pools(asking: Asking[Scene]) -> list[Choice]:
    """Those that a rest or an action refills: the ones that they have a skill for first, and then the emptiest."""
    if (runner := asking.actor()) is None:
        return []
    trained, quick = runner.trained_pools(), asking.scene.options.quick_pools
    useful = (it for it in runner.usable_pools() if it != "hacking" and (it in quick or not fighter(asking)))
    return words(sorted(useful, key=lambda pool: (pool not in trained, runner.tokens(pool))))


# Belongings


def _gear(runner: Runner, wanted: Callable[[Gear], object]) -> list[Choice]:
    """What is at hand first."""
    listed = sorted(runner.gear.items(), key=lambda it: (not it[1].at_hand, it[0]))
    return [Choice(id, gear.name) for id, gear in listed if wanted(gear)]


def gear(wanted: Callable[[Gear], object] = bool) -> Lookup:
    return of_the_actor(lambda runner: _gear(runner, wanted))


def to_handle(asking: Asking[Scene]) -> list[Choice]:
    """What is stowed if it is to be picked up, weapons first, and otherwise what is carried."""
    if asking.given.get("stowed") is not False:
        return gear()(asking)
    return gear(lambda it: it.stowed and it.weapon)(asking) + gear(lambda it: it.stowed and not it.weapon)(asking)


def _body(asking: Asking[Scene]) -> Runner | None:
    drones = controlled_drones(asking) if asking.given.get("through") else []
    return asking.scene.characters[str(drones[0].value)] if drones else asking.actor()


def guns(asking: Asking[Scene]) -> list[Choice]:
    """One that cannot fire now comes last, so that the modes on offer are those of one that can."""
    if (body := _body(asking)) is None:
        return []
    has_fired = bool((turn := fighter(asking)) and "single_shot" in turn.done)

    def is_idle(choice: Choice) -> bool:
        gear = body.gear[str(choice.value)]
        assert gear.arms
        is_spent = has_fired and gear.arms.modes == ("single_shot",)
        return not gear.at_hand or is_spent or gear.arms.least_physical > body.attribute("physical")

    return sorted(_gear(body, lambda it: it.arms and it.arms.modes), key=is_idle)


def blades(asking: Asking[Scene]) -> list[Choice]:
    return _gear(body, lambda it: it.arms and not it.arms.modes) if (body := _body(asking)) else []


def as_blades(asking: Asking[Scene]) -> list[Choice]:
    return _by_kind(asking, blades(asking), "blade")


def guns_by_kind(asking: Asking[Scene]) -> list[Choice]:
    return _by_kind(asking, guns(asking), "gun")


def _by_kind(asking: Asking[Scene], weapons: list[Choice], word: str) -> list[Choice]:
    """As in "my pistol"."""
    gear = body.gear if (body := _body(asking)) else {}
    models = [Choice(it.value, spaced(model)) for it in weapons if isinstance(model := gear[str(it.value)].weapon, str)]
    return [*(Choice(it.value, word) for it in weapons), *models]


def modes(asking: Asking[Scene]) -> list[Choice]:
    gun = body.gear.get(str(asking.given.get("weapon"))) if (body := _body(asking)) else None
    return words(gun.arms.modes) if gun and gun.arms else []


def _aids(runner: Runner) -> Iterable[Choice]:
    """A weapon is left out, since the one that is used always counts."""
    yield from _gear(runner, lambda it: (it.adjectives or it.bonuses) and not it.weapon)
    yield from (
        Choice(id, it.described) for id, it in sorted(runner.options.items()) if it.perk and it.perk.effect == "helps"
    )
    yield from (Choice(it.id, it.name) for it in runner.implanted(SkillImplant) if it.condition)


aids = of_the_actor(_aids)
vehicles = gear(lambda it: it.vehicle)
options = of_the_actor(lambda runner: (Choice(id, it.described) for id, it in sorted(runner.options.items())))
shortcuts = of_the_actor(
    lambda runner: (Choice(id, f"{it.pool} {it.rating}") for id, it in sorted(runner.shortcuts.items()))
)
implants = of_the_actor(lambda runner: (Choice(it.implant.id, it.implant.name) for it in runner.implants))
spells = of_the_actor(lambda runner: named(dict(sorted(runner.spells.items()))))
powers = of_the_actor(lambda runner: words(runner.spirit.powers if runner.spirit else ()))
programs = of_the_actor(lambda runner: named(dict(sorted(runner.programs.items()))))
fields = of_the_actor(lambda runner: (Choice(id, it.effect) for id, it in sorted(runner.resonance_fields.items())))
rumours = of_the_actor(lambda runner: (Choice(id, it.label) for id, it in sorted(runner.rumours.items())))
contacts = of_the_actor(lambda runner: named(dict(sorted(runner.known_contacts.items()))))
sustained = of_the_actor(lambda runner: (Choice(it.id, it.name) for it in runner.sustaining))
ties = of_the_actor(lambda runner: (Choice(tie, tie) for tie in runner.edge.ties))
philosophies = of_the_actor(lambda runner: (Choice(it, it) for it in runner.edge.implant_points))
wounds = of_the_actor(
    lambda runner: (Choice(it.id, f"{it.boxes}-box wound") for it in sorted(runner.wounds, key=lambda it: -it.boxes))
)


# The scene


def purposes(asking: Asking[Scene]) -> list[Choice]:
    written = [it.purpose for _, it in sorted(runner.programs.items())] if (runner := asking.actor()) else []
    return words(dict.fromkeys((*filter(None, written), "doors", "cameras", "alarms", "comms", "drones")))


def services(asking: Asking[Scene]) -> list[Choice]:
    node = asking.scene.nodes.get(str(asking.given.get("node")))
    return words(sorted(node.services)) if node else []


def plans(asking: Asking[Scene]) -> list[Choice]:
    return named(dict(sorted(asking.scene.plans.items())))


def obstacles(asking: Asking[Scene]) -> list[Choice]:
    listed = sorted(asking.scene.obstacles.items())
    return named({id: it for id, it in listed if not it.cleared and asking.character not in it.passed_by})


def effects(asking: Asking[Scene]) -> list[Choice]:
    """For the GM: the character's, or else all."""
    runner = asking.actor()
    bearers = [] if not asking.seat.sees_all else [runner] if runner else asking.scene.bearers()
    return list({it.id: Choice(it.id, it.name) for bearer in bearers for it in bearer.effects}.values())
