"""The commands of a fight that every game has, and the rules that a game may put its own in place of."""
