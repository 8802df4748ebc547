from companion.bots.thinking import answer


class InlineThinker:
    """Thinks there and then, on the caller's thread."""

    def ask(self, errand):
        errand.then(answer(errand.question))

    def close(self):
        """It holds nothing."""
