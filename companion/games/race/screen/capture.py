"""The one second question in the game: which agent a shot captures, if any."""

from collections.abc import Sequence

from kivy.properties import BooleanProperty, StringProperty

from companion.core.language import _
from companion.core.move import Move
from companion.games.race.screen.captions import agent_help
from companion.games.race.words.terms import agent_title
from companion.ui.boards.board import Board
from companion.ui.widgets.badge import colour_of
from companion.ui.widgets.key import Key
from companion.ui.widgets.sheet import Sheet


class CaptureSheet(Sheet):
    title = StringProperty()
    turned = BooleanProperty(False)

    def __init__(self, board: Board, shot: Move, captures: Sequence[Move], *, turned: bool) -> None:
        now, target = board.now, int(shot.args[0])
        super().__init__(
            title=_("Capture which of {name}’s agents?").format(name=now.names[target]), turned=turned
        )
        self._board = board
        for move in captures:
            agent = str(move.args[-1])
            colour = colour_of(now.seats[target - 1])
            self._add_choice(move, art=agent, text=agent_title(agent), help=agent_help(agent), fill=colour)
        self._add_choice(shot, art="cannon", text=_("None"), help=_("Fire, and capture nobody."))

    def _add_choice(self, move: Move, **looks: object) -> None:
        key = Key(meaning=move, stacked=True, art_size=52, **looks)
        key.bind(on_tap=self._choose)
        self.ids.choices.add_widget(key)

    def _choose(self, key: Key) -> None:
        self._board.app.shell.close_sheet()
        self._board.play(key.meaning)
