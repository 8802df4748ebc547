"""Modules that take the place of hardware libraries, by being first on the import path."""
