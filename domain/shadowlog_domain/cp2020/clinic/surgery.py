"""Operations: putting in cyberware, and repairing what will not heal."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from msgspec.structs import replace

from shadowlog_domain.cp2020.checks.luck import require_luck
from shadowlog_domain.cp2020.checks.rolling import attempt
from shadowlog_domain.cp2020.clinic.medicine import Treated, require_alive
from shadowlog_domain.cp2020.harm.conditions import afflict, require_able
from shadowlog_domain.cp2020.harm.injuries import InjuryMended
from shadowlog_domain.cp2020.harm.wounds import Marking, mark
from shadowlog_domain.cp2020.headlines import Aftermath, Consequence
from shadowlog_domain.cp2020.revisions import Changes, refuse_idle
from shadowlog_domain.cp2020.scene import Scene, SheetEvent, require_another
from shadowlog_domain.cp2020.sheet.anatomy import LIMBS, ORGANS, InjuryKind, Location, is_part_of
from shadowlog_domain.cp2020.sheet.currency import centimes_of
from shadowlog_domain.cp2020.sheet.effective import skill_terms
from shadowlog_domain.cp2020.sheet.folding import MAX_TALLY_R1
from shadowlog_domain.cp2020.sheet.gear import Armor, Livre, Tier, Ware
from shadowlog_domain.cp2020.sheet.printed import humanity_cost
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.cp2020.sheet.stats import LuckPoints
from shadowlog_domain.cp2020.street.belongings import named_apart, require_wearable
from shadowlog_domain.cp2020.street.cash import charge
from shadowlog_domain.cp2020.street.characters import implant_for
from shadowlog_domain.kit import (
    HOUR,
    Asking,
    CharacterId,
    Choice,
    Command,
    Notation,
    Outcome,
    Refusal,
    Table,
    about,
    count_of,
    listing,
    one_of,
    parse,
    spaced,
)


class _Operation(NamedTuple):
    hours: int
    damage: str
    fee: int
    difficulty: int


_OPERATIONS: dict[Tier, _Operation] = {
    "N": _Operation(1, "1", 0, 10),
    "M": _Operation(2, "1d6+1", 500, 15),
    "MA": _Operation(4, "2d6+1", 1500, 20),
    "CR": _Operation(6, "3d6+1", 2500, 25),
}


class Surgery(Command[Scene], kw_only=True):
    character: Annotated[CharacterId, about("The patient.")]
    surgeon: Annotated[
        CharacterId | None, about("Someone who must roll for it, and takes no fee. A clinic never fails.")
    ] = None
    luck: Annotated[LuckPoints, about("The surgeon's Luck to spend, for +2 a point.")] = 0
    free: Annotated[bool, about("Whether someone else is paying.")] = False

    def operate(self, table: Table[Scene], tier: Tier, price: int, what: str) -> bool:
        """Says whether it worked. The money is spent and the damage done either way."""
        patient, operation = table.scene.punk(self.character), _OPERATIONS[tier]
        require_alive(patient, "character")
        surgeon = table.target(self.surgeon, "surgeon") if self.surgeon else None
        refuse_idle(table, "luck", self.luck and not surgeon, "Only a named surgeon can spend Luck on it.")
        if surgeon:
            require_another(surgeon, patient.id, "surgeon")
            require_able(surgeon, "surgeon")
            require_luck(surgeon, self.luck)
            if not surgeon.skill("medical_tech"):
                raise Refusal("against_the_rules", f"{surgeon.name} has no Medical Tech.", field="surgeon")
        if not self.free:
            charge(table, patient, centimes_of(price + (0 if surgeon else operation.fee)), what, "free")
        worked = True
        if surgeon:
            terms = skill_terms(surgeon, "medical_tech")
            worked = attempt(table, surgeon.id, "surgery", terms, operation.difficulty, self.luck).made
        afflict(table, patient.id, "in_surgery", operation.hours * HOUR)
        damage = table.roll_formula("surgery_damage", parse(operation.damage), by=patient, seen_by="owner")
        mark(table, OperatedOn(patient.id, damage, tier))
        if table.scene.punk(patient.id).dead:
            return False
        table.emit(Treated(patient.id, "medical_tech"))
        return worked


class OperatedOn(Marking, tag="cp2020.operated_on"):
    seen_by = "owner"

    tier: Tier

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return self.marked(punk)

    def told(self, name: str) -> str:
        return f"Surgery of code {self.tier} costs {name} {count_of(self.boxes, 'wound')}."


def lose_humanity(table: Table[Scene], character: str, notation: str) -> None:
    before = table.scene.punk(character)
    whole, half = humanity_cost(notation)
    points = table.roll_formula("humanity_loss", whole, by=before, seen_by="owner")
    if points > 0 or half:
        table.emit(HumanityLost(character, points, half))
        if before.humanity_left and not table.scene.punk(character).humanity_left:
            table.emit(WentCyberpsycho(character))


class HumanityLost(Aftermath, tag="cp2020.humanity_lost"):
    seen_by = "owner"

    points: int
    half: bool = False
    """Half a point more, which waits for a second half."""

    def change(self, punk: Punk, scene: Scene) -> Punk:
        carried, odd = divmod(punk.half_point_lost + self.half, 2)
        lost = min(punk.humanity_lost + self.points + carried, MAX_TALLY_R1)
        return replace(punk, humanity_lost=lost, half_point_lost=bool(odd))

    def told(self, name: str) -> str:
        return f"{name} loses {self.points}{'.5' * self.half} Humanity."

    def consequences(self) -> Iterable[Consequence]:
        if self.points:
            yield Consequence("humanity", "Humanity lost", self.points, "Humanity lost")
        if self.half:
            yield Consequence("half points", "half point of Humanity lost", 1, "half points of Humanity lost")


class WentCyberpsycho(Aftermath, tag="cp2020.went_cyberpsycho"):
    seen_by = "owner"

    def told(self, name: str) -> str:
        return f"{name}'s EMP is gone: cyberpsychosis."

    def consequences(self) -> Iterable[Consequence]:
        yield Consequence("mind", "cyberpsychosis")

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result="cyberpsycho")


class Install(Surgery, tag="cp2020.install", kw_only=True):
    """Implant cyberware: its price and the surgeon's fee, hours on the table, the surgery's damage and Humanity loss.

    Neuralware takes surgery one code worse than its book says. Kaze, Chasseur and Firewire hardwiring have their own
    price, loss and code, and a body takes one of them. `armor` is the layer that skinweave or plating gives.
    """

    titled = "Install cyberware"

    ware: Annotated[Ware, about("The implant.")]
    armor: Annotated[Armor | None, about("The layer of armour that it gives, if any.", label="Armour")] = None

    def play(self, table: Table[Scene]) -> None:
        punk = table.target(self.character)
        ware, layer = implant_for(punk, self.ware, "ware"), None
        if self.armor:
            if not self.armor.implanted:
                raise Refusal("invalid", "Its build must be skinweave, subdermal or body plating.", field="armor/build")
            taken = {thing.name.casefold() for thing in (*punk.belongings(), ware)}
            layer = named_apart(replace(self.armor, worn=True), taken)
            require_wearable((layer, *punk.armor), "armor")
        if self.operate(table, ware.surgery, ware.cost() + (layer.cost() if layer else 0), ware.name):
            _implant(table, punk, ware, layer)
            lose_humanity(table, punk.id, ware.humanity_loss)


def _implant(table: Table[Scene], punk: Punk, ware: Ware, layer: Armor | None = None) -> None:
    """A cyberlimb does away with the injuries of the part that it replaces."""
    table.emit(Implanted(punk.id, ware, layer))
    for injury in table.scene.punk(punk.id).injuries:
        if ware.limb and is_part_of(injury.location, ware.limb):
            table.emit(InjuryMended(punk.id, injury.kind, injury.location))


class Implanted(SheetEvent, tag="cp2020.implanted"):
    seen_by = "owner"

    ware: Ware
    armor: Armor | None

    def change(self, punk: Punk, scene: Scene) -> Punk:
        layers = sorted((*punk.armor, self.armor), key=lambda piece: not piece.implanted) if self.armor else punk.armor
        return replace(punk, cyberware=(*punk.cyberware, self.ware), armor=tuple(layers))

    def told(self, name: str) -> str:
        return f"{name} has {self.ware.name} implanted."


Method = Literal["surgery", "body_bank", "vat_grown", "cyberware"]
_REPLACEMENTS: tuple[Method, ...] = ("body_bank", "vat_grown", "cyberware")
_MEANS: dict[Method, str] = {
    "surgery": "surgery",
    "body_bank": "a body bank",
    "vat_grown": "a vat-grown part",
    "cyberware": "cyberware",
}
_SENSES: tuple[InjuryKind, ...] = ("lost_right_eye", "lost_left_eye", "deaf", "blind")
_METHODS: dict[InjuryKind, tuple[Method, ...]] = {
    "shattered_spine": ("surgery", "cyberware"),
    "destroyed": _REPLACEMENTS,
    "severed": _REPLACEMENTS,
    **dict.fromkeys((*ORGANS, *_SENSES), _REPLACEMENTS),
}


def _repairable(asking: Asking[Scene]) -> list[Choice]:
    injuries = punk.injuries if (punk := asking.actor()) else ()
    return [Choice(injury.kind, str(injury)) for injury in injuries if injury.kind in _METHODS]


class Repair(Surgery, tag="cp2020.repair", kw_only=True):
    """Repair a shattered spine by surgery or cyberware, or replace an organ, a limb, eyes or ears.

    Replacements come from a body bank, a vat or a cyberware maker, at a `price` in Livre besides the fee. Unless
    `surgery` says otherwise, the code is MA for eyes and ears and CR for the rest.
    """

    titled = "Repair an injury"

    injury: Annotated[InjuryKind, one_of(_repairable), about("What to repair.")]
    method: Annotated[Method, about("How it is mended, or where the part comes from.")]
    location: Annotated[Location | None, about("Where, if there are several such injuries.")] = None
    price: Annotated[Livre, about("The price of the part.", unit="Lv")] = 0
    humanity_loss: Annotated[Notation, about("Its Humanity cost.")] = "0"
    surgery: Annotated[Tier | None, about("The surgery code, if not the usual one.")] = None

    def play(self, table: Table[Scene]) -> None:
        punk = table.target(self.character)
        humanity_cost(self.humanity_loss, "humanity_loss")
        matching = (old for old in punk.injuries if old.kind == self.injury and self.location in (None, old.location))
        if not (injury := next(matching, None)):
            raise Refusal("unknown_id", f"{punk.name} has no such injury.", field="injury")
        if self.method not in (methods := _METHODS.get(injury.kind, ())):
            ways = (
                f"It takes {listing((_MEANS[method] for method in methods), 'or')}." if methods else "No operation can."
            )
            raise Refusal("against_the_rules", f"That will not mend the {injury}. {ways}", field="method")
        tier = self.surgery or ("MA" if injury.kind in _SENSES else "CR")
        limb, ware = next((limb for limb in LIMBS if limb == injury.location), None), None
        if limb and self.method == "cyberware" and table.has(Changes.REPLACEMENT_LIMBS_ARE_CYBERLIMBS):
            name = spaced(limb).replace(" ", " cyber")
            ware = Ware(name=name, limb=limb, price=self.price, humanity_loss=self.humanity_loss, surgery=tier)
            ware = implant_for(punk, ware, "method")
        if self.operate(table, tier, self.price, f"repair of the {injury}"):
            table.emit(InjuryMended(punk.id, injury.kind, injury.location))
            if ware:
                _implant(table, punk, ware)
            lose_humanity(table, punk.id, self.humanity_loss)
