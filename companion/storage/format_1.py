"""The first format, as rows of the present one. It has no checksums, so only shapes can be checked."""

import json
import unicodedata
from collections import defaultdict
from contextlib import suppress
from typing import Any

from companion.storage.image import Image
from companion.storage.model import LOOKS, Seat
from companion.storage.rows import GameRow, PlayerRow, Row, StoredSetting, StoreState, sealed, spell_seats

_MISSING_MOVE = "?"

Found = tuple[Any, ...]


def read_rows(image: Image) -> tuple[list[Row], list[GameRow]]:
    """Those that have the right shape, and the ids of the games that do not."""
    rows: list[Row] = []
    changes = 0
    for found in image.ask("SELECT identity, current, last_played, changes FROM state"):
        match found:
            case (str(identity), str() | None as current, str() | None as last_played, int(changes)):
                rows.append(sealed(StoreState(1, identity, current, last_played), changes))
    rows += [sealed(row, changes) for row in _small_rows(image)]
    parts = [_by_game(image, table) for table in ("seats", "moves", "notes")]
    garbled = []
    for heading in image.table("games", "id"):
        try:
            rows.append(_game(heading, *(part.pop(heading[0], []) for part in parts)))
        except (ValueError, TypeError):
            garbled.append(GameRow(str(heading[0])))
    image.is_sound &= not (garbled or parts[0] or parts[1])
    return rows, garbled


def _small_rows(image: Image) -> list[Row]:
    rows: list[Row] = [GameRow(str(row[0])) for row in image.table("deleted_games", "id")]
    for found in image.table("players", "id") + image.table("settings", "key"):
        match found:
            case (str(player_id), str(name), int(colour), int(shape), int(removed)):
                rows.append(PlayerRow(player_id, name, colour % LOOKS, shape % LOOKS, removed))
            case (str(key), str(value)):
                rows.append(StoredSetting(key, value))
            case _:
                image.is_sound = False
    return rows


def _by_game(image: Image, table: str) -> dict[object, list[Found]]:
    parts = defaultdict(list)
    for row in image.table(table, "game_id"):
        parts[row[0]].append(row[1:])
    return parts


def _game(heading: Found, seats: list[Found], moves: list[Found], notes: list[Found]) -> GameRow:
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
    return sealed(row._replace(place=float(played)), revision)


def _seat(found: Found, expected: int) -> tuple[str, Seat]:
    match found:
        case (seat, str(name), key, int(colour), int(shape), int() | None as button, str(by), player):
            # Format 1 kept each name twice, which shows a changed letter.
            same_name = key in ("", unicodedata.normalize("NFC", name.casefold()))
            if seat == expected and same_name and isinstance(player, str | None):
                return name, Seat(colour % LOOKS, shape % LOOKS, button, by, player)
    raise ValueError(found)


def _lines(moves: list[Found]) -> str:
    """A move that is missing or not text leaves a line that no game accepts."""
    lines = {}
    for number, spelling, by_stand_in in moves:
        with suppress(TypeError, AttributeError):
            if 0 < number <= 2 * len(moves) + 1:
                lines[number] = " ".join(spelling.split()) + (" *" if by_stand_in else "")
    return "\n".join(lines.get(number) or _MISSING_MOVE for number in range(1, max(lines, default=0) + 1))
