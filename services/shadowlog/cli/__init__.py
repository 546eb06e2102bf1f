"""The `shadowlog` command."""
