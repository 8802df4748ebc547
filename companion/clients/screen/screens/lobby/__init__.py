"""The screens that lead up to a game."""
