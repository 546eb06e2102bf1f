"""The Shadowlog service. Each folder imports only those listed after it.

cli, api, application, delivery, access, runtime, storage.
"""
