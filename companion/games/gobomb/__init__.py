"""Go Bomb!, a game from For Fun Games."""

from typing import TYPE_CHECKING

from companion.core.game import Game

GAME = Game(
    key="gobomb",
    title="Go Bomb!",
    package=__name__,
    players=range(2, 7),
    parts=("cues", "buttons", "corrections", "screen", "guide", "story", "standin"),
    quick={"explosions": 3},
)

if TYPE_CHECKING:
    from companion.bots.standin import StandIn
    from companion.core.rules import Rules
    from companion.core.words import Words
    from companion.games.gobomb import buttons, corrections, cues, guide, rules, standin, story, words
    from companion.table.beats import Cues
    from companion.table.dials import Corrections
    from companion.table.guide import Guide
    from companion.table.meanings import Buttons
    from companion.table.story import Stories

    _rules: Rules[rules.State] = rules
    _words: Words[rules.State] = words
    _cues: Cues[rules.State] = cues
    _buttons: Buttons[rules.State] = buttons
    _corrections: Corrections[rules.State] = corrections
    _standin: StandIn[rules.State, standin.View] = standin
    _guide: Guide = guide
    _story: Stories[rules.State] = story
