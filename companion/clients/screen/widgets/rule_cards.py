"""The cards of the house-rules form: what a rule is at the left, and its keys at the right."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.geometry import px, units
from companion.clients.screen.draw.painted import Plate
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.widgets.key import Key
from companion.core.language import _
from kv import theme

LEAP = 10


class RuleOption(NamedTuple):
    """One value. `objection` is why it rules stand-ins out, and `why` dims it."""

    value: Any
    text: str
    why: str = ""
    objection: str = ""
    pictures: tuple[str, ...] = ()


class RuleValueKey(Key):
    """With `pictures`, they take the place of its label."""

    pictures = ObjectProperty(())

    def paint(self, pen: Pen) -> None:
        if not self.pictures:
            super().paint(pen)
            return
        ink = self.paint_ground(pen)
        for box, art in zip(pen.box.inset(6).columns(len(self.pictures), 4), self.pictures, strict=True):
            pen.art(art, box, ink)


class RuleCard(Plate):
    """`show` it the values on offer. One that is `changed` from the printed rules is marked."""

    title = StringProperty()
    sentence = StringProperty()
    changed = BooleanProperty(False)
    accent = ObjectProperty(theme.PAPER)

    def __init__(self, pick: Callable[[Any], object], **properties: Any) -> None:
        self._pick = pick
        super().__init__(**properties)

    def show(self, offers: Sequence[RuleOption], current: object) -> None:
        raise NotImplementedError

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, theme.RAISED if self.changed else theme.PANEL)
        if self.changed:
            pen.plate(pen.box.inset(0, 12)._replace(w=4), theme.GOLD, 2)
        roomy = pen.box.h > 120
        words = pen.box.cut_right(units(self.ids.offers.width + self.padding[2]), 10)[1].cut_left(14)[1]
        title, below = words.middle(words.w, 104 if roomy else words.h - 14).cut_top(28 if roomy else 23)
        pen.text(self.title, title, 21 if roomy else 18, bold=True)
        pen.text(self.sentence, below, 16 if roomy else 15, theme.MUTED, lines=0, top=True)

    def on_changed(self, *_args: object) -> None:
        self.accent = theme.GOLD if self.changed else theme.PAPER

    def on_size(self, *_args: object) -> None:
        self.padding = [0, 0, max(px(3), min(px(14), (self.height - self.ids.offers.height) / 2)), 0]

    def _offer(self, key: Any, offer: RuleOption) -> None:
        key.meaning, key.why, key.help = (self.uid, offer.value), offer.why, offer.objection

    def choose(self, key: Any) -> None:
        self._pick(key.meaning[1])


class PairCard(RuleCard):
    """Two values, a key for each."""

    def show(self, offers: Sequence[RuleOption], current: object) -> None:
        for key, offer in zip((self.ids.upper, self.ids.lower), offers, strict=True):
            self._offer(key, offer)
            key.text, key.pictures = offer.text, offer.pictures
            key.detail = _("no stand-ins") if offer.objection else ""
            key.fill = theme.GOLD if offer.value == current else theme.KEY


class StepperCard(RuleCard):
    """Any number of values, stepped through. A long run of them also has leaps."""

    value = StringProperty()
    leaps = BooleanProperty(False)

    def show(self, offers: Sequence[RuleOption], current: object) -> None:
        index = [offer.value for offer in offers].index(current)
        self.value, self.leaps = offers[index].text, len(offers) > 2 * LEAP
        for name, step in (("leap_down", -LEAP), ("down", -1), ("up", 1), ("leap_up", LEAP)):
            key, target = self.ids[name], max(0, min(len(offers) - 1, index + step))
            self._offer(key, offers[target])
            if target == index:
                key.why = _("It goes no lower.") if step < 0 else _("It goes no higher.")
