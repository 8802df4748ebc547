"""Running a stored game through the rules."""

import json
from contextlib import suppress

from companion.core.game import Game, Games
from companion.core.names import excerpt
from companion.core.rules import AnyPosition
from companion.core.setup import Setup, allows, defaults
from companion.storage import rows
from companion.storage.model import SavedGame
from companion.storage.rows import GameRow


class DoesNotReplay(KeyError):
    """A stored game that the rules stop at. The fault may as well be in the rules as in the game."""

    def __str__(self) -> str:
        return f"{self.args[0]}: {excerpt(repr(self.__cause__))}"


def replay(row: GameRow, games: Games) -> tuple[SavedGame, AnyPosition]:
    """Returns the game, and the position after its last move, undone ones too. Raises `DoesNotReplay`."""
    line: list[AnyPosition] = []
    try:
        game, saved = games[row.game], rows.to_game(row)
        setup = _checked(saved.setup, game)
        line.append(game.opening(setup))
        for played in saved.entries:
            line.append(line[-1].after(game.rules, played.move))
        progress = saved.progress._replace(winners=game.rules.winners(line[row.cursor].state))
    except Exception as fault:
        raise DoesNotReplay(f"{row.id} #{len(line)}") from fault
    return saved._replace(setup=setup, progress=progress), line[-1]


def fault_in(row: GameRow, games: Games) -> str:
    """Returns the game's id, the number of the move that stops it and the error, or an empty string."""
    try:
        replay(row, games)
    except DoesNotReplay as fault:
        return str(fault)
    return ""


def replays(row: GameRow, games: Games) -> bool:
    return not fault_in(row, games)


def scores_at(game: Game, setup: Setup, position: AnyPosition) -> tuple[int | None, ...]:
    """Returns each seat's `score` fact. There is none until the game is over, since it may be a secret."""
    is_over = game.rules.winners(position.state)
    facts = (game.rules.seat_facts(position.state, seat) if is_over else {} for seat in setup.seats)
    return tuple(score if isinstance(score := each.get("score"), int) else None for each in facts)


def with_scores(row: GameRow, games: Games) -> GameRow:
    """Returns a finished game with its scores worked out, so that lists of games need no replay."""
    if row.winners and not row.scores:
        with suppress(DoesNotReplay):  # it is tried again whenever it is listed
            saved, end = replay(row, games)
            scores = scores_at(games[row.game], saved.setup, end.line()[row.cursor])
            return row._replace(scores=json.dumps(scores))
    return row


def _checked(setup: Setup, game: Game) -> Setup:
    """A house rule that came after the game was stored has its default."""
    declared = game.rules.HOUSE_RULES
    values = {**defaults(declared), **setup.house_rules}
    allowed = len(values) == len(declared) and all(allows(rule, values[rule.name]) for rule in declared)
    if not allowed or len(setup.players) not in game.players:
        raise ValueError(setup)
    return setup._replace(house_rules=values)
