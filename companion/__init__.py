"""Boomtable. Every module is internal: docs/reference/contract.md lists what is public."""

__version__ = "2.0.0"
