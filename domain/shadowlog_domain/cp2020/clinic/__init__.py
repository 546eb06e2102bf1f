"""Medicine, surgery and cyberware."""
