"""The one place that applies a move, saves it, undoes it and tells the listeners."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from companion.core.game import Game, Games
from companion.core.move import Move
from companion.core.position import AnyPosition
from companion.core.setup import Setup
from companion.engine.worker import Clock
from companion.parts.cues import Beat, cues_of
from companion.store.model import PlayedMove, Progress, Seat, plain_seats
from companion.store.settings import Preferences
from companion.store.store import Store
from companion.view.snapshot import HINTS, Cause, Snapshot

LONGEST_THINK = 600.0
"""A longer gap between moves is a break, and adds only this many seconds to the game's length."""


class Refusal(NamedTuple):
    """`sounded` is true of a press whose light has already said no."""

    seat: int | None
    why: str
    sounded: bool = False


class Table:
    """Call it on the table's thread. `now` may be read on any.

    `guard` lets a lesson refuse a legal move, by giving the reason.
    """

    def __init__(self, store: Store, games: Games, preferences: Preferences, clock: Clock) -> None:
        self.now: Snapshot | None = None
        self.on_change: list[Callable[[Snapshot | None], None]] = []
        self.on_rebuff: list[Callable[[Refusal], None]] = []
        self.guard: Callable[[Move], str | None] | None = None
        self._store = store
        self._games = games
        self._preferences = preferences
        self._clock = clock
        self._last_move_at = clock()
        self._spell = 0

    def start(
        self,
        setup: Setup,
        seats: tuple[Seat, ...] | None = None,
        moves: Sequence[Move] = (),
        *,
        keep: bool = True,
        hints: bool = False,
    ) -> None:
        """Begin a new game, leaving any other where it stands. Raises `Refused` for an illegal move."""
        game = self._games[setup.game]
        seats = seats or plain_seats(len(setup.players))
        entries = tuple(PlayedMove(move) for move in moves)
        position = _replay(game, game.opening(setup), entries)
        game_id, notes = None, {HINTS: "yes"} if hints else {}
        if keep:
            setup = setup._replace(
                date=setup.date or datetime.now().astimezone().isoformat(timespec="seconds")
            )
            progress = Progress(len(entries), 0.0, game.rules.winners(position.state))
            game_id = self._store.create(setup, seats, entries, progress)
            for key, value in notes.items():
                self._store.set_note(game_id, key, value)
        self._open(Snapshot(game, game_id, setup, seats, position, entries, notes))

    def resume(self, game_id: str | None = None) -> bool:
        """Open a stored game, by default the one left unfinished. Says whether there was one."""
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
        """Clear the table. The game can be resumed unless it is abandoned, which moves it to the history."""
        if self.now is not None and self.now.id is not None:
            if abandon:
                self._store.abandon(self.now.id)
            self._store.make_current(None)
        self.guard = None
        self._post(None)

    def delete(self, game_id: str) -> None:
        """Remove a stored game for good, and clear the table if it is there."""
        if self.now is not None and self.now.id == game_id:
            self.put_aside()
        self._store.delete(game_id)

    def play(self, move: Move, *, by_stand_in: bool = False) -> bool:
        """Make a move, or tell the listeners why not."""
        now = self.now
        if now is None:
            return False
        why = None if by_stand_in else now.why_not(move) or (self.guard and self.guard(move))
        if why:
            self.rebuff(move.seat, why)
            return False
        self._append(now, now.position, PlayedMove(move, by_stand_in))
        return True

    def amend(self, move: Move) -> bool:
        """Play a correction in place of the last one, so that ten steps of a stepper are one move."""
        now = self.now
        if now is None or now.position.move is None or now.position.move[:2] != move[:2]:
            return self.play(move)
        before = now.position.before
        if before is None or now.game.rules.check(before.state, move) is not None or self.guard:
            return self.play(move)
        self._append(now, before, PlayedMove(move))
        return True

    def draft(self, draft: object, beats: tuple[Beat, ...] = ()) -> None:
        """Hold a move in the making. Once it has been sounded, the next undo clears it and no more."""
        if self.now is not None:
            sounded = draft is not None and (self.now.undoes_draft or bool(beats))
            self._change(self.now, Cause.DRAFTED, beats, draft=draft, undoes_draft=sounded)

    def undo(self) -> bool:
        if self.now is None:
            return False
        if self.now.undoes_draft:
            self._change(self.now, Cause.JUMPED, draft=None, undoes_draft=False, spell=self._next_spell())
            return True
        target = self.now.undo_target()
        return target is not None and self.jump(target.number - 1)

    def redo(self) -> bool:
        """Restore the next undone move, and what the stand-ins answered to it."""
        if self.now is None:
            return False
        entries, number = self.now.entries, self.now.position.number + 1
        while number < len(entries) and entries[number].by_stand_in:
            number += 1
        return self.jump(number)

    def jump(self, number: int, came_from: AnyPosition | None = None) -> bool:
        """Go to the position after that many moves. Later ones are kept until another is made.

        `came_from` is where the real pieces stand, if they have not followed an earlier jump.
        """
        now = self.now
        if now is None or not 0 <= number <= len(now.entries) or number == now.position.number:
            return False
        position = _back_to(
            number, _replay(now.game, now.position, now.entries[now.position.number : number])
        )
        if now.id is not None:
            self._store.save(now.id, Progress(number, now.elapsed, now.game.rules.winners(position.state)))
        self._change(
            now,
            Cause.JUMPED,
            position=position,
            came_from=came_from or now.position,
            draft=None,
            undoes_draft=False,
            spell=self._next_spell(),
        )
        return True

    def seat(self, seats: tuple[Seat, ...]) -> None:
        """Change who controls the seats, or their buttons."""
        if self.now is not None:
            if self.now.id is not None:
                self._store.set_seats(self.now.id, seats)
            self._change(self.now, Cause.NOTED, seats=seats, spell=self._next_spell())

    def note(self, key: str, value: str) -> None:
        """Remember something with this game. Nothing is shown, so an animation plays on."""
        if self.now is not None:
            if self.now.id is not None:
                self._store.set_note(self.now.id, key, value)
            self.now = self.now._replace(notes={**self.now.notes, key: value})

    def offer_hints(self, offered: bool) -> None:
        """Turn this game's hints on or off, and tell the listeners."""
        self.note(HINTS, "yes" if offered else "no")
        if self.now is not None:
            self._change(self.now, Cause.NOTED)

    def rebuff(self, seat: int | None, why: str, *, sounded: bool = False) -> None:
        for listener in self.on_rebuff:
            listener(Refusal(seat, why, sounded))

    def _append(self, now: Snapshot, before: AnyPosition, entry: PlayedMove) -> None:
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
        self._change(
            now,
            Cause.MOVED,
            cues.beats(position, now.draft) if cues else (),
            position=position,
            entries=(*now.entries[: before.number], entry),
            elapsed=elapsed,
            came_from=None,
            draft=None,
            undoes_draft=False,
            spell=now.spell if same_turn and not entry.move.is_correction else self._next_spell(),
        )

    def _open(self, snapshot: Snapshot) -> None:
        self.guard = None
        self._last_move_at = self._clock()
        self._change(snapshot, Cause.OPENED, spell=self._next_spell())

    def _change(self, now: Snapshot, cause: Cause, beats: tuple[Beat, ...] = (), **changes: Any) -> None:
        slowness = self._preferences.now.slowness
        paced = tuple(beat._replace(seconds=beat.seconds * slowness) for beat in beats)
        self._post(now._replace(cause=cause, beats=paced, since=self._clock(), **changes))

    def _next_spell(self) -> int:
        self._spell += 1
        return self._spell

    def _post(self, snapshot: Snapshot | None) -> None:
        self.now = snapshot
        for listener in tuple(self.on_change):
            listener(snapshot)


def _replay(game: Game, position: AnyPosition, entries: Sequence[PlayedMove]) -> AnyPosition:
    for entry in entries:
        position = position.after(game.rules, entry.move)
    return position


def _back_to(number: int, position: AnyPosition) -> AnyPosition:
    while position.number > number and position.before is not None:
        position = position.before
    return position
