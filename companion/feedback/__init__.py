"""Turns beats into lights and sound. Internal."""
