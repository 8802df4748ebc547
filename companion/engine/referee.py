"""Carries out the commands that change the game on the table, or says why not."""

from companion.core.language import _
from companion.core.move import Move
from companion.core.names import name_key
from companion.core.parts.corrections import Stepper, corrections_of
from companion.core.setup import nameless
from companion.engine import commands
from companion.engine.autoplay.lesson import lesson_objection
from companion.engine.commands import Refusal
from companion.engine.move_changes import change_move, undo_change, undoes_a_change
from companion.engine.table import Table
from companion.engine.view.availability import why_no_stand_ins
from companion.engine.view.card import awaited
from companion.engine.view.game_view import next_starter
from companion.engine.view.model import Purpose
from companion.engine.view.snapshot import HINTS, Snapshot
from companion.engine.worker import Clock
from companion.storage.model import HUMAN, PlayedMove
from companion.storage.players import SavedPlayer
from companion.storage.settings import Preferences


class Referee:
    def __init__(self, table: Table, preferences: Preferences, clock: Clock) -> None:
        self._table = table
        self._preferences = preferences
        self._clock = clock
        self._last_step: tuple[int, str, int] | None = None

    def carry_out(self, command: commands.GameCommand, now: Snapshot) -> Refusal | None:
        table = self._table
        match command:
            case commands.Play():
                return self._take_move(command, now)
            case commands.Press(seat):
                return self._press(now, seat)
            case commands.StrayPress(seat):
                return self._stray(now, seat)._replace(sounded=True)
            case commands.Correct(seat, control, step):
                return self._correct(now, seat, control, step)
            case commands.HandOver(seat, controller):
                return self._hand_over(now, seat, controller)
            case commands.NameSeat(seat, player):
                return self._name(now, seat, player)
            case commands.ClearDraft():
                table.draft(None)
            case commands.ClearCard():
                table.clear_card()
            case commands.GoOn():
                return self._go_on(now)
            case commands.OfferHints(offered):
                table.note(HINTS, "yes" if offered else "no")
                table.mark()
            case commands.Rematch():
                setup = now.setup._replace(first=next_starter(now)[0], date=None)
                table.start(setup, now.seats, hints=now.offers_hints, rematch=True)
            case commands.Undo() | commands.Redo() | commands.Rewind() | commands.ChangeMove():
                return self._jump(command)
        return None

    def _take_move(self, command: commands.Play, now: Snapshot) -> Refusal | None:
        move = command.move
        if command.by_stand_in:
            self._table.play(PlayedMove(move, by_stand_in=True))
            return None
        if command.by_phone and move.is_correction:
            return Refusal("illegal", _("Corrections are made on the table’s screen."), move.seat)
        return self._play(now, move, by_button=command.by_button)

    def _play(
        self, now: Snapshot, move: Move, *, by_button: bool = False, amend: bool = False
    ) -> Refusal | None:
        if why := now.why_not(move) or lesson_objection(now, move):
            return Refusal("illegal", why, move.seat)
        self._table.play(PlayedMove(move), by_button=by_button, amend=amend)
        return None

    def _press(self, now: Snapshot, seat: int) -> Refusal | None:
        moment = self._clock()
        press, _hold, not_before = now.button_actions(seat, moment, aiming=self._preferences.now.aiming)
        if press is None or moment < not_before:
            return self._stray(now, seat)
        if press.move is not None:
            return self._play(now, press.move, by_button=True)
        self._table.draft(press.draft, press.beats, seat)
        return None

    def _stray(self, now: Snapshot, seat: int) -> Refusal:
        aiming = self._preferences.now.aiming
        hold = now.button_actions(seat, self._clock(), aiming=aiming).hold
        if now.turn not in (None, seat):
            why = _("{name}, it is not your turn.")
        elif hold and hold.aims:
            why = _("{name}, hold your button, and let go on your move.")
        elif aiming and now.winners and now.purpose is Purpose.PLAY:
            why = _("{name}, hold your button for a rematch.")
        else:
            why = _("{name}, a press does nothing just now.")
        return Refusal("illegal", why.format(name=now.names.get(seat, seat)), seat)

    def _jump(
        self, command: commands.Undo | commands.Redo | commands.Rewind | commands.ChangeMove
    ) -> Refusal | None:
        if isinstance(command, commands.ChangeMove):
            return change_move(self._table, command)
        if isinstance(command, commands.Rewind):
            self._table.jump(command.moves)
        elif undoes_a_change(command, self._table.game):
            undo_change(self._table)
        elif isinstance(command, commands.Undo):
            own = command.seat is not None
            if (own and self._table.game.undoers() is None) or not self._table.undo(moves_only=own):
                return Refusal("illegal", _("There is nothing to undo."))
        elif not self._table.redo():
            return Refusal("illegal", _("There is nothing to redo."))
        return None

    def _go_on(self, now: Snapshot) -> Refusal | None:
        if not (now.waiting or (awaited(now) and now.is_stand_in(now.turn))):
            return Refusal("illegal", _("No stand-in is waiting."))
        while awaited(self._table.game):
            self._table.clear_card()
        self._table.mark(waiting=False)
        return None

    def _correct(self, now: Snapshot, seat: int, control_id: str, step: str) -> Refusal | None:
        """Steps of one stepper in a row make one move."""
        corrections = corrections_of(now.game)
        controls = corrections.controls(now.state, seat, now.names) if corrections else []
        control = next(control for control in controls if control.id == control_id)
        move, before = control.moves[step], now.position.before
        again = isinstance(control, Stepper) and self._last_step == (seat, control_id, now.revision)
        amend = again and before is not None and now.game.rules.check(before.state, move) is None
        refusal = self._play(now, move, amend=amend)
        if refusal is None:
            self._last_step = seat, control_id, self._table.game.revision
        return refusal

    def _name(self, now: Snapshot, seat: int, player: SavedPlayer) -> Refusal | None:
        for other, name in now.names.items():
            same = now.seats[other - 1].player == player.id or name_key(name) == name_key(player.name)
            if same and other != seat and now.setup.players[other - 1] != nameless(other):
                return Refusal("illegal", _("{name} already has a seat.").format(name=player.name))
        self._table.name(seat, player)
        return None

    def _hand_over(self, now: Snapshot, seat: int, controller: str) -> Refusal | None:
        if controller != HUMAN and (why := why_no_stand_ins(now.game, now.setup.house_rules)):
            return Refusal("illegal", why)
        seats = list(now.seats)
        seats[seat - 1] = seats[seat - 1]._replace(controller=controller)
        self._table.seat(tuple(seats))
        return None
