"""Rounds, guns and melee."""
