"""Thinking that takes the same course on any machine."""

from random import Random

from companion.bots import STRONG, answer
from companion.core.parts.standin import standin_of
from tests.benchmarks.strength.matches import steps


def advice(game, position, level=STRONG, thought=300, seed=0, seat=None):
    """The move of the seat to act, spelled, and the reason for it."""
    standin = standin_of(game)
    view = standin.view(position, seat or game.rules.turn(position.state))
    choice = standin.choose(view, level, steps(thought), Random(seed))
    names = dict(enumerate(("Ana", "Bo", "Cy", "Dai", "Eve", "Fox"), 1))
    return str(choice.move), standin.reason(view, choice, names)


class WatchedThinker:
    """Keeps every question. While `slow`, it answers only when told to, wanted or not."""

    def __init__(self):
        self.questions = []
        self.slow = False
        self._owed = []

    def ask(self, errand):
        self.questions.append(errand.question)
        self._owed.append(errand)
        if not self.slow:
            self.answer()

    def answer(self):
        owed, self._owed = self._owed, []
        for errand in owed:
            errand.then(answer(errand.question))

    def close(self):
        self._owed.clear()
