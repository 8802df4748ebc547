"""Buttons, lights and a buzzer. Knows nothing of games. Internal."""
