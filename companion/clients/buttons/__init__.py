"""The arcade buttons, their lights and the buzzer, as one client of the engine. Internal."""
