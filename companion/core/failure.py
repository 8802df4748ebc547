"""How a command gives up."""


class Failure(Exception):
    """An error that ends a command. Its text is translated, and is printed as one line before exit 1."""
