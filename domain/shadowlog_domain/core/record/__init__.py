"""The record of a run: entries, corrections, what each seat may see of them, and verification."""
