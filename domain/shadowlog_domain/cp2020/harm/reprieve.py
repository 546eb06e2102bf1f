"""A pause between the damage and the wound, for a victim who wants to choose what Luck to spend."""

from collections.abc import Sequence

from shadowlog_domain.cp2020.checks.luck import require_luck
from shadowlog_domain.cp2020.harm.hits import Blow
from shadowlog_domain.cp2020.harm.wounds import after_btm, luck_can_save, suffer
from shadowlog_domain.cp2020.scene import Scene, SheetEvent
from shadowlog_domain.cp2020.sheet.anatomy import Location
from shadowlog_domain.cp2020.sheet.punk import LuckPlan
from shadowlog_domain.cp2020.sheet.stats import LuckPoints
from shadowlog_domain.kit import CharacterId, Command, Names, Prompt, PromptId, Table, answer, ask, listing, spaced


def suffer_or_ask(table: Table[Scene], character: str, blows: Sequence[Blow], plan: LuckPlan | None = None) -> None:
    """Lets a victim who asked for it see the damage before choosing what Luck to spend."""
    punk = table.scene.punk(character)
    busy = any(character in prompt.blocks for prompt in table.scene.prompts.values())
    avoidable = sum(luck_can_save(punk, blow) for blow in blows)
    if (plan or punk.luck_plan).ask and punk.luck and avoidable and not busy:
        damage = tuple(after_btm(punk, blow) for blow in blows)
        table.emit(WoundsForeseen(character, tuple(blow.location for blow in blows), damage))
        ask(table, character, Wounding(character, tuple(blows)), answers=(TakeWounds,))
    else:
        suffer(table, character, blows, plan)


class WoundsForeseen(SheetEvent, tag="cp2020.wounds_foreseen"):
    seen_by = "owner"

    locations: tuple[Location | None, ...]
    damage: tuple[int, ...]

    def told(self, name: str) -> str:
        places = (f"to the {spaced(location)}" if location else "from the blast" for location in self.locations)
        hits = (f"{points} {place}" for points, place in zip(self.damage, places, strict=True))
        return f"After BTM, {name} stands to take {listing(hits)}."


class Wounding(Prompt, tag="cp2020.wounding"):
    character: CharacterId
    blows: tuple[Blow, ...]

    def question(self, names: Names) -> str:
        return f"Does {names[self.character]} spend Luck against the wounds?"


class TakeWounds(Command[Scene], tag="cp2020.take_wounds"):
    """Take the wounds that are waiting, less 1 for each point of `luck`, and roll the saves.

    Luck never takes the last point of a hit. `stun_save` and `death_save` are the most to spend on each save.
    """

    role = "player"

    prompt: PromptId
    luck: LuckPoints = 0
    stun_save: LuckPoints = 0
    death_save: LuckPoints = 0

    def play(self, table: Table[Scene]) -> None:
        waiting = answer(table, self.prompt, Wounding)
        require_luck(table.scene.punk(waiting.character), self.luck)
        plan = LuckPlan(wounds=self.luck, stun_save=self.stun_save, death_save=self.death_save)
        suffer(table, waiting.character, waiting.blows, plan)
