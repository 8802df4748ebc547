"""The screens of settings, and of the machine."""
