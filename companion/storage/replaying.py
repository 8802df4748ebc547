"""Running a stored game through the rules."""

from companion.core.game import Game, Games
from companion.core.house_rules import ChoiceRule, HouseRule, NumberRule, Value, defaults
from companion.core.position import AnyPosition
from companion.core.setup import Setup
from companion.storage import rows
from companion.storage.model import SavedGame


def replay(row: rows.GameRow, games: Games) -> tuple[SavedGame, AnyPosition] | None:
    """The game, and the position after its last move, undone ones included. None if it does not replay."""
    try:
        game, saved = games[row.game], rows.to_game(row)
        setup = _checked(saved.setup, game)
        line = [game.opening(setup)]
        for played in saved.entries:
            line.append(line[-1].after(game.rules, played.move))
        progress = saved.progress._replace(winners=game.rules.winners(line[row.cursor].state))
    except Exception:  # the fault may as well be in the rules as in the game, so nothing is made of it
        return None
    return saved._replace(setup=setup, progress=progress), line[-1]


def _checked(setup: Setup, game: Game) -> Setup:
    """A house rule that came after the game was stored has its default."""
    declared = game.rules.HOUSE_RULES
    values = {**defaults(declared), **setup.house_rules}
    allowed = len(values) == len(declared) and all(_allows(rule, values[rule.name]) for rule in declared)
    if not allowed or len(setup.players) not in game.players:
        raise ValueError(setup)
    return setup._replace(house_rules=values)


def _allows(rule: HouseRule, value: Value) -> bool:
    if isinstance(rule, NumberRule):
        return isinstance(value, int) and rule.lowest <= value <= rule.highest
    if isinstance(rule, ChoiceRule):
        return value in rule.choices
    if isinstance(value, tuple):
        return len(value) == rule.size and all(card in rule.cards for card in value)
    return value == rule.default
