"""Keeps runs, seats and hosts in the database. It is the only truth; everything else is a cache."""
