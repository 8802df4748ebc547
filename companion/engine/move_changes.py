"""Changes an earlier move, keeping the later ones as far as they stay legal, and takes that back."""

from collections.abc import Iterator

from companion.core.move import Move, Refused
from companion.core.position import AnyPosition
from companion.engine.commands import ChangeMove, GameCommand, Refusal, Undo
from companion.engine.table import Table
from companion.engine.view.changed_moves import (
    NOTE,
    ChangedMove,
    as_note,
    change_to_undo,
    line_of,
    standing_changes,
)
from companion.engine.view.log import why_not_change
from companion.engine.view.model import Viewer
from companion.engine.view.snapshot import Snapshot
from companion.engine.view.veil import Veil
from companion.storage.model import PlayedMove


def change_move(table: Table, command: ChangeMove) -> Refusal | None:
    now, (number, move, _revision) = table.game, command
    if why := why_not_change(now, number):
        return Refusal("illegal", why)
    before = now.position.line()[number - 1]
    if move is not None and (reason := now.game.rules.check(before.state, move)) is not None:
        return Refusal("illegal", now.game.words.refusal(reason, now.names))
    if move == now.entries[number - 1].move:
        return None
    later = tuple(_still_legal(now, number, before, move))
    entries = (*now.entries[: number - 1], *(() if move is None else (PlayedMove(move),)), *later)
    former = now.entries[number - 1 :]
    change = ChangedMove(
        number,
        removed=move is None,
        dropped=len(former) - 1 - len(later),
        cursor=min(now.position.number - (move is None), len(entries)),
        former_cursor=now.position.number,
        line=line_of(entries),
        former=former,
    )
    table.rewrite(entries, change.cursor, {NOTE: as_note([*standing_changes(now), change])})
    return None


def undoes_a_change(command: GameCommand, now: Snapshot) -> bool:
    """A seat's own undo never does, since the change was made for the whole table."""
    return isinstance(command, Undo) and command.seat is None and change_to_undo(now) is not None


def undo_change(table: Table) -> None:
    *earlier, last = standing_changes(table.game)
    entries = (*table.game.entries[: last.number - 1], *last.former)
    table.rewrite(entries, last.former_cursor, {NOTE: as_note(earlier)})


def _still_legal(now: Snapshot, number: int, before: AnyPosition, move: Move | None) -> Iterator[PlayedMove]:
    """It stops at a secret move too, since whether that one is still legal could give it away."""
    rules, veil = now.game.rules, Veil(now, Viewer())
    position = before if move is None else before.after(rules, move)
    for later, entry in enumerate(now.entries[number:], number + 1):
        if veil.hides(entry.move, later):
            return
        try:
            position = position.after(rules, entry.move)
        except Refused:
            return
        yield entry
