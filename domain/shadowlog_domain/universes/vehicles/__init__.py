"""Driving, chases and drones."""
