"""Making characters, and how they grow."""
