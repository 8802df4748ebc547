"""The screens of stored games."""
