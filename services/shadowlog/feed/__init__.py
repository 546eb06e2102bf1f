"""Wakes readers when a run moves on: in this process, or on other nodes through Redis."""
