"""Under `--buttons every`, whole games need no touch, and no legal move is out of reach."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.bots import EASY
from companion.bots.selfplay import play_out, stand_in
from companion.engine.commands import OpenLobby
from companion.games import GAMES
from hardware.gpio import GpioPanel
from tests.benchmarks.strength.matches import steps
from tests.engine.aimers import make, stops_of, wait_for_beats
from tests.engine.evening import Evening
from tests.engine.wire import PicoWire
from tests.games.every_game import random_game, random_setup
from tests.hardware.mock_pins import WIRING, mock_pins
from tests.hardware.support import FakeClock


class PicoEvening(Evening):
    def tick(self):
        self.panel.keep_up()
        super().tick()


@pytest.fixture(params=["gpio", "firmware"])
def wired(request, tmp_path):
    if request.param == "gpio":
        with mock_pins() as pins, Evening(panel=GpioPanel(WIRING, tmp_path), box=pins) as evening:
            yield evening
        return
    pico, clock = pytest.importorskip("tests.hardware.pico").Pico(tmp_path), FakeClock()
    pico.power_on()
    try:
        with PicoEvening(panel=PicoWire(clock, pico), clock=clock) as evening:
            yield evening
    finally:
        pico.unplug()


def play_through(evening, key, players):
    """Joins and starts by button, then makes the moves that stand-ins would. Only totals are left."""
    evening.change(buttons="every")
    evening.send(OpenLobby(key))
    for button in range(1, players + 1):
        evening.press(button)
    evening.hold(players)
    game = GAMES[key]
    player = stand_in(game, EASY, Random(3), lambda: steps(20))
    end = play_out(game, evening.table.now.position, [player] * players)
    moves = [move for move in end.moves() if move.verb != "score"]
    for move in moves:
        make(evening, move)
        if key == "gobomb":
            wait_for_beats(evening)
    assert (evening.moves, evening.refusals) == (list(map(str, moves)), [])
    return moves


def test_four_people_race_from_joining_to_a_rematch(wired):
    moves = play_through(wired, "race", 4)
    assert {"funds", "build", "fire", "defend", "hire", "tax"} <= {move.verb for move in moves}
    assert wired.view.game.winners
    wired.hold(2)
    assert (wired.moves, len(wired.view.game.seats)) == ([], 4)


def test_six_people_play_go_bomb_to_scoring(wired):
    play_through(wired, "gobomb", 6)
    assert (wired.state.phase, len(wired.view.game.seats)) == ("scoring", 6)


@pytest.mark.parametrize("key", GAMES)
@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(seed=st.integers(0, 2**32))
def test_from_any_position_each_legal_move_is_one_press_or_one_stop(key, seed):
    game, dice = GAMES[key], Random(seed)
    setup = random_setup(game, dice)
    if "entry" in setup.house_rules:
        setup = setup._replace(house_rules={**setup.house_rules, "entry": "cards"})
    position = random_game(game, setup, dice, dice.randint(0, 40), corrections=0.3)
    legal = [move for move in game.rules.legal(position.state) if move.verb != "score"]
    with Evening() as evening:
        evening.change(buttons="every")
        evening.table.start(setup, moves=position.moves())
        reached = []
        for seat, own in evening.view.game.buttons.items():
            reached += [
                own.press_move,
                *(stop.move for stop in (stops_of(evening, seat) if own.aims else ())),
            ]
        reached = [move for move in reached if move and (key == "race" or move in legal)]
        assert sorted(reached, key=str) == sorted(legal, key=str)
        if legal:
            make(evening, dice.choice(legal))
