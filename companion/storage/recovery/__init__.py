"""The automatic backups, and what is done with them after damage. It works on files, never on a `Store`."""
