"""Check your box: say from pictures what is really in it."""

from typing import Any

from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.geometry import Rect
from companion.clients.screen.draw.pen import Pen, blend
from companion.clients.screen.screens.lobby.lobby_page import LobbyPage
from companion.clients.screen.widgets.key import Key
from companion.core.house_rules import HandRule, Value
from companion.core.language import _, ngettext
from companion.core.parts import needed
from companion.core.parts.guide import Option
from companion.engine.commands import ChangeHouseRules, Start
from kv import theme


def _paint_face(pen: Pen, box: Rect, art: str, down: bool = False) -> None:
    pen.plate(box, blend(theme.PAPER, theme.NIGHT, 0.25 * down))
    pen.art(art, box.middle(box.w * 0.7), theme.NIGHT)


class CardKey(Key):
    """A card, or with no `option` the place for one."""

    option = ObjectProperty(None, allownone=True)

    def paint(self, pen: Pen) -> None:
        if self.option is None:
            pen.plate(pen.box, theme.NIGHT)
            pen.plate(pen.box, theme.LINE, outline=2)
            pen.text("?", pen.box, 40, theme.MUTED, bold=True, align="center")
            return
        ink = self.paint_ground(pen)
        label, picture = pen.box.inset(6, 10).cut_bottom(40 if self.option.art else pen.box.h - 20)
        for art in self.option.art[:1]:
            pen.art(art, picture.middle(min(picture.w * 0.66, picture.h)), ink)
        pen.text(self.option.text, label, 18, ink, bold=True, align="center", lines=2)


class OptionKey(Key):
    """A sentence, and the row of pictures that shows it."""

    option = ObjectProperty(None, allownone=True)

    def paint(self, pen: Pen) -> None:
        self.paint_ground(pen)
        mark, rest = pen.box.inset(18, 10).cut_left(36, 18)
        pen.plate(mark.middle(36), theme.GOLD if self.chosen else theme.LINE, 18, 0 if self.chosen else 3)
        if self.chosen:
            pen.art("check", mark.middle(22), theme.NIGHT)
        pictures = self.option.art
        row, words = rest.cut_left(min(rest.w * 0.6, 78 * len(pictures)), 18)
        for box, art in zip(row.columns(len(pictures), 6) if pictures else (), pictures, strict=True):
            if art == "equals":
                pen.art(art, box.middle(36), theme.GOLD)
            else:
                _paint_face(pen, box.middle(box.w, min(box.h, box.w * 1.4)), art)
        pen.text(self.option.text, words, 20, lines=0)


class CheckCardsScreen(LobbyPage):
    question = StringProperty()
    last = BooleanProperty(True)
    picks_a_hand = BooleanProperty(False)
    why_not_yet = StringProperty()
    starts = BooleanProperty(False)

    def enter(self, hand: HandRule | None = None, number: int = 0, then_start: bool = False) -> None:
        """Asks each question from that `number` on. With no guide, it asks only about the `hand`."""
        self._questions = self.form.box_questions or (self.form.question_about(needed(hand)),)
        self.starts = then_start
        self._ask(number)

    def keep(self) -> None:
        self._answer(self._value, last=self.last)

    def skip(self) -> None:
        """On the way to a game, it skips every question."""
        self._answer(self._rule.default, last=self.last or self.starts)

    def _answer(self, value: Value, *, last: bool) -> None:
        if why := self.form.why_not({self._rule.name: value}):
            self.app.say(why)
            return
        self.app.send(ChangeHouseRules({self._rule.name: value}))
        if not last:
            self._ask(self._number + 1)
        elif self.starts and not self.lobby.why_not_start:
            self.app.send(Start())
        else:
            self.app.back()

    def _ask(self, number: int) -> None:
        question = self._questions[number]
        self.app.remember(number=number)
        self._number, self._options = number, question.options
        self._rule = next(rule for rule in self.game.rules.HOUSE_RULES if rule.name == question.rule)
        self.question = question.question
        self.ids.keep.meaning, self.ids.skip.meaning = ("keep", number), ("skip", number)
        self.picks_a_hand = isinstance(self._rule, HandRule)
        self.ids.hand.clear_widgets()
        self.ids.options.clear_widgets()
        for option in question.options:
            if self.picks_a_hand:
                _add(self.ids.options, CardKey(option=option, meaning=option), self._add_card)
            else:
                _add(self.ids.options, OptionKey(option=option, fill=theme.PANEL), self._choose)
        for place in range(self._rule.size if isinstance(self._rule, HandRule) else 0):
            _add(self.ids.hand, CardKey(fill=theme.PAPER, meaning=place), self._remove_card)
        current = self.lobby.house_rules[question.rule]
        self._show(question.guess if current == self._rule.default else current)

    def _choose(self, key: OptionKey) -> None:
        self._show(key.option.value)

    def _add_card(self, key: CardKey) -> None:
        order = [option.value for option in self._options]
        self._show(tuple(sorted((*self._hand, key.option.value), key=order.index)))

    def _remove_card(self, key: CardKey) -> None:
        self._show(self._hand[: key.meaning] + self._hand[key.meaning + 1 :])

    @property
    def _hand(self) -> tuple[str, ...]:
        return self._value if isinstance(self._value, tuple) else ()

    def _show(self, value: Value) -> None:
        self._value = value
        option_of: dict[Value, Option] = {option.value: option for option in self._options}
        places, hand = self.ids.hand.children, self._hand
        for key in places:
            key.option = option_of[hand[key.meaning]] if key.meaning < len(hand) else None
        missing = len(places) - len(hand)
        later = self._questions[self._number + 1 :]
        self.last = not any(not each.about or each.about in hand for each in later)
        for key in self.ids.options.children:
            key.chosen = key.option.value == value
            key.why = (
                _("The hand is full. Tap a card in it to take it out.") if places and not missing else ""
            )
        more = ngettext("Add {count} more card.", "Add {count} more cards.", missing).format(count=missing)
        self.why_not_yet = more if missing else ""


def _add(row: Any, key: Key, action: Any) -> None:
    key.bind(on_tap=action)
    row.add_widget(key)
