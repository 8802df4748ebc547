"""Race to the Boom, a game by Christopher Pioli."""

from typing import TYPE_CHECKING

from companion.core.game import Game

GAME = Game(
    key="race", title="Race to the Boom", package=__name__, players=range(2, 5), quick={"start-gold": 25}
)

if TYPE_CHECKING:
    from companion.core.game import Words
    from companion.core.parts.cues import Cues
    from companion.core.parts.guide import Guide, Stories
    from companion.core.parts.standin import StandIn
    from companion.core.parts.view import Pieces, Views
    from companion.core.rules import Rules
    from companion.games.race import cues, guide, pieces, rules, standin, story, view, words
    from companion.games.race.rules.state import State

    _rules: Rules[State] = rules
    _words: Words[State] = words
    _view: Views[State] = view
    _cues: Cues[State] = cues
    _pieces: Pieces[State] = pieces
    _standin: StandIn[State, standin.Knowledge] = standin
    _guide: Guide = guide
    _story: Stories[State] = story
