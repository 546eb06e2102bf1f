"""Raising a skill, alone or with a teacher, while the game clock runs."""
