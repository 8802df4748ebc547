"""Match the table: every correction that the rules allow."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from kivy.properties import BooleanProperty, ListProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.painted import Plate
from companion.clients.screen.draw.pen import Pen, text_width
from companion.clients.screen.screens import GamePage
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.controls import paint_label
from companion.clients.screen.widgets.key import Key
from companion.core.language import _
from companion.core.parts.view import Control, Stepper, Switch
from companion.core.rules import Move
from companion.engine.commands import Correct
from companion.engine.view.model import CorrectionView, GameView
from companion.engine.view.names import brief_setup
from kv import theme

STEPS = ("leap_down", "down", "up", "leap_up")


class MatchTab(Key):
    """A seat, with its own `controls` in small, so that the whole table can be checked at a glance."""

    seat = ObjectProperty(None, allownone=True)
    controls = ListProperty()

    def paint(self, pen: Pen) -> None:
        self.paint_ground(pen)
        colour = theme.MUTED if self.why else colour_of(self.seat)
        above, below = pen.box.inset(10, 0).middle(pen.box.w - 20, 56).cut_top(28, 4)
        pen.label(shape_of(self.seat), self.text, above, 21, colour, elide=True)
        if self.why:
            pen.text(_("out of the game"), below, 15, theme.MUTED)
        for control in self.controls:
            value = control.value if isinstance(control, Stepper) else ""
            if value.isdecimal() or (isinstance(control, Switch) and control.on):
                mark, below = below.cut_left(18, 3)
                pen.art(control.icon, mark, theme.MUTED)
                number, below = below.cut_left(text_width(value, 17, bold=True), 7 if value else 0)
                pen.text(value, number, 17, bold=True)


class StepperRow(Plate):
    """A stepper. One that is not `counted`, such as a compass, turns rather than adds."""

    label = StringProperty()
    icon = StringProperty()
    value = StringProperty()
    leap = StringProperty()
    counted = BooleanProperty(True)
    shared = BooleanProperty(False)

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        box = pen.box.inset(14, 2)._replace(w=190)
        paint_label(pen, box, self.icon, theme.ICE if self.shared else theme.STONE, self.label)

    def show(self, stepper: Stepper, whys: Mapping[str, str]) -> None:
        self.label, self.icon, self.value = stepper.label, stepper.icon, stepper.value
        self.leap = str(stepper.leap) if stepper.leaps else ""
        self.counted, self.shared = stepper.value.isdecimal(), _is_shared(stepper)
        for step in STEPS:
            self.ids[step].why = whys[step]


class SwitchKey(Key):
    on = BooleanProperty(False)

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        if self.on and not self.why:
            pen.art("check", pen.box.inset(6).cut_top(16)[0].cut_right(16)[0], theme.NIGHT)


class MatchScreen(GamePage):
    def enter(self) -> None:
        self._seat = 0
        self._tabs: dict[int, MatchTab] = {}
        self._widgets: dict[str, Any] = {}
        super().enter()

    def show_game(self, game: GameView) -> None:
        if game.winners:
            self.after(0, self.app.restart)
        if not game.corrections or game.winners:
            return
        seat = self._seat = self._seat if self._seat in game.seats_in else game.turn or game.seats_in[0]
        self._show_tabs(game)
        self._show_controls(game.corrections[seat].controls, colour_of(game.seats[seat - 1]))
        last = game.last_move
        corrected = last is not None and last.is_correction
        self.ids.undo.detail = game.undo if corrected else ""
        leave = self.ids.leave
        leave.text = _("{name} leaves").format(name=game.names[seat])
        leave.meaning, leave.why = Move(seat, "leave"), game.corrections[seat].why_not_leave

    def _show_tabs(self, game: GameView) -> None:
        for seat, name in brief_setup(game.setup).names.items():
            if seat not in self._tabs:
                self._tabs[seat] = MatchTab(on_tap=partial(self._choose, seat))
                self.ids.tabs.add_widget(self._tabs[seat])
            tab, own = self._tabs[seat], game.corrections.get(seat)
            tab.text, tab.seat, tab.chosen = name, game.seats[seat - 1], seat == self._seat
            tab.fill = theme.RAISED if tab.chosen else theme.PANEL
            tab.why = "" if own else _("{name} is out of the game.").format(name=name)
            tab.controls = (
                [control for control, _whys in own.controls if not _is_shared(control)] if own else []
            )

    def _show_controls(self, controls: tuple[CorrectionView, ...], colour: theme.Colour) -> None:
        if list(self._widgets) != [control.id for control, _whys in controls]:
            self._lay_out([control for control, _whys in controls])
        self.ids.own.outline = colour
        for control, whys in controls:
            widget = self._widgets[control.id]
            if isinstance(control, Stepper):
                widget.show(control, whys)
            else:
                widget.on, widget.fill = control.on, colour if control.on else theme.KEY
                widget.meaning, widget.why = control.move, whys["flip"]

    def _lay_out(self, controls: list[Control]) -> None:
        ids = self.ids
        for holder in (ids.steppers, ids.switches, ids.shared):
            holder.clear_widgets()
        self._widgets = {control.id: self._widget(control) for control in controls}
        for control in controls:
            own = ids.steppers if isinstance(control, Stepper) else ids.switches
            (ids.shared if _is_shared(control) else own).add_widget(self._widgets[control.id])

    def _widget(self, control: Control) -> Any:
        if isinstance(control, Switch):
            return SwitchKey(
                text=control.label, art=control.icon, on_tap=partial(self._step, control.id, "flip")
            )
        row = StepperRow()
        for step in STEPS:
            row.ids[step].bind(on_tap=partial(self._step, control.id, step))
        return row

    def _step(self, control_id: str, step: str, _key: Key) -> None:
        self.app.send(Correct(self._seat, control_id, step))

    def _choose(self, seat: int, _tab: MatchTab) -> None:
        self._seat = seat
        self.show_game(self.game)


def _is_shared(control: Control) -> bool:
    """Says whether it belongs to the whole table."""
    return all(move.seat is None for move in control.moves.values())
