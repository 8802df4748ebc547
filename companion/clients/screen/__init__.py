"""The Kivy app, and the screens and widgets that all games share. Internal."""
