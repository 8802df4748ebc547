"""The one place that decides whether a command has come too late, whichever client it is from."""

from collections import deque

from companion.core.language import _
from companion.engine.commands import (
    ClearCard,
    ClearDraft,
    GameCommand,
    Play,
    Press,
    Redo,
    Refusal,
    Seal,
    StartAim,
    Undo,
)
from companion.engine.move_changes import undoes_a_change
from companion.engine.seals import blind_choice
from companion.engine.view.card import awaited
from companion.engine.view.ledger import Occasion
from companion.engine.view.model import Cause, Mode
from companion.engine.view.private_notes import round_key
from companion.engine.view.snapshot import Snapshot


class Past:
    """What lately happened at which revision, for the commands that outlast their own."""

    def __init__(self) -> None:
        self._rounds: deque[tuple[int, str | None]] = deque(maxlen=64)
        self._taken_back_at = 0
        self._moves = 0

    def follow(self, now: Snapshot) -> None:
        if now.cause is Cause.OPENED:
            self._rounds.clear()
        rewritten = now.cause is Cause.JUMPED and now.ledger.occasion is Occasion.REWRITE
        if now.cause is Cause.OPENED or rewritten or now.position.number < self._moves:
            self._taken_back_at = now.revision
        self._moves = now.position.number
        choice = blind_choice(now)
        key = round_key(now.position, choice) if choice else None
        if not self._rounds or self._rounds[-1][1] != key:
            self._rounds.append((now.revision, key))

    def is_this_round(self, revision: int) -> bool:
        then = [key for first, key in self._rounds if first <= revision]
        return bool(then) and then[-1] == self._rounds[-1][1]

    def still_stands(self, revision: int) -> bool:
        """Says that neither an undo nor a new game has come since."""
        return revision >= self._taken_back_at


def too_late(command: GameCommand, mode: Mode, now: Snapshot, past: Past) -> Refusal | None:
    seat = command.move.seat if isinstance(command, Play | Seal) else getattr(command, "seat", None)
    if isinstance(command, Undo) and seat and (undoers := now.undoers()) is not None and seat not in undoers:
        return Refusal("not-yours", _("The last move was not yours."), seat)
    if mode is not Mode.PLAYING and _needs_play(command) and not undoes_a_change(command, now):
        return Refusal("paused", _("The game is paused."), seat)
    if isinstance(command, ClearCard) and command.waits_for not in ("", awaited(now)):
        return stale()
    revision = getattr(command, "revision", now.revision)
    if revision == now.revision:
        return None
    if isinstance(command, Seal) and revision < now.revision and past.is_this_round(revision):
        return None
    # Totals are entered side by side, in any order.
    is_total = isinstance(command, Play) and command.move.verb == "score"
    if is_total and revision < now.revision and past.still_stands(revision):
        return None
    # A player who presses twice has seen their own first press, even if it was still being saved.
    by_button = isinstance(command, Press | StartAim) or (isinstance(command, Play) and command.by_button)
    if (
        by_button
        and now.button_run is not None
        and now.button_run[0] == seat
        and revision >= now.button_run[1]
    ):
        return None
    return stale(seat)


def stale(seat: int | None = None) -> Refusal:
    return Refusal("stale", _("The game had just moved on, so that did nothing. Look again."), seat)


def _needs_play(command: GameCommand) -> bool:
    if isinstance(command, Play):
        return command.by_phone or not command.move.is_correction
    return isinstance(command, Press | StartAim | Seal | ClearDraft | Undo | Redo)
