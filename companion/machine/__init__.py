"""The computer that the table runs on: display, backlight, clock, power, health. Internal."""
