"""The game on the table at one instant, secrets included. Clients only ever get a view of it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from companion.core.game import Game
from companion.core.language import _, current_catalogue
from companion.core.move import Move, Reason
from companion.core.parts.buttons import ButtonActions, buttons_of
from companion.core.parts.cues import Beat
from companion.core.parts.secrets import secrets_of
from companion.core.position import AnyPosition
from companion.core.setup import Names, Setup
from companion.engine.view.ledger import Ledger
from companion.engine.view.model import Cause, Purpose
from companion.engine.view.private_notes import own_seal
from companion.storage.model import HUMAN, PlayedMove, Seat

HINTS = "hints"
"""The note that says whether a game offers hints."""


class Aim(NamedTuple):
    """A held button's highlight, `at` a stop from 0, or past the last. `number` is new at each step."""

    number: int
    seat: int
    stops: tuple[Move, ...]
    at: int = 0

    @property
    def move(self) -> Move | None:
        return self.stops[self.at] if self.at < len(self.stops) else None


class Snapshot(NamedTuple):
    """The game on the table at one instant, secrets included.

    It is never changed, so any thread may read it. `id` is None for a game that is not stored.

    `entries` includes the undone moves. `beats` is the script of the last move or draft, at the chosen
    pace, and starts at `since`. `came_from` counts the moves before a jump. `turn_id` changes
    whenever the turn passes or the game jumps. `button_run` is a seat and a revision: everything since
    then came from that seat's button, in one turn. `waiting` holds a stand-in back until it is told to go on.
    """

    game: Game
    id: str | None
    setup: Setup
    seats: tuple[Seat, ...]
    position: AnyPosition
    entries: tuple[PlayedMove, ...]
    notes: Mapping[str, str]
    elapsed: float = 0.0
    purpose: Purpose = Purpose.PLAY
    cause: Cause = Cause.OPENED
    revision: int = 0
    turn_id: int = 0
    beats: tuple[Beat, ...] = ()
    since: float = 0.0
    came_from: int | None = None
    draft: object = None
    undoes_draft: bool = False
    button_run: tuple[int, int] | None = None
    waiting: bool = False
    ledger: Ledger = Ledger()
    seconds_left: int | None = None
    aim: Aim | None = None

    @property
    def state(self) -> Any:
        return self.position.state

    @property
    def names(self) -> Names:
        return self.setup.names

    @property
    def turn(self) -> int | None:
        return self.game.rules.turn(self.state)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.game.rules.winners(self.state)

    @property
    def ends(self) -> float:
        """Gives the moment when the beats are over."""
        return self.since + sum(beat.seconds for beat in self.beats)

    @property
    def offers_hints(self) -> bool:
        return self.notes.get(HINTS) == "yes"

    @property
    def stand_ins(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.setup.seats if self.is_stand_in(seat))

    def is_stand_in(self, seat: int | None) -> bool:
        return seat is not None and self.seats[seat - 1].controller != HUMAN

    def button_actions(self, seat: int, moment: float, *, aiming: bool = False) -> ButtonActions:
        buttons = buttons_of(self.game)
        if buttons is None or self.is_stand_in(seat):
            return ButtonActions()
        actions = buttons.aiming_actions if aiming else buttons.actions
        return actions(self.state, seat, self.draft, moment)

    def why_not(self, move: Move) -> str:
        """Says why a person cannot make this move now. It is empty if they can."""
        reason = self.game.rules.check(self.state, move)
        if reason is not None:
            return _refusal(self.game, reason, self.setup.players, self.setup.colours, current_catalogue())
        if move.seat and self.is_stand_in(move.seat) and move in self.game.rules.legal(self.state):
            return _("{name} is a stand-in, and plays by itself.").format(name=self.names[move.seat])
        return ""

    def undo_target(self) -> AnyPosition | None:
        """Finds the position after the move that undo takes back: a person's last, or else the very last."""
        if (position := self._last_by_a_person()) is not None:
            return self._with_what_set_it_off(position)
        return self.position if self.position.number else None

    def undoers(self) -> tuple[int, ...] | None:
        """Gives the seats whose own move undo would take back, or None if no person has moved."""
        last = self._last_by_a_person()
        if last is None:
            return None
        moves = (last.move, self._with_what_set_it_off(last).move)
        return tuple(move.seat for move in moves if move and move.seat and not move.is_correction)

    def _last_by_a_person(self) -> AnyPosition | None:
        position: AnyPosition | None = self.position
        while position is not None and position.number and self.entries[position.number - 1].by_stand_in:
            position = position.before
        return position if position is not None and position.number else None

    def _with_what_set_it_off(self, position: AnyPosition) -> AnyPosition:
        """A sealed move is one step with the move before it, and with whatever stand-ins answered in that."""
        secrets, before = secrets_of(self.game), position.before
        if secrets is None or before is None or own_seal(self.game, before, self.notes) != position.move:
            return position
        choice = secrets.blind_choice(before)
        while choice and (before := position.before) and before.number > choice.since:
            entry = self.entries[before.number - 1]
            if entry.move.is_correction:
                break
            position = before
            if not entry.by_stand_in:
                break
        return position


@lru_cache(maxsize=128, typed=True)
def _refusal(
    game: Game, reason: Reason, players: tuple[str, ...], colours: tuple[int, ...], _language: object
) -> str:
    """Words a reason once, since every key of every waiting seat has the same one."""
    return game.words.refusal(reason, Setup(game.key, players, {}, colours=colours).names)
