"""Go Bomb!, a game from For Fun Games."""

from typing import TYPE_CHECKING

from companion.core.game import Game

GAME = Game(
    key="gobomb",
    title="Go Bomb!",
    package=__name__,
    players=range(2, 7),
    parts=(),
    quick={"explosions": 3},
)

if TYPE_CHECKING:
    from companion.core.rules import Rules
    from companion.games.gobomb import rules

    _rules: Rules[rules.State] = rules
