"""What lies round every screen: the root widget, dimming and the mock buttons."""
