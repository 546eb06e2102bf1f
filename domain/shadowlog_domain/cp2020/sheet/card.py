"""The sheet as it is served and drawn."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from msgspec.structs import asdict

from shadowlog_domain.cp2020.sheet.anatomy import BOXES, PARTS, SERIOUS, WOUND_STATES, ZONES, Zone
from shadowlog_domain.cp2020.sheet.currency import money
from shadowlog_domain.cp2020.sheet.effective import contact_points, effective, initiative_dice
from shadowlog_domain.cp2020.sheet.gear import LIMB_DESTROYED, Gun, MeleeWeapon
from shadowlog_domain.cp2020.sheet.layers import WEIGHT, encumbrance, zone_sp
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.cp2020.sheet.stats import STATS, Stat, btm_of, rating_of, skill_name
from shadowlog_domain.kit import Gauge, Section, about, capitalised, spaced

WOUNDS_GAUGE = "wounds-wounds"
STUN_GAUGE = "wounds-stun-boxes"


def limb_gauge(name: str) -> str:
    return "-".join(("wounds", *name.casefold().split()))


class Sheet(Punk, kw_only=True):
    """A sheet with the figures that follow from it."""

    effective_stats: Annotated[dict[Stat, int], about(label="Effective")]
    wound_state: str
    btm: Annotated[int, about(label="BTM")]
    sp: Annotated[dict[Zone, int], about(label="SP on the")]
    ev: Annotated[int, about(label="EV")]
    luck_left: int
    humanity: int
    fatigued: bool
    """Whether fatigue is felt. Adrenaline hides it."""
    initiative_dice: int
    contact_points: int

    @classmethod
    def of(cls, punk: Punk) -> "Sheet":
        return cls(
            **asdict(punk),
            effective_stats={stat: effective(punk, stat) for stat in STATS},
            wound_state="dead" if punk.dead else WOUND_STATES[punk.level],
            btm=btm_of(punk.stats.body),
            sp={zone: zone_sp(punk.armor, zone) for zone in ZONES},
            ev=encumbrance(punk.armor),
            luck_left=punk.luck,
            humanity=punk.humanity_left,
            fatigued=punk.fatigue > 0 and "adrenaline" not in punk.conditions,
            initiative_dice=initiative_dice(punk),
            contact_points=contact_points(punk),
        )

    def sections(self) -> Iterable[Section]:
        skills = {*self.skills, *(item.skill for item in self.items if item.skill and item.chipped_in)}
        yield Section("Wounds", tuple(self._health()))
        yield Section("Armour", tuple(map(self._zone, ZONES)))
        yield Section("Stats", tuple(self._stats()))
        yield Section("Reserves", tuple(self._reserves()))
        yield Section("Weapons", tuple(map(self._weapon, self.weapons)))
        yield Section(
            "Skills", tuple(Gauge("figure", skill_name(skill), self.skill(skill)) for skill in sorted(skills))
        )
        yield Section("Belongings", tuple(self._belongings()))

    def _health(self) -> Iterator[Gauge]:
        yield Gauge("boxes", "Wounds", self.wounds, BOXES, text=self.wound_state, row=4, id=WOUNDS_GAUGE)
        if self.stun_boxes:
            yield Gauge("tokens", "Stun boxes", self.stun_boxes, id=STUN_GAUGE)
        if self.wounds and not self.dead:
            untreated = "bleeding" if self.real_level >= SERIOUS else "untreated"
            yield Gauge("line", "Care", text=spaced(self.care or untreated))
        for ware in self.cyberware:
            if ware.limb:
                left = max(0, LIMB_DESTROYED - ware.damage)
                state = f"{spaced(ware.limb)}, {ware.limb_state}"
                yield Gauge("meter", ware.name, left, LIMB_DESTROYED, text=state, id=limb_gauge(ware.name))
        yield from _line("Conditions", map(spaced, sorted(self.conditions)))

    def _zone(self, zone: Zone) -> Gauge:
        injuries = (str(injury) for injury in self.injuries if PARTS[injury.location].zone == zone)
        return Gauge("location", capitalised(spaced(zone)), self.sp[zone], text=", ".join(injuries))

    def _stats(self) -> Iterator[Gauge]:
        for stat in STATS:
            now, whole = self.effective_stats[stat], rating_of(self.stats, stat)
            yield Gauge("figure", stat.upper(), now, None if now == whole else whole)
        yield Gauge("figure", "BTM", self.btm)
        yield Gauge("figure", "EV", self.ev)

    def _reserves(self) -> Iterator[Gauge]:
        yield Gauge("tokens", "Luck", self.luck_left, self.stats.luck)
        if self.cyberware or self.humanity_lost:
            psychosis = "cyberpsychosis" if self.cyberpsycho else ""
            yield Gauge("meter", "Humanity", self.humanity, 10 * self.stats.emp, text=psychosis)
        if self.fatigue:
            yield Gauge(
                "figure", "Fatigue", self.fatigue, text=f"-{self.weariness} to checks" if self.fatigued else "ignored"
            )
        if cash := self.cash_centimes:
            yield Gauge("line", "Cash", text=f"{money(cash)} ({money(cash, 'yen')}, {money(cash, 'rand')})")

    def _weapon(self, weapon: Gun | MeleeWeapon) -> Gauge:
        notes = {
            weapon.damage: True,
            "in hand": weapon.held,
            "dropped": any(thing.weapon == weapon.name and not thing.load for thing in self.dropped),
            "broken": weapon.broken,
        }
        if isinstance(weapon, MeleeWeapon):
            return Gauge("line", weapon.name, text=_those(notes))
        notes[f"recoil {weapon.recoil}"] = weapon.recoil is not None
        notes |= {f"{sum(weapon.spare.values())} spare": True, "jammed": weapon.jammed}
        return Gauge("meter", weapon.name, weapon.rounds_left, weapon.magazine, text=_those(notes))

    def _belongings(self) -> Iterator[Gauge]:
        worn = (f"{piece.name} ({WEIGHT.get(piece.build, 'clothing')})" for piece in self.armor if piece.worn)
        yield from _line("Wearing", worn)
        yield from _line("Cyberware", (ware.name + ("" if ware.active else " (off)") for ware in self.cyberware))
        yield from _line("Items", (item.name for item in self.items))
        yield from _line("Contacts", sorted(contact.name for contact in self.contacts.values()))
        yield from _line("Suppliers", (search.item for search in self.searches if search.ends_at is None))
        yield from _line("Looking for", (search.item for search in self.searches if search.ends_at is not None))


def _those(notes: Mapping[str, bool]) -> str:
    return ", ".join(note for note, holds in notes.items() if holds)


def _line(label: str, parts: Iterable[str]) -> Iterator[Gauge]:
    if text := ", ".join(parts):
        yield Gauge("line", label, text=text)
