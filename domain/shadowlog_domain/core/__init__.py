"""What every rule set shares: dice, the table that rules play on, and the record of a run."""
