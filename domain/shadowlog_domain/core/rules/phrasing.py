"""Ways of saying things that are alike in every game."""

HEALING_VERBS = (
    "recover|regain|restore|mend|cure|recuperate|clear|get_back",
    "shake_off",
    "sleep_off",
    "the <...> heal|patch|fix <character> [up]",
)
HEADING_PHRASE = "toward|for|across|down|along <...>"
MOVING_DOUBTS = {"have|has|need to run|go": "If your character moves, say it outright."}
