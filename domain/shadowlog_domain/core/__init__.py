"""What every rule set shares. Each folder imports only those listed before it.

basics, dice, rules, log, views, corrections, redaction, verify, play.
"""
