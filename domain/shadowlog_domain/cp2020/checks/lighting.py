"""Darkness and smoke, as the naked eye, lowlite and infrared see them."""

from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.cp2020.revisions import Changes
from shadowlog_domain.cp2020.scene import Light, Scene
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.kit import Asking, Command, Event, Names, Offer, Table, Term, about, listing, spaced

Lights = Annotated[tuple[Light, ...], Meta(max_length=6)]


class _Penalty(NamedTuple):
    eye: int
    lowlite: int
    infrared: int


_PENALTIES: dict[Light, _Penalty] = {
    "full_darkness": _Penalty(-8, -8, -2),
    "minimal_light": _Penalty(-6, -2, -1),
    "partial_light": _Penalty(-2, 0, -1),
    "light_smoke": _Penalty(-4, -4, -1),
    "heavy_smoke": _Penalty(-8, -8, -1),
    "thermal_smoke": _Penalty(-8, -8, -8),
}


def sight_terms(table: Table[Scene], punk: Punk, lighting: Sequence[Light] | None = None) -> list[Term]:
    """The one worst condition, seen through the best optics that the character has."""
    if punk.blind:
        return [Term("blind", _PENALTIES["full_darkness"].eye)]
    rows = [_PENALTIES[light] for light in (table.scene.lighting if lighting is None else lighting)]
    views = [min((row.eye for row in rows), default=0)]
    if punk.boost("lowlite"):
        views.append(min((row.lowlite for row in rows), default=0))
    if punk.boost("infrared"):
        views.append(min((row.infrared for row in rows), default=0))
    one_eyed = (punk.suffers("lost_right_eye") or punk.suffers("lost_left_eye")) and table.has(Changes.ONE_EYE_HINDERS)
    return [
        Term("lighting", max(views)),
        Term("one eye", -2 if one_eyed else 0),
        Term("dazzled", -3 if "dazzled" in punk.conditions else 0),
    ]


class SetLighting(Command[Scene], tag="cp2020.set_lighting"):
    """Say how dark or smoky it is, for every attack and Awareness check from now on.

    Only the worst condition counts. Fog and rain count as smoke. An empty list is good light.
    """

    also_called = (
        "lighting",
        "light|lights",
        "[it] [is] pitch_black|pitch_dark|total_darkness {lighting=full_darkness}",
        "it [is] <lighting>",
        "light go out {lighting=full_darkness}",
    )
    phrases = ("it [is] <lighting>",)

    lighting: Annotated[Lights, about("The darkness and smoke that there is. None is good light.")]

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer()
        if asking.scene.lighting:
            yield Offer("Good light", {"lighting": []})

    def play(self, table: Table[Scene]) -> None:
        table.emit(LightingSet(tuple(dict.fromkeys(self.lighting))))


class LightingSet(Event[Scene], tag="cp2020.lighting_set"):
    seen_by = "table"

    lighting: tuple[Light, ...]

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, lighting=self.lighting)

    def tell(self, names: Names) -> str:
        return f"There is {listing(map(spaced, self.lighting))}." if self.lighting else "The light is good."
