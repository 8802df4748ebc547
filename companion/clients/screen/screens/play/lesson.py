"""Learn to play: the real table screen, with a coach who speaks from the instruction card."""

from collections.abc import Callable, Sequence

from kivy.properties import BooleanProperty

from companion.clients.screen.boards.board import Part
from companion.clients.screen.boards.card import Face, saying
from companion.clients.screen.draw.geometry import around, px, units
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.screens.play.table import TableScreen
from companion.core.language import _
from companion.core.move import Move
from companion.core.parts.guide import Coaching
from companion.engine.commands import OpenLobby, PutAside
from companion.engine.view.model import GameView
from kv import theme


class Spotlight(Painted):
    """Rings round the parts of a board that the coach means. They are drawn inside, to cover nothing else."""

    def __init__(self, parts: Callable[[], Sequence[Part]]) -> None:
        super().__init__(pos_hint={"x": 0, "y": 0})
        self._parts = parts

    def paint(self, pen: Pen) -> None:
        left, top = self.to_window(self.x, self.top)
        for widget, box in self._parts():
            x, y = widget.to_window(widget.x + px(box.centre[0]), widget.top - px(box.centre[1]))
            ring = around((units(x - left), units(top - y)), box.w + 2, box.h + 2)
            pen.plate(ring, theme.NIGHT, outline=6)
            pen.plate(ring, theme.MINT, outline=4)


class LessonScreen(TableScreen):
    layouts = ("screens/table",)

    over = BooleanProperty(False)

    def enter(self) -> None:
        self.ids.menu.art, self.ids.menu.help = "close", _("Leave the lesson")
        self.spotlight = Spotlight(self.parts_meant)
        super().enter()
        if self.animator is not None:
            self.board.add_widget(self.spotlight)

    @property
    def coaching(self) -> Coaching:
        """What the coach says, which is nothing while that would give an ending away."""
        lesson = self.board.view.lesson
        return lesson.coaching if lesson and not self._suspense else Coaching()

    def open_menu(self) -> None:
        self.app.send(PutAside())

    def take_way_out(self) -> None:
        key = self.board.view.key
        self.app.send(PutAside())
        self.app.send(OpenLobby(key))

    def show_result(self) -> None:
        """The coach has the last word."""

    def faces_far(self) -> bool:
        """The learner stays where they are."""
        return False

    def own_face(self, game: GameView) -> Face:
        said, lesson = self.coaching, game.lesson
        self.over = bool(lesson and lesson.over and not self._suspense)
        self.spotlight.repaint()
        if not (lesson and said.text):
            return super().own_face(game)
        return saying(said.text, theme.MINT, *said.art)._replace(progress=lesson.progress)

    def suggested(self) -> tuple[Move, ...]:
        return self.coaching.suggested

    def parts_meant(self) -> list[Part]:
        parts = self.board.parts()
        return [parts[name] for name in self.coaching.shows if name in parts]
