"""The d10 check, and all that modifies it."""
