"""The games on offer. Internal."""

from companion.core.game import Games
from companion.games import gobomb, race

GAMES: Games = {game.key: game for game in (race.GAME, gobomb.GAME)}
