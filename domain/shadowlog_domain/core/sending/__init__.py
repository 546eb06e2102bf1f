"""From what a seat sent to what is played."""
