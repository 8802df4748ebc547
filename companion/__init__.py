"""Boomtable. Every module is internal: docs/reference/contract.md lists what is public."""

__version__ = "1.0.0"
