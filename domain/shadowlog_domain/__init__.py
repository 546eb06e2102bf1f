"""The rules and the record, as pure code: no I/O, no clock, no global randomness."""
