"""The Shadowlog service: ledger, feed, API, console and command line."""
