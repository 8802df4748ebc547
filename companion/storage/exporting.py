"""Stored games for other programs: records, the history's facts and tables, and a phone's downloads."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence

from companion.core.game import Games
from companion.core.setup import spell
from companion.records.writing import write_record
from companion.storage import rows, sqlite
from companion.storage.database import Database
from companion.storage.history import MODE, Summary, all_games
from companion.storage.model import HUMAN, Progress, SavedGame
from companion.storage.replaying import DoesNotReplay, replay
from companion.storage.rows import GameRow
from companion.storage.store import Store

Censor = Callable[[SavedGame], SavedGame]
"""Takes the secrets out of a game that nobody has won yet. It is only given games that replay."""

# Where a spreadsheet splits at the other separator, a cell can also start in the middle of a name.
_FORMULA_START = re.compile(r'(^|[,;])(?=[\s"]*[-+=@\uff0d\uff0b\uff1d\uff20])')
_GAME_COLUMNS = ("date", "game", "status", "moves", "seconds")


def record_of(row: GameRow, games: Games) -> str:
    """Returns the record of the moves in force. A game that does not replay has one too."""
    saved = rows.to_game(row)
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
        "rules": game.setup.house_rules,
        "scores": game.scores,
    }


def games_csv(summaries: Iterable[Summary], games: Games) -> str:
    seats = range(1, max(game.players[-1] for game in games.values()) + 1)
    heading = [*_GAME_COLUMNS, "winners", *(f"player_{seat}" for seat in seats)]
    heading += ["mode", "rules", *(f"score_{seat}" for seat in seats)]
    return as_csv(heading, (_game_row(game, games, len(seats)) for game in summaries))


def as_csv(heading: Sequence[str], table: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(heading)
    writer.writerows([_plain_text(cell) if isinstance(cell, str) else cell for cell in row] for row in table)
    return text.getvalue()


def _game_row(game: Summary, games: Games, most_players: int) -> list[object]:
    facts, setup = game_facts(game), game.setup
    winners = ", ".join(setup.players[seat - 1] for seat in game.progress.winners)
    rules = ", ".join(
        f"{name} = {spell(value)}"
        for name, value in games[setup.game].changed_rules(setup.house_rules).items()
    )
    empty = [None] * (most_players - len(setup.players))
    row = [*(facts[key] for key in _GAME_COLUMNS), winners, *setup.players, *empty]
    return [*row, setup.house_rules.get(MODE), rules, *game.scores, *empty]


def _plain_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running what follows."""
    return _FORMULA_START.sub(r"\1'", cell)


def backup_bytes(store: Store, censor: Censor) -> bytes:
    """Returns a backup's file. Like the next two it is slow, and so is best given a `Store.snapshot`."""
    return sqlite.as_bytes(_censored(store, censor).contents)


def last_record_bytes(store: Store, censor: Censor) -> bytes:
    """Returns the record of the game last played, or nothing if there is none."""
    row = store.contents.game(store.last_played())
    return record_of(_censored_row(row, store.games, censor), store.games).encode() if row else b""


def history_zip_bytes(store: Store, censor: Censor) -> bytes:
    """Returns an archive of each record and the history's table, with the mark by which Excel knows UTF-8."""
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    public = _censored(store, censor)
    texts = {"history.csv": "\ufeff" + games_csv(all_games(public), store.games)}
    for number, row in enumerate((row for row in public.contents.history() if row.game in store.games), 1):
        texts[f"records/{number:04}-{row.game}.txt"] = record_of(row, store.games)
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, text in texts.items():
            entry = ZipInfo(name)  # with a fixed date, as the clock of a Pi may be earlier than a zip allows
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, text, ZIP_DEFLATED)
    return content.getvalue()


def _censored(store: Store, censor: Censor) -> Store:
    """Returns a new store, in which not even a checksum comes from a secret."""
    contents, public = store.contents, Database()
    games = (_censored_row(row, store.games, censor) for row in contents.history())
    state = contents.state._replace(identity="", has_phones=0)
    public.commit([*games, *contents.players.values(), *contents.settings.values(), state])
    return Store(public, store.games)


def _censored_row(row: GameRow, games: Games, censor: Censor) -> GameRow:
    if row.winners:
        return row
    try:
        saved = censor(replay(row, games)[0])
    except DoesNotReplay:  # nobody can say what is secret in it
        saved = rows.to_game(row._replace(moves="", notes="{}"))._replace(progress=Progress())
    public = rows.from_game(saved, row)
    # A digest of the whole record would confirm a guess at what was left out.
    return public if public.moves == row.moves else public._replace(origin=None, aliases="")
