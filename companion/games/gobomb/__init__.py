"""Go Bomb!, a game from For Fun Games."""

from typing import TYPE_CHECKING

from companion.core.game import Game

GAME = Game(
    key="gobomb",
    title="Go Bomb!",
    package=__name__,
    players=range(2, 7),
    parts=(
        "view",
        "secrets",
        "pieces",
        "cues",
        "calls",
        "buttons",
        "corrections",
        "screen",
        "guide",
        "story",
        "standin",
    ),
    quick={"explosions": 3},
)

if TYPE_CHECKING:
    from companion.core.rules import Rules
    from companion.core.words import Words
    from companion.games.gobomb import (
        buttons,
        calls,
        corrections,
        cues,
        guide,
        pieces,
        rules,
        secrets,
        standin,
        story,
        view,
        words,
    )
    from companion.parts.buttons import Buttons
    from companion.parts.calls import Calls
    from companion.parts.corrections import Corrections
    from companion.parts.cues import Cues
    from companion.parts.guide import Guide
    from companion.parts.pieces import Pieces
    from companion.parts.secrets import Secrets
    from companion.parts.standin import StandIn
    from companion.parts.story import Stories
    from companion.parts.view import Views

    _rules: Rules[rules.State] = rules
    _words: Words[rules.State] = words
    _view: Views[rules.State] = view
    _secrets: Secrets[rules.State] = secrets
    _cues: Cues[rules.State] = cues
    _calls: Calls[rules.State] = calls
    _pieces: Pieces[rules.State] = pieces
    _buttons: Buttons[rules.State] = buttons
    _corrections: Corrections[rules.State] = corrections
    _standin: StandIn[rules.State, standin.Knowledge] = standin
    _guide: Guide = guide
    _story: Stories[rules.State] = story
