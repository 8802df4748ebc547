"""Things to tap."""

from functools import partial
from typing import Any

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.geometry import Rect, px, units
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, blend, faded, ink_on, text_width
from companion.clients.screen.draw.timeline import NO_TASK
from companion.clients.screen.shell import GLANCE_SECONDS, Message, the_shell
from kv import theme

LONG_PRESS_SECONDS = 0.5
LOOKS, LOOK_SECONDS = 3, 0.02
"""Kivy runs alarms before it reads touches, so a long press is believed only after this many more frames."""
SLIP = 16
"""How far a finger may slide off a control and still tap it."""


class Tappable(Painted):
    """A control that fires `on_tap`, for one finger at a time. Children that are tappable come first.

    With `why` it is dimmed, and a tap gives that reason. A long press shows `help`. `meaning` is what a
    tap would do, such as a move, and `revision` that of the view which it stands in. A tap is dropped if the
    revision changed once the finger had landed, or if the control had only just appeared, moved or changed
    its meaning. A `rapid` one, such as a stepper, is meant to be tapped again at once.
    """

    __events__ = ("on_tap",)
    unseen = ("why", "help", "meaning", "revision", "rapid")

    why = StringProperty()
    dimmed = BooleanProperty(False)
    help = StringProperty()
    down = BooleanProperty(False)
    meaning = ObjectProperty(None, allownone=True)
    revision = NumericProperty(0)
    rapid = BooleanProperty(False)

    _explaining = NO_TASK
    _revised_at = float("-inf")
    changed_at = float("-inf")

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        for name in ("meaning", "parent", "pos", "size"):
            self.fbind(name, self.note_change)

    def on_tap(self) -> None:
        """Fires when a finger that landed on the key lifts."""

    def on_why(self, _key: Any, why: str) -> None:
        """Repaints only if the key is newly dimmed or lit, since one reason looks like another."""
        self.dimmed = bool(why)

    def on_revision(self, *_change: object) -> None:
        self._revised_at = the_shell().timeline.clock()

    def refuse(self) -> None:
        """Answers a tap while it is dimmed."""
        the_shell().blip()
        the_shell().say(Message(self.why, refusal=True))

    def note_change(self, *_change: object) -> None:
        self.changed_at = the_shell().timeline.clock()

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos) or touch.is_mouse_scrolling or not self._is_shown():
            return False
        if super().on_touch_down(touch) or self.down:
            return True
        shell, spot = the_shell(), self._spot(touch)
        landed = touch.ud["landed"] = shell.moment_of(touch.time_start)
        if not shell.guard.admits(spot, landed, self.meaning or self.uid, rapid=self.rapid):
            shell.show_dropped(spot)
            return True
        touch.grab(self)
        self.down = True
        if self.help or self.why:
            wait = landed + LONG_PRESS_SECONDS - shell.timeline.clock()
            self._explaining = shell.timeline.after(wait, partial(self._look_again, LOOKS))
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return bool(super().on_touch_up(touch))
        touch.ungrab(self)
        was_down, self.down = self.down, False
        self._explaining.cancel()
        if was_down and self._is_under(touch) and self._is_shown():
            self._tap(touch)
        return True

    def _tap(self, touch: Any) -> None:
        shell, spot, landed = the_shell(), self._spot(touch), touch.ud["landed"]
        # A touchscreen's own thread stamps its touches truly. A mouse's are stamped only as they are read.
        held = touch.time_end - touch.time_start if touch.device != "mouse" else 0
        seen_from = max(
            self.changed_at + GLANCE_SECONDS * (not self.rapid), shell.changed_at + GLANCE_SECONDS
        )
        if landed < max(self._revised_at, seen_from):
            shell.show_dropped(spot)
        elif held >= LONG_PRESS_SECONDS + LOOKS * LOOK_SECONDS and (self.help or self.why):
            self._explain()
        else:
            shell.guard.tapped(spot, landed, self.meaning or self.uid)
            if self.why:
                self.refuse()
            else:
                self.dispatch("on_tap")

    def _look_again(self, looks: int) -> None:
        if looks:
            self._explaining = the_shell().timeline.after(LOOK_SECONDS, partial(self._look_again, looks - 1))
        else:
            self._explain()

    def _explain(self) -> None:
        self.down = False
        the_shell().say("\n".join(filter(None, (self.help, self.why))))

    def _is_shown(self) -> bool:
        return bool(self.width and self.height and self.opacity) and self.get_root_window() is not None

    def _is_under(self, touch: Any) -> bool:
        slip = px(SLIP)
        return bool(
            self.x - slip <= touch.x <= self.right + slip and self.y - slip <= touch.y <= self.top + slip
        )

    def _spot(self, touch: Any) -> tuple[float, float]:
        x, y = self.to_window(*touch.pos)
        return units(x), units(y)


class Key(Tappable):
    """Art, a label and a smaller `detail`, any of them, in a row or `stacked`. `chosen` rings it."""

    text = StringProperty()
    detail = StringProperty()
    art = StringProperty()
    fill = ObjectProperty(theme.KEY)
    tint = ObjectProperty(None, allownone=True)
    font_size = NumericProperty(18)
    art_size = NumericProperty(26)
    bold = BooleanProperty(True)
    align = StringProperty("center")
    stacked = BooleanProperty(False)
    chosen = BooleanProperty(False)
    elide = BooleanProperty(False)

    def paint(self, pen: Pen) -> None:
        ink = self.paint_ground(pen)
        tint = faded(ink, 0.6) if self.why else self.tint or ink
        box, art_size = pen.box.inset(8 if pen.box.w > 90 else 3, 3), self.art_size
        if not self.art:
            self._paint_words(pen, box, ink, self.align)
        elif not (self.text or self.detail):
            pen.art(self.art, box.middle(art_size), tint)
        elif self.stacked:
            too_long = text_width(self.text, theme.SMALLEST_TEXT, bold=self.bold) > box.w
            lines = 2 if too_long else bool(self.text)
            words = self.font_size * 1.3 * lines + 18 * bool(self.detail)
            above, below = box.middle(box.w, min(box.h, art_size + 4 + words)).cut_bottom(words, 4)[::-1]
            pen.art(self.art, above, tint)
            self._paint_words(pen, below, ink, "center")
        else:
            words = max(text_width(self.text, self.font_size, bold=self.bold), text_width(self.detail, 14))
            centred = box.middle(min(box.w, art_size + 8 + words), box.h)
            box = centred if self.align == "center" else box.inset(4, 0)
            left, right = box.cut_left(art_size, 8)
            pen.art(self.art, left, tint)
            self._paint_words(pen, right, ink, "left")

    def paint_ground(self, pen: Pen) -> theme.Colour:
        """Returns the ink to write on it with."""
        fill = theme.NIGHT if self.why else self.fill
        ink = theme.MUTED if self.why else ink_on(fill)
        pen.plate(pen.box, blend(fill, ink, 0.25) if self.down else fill)
        if self.chosen:
            pen.plate(pen.box, theme.GOLD, outline=3)
        elif self.why:
            pen.plate(pen.box, faded(theme.LINE, 0.5), outline=1)
        return ink

    def _paint_words(self, pen: Pen, box: Rect, ink: theme.Colour, align: str) -> None:
        if self.detail:
            label = self.font_size * 1.25 * bool(self.text)
            lines = 2 if text_width(self.detail, 14) > box.w and box.h >= label + 33 else 1
            below, box = box.middle(box.w, min(box.h, label + 17 * lines)).cut_bottom(17 * lines)
            soft = theme.MUTED if ink == theme.PAPER else ink
            pen.text(self.detail, below, 14, soft, align=align, lines=lines, elide=self.elide)
        lines = 1 if text_width(self.text, self.font_size * 0.88, bold=self.bold) <= box.w else 2
        pen.text(
            self.text, box, self.font_size, ink, bold=self.bold, align=align, lines=lines, elide=self.elide
        )
