"""From what got through to the boxes marked: Luck, BTM, the cap, and then area wounds and saves."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from shadowlog_domain.cp2020.checks.luck import spend_luck
from shadowlog_domain.cp2020.combat.zones import lift_fire
from shadowlog_domain.cp2020.harm.cyberlimbs import damage_limb
from shadowlog_domain.cp2020.harm.hits import Blow, locate
from shadowlog_domain.cp2020.harm.injuries import injure, severity_of
from shadowlog_domain.cp2020.harm.saves import Died, mortal_save, stun_save
from shadowlog_domain.cp2020.headlines import Aftermath, Consequence
from shadowlog_domain.cp2020.scene import Scene
from shadowlog_domain.cp2020.sheet.anatomy import BOXES, MORTAL, PARTS, WOUND_STATES, Location
from shadowlog_domain.cp2020.sheet.card import STUN_GAUGE, WOUNDS_GAUGE
from shadowlog_domain.cp2020.sheet.folding import BOXES_R1
from shadowlog_domain.cp2020.sheet.punk import LuckPlan, Punk
from shadowlog_domain.cp2020.sheet.stats import btm_of
from shadowlog_domain.kit import (
    Outcome,
    Table,
    Term,
    count_of,
    reckon,
)


def suffer(table: Table[Scene], character: str, blows: Sequence[Blow], plan: LuckPlan | None = None) -> None:
    """Takes the blows of one attack, with the victim's own plan for Luck unless there is another."""
    plan = plan or table.scene.punk(character).luck_plan
    for blow, luck in zip(blows, _share_out_luck(table, character, blows, plan.wounds), strict=True):
        punk = table.scene.punk(character)
        damage, limb = after_btm(punk, blow, luck), punk.cyberlimb(blow.location)
        boxes = min(damage, PARTS[blow.location].most) if blow.location and not limb else damage
        terms = (Term("Luck", -luck), Term("BTM", damage - (blow.points - luck)), Term("cap", boxes - damage))
        reckon(table, punk, "wound", (*blow.terms, *terms))
        shock = (Term("beam laser", -2 if blow.kind == "beam_laser" else 0), Term("thrown", blow.thrown or 0))
        if damage and blow.location:
            wound(table, character, blow.location, damage, plan, *shock)
        elif damage:
            _blast_wound(table, character, damage, plan)
        if blow.thrown is not None and (limb or not damage):
            stun_save(table, character, plan, *shock)
    lift_fire(table)


def after_btm(punk: Punk, blow: Blow, luck: int = 0) -> int:
    """Only a blunt hit can be shrugged off altogether."""
    if punk.cyberlimb(blow.location):
        return blow.points  # Metal has no body type.
    points = blow.points - luck
    return max(points - btm_of(punk.stats.body), 0 if blow.kind == "blunt" else min(points, 1))


def luck_can_save(punk: Punk, blow: Blow) -> int:
    """Luck never takes the last point of a wound."""
    return 0 if punk.dead or punk.cyberlimb(blow.location) else max(0, after_btm(punk, blow) - 1)


def _share_out_luck(table: Table[Scene], character: str, blows: Sequence[Blow], most: int) -> list[int]:
    """Each point comes off whichever blow is then the worst."""
    left = [luck_can_save(table.scene.punk(character), blow) for blow in blows]
    shares = [0] * len(blows)
    for _ in range(spend_luck(table, character, min(most, sum(left)), "wounds")):
        worst = left.index(max(left))
        left[worst] -= 1
        shares[worst] += 1
    return shares


def wound(table: Table[Scene], character: str, location: Location, damage: int, plan: LuckPlan, *more: Term) -> None:
    """Damage that nothing more will lessen. The cap limits the boxes, but not what the part suffers."""
    if limb := table.scene.punk(character).cyberlimb(location):
        damage_limb(table, character, limb, damage)
        return
    numb = PARTS[location].zone.endswith("leg") and table.scene.punk(character).suffers("shattered_spine")
    mark(table, Wounded(character, min(damage, PARTS[location].most), location=location))
    if severity := severity_of(table.scene.options, location, damage):
        injure(table, character, location, severity)
    if not numb:
        stun_save(table, character, plan, *more)
    mortal_save(table, character, plan, destroyed=severity in ("destroyed", "severed"))


def _blast_wound(table: Table[Scene], character: str, damage: int, plan: LuckPlan) -> None:
    """Half is stun, and an odd point real. Each 4 real points roll a location: once cripples it, twice destroys it."""
    real = damage - damage // 2
    mark(table, Wounded(character, real, stun_boxes=damage // 2))
    punk = table.scene.punk(character)
    struck = Counter(locate(table, punk) for _ in range(0 if punk.dead else real // 4))
    for location, times in struck.items():
        if limb := table.scene.punk(character).cyberlimb(location):
            damage_limb(table, character, limb, 4 * times)
        else:
            injure(table, character, location, "crippled" if times == 1 else "destroyed")
    stun_save(table, character, plan)
    mortal_save(
        table,
        character,
        plan,
        destroyed=any(times > 1 and not punk.cyberlimb(place) for place, times in struck.items()),
    )


class Marking(Aftermath):
    boxes: int

    def marked(self, punk: Punk) -> Punk:
        return replace(punk, wounds=min(BOXES_R1, punk.wounds + self.boxes))

    def consequences(self) -> Iterable[Consequence]:
        yield Consequence("wounds", "wound", self.boxes)

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("harm", "", target=self.character, amount=self.boxes, gauge=WOUNDS_GAUGE)


def mark(table: Table[Scene], event: Marking) -> None:
    """Marks the boxes, shows the table any change for the worse, and kills past the last."""
    before = table.scene.punk(event.character)
    table.emit(event)
    if before.dead:
        return
    if before.wounds + event.boxes > BOXES:
        table.emit(Died(before.id, "wounds"))
    elif (level := min(table.scene.punk(before.id).level, MORTAL)) > before.level:
        table.emit(Worsened(before.id, WOUND_STATES[level].removesuffix(" 0")))


class Wounded(Marking, tag="cp2020.wounded"):
    """A new wound undoes any treatment."""

    seen_by = "owner"

    stun_boxes: int = 0
    location: Location | None = None

    def change(self, punk: Punk, scene: Scene) -> Punk:
        stun_boxes = min(BOXES_R1, punk.stun_boxes + self.stun_boxes)
        return replace(self.marked(punk), stun_boxes=stun_boxes, care=None).restarted("rest", scene.clock)

    def told(self, name: str) -> str:
        stun = f" and {count_of(self.stun_boxes, 'stun box', 'stun boxes')}" if self.stun_boxes else ""
        return f"{name} takes {count_of(self.boxes, 'wound')}{stun}."

    def consequences(self) -> Iterable[Consequence]:
        yield from super().consequences()
        if self.stun_boxes:
            yield Consequence("stun", "stun box", self.stun_boxes, "stun boxes")

    def outcomes(self) -> Iterable[Outcome]:
        yield from super().outcomes()
        if self.stun_boxes:
            yield Outcome("harm", "", target=self.character, amount=self.stun_boxes, gauge=STUN_GAUGE)


class Worsened(Aftermath, tag="cp2020.worsened"):
    seen_by = "table"

    state: str

    def told(self, name: str) -> str:
        return f"{name}'s wounds are {self.state}."

    def consequences(self) -> Iterable[Consequence]:
        yield Consequence("state", self.state)

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result=self.state)
