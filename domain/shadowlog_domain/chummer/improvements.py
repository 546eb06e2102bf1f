"""The bonuses that Chummer has worked out from a character's ware, qualities, powers and gear."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from shadowlog_domain.chummer.elements import plain_number, slug, text
from shadowlog_domain.chummer.skill_groups import GROUPS
from shadowlog_domain.kit import Refusal

# Chummer's own bookkeeping, or what has gone into the nuyen and the Essence already.
_NO_BONUS = {
    *("Text", "SpecialTab", "Restricted", "RestrictedItemCount", "Notoriety", "Nuyen", "NuyenMaxBP"),
    *("FreePositiveQualities", "FreeNegativeQualities", "CyberwareEssCost", "BiowareEssCost", "SensitiveSystem"),
    "ArmorEncumbrancePenalty",
}
_WITH_A_VALUE = {"Skill", "SkillGroup", "SkillCategory", "SkillAttribute", "UnarmedDV"}
# Early versions wrote these as more boxes for each wound modifier.
_IGNORE_BOXES = ("High Pain Tolerance", "Pain Resistance", "Damage Compensator")
MAX_IMPROVEMENTS = 1000
_PHYSICAL = ("BOD", "AGI", "REA", "STR")


class Improvement(NamedTuple):
    number: int
    """Its place in the file, since two arms give the very same bonus."""
    kind: str
    target: str
    value: int
    unique: str
    """Of those that share this, only the best counts."""
    excluded: str
    source: Element | None
    """The item that gives it, if the file says."""
    origin: str
    """The kind of thing that gives it: "Cyberware", "Metatype"."""

    @property
    def is_from_a_focus(self) -> bool:
        return self.source is not None and text(self.source, "category") in ("Foci", "Stacked Focus")


def total(improvements: Iterable[Improvement]) -> int:
    """As Chummer stacks them. One that takes precedence shuts out all that do not."""
    by_unique: dict[str, list[int]] = defaultdict(list)
    for it in improvements:
        by_unique[it.unique].append(it.value)
    if "precedence0" in by_unique:
        return max(by_unique["precedence0"])
    if "precedence1" in by_unique:
        return sum(by_unique["precedence1"])
    return sum(max(values) if unique else sum(values) for unique, values in by_unique.items())


class Improvements:
    """Those that are switched on, and which of them a conversion has carried over."""

    def __init__(self, root: Element) -> None:
        items = {guid: item for item in root.iter() if len(item) and (guid := text(item, "guid"))}
        self.all = list(_read(root, items))
        self.counted: set[Improvement] = set()
        self._by_kind: dict[str, list[Improvement]] = defaultdict(list)
        self._by_target: dict[tuple[str, str], list[Improvement]] = defaultdict(list)
        for it in self.all:
            self._by_kind[it.kind].append(it)
            self._by_target[it.kind, slug(it.target)].append(it)

    def of(self, kind: str, target: str | None = None) -> list[Improvement]:
        return self._by_kind[kind] if target is None else self._by_target[kind, slug(target)]

    def count(self, improvements: Iterable[Improvement]) -> int:
        """Their total, which the caller carries over."""
        improvements = list(improvements)
        self.counted.update(improvements)
        return total(improvements)

    def take(self, kind: str, target: str | None = None) -> int:
        return self.count(self.of(kind, target))

    def note_as_counted(self, *kinds: str) -> None:
        """For what is in a total that the file gives."""
        for kind in kinds:
            self.take(kind)

    def to_skill(self, skill: str, listed: Element | None) -> list[Improvement]:
        """By its name, group, category or attribute. Only the file's own entry for it tells the last two."""
        group, category, attribute = (
            "" if listed is None else text(listed, tag) for tag in ("skillgroup", "skillcategory", "attribute")
        )
        group = group or next((group for group, skills in GROUPS.items() if skill in skills), "")
        wider = [
            *(self.of("SkillGroup", group) if group else ()),
            *(self.of("SkillCategory", category) if category else ()),
            *(self.of("SkillAttribute", attribute) if attribute else ()),
            *(self.of("EnhancedArticulation") if category == "Physical Active" and attribute in _PHYSICAL else ()),
        ]
        return [*self.of("Skill", skill), *(it for it in wider if skill not in map(slug, it.excluded.split(",")))]


def _read(root: Element, items: dict[str, Element]) -> Iterator[Improvement]:
    listed = root.findall("improvements/improvement")
    if len(listed) > MAX_IMPROVEMENTS:
        detail = f"The file has over {MAX_IMPROVEMENTS:,} bonuses, far more than a character takes."
        raise Refusal("invalid", detail)
    for number, one in enumerate(listed):
        # The doubled t is Chummer's.
        kind, value = text(one, "improvementttype"), plain_number(one, "val") or 0
        unique, source = text(one, "unique"), items.get(text(one, "sourcename"))
        if kind == "CMThreshold" and source is not None and text(source, "name").startswith(_IGNORE_BOXES):
            kind = "CMThresholdOffset"
        only_a_limit = kind == "Attribute" and not (value or plain_number(one, "aug") or unique == "enableattribute")
        is_nothing = not kind or kind in _NO_BONUS or only_a_limit or (kind in _WITH_A_VALUE and not value)
        if text(one, "enabled").lower() != "false" and not is_nothing:
            target, origin = text(one, "improvedname"), text(one, "improvementsource")
            yield Improvement(number, kind, target, value, unique, text(one, "exclude"), source, origin)
