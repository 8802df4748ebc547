"""Whole evenings in the window, from joining to rematch, by the lines of a serial box alone."""

from random import Random

import pytest

from companion.bots import EASY, stand_in
from companion.core.parts.standin import Budget
from companion.games import GAMES
from hardware.serial_protocol import Conversation
from tests.slow.screen.driver import Driver, Finger
from tests.slow.screen.inspection import faults


class Box(Conversation):
    """A box that answers at once."""

    _owes_pong = False

    def __init__(self, clock):
        super().__init__(clock, "port")

    def close(self):
        self.finish()

    def open(self, listener):
        self.listener = listener
        self.begin("port", self.send)
        self.hear(b"BOX 1 6\n")

    def send(self, subject, value=None):
        self._owes_pong |= subject == "PING"

    def keep_up(self):
        self.tick()
        if self._owes_pong:
            self._owes_pong = False
            self.hear(b"PONG\n")

    def push(self, button):
        self.hear(b"DOWN %d\n" % button)

    def release(self, button):
        self.hear(b"UP %d\n" % button)


class Players(Driver):
    def tick(self):
        self.panel.keep_up()
        super().tick()

    def hold(self, button):
        self.box.push(button)
        self.wait(0.75)
        self.box.release(button)
        self.rest()

    def choose_by_eye(self, seat, is_wanted):
        """Presses until the wanted stop is the one that the screen shows large, and holds."""
        for _ in range(40):
            own = next((each for each in self.game.highlights[:1] if each.seat == seat), None)
            if own:
                assert own.title in self.texts(), self.texts()
            if own and is_wanted(own.offer):
                self.hold(seat)
                return
            self.press(seat)
        raise AssertionError(f"seat {seat} has no such stop")


def play_to_the_end(ui, dice):
    """Everyone plays as an easy stand-in would, and somebody soon thinks better of a move."""
    advise, has_undone = stand_in(ui.live.game, EASY, dice, lambda: Budget(0)), False
    while not ui.game.winners:
        seat, moves = ui.game.acting, ui.moves
        if ui.game.wait:
            ui.press(seat or 1)
            assert (ui.game.wait, ui.moves) == (None, moves)
        elif ui.game.turn is None:
            ui.choose_by_eye(seat, lambda offer: offer.label == "3")
        elif len(moves) == 4 and not has_undone:
            ui.choose_by_eye(ui.game.last_move.seat, lambda offer: offer.id == "undo")
            has_undone = True
            assert ui.moves == moves[:-1]
        else:
            move = advise(ui.live.position, seat)
            ui.choose_by_eye(seat, lambda offer, move=move: offer.move == move)
            assert ui.moves[: len(moves) + 1] == [*moves, str(move)]
        assert faults(ui) == []


@pytest.mark.parametrize("key", GAMES)
def test_after_the_game_is_chosen_an_evening_needs_no_touch(key, monkeypatch):
    with Players(panel=Box) as ui:
        ui.tap(key)
        ui.press(1, 2, 3)
        ui.hold(2)
        if ui.where == "check_cards":
            ui.tap("Skip")
        monkeypatch.delattr(Finger, "land")
        first = ui.live.id
        play_to_the_end(ui, Random(1))
        assert ui.where == "result"
        ui.choose_by_eye(3, lambda offer: offer.id == "rematch")
        assert (ui.where, ui.moves, len(ui.game.seats), ui.live.id != first) == ("table", [], 3, True)
