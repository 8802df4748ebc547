"""The one place that decides whether a command has come too late, whichever client it is from."""

from companion.core.language import _
from companion.engine.commands import ClearDraft, GameCommand, Play, Press, Redo, Refusal, StartAim, Undo
from companion.view.model import Mode
from companion.view.snapshot import Snapshot


def too_late(command: GameCommand, mode: Mode, now: Snapshot) -> Refusal | None:
    seat = command.move.seat if isinstance(command, Play) else getattr(command, "seat", None)
    if mode is not Mode.PLAYING and _needs_play(command):
        return Refusal("paused", _("The game is paused."), seat)
    revision = getattr(command, "revision", now.revision)
    if revision == now.revision:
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
        return not command.move.is_correction
    return isinstance(command, Press | StartAim | ClearDraft | Undo | Redo)
