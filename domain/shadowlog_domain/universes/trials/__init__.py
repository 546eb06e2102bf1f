"""Tests: a skill and up to two tokens, against a difficulty or against someone else."""
