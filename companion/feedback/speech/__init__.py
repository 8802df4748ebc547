"""The voice: clips that are made ahead, and joined into lines as the game is played."""
