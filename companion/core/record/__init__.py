"""A game as plain text. docs/records.md describes the format. Internal."""
