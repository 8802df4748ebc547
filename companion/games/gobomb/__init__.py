"""Go Bomb!, a game from For Fun Games."""

from typing import TYPE_CHECKING

from companion.core.game import Game

GAME = Game(key="gobomb", title="Go Bomb!", package=__name__, players=range(2, 7), quick={"explosions": 3})

if TYPE_CHECKING:
    from companion.core.game import Words
    from companion.core.parts.cues import Cues
    from companion.core.parts.guide import Guide, Stories
    from companion.core.parts.secrets import Secrets
    from companion.core.parts.standin import StandIn
    from companion.core.parts.view import Pieces, Views
    from companion.core.rules import Rules
    from companion.games.gobomb import cues, guide, pieces, rules, secrets, standin, story, view, words
    from companion.games.gobomb.state import State

    _rules: Rules[State] = rules
    _words: Words[State] = words
    _view: Views[State] = view
    _secrets: Secrets[State] = secrets
    _cues: Cues[State] = cues
    _pieces: Pieces[State] = pieces
    _standin: StandIn[State, standin.Knowledge] = standin
    _guide: Guide = guide
    _story: Stories[State] = story
