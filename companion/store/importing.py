"""Adding records to the history, each once."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto

from companion.core.position import AnyPosition
from companion.core.record.writing import write_record
from companion.core.setup import Setup
from companion.store import rows
from companion.store.model import PlayedMove, Progress, SavedGame, plain_seats
from companion.store.store import Store


class Imported(Enum):
    ADDED = auto()
    ALREADY_THERE = auto()
    CONTINUED = auto()


def import_record(store: Store, setup: Setup, position: AnyPosition) -> Imported:
    """The current game stays current. Raises `Failure` if the disk refuses."""
    moves = position.moves()
    ordered = setup._replace(house_rules=dict(sorted(setup.house_rules.items())))
    digest = hashlib.sha256(write_record(ordered, moves).encode()).hexdigest()[:32]
    if store.database.query("SELECT 1 FROM games WHERE imported = ?", (digest,)):
        return Imported.ALREADY_THERE
    entries = tuple(map(PlayedMove, moves))
    progress = Progress(len(moves), 0.0, store.games[setup.game].rules.winners(position.state))
    for saved in _like(store, setup, len(moves)):
        if _same_moves(entries, saved.entries[: saved.progress.cursor]):
            return Imported.ALREADY_THERE
        if _has_time(setup.date) and _same_moves(entries, saved.entries[: len(entries)]):
            return Imported.ALREADY_THERE
        if _has_time(setup.date) and _same_moves(entries[: len(saved.entries)], saved.entries):
            longer = (*saved.entries, *entries[len(saved.entries) :])
            saved = saved._replace(entries=longer, progress=progress._replace(elapsed=saved.progress.elapsed))
            store.database.commit_or_fail(rows.put(saved._replace(notes={}), imported=digest))
            return Imported.CONTINUED
    saved = SavedGame(rows.new_id(), setup, plain_seats(len(setup.players)), entries, progress, {})
    store.database.commit_or_fail(rows.put(saved, imported=digest))
    return Imported.ADDED


def _has_time(date: str | None) -> bool:
    """Records that began at the same moment are of one game, even if one was taken before its end."""
    return date is not None and ":" in date


def _like(store: Store, setup: Setup, length: int) -> list[SavedGame]:
    """The stored games with this set-up. Only two different dates tell games apart."""
    candidates = store.database.query(
        "SELECT id FROM games JOIN seats ON game_id = id AND seat = 1 WHERE game = ? AND name = ?"
        " AND (cursor = ? AND coalesce(date = ?, 1) OR date = ?)",
        (setup.game, setup.players[0], length, setup.date, setup.date if _has_time(setup.date) else None),
    )
    alike = []
    for (game_id,) in candidates:
        with suppress(KeyError):
            saved = store.load(game_id)
            if saved.setup._replace(date=setup.date) == setup:
                alike.append(saved)
    return alike


def _same_moves(ours: Sequence[PlayedMove], theirs: Sequence[PlayedMove]) -> bool:
    return [entry.move for entry in ours] == [entry.move for entry in theirs]
