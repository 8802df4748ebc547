"""Who will play the next game, and by which house rules."""
