"""A game as plain text. docs/reference/records.md describes the format. Internal."""
