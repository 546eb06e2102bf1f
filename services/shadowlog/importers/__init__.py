"""Readers of other programs' character files."""
