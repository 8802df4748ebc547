"""Stored games for other programs: records, tables, a phone's downloads and the link to BG Stats."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from unicodedata import normalize
from urllib.parse import quote
from zlib import crc32

from companion.core.game import Game, Games
from companion.core.names import LONGEST_NAME, name_key
from companion.core.setup import Setup, spell
from companion.records.writing import write_record
from companion.storage import rows, sqlite
from companion.storage.history import MODE, Summary, all_games
from companion.storage.matching import has_time, moment, timestamp
from companion.storage.model import HUMAN, Progress, SavedGame
from companion.storage.rows import DoesNotReplay, GameRow, replay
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
    contents, public = store.contents, Store(store.games)
    games = (_censored_row(row, store.games, censor) for row in contents.history())
    state = contents.state._replace(identity="", has_phones=0)
    public.write([*games, *contents.players.values(), *contents.settings.values(), state])
    return public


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


_BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data="


def bg_stats_link(
    game: Game, game_id: str, setup: Setup, progress: Progress, scores: Sequence[int | None]
) -> str:
    """Returns the link for a game that has winners. `scores` is by seat, as `scores_at` gives them."""
    known = [score for score in scores if score is not None]
    winning = scores[progress.winners[0] - 1]
    players = [
        {
            # Both are kept short, so that the link of any six names fits in a QR code.
            "name": normalize("NFC", name)[:LONGEST_NAME],
            "sourcePlayerId": f"{crc32(name_key(name).encode()):08x}",
            "startPlayer": seat == setup.first,
            "winner": seat in progress.winners,
            **({} if score is None else {"score": score}),
        }
        for (seat, name), score in zip(setup.names.items(), scores, strict=True)
    ]
    play = {
        "sourceName": "Boomtable",
        "sourcePlayId": game_id,
        **({"playDate": date} if (date := _in_utc(setup.date)) else {}),
        **({"durationMin": minutes} if (minutes := round(progress.elapsed / 60)) else {}),
        # The Android app refuses a play that lacks either of the last two.
        "game": {
            "name": game.title,
            "sourceGameId": game.key,
            "noPoints": not known,
            "highestWins": winning is None or winning > min(known),
        },
        "players": players,
    }
    return _BG_STATS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe=":,")


def _in_utc(date: str | None) -> str | None:
    """Spells a date as the app wants it. A day with no time is taken at noon, so that it stays that day."""
    when = moment(date)
    if when and not has_time(date):
        date = when.replace(hour=12).isoformat()
    try:
        return f"{datetime.fromtimestamp(timestamp(date) or 0, UTC):%Y-%m-%d %H:%M:%S}" if when else None
    except (OverflowError, OSError, ValueError):
        return None
