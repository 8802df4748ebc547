"""The hardware test: each button, light and cue, and how the buttons lie round the table."""

from functools import partial
from pathlib import Path

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.painted import Painted, Plate
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.draw.timeline import NO_TASK, Task
from companion.clients.screen.screens import Page
from companion.clients.screen.widgets import set_children
from companion.clients.screen.widgets.badge import Badge, paint_light
from companion.clients.screen.widgets.key import Key
from companion.core.language import N_, _, listed, ngettext
from companion.core.parts.cues import Cue, every_cue
from companion.engine.commands import Gesture
from companion.engine.view.model import View
from companion.feedback.cue_player import sample
from companion.system.panels import problem_fix, problem_sentence, status_sentence
from hardware.choose import part_of
from hardware.panel import BUTTONS, WIRING_FILE
from hardware.usb_panel import UsbPanel
from hardware.wiring import create_default
from kv import theme

LIGHT_SECONDS = 1.5
WATCH_SECONDS = 1.0
LONGEST_PIN = 14
KEY_NAMES = {1: N_("blue key"), 2: N_("orange key"), 3: N_("green key"), 4: N_("yellow key")}


class LiveButton(Badge):
    """Lit while its button is down or its light is on, whatever the panel."""

    lit = BooleanProperty(False)

    def paint(self, pen: Pen) -> None:
        paint_light(pen, pen.box, self.seat, 1 if self.lit else self.level / 255)


class ButtonTile(Plate):
    """One button and its light. `place` is its turn in the clockwise order that is being pressed, or 0."""

    button = NumericProperty(0)
    wired = BooleanProperty(False)
    pin = StringProperty()
    presses = NumericProperty(0)
    gesture = StringProperty()
    stuck = BooleanProperty(False)
    place = NumericProperty(0)

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        name, pin, count = pen.box.inset(4, 0).cut_bottom(58)[1].cut_bottom(57)[0].rows(3)
        pen.text(_("Button {number}").format(number=self.button), name, 17, bold=True, align="center")
        pen.text(self.pin if self.wired else _("not there"), pin, 14, theme.MUTED, align="center")
        presses = ngettext("{count} press", "{count} presses", self.presses).format(count=self.presses)
        if self.stuck:
            pen.text(_("stuck"), count, 16, theme.FIRE, bold=True, align="center")
        elif self.gesture:
            pen.text(self.gesture, count, 16, theme.GOLD, bold=True, align="center")
        elif self.wired:
            pen.text(presses, count, 15, theme.MINT if self.presses else theme.MUTED, align="center")
        if self.place:
            disc = pen.box.inset(5).cut_top(26)[0].cut_left(26)[0]
            pen.plate(disc, theme.GOLD, 13)
            pen.text(str(self.place), disc, 17, theme.NIGHT, bold=True, align="center")


class PanelBanner(Painted):
    """What the panel is, or what is wrong with it. `news` is its art, tint, headline and detail."""

    news = ObjectProperty()

    def paint(self, pen: Pen) -> None:
        art, tint, headline, detail = self.news
        pen.plate(pen.box, theme.PANEL, theme.RADIUS + 2)
        mark, words = pen.box.inset(14, 3).moved(0, 2).cut_left(34, 14)
        above, below = words.cut_top(25)
        pen.art(art, mark, tint)
        pen.text(headline, above, 19, bold=True, elide=True)
        pen.text(detail, below, 16, tint, lines=0, elide=True)


class HardwareScreen(Page):
    ordering = BooleanProperty(False)
    no_buttons = StringProperty()
    no_file = StringProperty()

    def enter(self) -> None:
        self._pressed: list[int] = []
        self._fired: dict[int, Task] = {}
        self._lit: set[int] | None = None
        self._tiles = {button: ButtonTile(button=button) for button in BUTTONS}
        for cue in every_cue(self.app.games.values()):
            key = Key(text=_(cue.title), font_size=15, fill=theme.RAISED, on_tap=partial(self._sound, cue))
            self.ids.cues.add_widget(key)
        self._last_gesture: Gesture | None = None
        self._teaching: UsbPanel | None = None
        self.app.buttons.on_test.append(self._hear_test)
        self.app.buttons.testing = True
        self.show(self.app.view)
        self._watch()

    def leave(self) -> None:
        super().leave()
        self._end_teaching(keep=False)
        self.app.buttons.testing = False
        self.app.buttons.on_test.remove(self._hear_test)
        self.app.buttons.cues.force_lights(None)

    def show(self, view: View) -> None:
        set_children(self.ids.tiles, [self._tiles[button] for button in self._order])

    def panel_changed(self) -> None:
        self._show()

    def button_moved(self, button: int, down: bool) -> None:
        if down and button in self._tiles:
            self._tiles[button].gesture = ""
            self._tiles[button].presses += 1
            if self.ordering and button not in self._pressed:
                self._pressed.append(button)
                wanted = BUTTONS if self._teaching else self.app.buttons.panel.status.buttons
                if set(self._pressed) >= set(wanted):
                    self.finish_order()
        self._show()

    def begin_order(self) -> None:
        """USB buttons take new numbers as they are pressed, unless known ones share the table with others."""
        panel = self.app.buttons.panel
        usb = part_of(panel, UsbPanel)
        if usb and (usb.status.untaught or usb.status.buttons == panel.status.buttons):
            self._teaching = usb
            usb.begin_teaching()
        self.ordering = True
        self._show()

    def drop_order(self) -> None:
        self._end_teaching(keep=False)
        self.ordering, self._pressed = False, []
        self._show()

    def finish_order(self) -> None:
        pressed = self._pressed
        self.change(button_order=tuple(pressed))
        self.app.say(_("Clockwise, the buttons are {order}.").format(order=", ".join(map(str, pressed))))
        self._end_teaching(keep=True)
        self.drop_order()

    def create_wiring(self, folder: Path) -> None:
        try:
            create_default(folder)
        except OSError as error:
            self.app.say(_("panel.toml could not be written: {why}.").format(why=error.strerror))
        else:
            self.app.say(_("panel.toml now has the default pins. Restart to use them."))
        self._show()

    @property
    def _order(self) -> tuple[int, ...]:
        known = (button for button in self.app.settings.button_order if button in BUTTONS)
        return tuple(dict.fromkeys([*known, *BUTTONS]))

    def _end_teaching(self, *, keep: bool) -> None:
        usb, self._teaching = self._teaching, None
        try:
            if usb:
                usb.end_teaching(keep=keep)
        except OSError as error:
            self.app.say(_("The buttons work, but could not be saved: {why}.").format(why=error.strerror))

    def _hear_test(self, button: int, gesture: Gesture, key: int) -> None:
        self.app.post(partial(self._tested, button, gesture, key))

    def _tested(self, button: int, gesture: Gesture, key: int) -> None:
        if self.parent is not None and button in self._tiles:
            self._last_gesture = gesture
            key_name = _(KEY_NAMES[key]) if key else ""
            self._tiles[button].gesture = _("held") if gesture is Gesture.HOLD else key_name
            self._show()

    def _watch(self) -> None:
        """Looks again for stuck buttons, since one becomes stuck by nothing happening."""
        self._show()
        self.after(WATCH_SECONDS, self._watch)

    def fire(self, light: int) -> None:
        self._fired.get(light, NO_TASK).cancel()
        self._fired[light] = self.after(LIGHT_SECONDS, partial(self._put_out, light))
        self._show()

    def _put_out(self, light: int) -> None:
        del self._fired[light]
        self._show()

    def _sound(self, cue: Cue, _key: Key) -> None:
        buttons = self.app.buttons
        ring = [button for button in self._order if button in buttons.panel.status.buttons] or BUTTONS
        buttons.player.stop()
        buttons.cues.sound(sample(cue, ring), {light: light for light in ring})
        if self.app.settings.mute:
            self.app.say(_("Mute is on, so only the lights play."))

    def _show(self) -> None:
        buttons = self.app.buttons
        status, stuck = buttons.panel.status, buttons.gestures.stuck()
        wired = status.live_buttons
        lit = {*self._fired, *self._pressed, *filter(buttons.gestures.is_down, BUTTONS)}
        if lit != self._lit:
            self._lit = lit
            buttons.cues.force_lights(lit)
        for button, tile in self._tiles.items():
            tile.wired, tile.stuck, tile.ids.cap.lit = button in wired, button in stuck, button in lit
            where = status.pins.get(button) or (_("on screen") if status.kind == "mock" else "USB")
            tile.pin = where if len(where) <= LONGEST_PIN else "USB"
            tile.place = self._pressed.index(button) + 1 if button in self._pressed else 0
        can_order = len(wired) > 1 or status.untaught or status.kind == "usb"
        self.no_buttons = "" if can_order else _("It takes two buttons to put them in order.")
        self.no_file = self._why_no_file()
        self.ids.done.why = "" if self._pressed else _("No button has been pressed yet.")
        self.ids.banner.news = self._news(stuck)

    def _why_no_file(self) -> str:
        if self.app.folder is None:
            return _("A demo has no data folder.")
        return _("There is a panel.toml already.") if (self.app.folder / WIRING_FILE).is_file() else ""

    def _news(self, stuck: tuple[int, ...]) -> tuple[str, theme.Colour, str, str]:
        """Gives the banner's art, tint, headline and detail."""
        buttons = self.app.buttons
        status = buttons.panel.status
        if self.ordering:
            detail = _("Start anywhere. Tap Done if some are not used.")
            if self._teaching:
                detail = _("The first one becomes button 1. Tap Done after the last.")
            return "restart", theme.GOLD, _("Press the buttons clockwise"), detail
        headline = status_sentence(status)
        if stuck:
            sentence = ngettext(
                "Button {numbers} is stuck. Check its switch and its wires.",
                "Buttons {numbers} are stuck. Check their switches and their wires.",
                len(stuck),
            )
            return "warning", theme.FIRE, headline, sentence.format(numbers=listed(list(map(str, stuck))))
        if status.untaught:
            detail = _("{name} is new. To use it, tap “Press the buttons clockwise”.")
            return "arcade", theme.GOLD, headline, detail.format(name=status.untaught[0])
        if problem := status.problem or buttons.problem:
            return "warning", theme.FIRE, headline, f"{problem_sentence(problem)} {problem_fix(problem)}"
        return "arcade", theme.MINT, headline, self._lesson()

    def _lesson(self) -> str:
        match self._last_gesture:
            case Gesture.PRESS:
                return _("That was a press: it steps to your next move. Now keep a button down.")
            case Gesture.HOLD:
                return _("That was a hold: it plays the move that is shown.")
            case Gesture.KEY:
                return _("That was a colour key: it plays the move that has its colour.")
        return _("Press each button, then hold it. Try each light and each cue.")
