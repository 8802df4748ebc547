"""The game on the table. It applies a move, saves it, and only then says that it has changed."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from itertools import count
from typing import Any

from companion.core.game import Game, Games
from companion.core.move import Move
from companion.core.parts.cues import Beat, cues_of
from companion.core.position import AnyPosition
from companion.core.setup import Setup
from companion.engine.real_pieces import RealPieces
from companion.engine.view.ledger import Ledger, Occasion
from companion.engine.view.model import Cause, Purpose
from companion.engine.view.names import coloured
from companion.engine.view.private_notes import carried_over
from companion.engine.view.snapshot import HINTS, Snapshot
from companion.engine.worker import Clock
from companion.storage.model import PlayedMove, Progress, Seat, plain_seats, with_notes
from companion.storage.players import SavedPlayer
from companion.storage.settings import Preferences
from companion.storage.store import Store

LONGEST_THINK = 600.0
"""A longer gap between moves is a break, and adds only this many seconds to the game's length."""


class Table:
    """The game in play: it applies, saves and takes back moves.

    It takes orders on trust, on the table's thread: the engine has judged them.

    Unset `shows_colours` where people see none, so that a player with no name is called by their seat.
    """

    def __init__(
        self, store: Store, games: Games, preferences: Preferences, clock: Clock, changed: Callable[[], None]
    ) -> None:
        self.now: Snapshot | None = None
        self.shows_colours = True
        self._store = store
        self._games = games
        self._preferences = preferences
        self._clock = clock
        self._changed = changed
        self._last_move_at = clock()
        self._revisions = count(1)
        self._cleared_at = 0
        self.pieces = RealPieces(preferences, clock)

    @property
    def game(self) -> Snapshot:
        """Gives the game on the table, where the caller knows that there is one."""
        assert self.now is not None
        return self.now

    @property
    def revision(self) -> int:
        """Gives the revision, which an empty table has too."""
        return self._cleared_at if self.now is None else self.now.revision

    def start(
        self,
        setup: Setup,
        seats: tuple[Seat, ...] | None = None,
        moves: Sequence[Move] = (),
        *,
        purpose: Purpose = Purpose.PLAY,
        hints: bool = False,
        rematch: bool = False,
    ) -> None:
        """Begins a new game, leaving any other where it stands. Raises `Refused` for an illegal move."""
        game = self._games[setup.game]
        seats = seats or plain_seats(len(setup.players))
        entries = tuple(PlayedMove(move) for move in moves)
        position = _replay(game, game.opening(setup), entries)
        game_id, notes = None, {HINTS: "yes"} if hints else {}
        if purpose is Purpose.PLAY:
            setup = setup._replace(
                date=setup.date or datetime.now().astimezone().isoformat(timespec="seconds")
            )
            progress = Progress(len(entries), 0.0, game.rules.winners(position.state))
            game_id = self._store.create(setup, seats, entries, progress)
            for key, value in notes.items():
                self._store.set_note(game_id, key, value)
        opening = Snapshot(game, game_id, setup, seats, position, entries, notes, purpose=purpose)
        self._open(opening, self.game.ledger if rematch else None)

    def resume(self, game_id: str | None = None) -> bool:
        """Opens a stored game, by default the one left unfinished, and says whether there was one."""
        current = self._store.current()
        game_id = game_id or current
        if game_id is None:
            return False
        try:
            saved, end = self._store.load_with_end(game_id)
        except KeyError:
            return False
        if game_id != current:
            self._store.make_current(game_id)
        game = self._games[saved.setup.game]
        position = _back_to(saved.progress.cursor, end)
        elapsed = saved.progress.elapsed
        self._open(
            Snapshot(game, game_id, saved.setup, saved.seats, position, saved.entries, saved.notes, elapsed)
        )
        return True

    def put_aside(self, *, abandon: bool = False) -> None:
        if self.now is not None and self.now.id is not None:
            if abandon:
                self._store.abandon(self.now.id)
            self._store.make_current(None)
        self.now, self._cleared_at = None, next(self._revisions)
        self._changed()

    def play(self, entry: PlayedMove, *, by_button: bool = False, amend: bool = False) -> None:
        """Makes a move. With `amend` it takes the place of the last one. Raises `Refused`."""
        now = self.game
        before = _back_to(now.position.number - amend, now.position)
        rules = now.game.rules
        position = before.after(rules, entry.move)
        moment = self._clock()
        elapsed = now.elapsed + min(moment - self._last_move_at, LONGEST_THINK)
        self._last_move_at = moment
        if now.id is not None:
            progress = Progress(position.number, elapsed, rules.winners(position.state))
            self._store.save(now.id, progress, before.number, (entry,))
        cues = cues_of(now.game)
        same_turn = now.turn is not None and rules.turn(position.state) == now.turn
        same_turn = same_turn and not entry.move.is_correction
        beats = cues.beats(position, now.draft) if cues else ()
        animated = sum(beat.seconds for beat in beats if beat.cue) * self._preferences.now.slowness
        now = now._replace(position=position, entries=(*now.entries[: before.number], entry), elapsed=elapsed)
        self._advance(
            now._replace(ledger=self.pieces.after_move(now, entry, animated)),
            Cause.MOVED,
            beats,
            same_turn=same_turn,
            button_run=self._button_run(entry.move.seat) if by_button and same_turn else None,
        )

    def draft(self, draft: object, beats: tuple[Beat, ...] = (), seat: int | None = None) -> None:
        """Holds a seat's move in the making. Once it has been sounded, the next undo clears only it."""
        now = self.game
        sounded = draft is not None and (now.undoes_draft or bool(beats))
        if sounded != now.undoes_draft:  # Undo now means something else.
            now = now._replace(revision=next(self._revisions), button_run=self._button_run(seat))
        self._show(now._replace(draft=draft, undoes_draft=sounded), Cause.DRAFTED, beats)

    def undo(self, *, moves_only: bool = False) -> bool:
        now = self.game
        if now.undoes_draft and not moves_only:
            self._advance(now, Cause.JUMPED)
            return True
        target = now.undo_target()
        return target is not None and self.jump(target.number - 1)

    def redo(self) -> bool:
        """Restores the next undone move, and what the stand-ins answered to it."""
        entries, number = self.game.entries, self.game.position.number + 1
        while number < len(entries) and entries[number].by_stand_in:
            number += 1
        return self.jump(number)

    def jump(self, number: int) -> bool:
        """Goes to the position after that many moves. Later ones are kept until another is made."""
        now = self.game
        if not 0 <= number <= len(now.entries) or number == now.position.number:
            return False
        ahead = now.entries[now.position.number : number]
        position = _back_to(number, _replay(now.game, now.position, ahead))
        if now.id is not None:
            self._store.save(now.id, Progress(number, now.elapsed, now.game.rules.winners(position.state)))
        came_from, now = now.position.number, now._replace(position=position)
        ledger = self.pieces.after(now, Occasion.BACK if number < came_from else Occasion.FORWARD)
        self._advance(now._replace(ledger=ledger), Cause.JUMPED, came_from=came_from)
        return True

    def rewrite(self, entries: Sequence[PlayedMove], cursor: int, notes: Mapping[str, str | None]) -> None:
        """Gives the game other moves, `cursor` of them in force, and saves `notes` in the same commit."""
        now = self.game
        position = _replay(now.game, _back_to(0, now.position), entries[:cursor])
        notes = {**carried_over(now.game, now.setup.seats, now.notes, now.position, position), **notes}
        if now.id is not None:
            progress = Progress(cursor, now.elapsed, now.game.rules.winners(position.state))
            self._store.save(now.id, progress, 0, entries, notes)
        came_from = now.position.number
        now = now._replace(position=position, entries=tuple(entries), notes=with_notes(now.notes, notes))
        ledger = self.pieces.after(now, Occasion.REWRITE)
        self._advance(now._replace(ledger=ledger), Cause.JUMPED, came_from=came_from)

    def seat(self, seats: tuple[Seat, ...]) -> None:
        """Changes who controls the seats, or their buttons."""
        if self.game.id is not None:
            self._store.set_seats(self.game.id, seats)
        still_waiting = self.game.waiting and self.game._replace(seats=seats).is_stand_in(self.game.turn)
        self.mark(seats=seats, waiting=still_waiting)

    def name(self, seat: int, player: SavedPlayer) -> None:
        """Makes a seat a saved player's, from the start of the game. It keeps its look."""
        now = self.game
        names, seats = list(now.setup.players), list(now.seats)
        names[seat - 1], seats[seat - 1] = player.name, seats[seat - 1]._replace(player=player.id)
        if now.id is not None:
            self._store.set_seats(now.id, seats, names)
        self.mark(setup=now.setup._replace(players=tuple(names)), seats=tuple(seats))

    def clear_card(self) -> None:
        """Takes the card's steps for done, and ends one wait."""
        ledger = self.game.ledger
        self.mark(ledger=ledger.done()._replace(cleared=ledger.cleared + 1))

    def recount(self) -> None:
        """Follows a change in which pieces are used."""
        self.mark(ledger=self.pieces.after(self.game, Occasion.SET_UP))

    def note(self, key: str, value: str | None) -> None:
        """Stores something with this game, or with None removes it, and tells nobody."""
        now = self.game
        if now.id is not None:
            self._store.set_note(now.id, key, value)
        self.now = now._replace(notes=with_notes(now.notes, {key: value}))

    def mark(self, **changes: Any) -> None:
        """Changes something other than the position, and says so."""
        self.now = self.game._replace(cause=Cause.NOTED, **changes)
        self._changed()

    def _button_run(self, seat: int | None) -> tuple[int, int] | None:
        run = self.game.button_run
        return None if seat is None else run if run and run[0] == seat else (seat, self.game.revision)

    def _open(self, now: Snapshot, last_game: Ledger | None = None) -> None:
        """Puts a game on the table. Except in a rematch, the real pieces may still be in the box."""
        self._last_move_at = self._clock()
        if self.shows_colours:
            now = now._replace(setup=coloured(now.setup, now.seats))

        now = now._replace(ledger=last_game or Ledger(from_nothing=True))
        ledger = self.pieces.after(now, Occasion.REMATCH if last_game else Occasion.SET_UP)
        self._advance(now._replace(ledger=ledger), Cause.OPENED)

    def _advance(
        self,
        now: Snapshot,
        cause: Cause,
        beats: tuple[Beat, ...] = (),
        *,
        same_turn: bool = False,
        came_from: int | None = None,
        button_run: tuple[int, int] | None = None,
    ) -> None:
        revision = next(self._revisions)
        now = now._replace(
            revision=revision,
            turn_id=now.turn_id if same_turn else revision,
            came_from=came_from,
            draft=None,
            aim=None,
            undoes_draft=False,
            button_run=button_run,
            # A stand-in's move would throw the undone ones away, and play over whatever was being mended.
            waiting=now.is_stand_in(now.turn) and now.position.number < len(now.entries),
            seconds_left=now.seconds_left if same_turn else None,
        )
        self._show(now, cause, beats)

    def _show(self, now: Snapshot, cause: Cause, beats: tuple[Beat, ...]) -> None:
        slowness = self._preferences.now.slowness
        paced = tuple(beat._replace(seconds=beat.seconds * slowness) for beat in beats)
        self.now = now._replace(cause=cause, beats=paced, since=self._clock())
        self._changed()


def _replay(game: Game, position: AnyPosition, entries: Sequence[PlayedMove]) -> AnyPosition:
    for entry in entries:
        position = position.after(game.rules, entry.move)
    return position


def _back_to(number: int, position: AnyPosition) -> AnyPosition:
    while position.number > number and position.before is not None:
        position = position.before
    return position
