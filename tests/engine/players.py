"""What the tests of the engine and of the screen both do at a table."""

from companion.core.move import Move
from companion.engine.commands import ChangeSettings, Play, Refusal


class Players:
    """It needs an `engine` with no thread, and a `settle` that runs whatever is due."""

    @property
    def table(self):
        return self.engine.table

    @property
    def state(self):
        return self.table.now.state

    @property
    def moves(self):
        return [str(move) for move in self.table.now.position.moves()]

    def send(self, command):
        """Returns the answer."""
        answers = []
        self.engine.submit(command, answers.append)
        self.settle()
        (answer,) = answers
        return answer

    def aim(self, kind, *arguments):
        """Sends a command that is aimed at the position on the table."""
        return self.send(kind(*arguments, self.table.now.revision))

    def play(self, *moves):
        for move in moves:
            answer = self.aim(Play, Move.from_spelling(move))
            assert not isinstance(answer, Refusal), (move, answer)

    def change(self, **settings):
        self.send(ChangeSettings(settings))
