"""When a game was played and how long it took, in words."""

from datetime import datetime

from companion.core.language import _, ngettext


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
