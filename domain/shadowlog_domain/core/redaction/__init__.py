"""Taking words out of the record: where they were typed, and wherever the rules took them from there."""
