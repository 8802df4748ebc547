"""The ways into the engine: the touchscreen, phones, buttons and the text table."""
