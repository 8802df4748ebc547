"""How a command gives up."""


class Failure(Exception):
    """Its text is a translated sentence. The command line prints it as one line and exits with 1."""
