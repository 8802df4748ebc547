"""Adding records to the history, each once."""

import hashlib
from datetime import datetime
from enum import Enum, auto

from companion.records.reading import Record
from companion.records.writing import write_record
from companion.storage import matching, rows
from companion.storage.model import PlayedMove, Progress, SavedGame, seats_with
from companion.storage.order import placed
from companion.storage.rows import GameRow
from companion.storage.store import Store


class Imported(Enum):
    ADDED = auto()
    ALREADY_THERE = auto()
    CONTINUED = auto()


def import_record(store: Store, record: Record) -> Imported:
    """The current game stays current. Raises `Failure` if the disk refuses."""
    arrival = _as_row(record)
    alike = _alike(store, arrival)
    stage = matching.copy_of(arrival, alike) or matching.other_stage_of(arrival, alike)
    if stage and stage.cursor < arrival.cursor:
        store.database.commit_or_fail([matching.continued(stage, arrival)])
        return Imported.CONTINUED
    if stage or any(matching.are_linked(row, arrival) for row in alike):
        return Imported.ALREADY_THERE
    store.database.commit_or_fail(placed([arrival], store.contents.history()))
    return Imported.ADDED


def keep_finished(store: Store, record: Record) -> str:
    """The id under which to open a finished record. It counts once, however often it is opened."""
    arrival = _as_row(record)
    alike = _alike(store, arrival)
    kept, changes = matching.copy_of(arrival, alike), []
    if not kept and (stage := matching.other_stage_of(arrival, alike)) and stage.cursor < arrival.cursor:
        changes = [kept := matching.continued(stage, arrival)]
    if not kept:
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        changes = placed([kept := arrival._replace(date=arrival.date or now)], store.contents.history())
    store.database.commit([*changes, store.contents.state._replace(current=None, last_played=kept.id)])
    store.database.back_up()
    if kept.id == arrival.id:
        return kept.id
    copy = store.lend_copy(kept.id)
    seats = enumerate(rows.named_seats(kept.seats), 1)
    store.set_seats(copy, [seat._replace(button=seat.button and number) for number, (_name, seat) in seats])
    return copy


def _as_row(record: Record) -> GameRow:
    setup, stand_ins, moves = record.setup, record.stand_ins, record.position.moves()
    entries = tuple(PlayedMove(move, move.seat in stand_ins and not move.is_correction) for move in moves)
    progress = Progress(len(moves), 0.0, record.game.rules.winners(record.position.state))
    saved = SavedGame(rows.new_id(), setup, seats_with(len(setup.players), stand_ins), entries, progress, {})
    ordered = setup._replace(house_rules=dict(sorted(setup.house_rules.items())))
    digest = hashlib.sha256(write_record(record.game, ordered, moves).encode()).hexdigest()[:32]
    return rows.from_game(saved)._replace(origin=digest)


def _alike(store: Store, arrival: GameRow) -> list[GameRow]:
    opening = matching.opening(arrival)
    return [row for row in store.contents.history() if matching.opening(row) == opening]
