"""What the newer system says that an implant does. An older file says none of it."""

from shadowlog_domain.cp2020.foundry.document import Document, bare


def works_as(item: Document, kind: str) -> bool:
    return kind in item.words("CyberWorkType.Types") | item.words("CyberWorkType.Type")


def is_dormant(item: Document) -> bool:
    """Whether it has a switch, and is off."""
    return bare(item.text("EffectMode")) == "activatable" and not item.flag("EffectActive")
