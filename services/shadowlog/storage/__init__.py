"""Keeps everything in the database, which is the only truth. No other folder knows a table, a stream's name or SQL.

Of eventsourcing it uses the datastores and the recorders, through their public methods alone. Writes go through
`UnitOfWork` and not `insert_events`, which opens a transaction of its own and so could not take a table's rows along.
"""
