"""The older formats, each read one way into rows of the present one. No other code knows what they were."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import reduce
from operator import xor
from pathlib import Path
from typing import Any

from companion.core.game import Games
from companion.core.setup import nameless
from companion.storage import files, sqlite
from companion.storage.matching import moment, placed
from companion.storage.model import HUMAN, LOOKS, Seat
from companion.storage.rows import (
    Contents,
    GameRow,
    PlayerRow,
    Row,
    SettingRow,
    StoreState,
    checksummed,
    is_sound,
    named_seats,
    replays,
    spell_seats,
)
from companion.storage.sqlite import Source, Values

_MISSING_MOVE = "?"
_FORMAT_2_COLUMNS: dict[type[Row], str] = {
    StoreState: "one, identity, current, last_played, total",
    GameRow: "id, game, house_rules, first, date, seats, moves, notes, cursor, elapsed, winners, abandoned,"
    " origin, place",
    PlayerRow: "id, name, colour, shape, removed, merges",
    SettingRow: "key, value",
}

Migrated = tuple[list[Row], list[GameRow]]
"""The rows that can be trusted, and the games that cannot, of which only the ids are known."""


def format_shown_by(layout: list[str]) -> int | None:
    if any(sql.startswith("CREATE TABLE moves") for sql in layout):
        return 1
    second = [
        f"CREATE TABLE {sqlite.TABLES[kind]} ({columns.replace(',', ' PRIMARY KEY,', 1)}, revision, checksum)"
        for kind, columns in _FORMAT_2_COLUMNS.items()
    ]
    return 2 if layout == second else None


def upgrades(contents: Contents, its_format: int) -> list[GameRow]:
    """Returns the changes that finish a migration, once the rows are known to be the right ones."""
    if its_format == sqlite.FORMAT:
        return []
    changed = {row.id: row for row in _imports_placed(contents)} if its_format == 1 else {}
    if row := changed.get(contents.state.current or "") or contents.game(contents.state.current):
        changed[row.id] = row._replace(seats=spell_seats(_with_guests(row)))
    return list(changed.values())


def _with_guests(row: GameRow) -> Iterator[tuple[str, Seat]]:
    """A phone knew a nameless player by their place, which becomes their id."""
    for number, (name, seat) in enumerate(named_seats(row.seats), 1):
        is_guest = seat.controller == HUMAN and name == nameless(number)
        yield name, seat._replace(guest=str(seat.button or -number)) if is_guest else seat


def private_values(old: dict[str, str]) -> dict[str, str]:
    """Returns what a `private.json` from before it had a checksum becomes. Raises `ValueError`."""
    values = dict(old)
    if runs := values.pop("phones runs", None):
        values["revisions"] = str((int(runs) + 1) * 10**9)
    if keys := values.get("phones keys"):
        claims = {key: [*person, str(place)] for key, (*person, place) in json.loads(keys).items()}
        values["phones keys"] = json.dumps(claims)
    return values


def log_is_cut_short(path: Path) -> bool:
    """Says whether SQLite stops early in a log, which could hold an evening's moves, as it does unasked."""
    with suppress(*sqlite.FAULTS), files.copied(path) as copy:
        log = files.beside(copy, "-wal").read_bytes()
        written = log.count(log[16:24]) - 1  # the header's salt is repeated in each of its frames
        with closing(sqlite.connect(copy, "mode=rw")) as connection:
            _busy, used, _moved = connection.execute("PRAGMA wal_checkpoint").fetchone()
        return len(log) > 32 and bool(used < max(written, 1))
    return False


def _read_format_2(source: Source) -> Migrated:
    rows: list[Any] = []
    garbled, checksums = [], []
    for kind, columns in _FORMAT_2_COLUMNS.items():
        names = columns.split(", ")
        for values in source.table(sqlite.TABLES[kind]):
            if len(values) == len(names) + 2 and is_sound(values):
                rows.append(checksummed(kind(**dict(zip(names, values, strict=False))), values[-2]))
                checksums.append(values[4] if kind is StoreState else values[-1])
            else:
                source.is_sound = False
                garbled += [GameRow(str(values[0]))] if kind is GameRow else []
    source.is_sound &= reduce(xor, checksums, 0) == 0
    return rows, garbled


def _read_format_1(source: Source) -> Migrated:
    """It has no checksums, so only shapes can be checked."""
    rows: list[Row] = []
    changes = 0
    for found in source.ask("SELECT identity, current, last_played, changes FROM state"):
        match found:
            case (str(identity), str() | None as current, str() | None as last_played, int(changes)):
                rows.append(checksummed(StoreState(1, identity, current, last_played), changes))
    rows += [checksummed(row, changes) for row in _small_rows(source)]
    parts = [_by_game(source, table) for table in ("seats", "moves", "notes")]
    garbled = []
    for heading in source.table("games"):
        try:
            rows.append(_game(heading, *(part.pop(heading[0], []) for part in parts)))
        except (ValueError, TypeError):
            garbled.append(GameRow(str(heading[0])))
    source.is_sound &= not (garbled or parts[0] or parts[1])
    return rows, garbled


READERS = {1: _read_format_1, 2: _read_format_2}


def _small_rows(source: Source) -> list[Row]:
    rows: list[Row] = [GameRow(str(row[0])) for row in source.table("deleted_games")]
    for found in source.table("players") + source.table("settings"):
        match found:
            case (str(player_id), str(name), int(colour), int(shape), int(removed)):
                rows.append(PlayerRow(player_id, name, colour % LOOKS, shape % LOOKS, removed))
            case (str(key), str(value)):
                rows.append(SettingRow(key, value))
            case _:
                source.is_sound = False
    return rows


def _by_game(source: Source, table: str) -> dict[object, list[Values]]:
    parts = defaultdict(list)
    for row in source.table(table):
        parts[row[0]].append(row[1:])
    return parts


def _game(heading: Values, seats: list[Values], moves: list[Values], notes: list[Values]) -> GameRow:
    """Raises `ValueError` or `TypeError`."""
    game_id, game, rules, first, date, cursor, elapsed, winners, abandoned, imported, played, revision = (
        heading
    )
    typed = (
        all(isinstance(value, str) for value in (game_id, game, winners, date or "", imported or ""))
        and all(isinstance(value, int) for value in (first, cursor, abandoned, played, revision))
        and all(isinstance(value, str) for note in notes for value in note)
        and isinstance(json.loads(rules), dict)
    )
    in_range = typed and all(1 <= seat <= len(seats) for seat in (first, *map(int, winners.split())))
    if not (in_range and game and cursor >= 0 and abs(elapsed) < 1e9):
        raise ValueError(game_id)
    named = spell_seats(_seat(found, number) for number, found in enumerate(seats, 1))
    row = GameRow(game_id, game, rules, first, date, named, _lines(moves), json.dumps(dict(notes)), cursor)
    row = row._replace(elapsed=elapsed, winners=winners, abandoned=abandoned, origin=imported)
    return checksummed(row._replace(place=float(played)), revision)


def _seat(found: Values, expected: int) -> tuple[str, Seat]:
    match found:
        case (seat, str(name), key, int(colour), int(shape), int() | None as button, str(by), player):
            # Each name was kept twice, which shows a changed letter.
            same_name = key in ("", unicodedata.normalize("NFC", name.casefold()))
            if seat == expected and same_name and isinstance(player, str | None):
                return name, Seat(colour % LOOKS, shape % LOOKS, button, by, player)
    raise ValueError(found)


def _lines(moves: list[Values]) -> str:
    """A move that is missing or not text leaves a line that no game accepts."""
    lines = {}
    for number, spelling, by_stand_in in moves:
        with suppress(TypeError, AttributeError):
            if 0 < number <= 2 * len(moves) + 1:
                lines[number] = " ".join(spelling.split()) + (" *" if by_stand_in else "")
    return "\n".join(lines.get(number) or _MISSING_MOVE for number in range(1, max(lines, default=0) + 1))


def _imports_placed(contents: Contents) -> list[GameRow]:
    """Format 1 made an imported game the latest. These rows move those that have not been played on."""
    history = contents.history()
    imports = {row.id: row for row in history if row.origin and not row.elapsed and moment(row.date)}
    return placed(list(imports.values()), [row for row in history if row.id not in imports], by_date=True)


def is_believable(contents: Contents, its_format: int, games: Games) -> bool:
    """Says whether a file's moves can be trusted. Without checksums, only the rules can tell."""
    return its_format > 1 or all(replays(row, games) for row in contents.history() if row.game in games)


def mends(live: Contents, its_format: int, is_whole: bool, spare: Contents, games: Games) -> list[Row]:
    """Checks format 1 against its backup, and returns the right row for each in which they disagree."""
    if its_format > 1:
        return []
    older = (row for row in spare.games.values() if row.revision <= live.state.revision)
    found: list[Row] = [row for row in older if row.game and row.id not in live.games]
    for row in live:
        twin = spare.version_of(row) or row
        if twin != row and twin.revision == row.revision:
            trusted = replays(row, games) if isinstance(row, GameRow) else is_whole
            found.append(row if trusted else twin)
        elif isinstance(row, GameRow) and isinstance(twin, GameRow) and twin.revision < row.revision:
            mend = _with_one_move_of(twin, row)
            found += [mend] if mend and not replays(row, games) and replays(mend, games) else []
    return found


def _with_one_move_of(older: GameRow, row: GameRow) -> GameRow | None:
    """With more differences, the older copy may hold a line that was undone."""
    lines = row.lines
    differing = [
        index for index, (old, new) in enumerate(zip(older.lines, lines, strict=False)) if old != new
    ]
    if len(differing) != 1:
        return None
    lines[differing[0]] = older.lines[differing[0]]
    return checksummed(row._replace(moves="\n".join(lines)), row.revision)
