"""The routes, a topic to a file."""

from shadowlog.api.routes import hosts, play, reading, record, runs, seats, service

API = (runs.route, seats.route, play.route, reading.route, record.route, hosts.route, service.route)
