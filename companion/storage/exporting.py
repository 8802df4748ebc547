"""Stored games as text for other programs: records, and the history's facts and tables."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from companion.core.game import Games
from companion.records.writing import write_record
from companion.storage.history import Summary
from companion.storage.model import HUMAN
from companion.storage.rows import GameRow, to_game

# Where a spreadsheet splits at the other separator, a cell can also start in the middle of a name.
_FORMULA_START = re.compile(r'(^|[,;])(?=[\s"]*[-+=@\uff0d\uff0b\uff1d\uff20])')
_GAME_COLUMNS = ("date", "game", "status", "moves", "seconds")


def record_of(row: GameRow, games: Games) -> str:
    """The moves in force. The rules are not asked, so a game that does not replay has a record too."""
    saved = to_game(row)
    moves = (played.move for played in saved.entries[: saved.progress.cursor])
    stand_ins = {
        number: seat.controller for number, seat in enumerate(saved.seats, 1) if seat.controller != HUMAN
    }
    return write_record(games.get(row.game), saved.setup, moves, stand_ins)


def game_facts(game: Summary) -> dict[str, object]:
    return {
        "id": game.id,
        "date": game.setup.date,
        "game": game.setup.game,
        "status": "finished" if game.progress.winners else "abandoned" if game.abandoned else "unfinished",
        "moves": game.progress.cursor,
        "seconds": round(game.progress.elapsed),
        "players": game.setup.players,
        "winners": game.progress.winners,
    }


def games_csv(summaries: Iterable[Summary], games: Games) -> str:
    most = max(game.players[-1] for game in games.values())
    heading = (*_GAME_COLUMNS, "winners", *(f"player_{seat}" for seat in range(1, most + 1)))
    return as_csv(heading, (_game_row(game, most) for game in summaries))


def as_csv(heading: Sequence[str], table: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(heading)
    writer.writerows([_plain_text(cell) if isinstance(cell, str) else cell for cell in row] for row in table)
    return text.getvalue()


def _game_row(game: Summary, most_players: int) -> list[object]:
    facts, players = game_facts(game), game.setup.players
    winners = ", ".join(players[seat - 1] for seat in game.progress.winners)
    return [*(facts[key] for key in _GAME_COLUMNS), winners, *players, *[""] * (most_players - len(players))]


def _plain_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running what follows."""
    return _FORMULA_START.sub(r"\1'", cell)
