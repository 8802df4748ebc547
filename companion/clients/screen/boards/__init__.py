"""What the games' boards share."""
