"""The link that logs a finished game in the BG Stats app. Making it sends nothing anywhere."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from unicodedata import normalize
from urllib.parse import quote
from zlib import crc32

from companion.core.game import Game
from companion.core.names import LONGEST_NAME, name_key
from companion.core.setup import Setup
from companion.storage.matching import has_time, moment, timestamp
from companion.storage.model import Progress

_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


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
    return _ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe=":,")


def _in_utc(date: str | None) -> str | None:
    """Spells a date as the app wants it. A day with no time is taken at noon, so that it stays that day."""
    when = moment(date)
    if when and not has_time(date):
        date = when.replace(hour=12).isoformat()
    try:
        return f"{datetime.fromtimestamp(timestamp(date) or 0, UTC):%Y-%m-%d %H:%M:%S}" if when else None
    except (OverflowError, OSError, ValueError):
        return None
