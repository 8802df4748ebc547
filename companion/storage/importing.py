"""Adding records to the history, each once."""

from collections.abc import Iterable
from datetime import datetime
from enum import Enum

from companion.core.language import N_
from companion.records.reading import Record
from companion.storage import matching, rows
from companion.storage.matching import Matcher, placed
from companion.storage.model import HUMAN, PlayedMove, Progress, SavedGame, seats_with
from companion.storage.rows import GameRow, with_scores
from companion.storage.store import Store


class Imported(Enum):
    """What became of a record. Each value is the sentence that says so."""

    ADDED = N_("{file}: added.")
    ALREADY_THERE = N_("{file}: already there.")
    CONTINUED = N_("{file}: its later moves were added to the game already there.")


def import_records(store: Store, records: Iterable[Record]) -> list[Imported]:
    """Adds records in one commit. The current game stays current. Raises `Failure` if the disk refuses."""
    matcher, outcomes = Matcher(store.contents.history()), []
    changed: dict[str, GameRow] = {}
    for record in records:
        row = _as_row(store, record)
        kept = matching.copy_of(row, matcher.alike(row)) or matching.other_stage_of(row, matcher.alike(row))
        if kept and matching.is_further(row, kept):
            matcher.remove(kept)
            row = matching.continued(kept, row)
            outcomes.append(Imported.CONTINUED)
        elif kept or any(matching.are_linked(other, row) for other in matcher.alike(row)):
            outcomes.append(Imported.ALREADY_THERE)
            continue
        else:
            outcomes.append(Imported.ADDED)
        matcher.add(row)
        changed[row.id] = row
    if changed:
        history = [changed.get(row.id, row) for row in store.contents.history()]
        new = [row for row in changed.values() if not store.contents.game(row.id)]
        changed |= {row.id: row for row in placed(new, history, by_date=True)}
        store.write_or_fail(changed.values())
    return outcomes


def keep_opened(store: Store, record: Record) -> str:
    """Returns the id of the game to resume for `--open`. A record counts once, however often it is opened.

    Seat n gets button n. People play an unfinished game's seats, and a finished one is opened as a copy.
    """
    arrival, history = _as_row(store, record), store.contents.history()
    matcher = Matcher(history)
    kept = matching.copy_of(arrival, matcher.alike(arrival))
    stage = matching.other_stage_of(arrival, matcher.alike(arrival))
    if not kept and stage and stage.cursor < arrival.cursor:
        kept = matching.continued(stage, arrival)
    now = datetime.fromtimestamp(store.clock()).astimezone().isoformat(timespec="seconds")
    # An unfinished record may be the start of many games, so it is the origin of none.
    row = kept or arrival._replace(
        date=arrival.date or now, origin=arrival.origin if arrival.winners else None
    )
    state = store.contents.state._replace(current=None if row.winners else row.id, last_played=row.id)
    if not row.winners:
        store.write([_for_people(row)._replace(abandoned=0, place=store.contents.top + 1), state])
        return row.id
    store.write([*([row] if kept else placed([row], history, by_date=True)), state])
    return store.lend_copy(_for_people(row, keep_stand_ins=True)) if kept else row.id


def _for_people(row: GameRow, keep_stand_ins: bool = False) -> GameRow:
    seats = list(rows.named_seats(row.seats))
    for index, (name, seat) in enumerate(seats):
        if seat.controller == HUMAN or not keep_stand_ins:
            seats[index] = name, seat._replace(button=index + 1, controller=HUMAN)
    moves = row.moves if keep_stand_ins else row.spelled()[:-1]
    return row._replace(seats=rows.spell_seats(seats), moves=moves)


def _as_row(store: Store, record: Record) -> GameRow:
    setup, stand_ins, moves = record.setup, record.stand_ins, record.position.moves()
    entries = tuple(PlayedMove(move, move.seat in stand_ins and not move.is_correction) for move in moves)
    progress = Progress(len(moves), 0.0, record.game.rules.winners(record.position.state))
    seats = seats_with(len(setup.players), stand_ins)
    row = rows.from_game(SavedGame(rows.new_id(), setup, seats, entries, progress, {}))
    return with_scores(row._replace(origin=matching.digest_of(row, store.games)), store.games)
