"""The USB box's program. It runs on the Pico, and the host never imports it."""
