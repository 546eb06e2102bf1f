"""What a game of Universes keeps track of, and what each seat sees of it."""
