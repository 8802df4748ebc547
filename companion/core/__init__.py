"""What any game is: rules, set-up, words, and the protocols of its other parts. Internal."""


class Failure(Exception):
    """An error that ends a command. Its text is translated, and is printed as one line before exit 1."""
