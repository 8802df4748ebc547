"""A table that does only what the card says always matches the game, whatever happens."""

from random import Random

import pytest

from companion.bots import EASY
from companion.core.move import Move
from companion.engine.commands import (
    ChangeMove,
    ClearCard,
    GoOn,
    Pause,
    Play,
    ReadAlternatives,
    Redo,
    Rematch,
    Resume,
    Rewind,
    Undo,
)
from companion.engine.view.ledger import DONE_AFTER
from companion.engine.view.model import Viewer
from companion.storage.model import HUMAN
from tests.engine.company import Company
from tests.engine.view.hands import Hands
from tests.games.every_game import accepted

TABLES = {
    "race": ("race", (HUMAN,) * 4, {"start_gold": 45}),
    "race with stand-ins": ("race", (HUMAN, EASY, EASY), {"start_gold": 45}),
    "go bomb": ("gobomb", (HUMAN,) * 3, {"explosions": 2}),
    "blow-up with a stand-in": ("gobomb", (HUMAN, HUMAN, EASY, HUMAN), {"mode": "blow-up"}),
    "counting": ("gobomb", (HUMAN,) * 3, {"entry": "count", "explosions": 3}),
}
SEEDS = range(6)


class Night:
    """People follow the card after delays of their own. They finish it before they move or say "done"."""

    def __init__(self, table, hands, dice):
        self.table, self.hands, self.dice = table, hands, dice
        self.followed, self.checked, self.revision = set(), 0, table.table.now.revision
        self.told, self.changed = [], 0
        table.engine.subscribe(self._see, Viewer())

    def _see(self, view):
        now = self.table.table.now
        if now.revision != self.revision:
            self.revision = now.revision
            if view.game.cause.name == "MOVED":
                self.hands.play(now, not now.entries[-1].by_stand_in)
            if view.game.card.outcome == "Set the table like this":
                self.hands.pieces.clear()
                self.followed.clear()
        self.told.append(view.game.card)
        self.followed &= {self._identity(step) for step in view.game.card.steps}

    def _identity(self, step):
        return step.text, step.total

    def follow(self, share=1.0):
        for step in self.table.view.game.card.steps:
            new = not step.done and self._identity(step) not in self.followed
            if (new or self.hands.checks) and self.dice.random() < share:
                self.hands.do(step)
                self.followed.add(self._identity(step))

    def finish(self):
        self.follow()
        now = self.table.table.now
        expected = self.hands.expected(now)
        assert {spot: self.hands.pieces[spot] for spot in expected} == expected, "\n".join(
            map(str, self.told[-6:])
        )
        self.checked += 1

    def step(self):
        table, dice = self.table, self.dice
        now, act = table.table.now, dice.random()
        if act < 0.14:
            table.aim(Undo)
        elif act < 0.18:
            table.aim(Redo)
        elif act < 0.21:
            self.rewind(now)
        elif act < 0.23:
            table.send(Resume(now.id))
        elif act < 0.27 and now.position.number:
            self.change_a_move(now)
        elif now.winners:
            table.aim(Rematch)
        elif now.is_stand_in(now.turn):
            if table.view.game.card.waits:
                self.finish()
            table.send(GoOn())
            self.wait_for_a_move()
        else:
            self.finish()
            self.move(now, act)

    def rewind(self, now):
        self.table.send(Pause(True))
        for _tap in range(2):
            self.table.aim(Rewind, self.dice.randint(max(0, now.position.number - 12), len(now.entries)))
            self.table.clock.now += self.dice.choice((0.5, 6))
        self.table.send(Pause(False))

    def change_a_move(self, now):
        number = self.dice.randint(max(1, now.position.number - 12), now.position.number)
        self.table.send(Pause(True))
        if alternatives := self.table.send(ReadAlternatives(number, Viewer())):
            assert self.table.aim(ChangeMove, number, self.dice.choice(alternatives).move) is None
            self.changed += 1
            self.table.clock.now += self.dice.choice((0.5, 6))
        self.table.send(Pause(False))

    def wait_for_a_move(self):
        revision = self.revision
        while self.revision == revision:
            self.table.pass_time(0.1)

    def move(self, now, act):
        legal = [move for move in now.game.rules.legal(now.state) if not now.is_stand_in(move.seat)]
        if act > 0.97:
            self.table.aim(ClearCard)
            return
        if not legal:
            move = Move(now.state.unscored[0], "score", (3,))
        elif act > 0.92:
            move = self.dice.choice(
                [move for move in accepted(now.game, now.setup, now.state) if move.is_correction]
            )
        else:
            move = self.dice.choice([move for move in legal if move.verb == "hire"] or legal)
        if not move.is_correction:
            self.followed.clear()
        self.table.aim(Play, move)


def play_a_night(name, seed, *, checks, between):
    game, controllers, house_rules = TABLES[name]
    with Company(seed=seed) as table:
        table.begin(game, *controllers, **house_rules)
        night = Night(table, Hands(list(table.view.game.names.values()), checks), Random(seed))
        for _step in range(150):
            night.step()
            between(night)
        night.finish()
        assert night.checked > 15
        assert night.changed


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", TABLES)
def test_hands_that_are_as_quick_or_slow_as_they_like_match_the_game_by_the_totals(name, seed):
    def at_random(night):
        night.follow(night.dice.choice((0, 0.5, 1)))
        night.table.clock.now += night.dice.choice(
            (0.1, 0.5, 5) if not night.table.view.game.stand_ins else (0.1, 0.5)
        )

    play_a_night(name, seed, checks=True, between=at_random)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", ["race", "go bomb", "counting"])
def test_hands_that_take_three_seconds_match_the_game_without_ever_counting(name, seed):
    def in_time(night):
        night.table.clock.now += DONE_AFTER + 15
        night.follow()

    play_a_night(name, seed, checks=False, between=in_time)
