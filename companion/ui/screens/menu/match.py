"""Match the table: every correction that the rules allow."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.properties import BooleanProperty, ListProperty, ObjectProperty, StringProperty

from companion.core.language import _
from companion.core.move import Move
from companion.engine.matching import Matcher, Step, dials_of, last_correction
from companion.parts.corrections import Dial, Stepper, Switch
from companion.ui.draw.painted import Plate
from companion.ui.draw.pen import Pen, text_width
from companion.ui.screens.game_page import GamePage
from companion.ui.widgets.badge import colour_of, shape_of
from companion.ui.widgets.controls import paint_label
from companion.ui.widgets.key import Key
from companion.view.names import brief
from companion.view.snapshot import Cause, Snapshot
from kv import theme

STEPS: dict[str, Step] = {
    "leap_down": lambda stepper: (stepper.leaps or (stepper.down,))[0],
    "down": lambda stepper: stepper.down,
    "up": lambda stepper: stepper.up,
    "leap_up": lambda stepper: (stepper.leaps or (stepper.up,))[-1],
}


class MatchTab(Key):
    """A seat, with its own `dials` in small, so that the whole table can be checked at a glance."""

    seat = ObjectProperty(None, allownone=True)
    dials = ListProperty()

    def paint(self, pen: Pen) -> None:
        self.paint_ground(pen)
        colour = theme.MUTED if self.why else colour_of(self.seat)
        above, below = pen.box.inset(10, 0).middle(pen.box.w - 20, 56).cut_top(28, 4)
        mark, name = above.cut_left(20, 8)
        pen.art(shape_of(self.seat), mark, colour)
        pen.text(self.text, name, 21, colour, bold=True, elide=True)
        if self.why:
            pen.text(_("out of the game"), below, 15, theme.MUTED)
        for dial in self.dials:
            value = dial.value if isinstance(dial, Stepper) else ""
            if value.isdecimal() or (isinstance(dial, Switch) and dial.on):
                mark, below = below.cut_left(18, 3)
                pen.art(dial.icon, mark, theme.MUTED)
                number, below = below.cut_left(text_width(value, 17, bold=True), 7 if value else 0)
                pen.text(value, number, 17, bold=True)


class DialRow(Plate):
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

    def show(self, stepper: Stepper, now: Snapshot) -> None:
        self.label, self.icon, self.value = stepper.label, stepper.icon, stepper.value
        self.leap = str(stepper.leap) if stepper.leaps else ""
        self.counted, self.shared = stepper.value.isdecimal(), _is_shared(stepper)
        for name, step in STEPS.items():
            self.ids[name].why = now.why_not(step(stepper)) or ""


class DialSwitch(Key):
    on = BooleanProperty(False)

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        if self.on and not self.why:
            pen.art("check", pen.box.inset(6).cut_top(16)[0].cut_right(16)[0], theme.NIGHT)


class MatchScreen(GamePage):
    layouts = ("controls",)

    def __init__(self) -> None:
        super().__init__()
        self._matcher = Matcher(self.app.engine.table)
        self._seat: int | None = None
        self._tabs: dict[int, MatchTab] = {}
        self._controls: dict[str, Any] = {}

    def table_changed(self, now: Snapshot | None) -> None:
        if now is not None and now.winners:
            self.app.restart_at("result")
            return
        super().table_changed(now)
        if now and now.cause is Cause.MOVED and now.position.move and now.position.move.verb == "leave":
            self.app.say("\n".join(brief(now).instructions()))

    def show(self, now: Snapshot) -> None:
        seats_in = now.game.rules.seats_in(now.state)
        seat = self._seat = self._seat if self._seat in seats_in else now.turn or seats_in[0]
        self._show_tabs(now, seats_in)
        now = brief(now)
        self._show_dials(now, seat)
        correction = last_correction(now)
        self.ids.undo.detail = now.game.words.move(correction, now.names) if correction else ""
        self.ids.leave.text = _("{name} leaves").format(name=now.names[seat])
        self.ids.leave.meaning = Move(seat, "leave")
        self.ids.leave.why = now.why_not(Move(seat, "leave")) or ""

    def undo(self) -> None:
        self.app.engine.do(self._matcher.undo)

    def play(self, move: Move) -> None:
        engine = self.app.engine
        engine.do(lambda: engine.table.play(move))

    def _show_tabs(self, now: Snapshot, seats_in: tuple[int, ...]) -> None:
        for seat, name in now.names.items():
            if seat not in self._tabs:
                self._tabs[seat] = MatchTab(text=name, seat=now.seats[seat - 1])
                self._tabs[seat].bind(on_tap=partial(self._choose, seat))
                self.ids.tabs.add_widget(self._tabs[seat])
            tab = self._tabs[seat]
            tab.chosen = seat == self._seat
            tab.fill = theme.RAISED if tab.chosen else theme.PANEL
            tab.why = "" if seat in seats_in else _("{name} is out of the game.").format(name=name)
            tab.dials = [] if tab.why else [dial for dial in dials_of(now, seat) if not _is_shared(dial)]

    def _show_dials(self, now: Snapshot, seat: int) -> None:
        dials = dials_of(now, seat)
        if list(self._controls) != [dial.label for dial in dials]:
            self._lay_out(dials)
        colour = self.ids.own.outline = colour_of(now.seats[seat - 1])
        for dial in dials:
            control = self._controls[dial.label]
            if isinstance(dial, Stepper):
                control.show(dial, now)
            else:
                control.on, control.fill = dial.on, colour if dial.on else theme.KEY
                control.meaning, control.why = dial.move, now.why_not(dial.move) or ""

    def _lay_out(self, dials: list[Dial]) -> None:
        ids = self.ids
        for holder in (ids.steppers, ids.switches, ids.shared):
            holder.clear_widgets()
        self._controls = {dial.label: self._control(dial) for dial in dials}
        for dial in dials:
            own = ids.steppers if isinstance(dial, Stepper) else ids.switches
            (ids.shared if _is_shared(dial) else own).add_widget(self._controls[dial.label])

    def _control(self, dial: Dial) -> Any:
        if isinstance(dial, Switch):
            switch = DialSwitch(text=dial.label, art=dial.icon)
            switch.bind(on_tap=partial(self._send, self._matcher.flip, (dial.label,)))
            return switch
        row = DialRow()
        for name, step in STEPS.items():
            row.ids[name].bind(on_tap=partial(self._send, self._matcher.step, (dial.label, step)))
        return row

    def _send(self, turn: Callable[..., None], arguments: tuple[object, ...], _key: Key) -> None:
        self.app.engine.do(partial(turn, self._seat, *arguments))

    def _choose(self, seat: int, _tab: MatchTab) -> None:
        self._seat = seat
        if self.app.now is not None:
            self.show(self.app.now)


def _is_shared(dial: Dial) -> bool:
    """Whether it belongs to the whole table."""
    return (dial.up if isinstance(dial, Stepper) else dial.move).seat is None
