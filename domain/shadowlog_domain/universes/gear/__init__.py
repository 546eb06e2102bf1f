"""Gear, options, kits, shortcuts and the money that buys them."""
