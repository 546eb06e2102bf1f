"""Cover: an SP over the zones that it hides, as the outermost layer."""

from shadowlog_domain.cp2020.scene import Scene
from shadowlog_domain.cp2020.sheet.anatomy import ZONES, Zone
from shadowlog_domain.cp2020.sheet.gear import Armor
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.kit import Choice, Cover, Refusal, spaced

_SP = {"wooden_door": 5, "car_door": 10, "steel_door": 20, "brick_wall": 25, "stone_wall": 30, "engine_block": 35}
COVERS = tuple(Choice(name, spaced(name)) for name in _SP)

_PARTS: dict[str, tuple[Zone, ...]] = {zone: (zone,) for zone in ZONES}
_PARTS |= {"arms": ("right_arm", "left_arm"), "legs": ("right_leg", "left_leg"), "all": ZONES}
COVER_PARTS = tuple(Choice(name, spaced(name)) for name in _PARTS)


def settled(punk: Punk, cover: Cover) -> Cover:
    """Unless told otherwise, it hides all but the head and the gun arm."""
    if isinstance(cover.value, str) and cover.value not in _SP:
        detail = f"Give cover as an SP, or as one of these: {', '.join(it.label for it in COVERS)}."
        raise Refusal("invalid", detail, field="cover", choices=COVERS)
    if any(part not in _PARTS for part in cover.hides):
        raise Refusal("invalid", f"What cover can hide is: {', '.join(map(spaced, _PARTS))}.", field="hides")
    shown = ("head", "left_arm" if punk.left_handed else "right_arm")
    hidden = {zone for part in cover.hides for zone in _PARTS[part]} or set(ZONES).difference(shown)
    return Cover(cover.value, tuple(zone for zone in ZONES if zone in hidden))


def cover_of(scene: Scene, character: str) -> Armor | None:
    """As a layer of hard armour. The neck is hidden when the head is."""
    if not (cover := scene.stance(character).cover):
        return None
    zones = tuple(zone for zone in ZONES if zone in cover.hides)
    sp = cover.value if isinstance(cover.value, int) else _SP[cover.value]
    return Armor(name="cover", sp=sp, covers=(*zones, "neck") if "head" in zones else zones, hard=True)
