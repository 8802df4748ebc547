"""The table as text, for SSH and screen readers."""
