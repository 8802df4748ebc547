"""All that is fixed before a game's first move."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.core.house_rules import Value
from companion.core.language import _

Names = Mapping[int, str]
"""What to call each seat."""


class Setup(NamedTuple):
    """`house_rules` holds every rule of the game, defaults too. `date` is ISO 8601."""

    game: str
    players: tuple[str, ...]
    house_rules: Mapping[str, Value]
    first: int = 1
    date: str | None = None

    @property
    def seats(self) -> range:
        return range(1, len(self.players) + 1)

    @property
    def names(self) -> Names:
        """For sentences: a player with no name is called so in the current language."""
        return {
            seat: _("Player {seat}").format(seat=seat) if name == nameless(seat) else name
            for seat, name in enumerate(self.players, 1)
        }


def nameless(seat: int) -> str:
    """What a record calls a player with no name, in every language."""
    return f"Player {seat}"


def nameless_players(count: int) -> tuple[str, ...]:
    return tuple(map(nameless, range(1, count + 1)))
