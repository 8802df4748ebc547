"""Whole games need no touch, through the real GPIO driver and through the box's real firmware."""

from random import Random

import pytest

from companion.bots import EASY, play_out, stand_in
from companion.engine.commands import REMATCH, OpenLobby, Plan
from companion.games import GAMES
from hardware.gpio import GpioPanel
from tests.benchmarks.strength.matches import steps
from tests.hardware.mock_pins import WIRING, mock_pins
from tests.hardware.support import FakeClock
from tests.harness import Evening
from tests.slow.pico_wire import PicoWire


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


@pytest.mark.parametrize(
    ("key", "players", "rules"),
    [
        ("race", 3, {"start-gold": 40}),
        ("gobomb", 6, {"deck": ("left1", "left2", "right1", "burn2", "copy"), "explosions": 2}),
    ],
)
def test_from_joining_to_the_rematch(wired, key, players, rules):
    wired.send(OpenLobby(key))
    wired.send(Plan(rules))
    wired.press(*range(1, players + 1))
    wired.hold(players)
    game = GAMES[key]
    player = stand_in(game, EASY, Random(3), lambda: steps(20))
    moves = [
        move
        for move in play_out(game, wired.live.position, [player] * players).moves()
        if move.verb != "score"
    ]
    for move in moves:
        if wired.game.wait:
            wired.press(wired.game.acting)
        wired.by_button(move.seat, str(move))
        wired.wait(max(0, wired.game.locked[1] - wired.clock.now), step=0.05)
    assert wired.moves == list(map(str, moves))
    while not wired.game.winners:
        wired.hold(wired.game.acting)
    wired.by_button(2, REMATCH)
    assert (wired.moves, len(wired.game.seats), wired.refusals) == ([], players, [])
