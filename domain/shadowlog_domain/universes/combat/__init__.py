"""Fights: turns and intents, defence, shooting and close combat."""
