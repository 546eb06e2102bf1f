"""Hacking: authorities and their nodes, hacks, cybercombat and technomancers."""
