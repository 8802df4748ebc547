"""Why a game, played by some house rules, can have no stand-ins or no hints. Empty if it can."""

from collections.abc import Mapping

from companion.core.game import Game
from companion.core.house_rules import Value
from companion.core.language import _
from companion.core.parts.standin import standin_of


def why_no_stand_ins(game: Game, house_rules: Mapping[str, Value]) -> str:
    standin = standin_of(game)
    return (standin.objection(house_rules) or "") if standin else _("This game has no stand-ins.")


def why_no_hints(game: Game, house_rules: Mapping[str, Value]) -> str:
    if "standin" not in game.parts:
        return _("This game has no hints.")
    return _("There are no hints with these house rules.") if why_no_stand_ins(game, house_rules) else ""
