"""What the stand-in of any game must do."""

import pickle
from random import Random

import pytest

from companion.bots import EASY, LEVELS, play_out
from companion.core.parts.standin import standin_of
from companion.core.rules import Position
from companion.games import GAMES
from tests.benchmarks.strength.matches import stepping, steps
from tests.bots.support import advice
from tests.games.every_game import random_game, random_setup

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def playable_setups(game, dice, count):
    setups = []
    while len(setups) < count:
        setup = random_setup(game, dice)
        if not standin_of(game).objection(setup.house_rules):
            setups.append(setup)
    return setups


@every_game
def test_from_any_position_it_has_a_legal_move_and_a_reason(game):
    dice, standin = Random(1), standin_of(game)
    for setup in playable_setups(game, dice, 12):
        for position in random_game(game, setup, dice, 40, corrections=0.2).line():
            if (seat := game.rules.turn(position.state)) is None:
                continue
            view = pickle.loads(pickle.dumps(standin.view(position, seat)))
            choice = pickle.loads(pickle.dumps(standin.choose(view, dice.choice(LEVELS), steps(2), dice)))
            assert choice.move.seat == seat
            assert choice.move in game.rules.legal(position.state)
            assert standin.reason(view, choice, setup.names).endswith(".")


@every_game
def test_every_game_among_stand_ins_ends(game):
    dice = Random(2)
    for setup in playable_setups(game, dice, 12):
        players = [stepping(game, dice.choice(LEVELS), 3)(dice) for _ in setup.seats]

        def within_reason(position, seat, players=players):
            assert position.number < 1000
            return players[seat - 1](position, seat)

        start = random_game(game, setup, dice, dice.choice([0, 15]), corrections=0.3)
        assert game.rules.winners(play_out(game, start, [within_reason] * len(players)).state)


@every_game
def test_a_view_holds_no_way_back_into_the_game(game):
    position = random_game(game, game.setup(("Ana", "Bo", "Cy")), Random(3), 7)
    assert Position.__name__.encode() not in pickle.dumps(standin_of(game).view(position, 1))


@every_game
def test_equally_good_moves_are_varied(game):
    opening = game.opening(game.setup(("Ana", "Bo", "Cy")))
    assert len({advice(game, opening, EASY, seed=seed)[0] for seed in range(20)}) > 1


def test_a_game_that_needs_a_person_is_not_played_out():
    game = GAMES["gobomb"]
    with pytest.raises(ValueError, match="without a person"):
        play_out(game, game.opening(game.setup(("Ana", "Bo"), {"entry": "count"})), [])
