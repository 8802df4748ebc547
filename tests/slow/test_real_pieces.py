"""The instruction card keeps the real pieces in step with the game, whatever slips are made."""

import re
from random import Random

import pytest

from companion.engine.commands import REDO, REMATCH, Arrive, ChangeMove, NewGame, Play, Resume, Rewind
from companion.engine.view.card import layout
from companion.engine.view.log import alternatives
from companion.games import GAMES
from tests.games.every_game import accepted, random_setup
from tests.harness import Evening


class RealTable:
    """Pieces that are moved only as the card says."""

    def __init__(self, evening):
        self.evening = evening
        self.pieces = {}

    @property
    def screen(self):
        return layout(self.evening.live, self.evening.live.position, self.evening.view.settings)

    def obey(self):
        card = self.evening.game.card
        if card.notice:
            self.pieces = dict(self.screen)
        for line in (*card.steps, *card.totals):
            self.pieces |= line.sets
        for line in card.totals:
            assert not re.search(r"\b(draw|return|remove|add|hand|pay)\b \w+ (gold|block|token)", line.text)

    def assert_matches(self, story):
        assert {spot: self.pieces.get(spot) or None for spot in self.screen} == {
            spot: amount or None for spot, amount in self.screen.items()
        }, story


def any_move(evening, dice, corrections):
    live = evening.live
    moves = [] if corrections else live.game.rules.legal(live.state)
    moves = moves or [
        m for m in accepted(live.game, live.setup, live.state) if m.is_correction == corrections
    ]
    if moves:
        verb = dice.choice(sorted({move.verb for move in moves}))
        evening.send(Play(dice.choice([move for move in moves if move.verb == verb]), evening.revision))


def slip(evening, dice):
    """Does one thing that people do, and names it."""
    live, what = evening.live, dice.choice(["move"] * 12 + ["undos", "undos", "change", "correct", "other"])
    if live.winners and dice.random() < 0.5:
        evening.choose(REMATCH)
    elif what in ("move", "correct"):
        any_move(evening, dice, what == "correct")
    elif what == "undos":
        for _ in range(dice.randint(1, 5)):
            evening.undo()
        if dice.random() < 0.7:
            any_move(evening, dice, False)
    elif what == "change":
        number, insert = dice.randint(max(1, live.number - 6), live.number + 1), dice.random() < 0.3
        if found := alternatives(evening.engine.state, number, insert=insert):
            evening.send(ChangeMove(number, dice.choice(found).move, evening.revision, insert))
    else:
        what = dice.choice(["restart", "redo", "rewind", "arrive", "count"])
        {
            "restart": lambda: evening.send(Resume(live.id)),
            "redo": lambda: evening.choose(REDO),
            "rewind": lambda: evening.send(Rewind(dice.randint(0, len(live.entries)), evening.revision)),
            "arrive": lambda: evening.send(Arrive(len(live.seats))),
            "count": lambda: evening.change(count_on=dice.choice(["table", "screen"])),
        }[what]()
    return what


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize("seed", range(12))
def test_pieces_that_obey_the_card_always_match_the_position(key, seed):
    dice, story = Random(seed), []
    with Evening(seed=seed) as evening:
        evening.send(NewGame(random_setup(GAMES[key], dice)))
        table = RealTable(evening)
        for _step in range(120):
            for _again in range(dice.randint(1, 2)):
                table.obey()
            table.assert_matches((story[-3:], evening.moves[-4:], evening.game.card))
            story.append(slip(evening, dice))
