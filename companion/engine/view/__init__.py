"""Turns the game on the table into what one seat sees. Internal."""
