"""An evening with stand-ins, who think at once."""

from random import Random

from companion.engine.commands import AskHint, Hint
from tests.bots.support import WatchedThinker
from tests.engine.evening import Evening


class Company(Evening):
    def __init__(self, folder=None, seed=0):
        super().__init__(folder)
        self.stand_ins = self.engine.stand_ins
        self.thinker = self.stand_ins.thinker = WatchedThinker()
        self.stand_ins.seconds = 0
        self.stand_ins.chance = Random(seed)

    def begin(self, game, *controllers, moves=(), **house_rules):
        self.start(game, len(controllers), moves, **house_rules)
        self.hand_over(*controllers)

    def hand_over(self, *controllers):
        seats = zip(self.table.now.seats, controllers, strict=True)
        self.table.seat(tuple(seat._replace(controller=controller) for seat, controller in seats))
        self.pass_time(0)

    def pass_time(self, seconds):
        """In bigger steps than `wait`, and with no eye on the lights."""
        self.engine.worker.run_due()
        for _ in range(round(seconds * 10)):
            self.clock.now += 0.1
            self.engine.worker.run_due()

    def hint(self):
        answer = self.send(AskHint(self.table.now.revision if self.table.now else 0))
        return answer.text if isinstance(answer, Hint) else answer.why
