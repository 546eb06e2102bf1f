"""Using cyberware and chips."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from shadowlog_domain.cp2020.choices import Actor, owned
from shadowlog_domain.cp2020.combat.holding import lose_grip
from shadowlog_domain.cp2020.harm.conditions import able, able_or_helped, afflict
from shadowlog_domain.cp2020.headlines import Aftermath, Consequence
from shadowlog_domain.cp2020.revisions import Changes
from shadowlog_domain.cp2020.scene import ROUND, Scene, SheetEvent
from shadowlog_domain.cp2020.sheet.folding import MAX_TALLY_R1
from shadowlog_domain.cp2020.sheet.gear import Device, Item, changing
from shadowlog_domain.cp2020.sheet.punk import Lesson, Punk, possession
from shadowlog_domain.cp2020.sheet.stats import stat_for
from shadowlog_domain.kit import (
    HOUR,
    MINUTE,
    Asking,
    CharacterId,
    Command,
    Cost,
    Name,
    Offer,
    Refusal,
    Table,
    about,
    d6,
    duration,
    one_of,
    parse,
)


def _switchable(device: Device) -> bool:
    return "kaze" not in device.effects and "firewire" not in device.effects


def _idle_chips(punk: Punk) -> list[Item]:
    settling = {lesson.chip for lesson in punk.chipping}
    return [item for item in punk.items if item.skill and not item.chipped_in and item.name not in settling]


class Switch(Command[Scene], tag="cp2020.switch"):
    """Switch an implant on or off, or put an item on or aside. Kaze and Firewire hardwiring have no switch."""

    role = "player"
    also_called = ("switch on", "turn_on|activate", "switch_off|turn_off|deactivate {active=false}")

    character: Annotated[CharacterId, about("Whose it is.")]
    name: Annotated[
        Name,
        one_of(owned(lambda punk: (*punk.cyberware, *punk.items))),
        about("Which implant or item.", label="Device"),
    ]
    active: Annotated[bool, about("Whether it goes on or off.", label="On")] = True

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        for device in (*punk.cyberware, *punk.items) if (punk := asking.actor()) else ():
            if not device.active and _switchable(device):
                yield Offer(f"Switch on the {device.name}", {"name": device.name})
        if punk and any(
            device.active and device.effects and _switchable(device) for device in (*punk.cyberware, *punk.items)
        ):
            yield Offer("Turn off", {"active": False})

    def play(self, table: Table[Scene]) -> None:
        punk = able_or_helped(table, self.character)
        device = possession(punk, (*punk.cyberware, *punk.items), self.name, "implant or item", "name")
        if not _switchable(device):
            raise Refusal("against_the_rules", f"{device.name} cannot be switched.", field="name")
        table.emit(Switched(punk.id, device.name, self.active))
        lose_grip(table, punk)


class Switched(SheetEvent, tag="cp2020.switched"):
    seen_by = "owner"

    name: str
    active: bool

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return replace(
            punk,
            cyberware=changing(punk.cyberware, self.name, lambda ware: replace(ware, active=self.active)),
            items=changing(punk.items, self.name, lambda item: replace(item, active=self.active)),
        )

    def told(self, name: str) -> str:
        return f"{name}'s {self.name} is {'on' if self.active else 'off'}."


class Boost(Command[Scene], tag="cp2020.boost"):
    """Fire an adrenal booster: +1 REF, +2 to stun saves and no fatigue felt, for 1d6+2 turns.

    It can be used once a minute, and each use adds 1d6 fatigue. That is -1 to checks for every 4 points or part of 4,
    until 8 hours after the last use.
    """

    role = "player"
    titled = "Fire the adrenal booster"
    also_called = ("activate|trigger|use|fire|pop|hit [adrenal] booster",)

    character: Actor

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (punk := asking.actor()) and punk.boost("adrenal_booster"):
            yield Offer()

    def play(self, table: Table[Scene]) -> None:
        punk = able(table, self.character)
        if not punk.boost("adrenal_booster"):
            raise Refusal("unknown_id", f"{punk.name} has no adrenal booster.", field="character")
        if "adrenal_cooldown" in punk.conditions:
            raise Refusal("too_soon", "The adrenal booster needs a minute between uses.", field="character")
        rounds = table.roll_formula("adrenaline", parse("1d6+2"), by=punk, seen_by="owner")
        afflict(table, punk.id, "adrenaline", rounds * ROUND)
        afflict(table, punk.id, "adrenal_cooldown", MINUTE)
        (points,) = table.roll("fatigue", d6(), by=punk, seen_by="owner")
        table.emit(Fatigued(punk.id, points, 8 * HOUR if table.has(Changes.FATIGUE_TIRES) else None))


class Fatigued(Aftermath, tag="cp2020.fatigued"):
    seen_by = "owner"

    points: int
    lasts: int | None = None

    def change(self, punk: Punk, scene: Scene) -> Punk:
        rested_at = scene.clock + self.lasts if self.lasts else punk.rested_at
        return replace(punk, fatigue=min(punk.fatigue + self.points, MAX_TALLY_R1), rested_at=rested_at)

    def told(self, name: str) -> str:
        return f"{name} gains {self.points} fatigue."

    def consequences(self) -> Iterable[Consequence]:
        yield Consequence("fatigue", "fatigue", self.points, "fatigue")

    def spends(self) -> Iterable[Cost]:
        yield Cost(self.points, "fatigue point")


class Rested(Aftermath, tag="cp2020.rested"):
    seen_by = "owner"

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return replace(punk, fatigue=0, rested_at=None)

    def told(self, name: str) -> str:
        return f"{name}'s fatigue wears off."

    def consequences(self) -> Iterable[Consequence]:
        yield Consequence("fatigue", "rested")


class ChipIn(Command[Scene], tag="cp2020.chip_in"):
    """Start using a skill chip or a Skip, whose level then takes the place of the character's own.

    A chip for a REF skill is APTR, and works after 2 hours a level. All others, tech skills included, are MRAM and
    work at once.
    """

    role = "player"

    character: Actor
    chip: Annotated[Name, one_of(owned(_idle_chips)), about("Which chip.")]

    def play(self, table: Table[Scene]) -> None:
        punk = able(table, self.character)
        chip = possession(punk, (item for item in punk.items if item.skill), self.chip, "chip")
        if chip.chipped_in or any(lesson.chip == chip.name for lesson in punk.chipping):
            raise Refusal("invalid", f"{punk.name} has the {chip.name} in already.", field="chip")
        if stat_for(chip.skill, chip.stat) == "ref":
            table.emit(ChippingBegun(punk.id, chip.name, 2 * HOUR * chip.level))
        else:
            table.emit(ChippedIn(punk.id, chip.name))


class ChippingBegun(SheetEvent, tag="cp2020.chipping_begun"):
    seen_by = "owner"

    chip: str
    ms: int

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return replace(punk, chipping=(*punk.chipping, Lesson(self.chip, scene.clock + self.ms)))

    def told(self, name: str) -> str:
        return f"{name} slots the {self.chip}, which will take {duration(self.ms)} to chip in."


class ChippedIn(SheetEvent, tag="cp2020.chipped_in"):
    seen_by = "owner"

    chip: str

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return replace(
            punk,
            items=changing(punk.items, self.chip, lambda item: replace(item, chipped_in=True)),
            chipping=tuple(lesson for lesson in punk.chipping if lesson.chip != self.chip),
        )

    def told(self, name: str) -> str:
        return f"{name}'s {self.chip} is working."
