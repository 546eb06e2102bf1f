"""Spells, counterspelling and spirits."""
