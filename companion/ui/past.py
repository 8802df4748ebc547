"""What has been played, in words: when, for how long, and what the last move did."""

from datetime import datetime

from companion.core.language import _, ngettext
from companion.table.snapshot import Snapshot


def last_move_words(now: Snapshot) -> tuple[str, str]:
    """The move, and whatever else there is to say of it."""
    words, move = now.game.words, now.position.move
    if move is None:
        return _("Before the first move"), ""
    made = words.move(move, now.names)
    outcome = words.outcome(now.position, now.names)
    return made, " ".join(sentence for sentence in outcome if sentence.rstrip(".") != made)


def length_words(moves: int, seconds: float) -> str:
    """A game that was imported has no clock time."""
    counted = ngettext("{count} move", "{count} moves", moves).format(count=moves)
    if seconds < 30:
        return counted
    return _("{moves} in {minutes} min").format(moves=counted, minutes=max(round(seconds / 60), 1))


def date_words(date: str | None) -> str:
    try:
        day = datetime.fromisoformat(date or "")
    except ValueError:
        return _("no date")
    months = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
    return _("{day} {month} {year}").format(day=day.day, month=months[day.month - 1], year=day.year)
