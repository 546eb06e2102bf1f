"""The `shadowlog` command."""

import gc

# Starting up makes a great many objects and frees few. Collecting among them took a quarter of its time.
gc.set_threshold(200_000)
