"""Commands that many tests send."""

KIT = {
    "type": "neon.add_character",
    "id": "kit",
    "name": "Kit",
    "hp": 12,
    "rez": 8,
    "skills": ["hacking"],
    "gear": [{"name": "deck", "grade": "street"}],
}
MOSS = {"type": "neon.add_character", "id": "moss", "name": "Moss", "hp": 10, "rez": 4}
GHOST = {"type": "neon.add_character", "id": "ghost", "name": "Ghost", "hp": 6, "rez": 6, "hidden": True}
RAZOR = {
    "type": "universes.add_character",
    "id": "razor",
    "name": "Razor",
    "attributes": {"physical": 4, "agility": 4, "reaction": 3, "charisma": 3, "intuition": 3, "logic": 4},
    "skills": {"athletics": 3, "hacking": 4, "infosec": 2},
    "deck": 3,
    "armor": 2,
}
RENRAKU = {"type": "universes.add_authority", "id": "renraku", "security": 4, "admin_infosec": 3}


def note(text="Rain."):
    return {"type": "note", "text": text}


def roll(dice="2d6"):
    return {"type": "roll", "dice": dice}


def act(character="kit", **more):
    return {"type": "neon.act", "character": character, "action": "crack the lock"} | more


def damage(character="kit", roll="1d6"):
    return {"type": "neon.damage", "character": character, "track": "hp", "roll": roll}


def batch(*commands):
    return {"type": "batch", "commands": commands}


def dispute(seq, reason="That is not what I said."):
    return {"type": "dispute", "seq": seq, "reason": reason}
