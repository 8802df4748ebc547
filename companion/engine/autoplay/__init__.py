"""Moves that play themselves: those of stand-ins, lessons and the demo."""
