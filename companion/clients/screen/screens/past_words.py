"""What has been played, in words: when, and what the last move did."""

from datetime import datetime

from companion.core.language import _
from companion.engine.view.model import GameView


def last_move_words(game: GameView) -> tuple[str, str]:
    """Gives the last move, and whatever else there is to say of it."""
    made, *outcome = game.told or [_("Before the first move")]
    return made, " ".join(outcome)


def date_words(date: str | None) -> str:
    try:
        day = datetime.fromisoformat(date or "")
    except ValueError:
        return _("no date")
    months = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
    return _("{day} {month} {year}").format(day=day.day, month=months[day.month - 1], year=day.year)
