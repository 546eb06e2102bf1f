"""What a node keeps in memory, and how it shares its threads and its commits."""
