"""Drugs, chips, foci and VR: what using them does, and how a habit is gained and lost."""
