"""Learn to play: the real table screen, with a coach in the instruction card's place."""

from kivy.properties import BooleanProperty

from companion.clients.screen.screens.play.table import TableScreen
from companion.clients.screen.screens.screen import last_move_words
from companion.clients.screen.widgets.coach import Coach, Part, Spotlight
from companion.core.language import _
from companion.core.parts.lesson import LEARNER
from companion.engine.commands import ClearCard, OpenLobby, PutAside
from companion.engine.view.model import GameView, LessonView

LIGHTING_SECONDS = 0.3
REMARK_SHADE, TASK_SHADE = 0.62, 0.25
"""The keys that a task does not suggest still work, and must not look refused."""


class LessonScreen(TableScreen):
    layouts = ("screens/table",)

    over = BooleanProperty(False)

    _pressed = False

    def enter(self) -> None:
        self.ids.menu.art, self.ids.menu.help = "close", _("Leave the lesson")
        self.coach = Coach(on_tap=self._read_on)
        self.spotlight = Spotlight(self.parts_in_question)
        super().enter()
        if self.animator is not None:
            self.card.give_way_to(self.coach)
            self.board.add_widget(self.spotlight)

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

    def button_moved(self, button: int, down: bool) -> None:
        self._pressed = True
        super().button_moved(button, down)

    def show_card(self, game: GameView, *, suspense: bool) -> None:
        lesson, coach = game.lesson, self.coach
        assert lesson is not None
        coach.watching = not lesson.text or (self.animator is not None and self.animator.running)
        if coach.watching:
            lesson = LessonView(coach.lesson.progress, _recap(game), ("eye",))
        if lesson != coach.lesson and not self.app.settings.reduced_motion:
            self.spotlight.lit = 0
            self.tween(LIGHTING_SECONDS, lambda share: setattr(self.spotlight, "lit", share))
        coach.lesson, coach.meaning, self.over = lesson, lesson.text, lesson.over
        coach.by_button = self._buttons_in_use()
        coach.tip = _button_tip(game, lesson) if coach.by_button and not coach.watching else ""
        self.spotlight.shade = REMARK_SHADE if lesson.reading else TASK_SHADE
        self.spotlight.repaint()

    def parts_in_question(self) -> tuple[list[Part], list[Part]]:
        """Gives the parts of the board that the coach means, and those to dim. A task dims only keys."""
        lesson, parts = self.coach.lesson, self.board.parts()
        keys = (
            key.offer.id
            for key in self.board.offer_keys()
            if key.offer and any(map(key.leads_to, lesson.suggested))
        )
        shown = [parts[name] for name in dict.fromkeys((*lesson.shows, *keys)) if name in parts]
        others = {widget for widget, _place in parts.values()} - {widget for widget, _place in shown}
        if not lesson.reading:
            others &= set(self.board.offer_keys())
        return [] if _is_picking(self.board.view) else shown, [
            self.board.whole(widget) for widget in others if shown
        ]

    def _read_on(self, coach: Coach) -> None:
        if coach.lesson.reading:
            self.app.send(ClearCard(self.revision))

    def _buttons_in_use(self) -> bool:
        """The buttons on the screen count only once they have been asked for, or pressed."""
        status = self.app.arcade.panel.status
        wanted = status.kind != "mock" or self.app.settings.aiming or self._pressed
        return wanted and bool(status.live_buttons)


def _is_picking(game: GameView) -> bool:
    """Says whether the button has a highlight on a key, which the coach's rings would hide."""
    own = game.buttons[LEARNER]
    return bool(game.aim or (own.hold_move and own.press and not own.press_move))


def _button_tip(game: GameView, lesson: LessonView) -> str:
    if lesson.reading:
        is_first = not game.moves and lesson.shows == (f"seat-{LEARNER}",)
        return _("To go on, tap here or press your button.") if is_first else ""
    own = game.buttons[LEARNER]
    if lesson.over:
        return ""
    if own.press_move in lesson.suggested:
        return _("Or give your button a short press.")
    if own.aims and own.press and not lesson.suggested:
        return _("Press your button for {press}, or hold it to pick another move.").format(press=own.press)
    if own.aims:
        return _("Or hold your button down, and let go when your choice shows.")
    if own.press and not own.press_move:
        if own.hold:
            return _("Hold your button to play {hold}, or press it for the next card.").format(hold=own.hold)
        return _("Or press your button to step through the cards.")
    if own.hold_move in lesson.suggested:
        return _("Or hold your button down until it acts.")
    if own.press and own.hold:
        return _("On your button, a press is {press} and a hold is {hold}.").format(
            press=own.press, hold=own.hold
        )
    return _("Your button cannot make this move, so tap the screen.") if lesson.suggested else ""


def _recap(game: GameView) -> str:
    if game.last_move is None or game.redo:
        return _("Watch what happens")
    if game.last_move.is_correction:
        return _("Let’s skip ahead…")
    return last_move_words(game)[0]
