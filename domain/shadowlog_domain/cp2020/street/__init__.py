"""Life between fights: making characters, money, gear, suppliers and contacts."""
