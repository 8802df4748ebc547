"""The joining screen's other choices, on a form built from the game's own rules, and the box's questions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.geometry import px, units
from companion.clients.screen.draw.painted import Plate
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.screens.seating import LobbyPage
from companion.clients.screen.widgets import set_children
from companion.clients.screen.widgets.key import Key
from companion.core.language import _, ngettext
from companion.core.parts import needed
from companion.core.parts.guide import Option
from companion.core.setup import HandRule, HouseRule, Value
from companion.engine.commands import Plan, Start
from companion.engine.view.lobby import box_rules
from companion.engine.view.model import View
from companion.engine.view.names import brief_setup
from kv import theme

LEAP = 10
CARDS_A_PAGE = 8


class RuleOption(NamedTuple):
    """One value. `objection` is why it rules stand-ins out, and `why` dims it."""

    value: Any
    text: str
    why: str = ""
    objection: str = ""
    pictures: tuple[str, ...] = ()


class FormEntry(NamedTuple):
    """What one card of the form shows. `pick` hears the value that is chosen."""

    title: str
    sentence: str
    options: Sequence[RuleOption]
    pick: Callable[[Any], object]
    current: object = None
    usual: object = None


class RuleValueKey(Key):
    """A key for one value. Any `pictures` take the place of its label, and `pick` hears a tap."""

    pictures = ObjectProperty(())
    pick: Callable[[Any], object]

    def paint(self, pen: Pen) -> None:
        if not self.pictures:
            super().paint(pen)
            return
        ink = self.paint_ground(pen)
        for box, art in zip(pen.box.inset(6).columns(len(self.pictures), 4), self.pictures, strict=True):
            pen.art(art, box, ink)


class RuleCard(Plate):
    """A card of the form: what a rule is at the left, and its keys at the right. It marks a change."""

    title = StringProperty()
    sentence = StringProperty()
    changed = BooleanProperty(False)

    def show(self, entry: FormEntry) -> None:
        self.title, self.sentence, self.changed = entry.title, entry.sentence, entry.current != entry.usual
        self._pick = entry.pick

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, theme.RAISED if self.changed else theme.PANEL)
        if self.changed:
            pen.plate(pen.box.inset(0, 12)._replace(w=4), theme.GOLD, 2)
        roomy = pen.box.h > 120
        words = pen.box.cut_right(units(self.ids.offers.width + self.padding[2]), 10)[1].cut_left(14)[1]
        title, below = words.middle(words.w, 104 if roomy else words.h - 14).cut_top(28 if roomy else 23)
        pen.text(self.title, title, 21 if roomy else 18, bold=True)
        pen.text(self.sentence, below, 16 if roomy else 15, theme.MUTED, lines=0, top=True)

    def on_size(self, *_args: object) -> None:
        self.padding = [0, 0, max(px(3), min(px(14), (self.height - self.ids.offers.height) / 2)), 0]

    def _offer(self, key: Any, offer: RuleOption) -> None:
        key.meaning, key.why, key.help = (self.uid, offer.value), offer.why, offer.objection
        key.pick = self._pick


class PairCard(RuleCard):
    """One value or two, with a key for each."""

    paired = BooleanProperty(True)

    def show(self, entry: FormEntry) -> None:
        super().show(entry)
        self.paired = len(entry.options) == 2
        for key, offer in zip((self.ids.upper, self.ids.lower), entry.options, strict=False):
            self._offer(key, offer)
            key.text, key.pictures = offer.text, offer.pictures
            key.detail = _("no stand-ins") if offer.objection else ""
            key.fill = theme.GOLD if offer.value == entry.current else theme.KEY


class StepperCard(RuleCard):
    """Any number of values, stepped through. A long run of them also has leaps."""

    value = StringProperty()
    leaps = BooleanProperty(False)

    def show(self, entry: FormEntry) -> None:
        super().show(entry)
        offers = entry.options
        index = [offer.value for offer in offers].index(entry.current)
        self.value, self.leaps = offers[index].text, len(offers) > 2 * LEAP
        for name, step in (("leap_down", -LEAP), ("down", -1), ("up", 1), ("leap_up", LEAP)):
            key, target = self.ids[name], max(0, min(len(offers) - 1, index + step))
            self._offer(key, offers[target])
            if target == index:
                key.why = _("It goes no lower.") if step < 0 else _("It goes no higher.")


class HouseRulesScreen(LobbyPage):
    """All that can be chosen about the next game, other than its players and its mode."""

    def enter(self, page: int = 0) -> None:
        # The card of the hand leads to every question about the box.
        rules, asked = self.game.rules.HOUSE_RULES, box_rules(self.game, self.lobby.house_rules)
        self._rules = [rule for rule in rules if isinstance(rule, HandRule) or rule.name not in asked]
        self.ids.pager.page = page
        self.ids.pager.bind(page=self._lay_cards)
        self._lay_cards()

    def show(self, view: View) -> None:
        for card, entry in zip(self.ids.cards.children[::-1], self._entries(), strict=True):
            card.show(entry)
        self.ids.printed.why = "" if self.form.as_printed() else _("No rule is changed.")

    def _lay_cards(self, *_args: object) -> None:
        self.app.remember(page=self.ids.pager.page)
        cards = [StepperCard() if len(entry.options) > 2 else PairCard() for entry in self._entries()]
        set_children(self.ids.cards, cards)
        self.show(self.app.view)

    def _entries(self) -> list[FormEntry]:
        """Gives the entries of the page in view."""
        makers = [
            self._starter,
            self._counting,
            *(partial(self._rule, rule) for rule in self._rules),
            self._hints,
        ]
        return [make() for make in self.ids.pager.page_of(makers, CARDS_A_PAGE)]

    def _starter(self) -> FormEntry:
        setup, nobody = brief_setup(self.lobby.setup), RuleOption(None, "?", _("Nobody has joined yet."))
        option = RuleOption(None, setup.names[setup.first]) if setup.players else nobody
        plan = Plan(pass_the_start=True)
        return FormEntry(_("Who starts"), self.lobby.why_first, [option], lambda _none: self.app.send(plan))

    def _counting(self) -> FormEntry:
        words = _("Keep count on"), _("If the screen counts, far fewer real pieces need moving.")
        places = [RuleOption("table", _("The table")), RuleOption("screen", _("The screen"))]
        current = self.app.settings.count_on
        return FormEntry(*words, places, lambda place: self.change(count_on=place), current, "table")

    def _hints(self) -> FormEntry:
        words, lobby = (_("Hints"), _("A key that shows a strong move, and why.")), self.lobby
        options = [RuleOption(False, _("No")), RuleOption(True, _("Yes"), lobby.why_no_hints)]
        return FormEntry(*words, options, lambda on: self.app.send(Plan(hints=on)), lobby.hints, False)

    def _rule(self, rule: HouseRule) -> FormEntry:
        form, words, name = self.form, self.game.words, rule.name
        options = [
            RuleOption(
                each, words.house_value(name, each), form.why_not({name: each}), form.blames(name, each)
            )
            for each in ([rule.default] if isinstance(rule, HandRule) else rule.choices)
        ]
        current = self.lobby.house_rules[name]
        if isinstance(rule, HandRule):
            hand = current if isinstance(current, tuple) else ()
            art_of = {option.value: option.art for option in form.question_about(rule).options}
            pictures = tuple(art for card in hand for art in art_of[card])
            options.append(RuleOption(hand, _("Check your box"), pictures=pictures))
        return FormEntry(*words.house_rule(name), options, partial(self._pick, rule), current, rule.default)

    def _pick(self, rule: HouseRule, value: Value) -> None:
        if isinstance(rule, HandRule) and value != rule.default:
            self.app.go("check_cards", hand=rule)
        else:
            blame = self.form.blames(rule.name, value)
            self.app.send(Plan(rules={rule.name: value}), lambda: self.app.say(blame))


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
                pen.plate(box.middle(box.w, min(box.h, box.w * 1.4)), theme.PAPER)
                pen.art(art, box.middle(box.w * 0.7), theme.NIGHT)
        pen.text(self.option.text, words, 20, lines=0)


class CheckCardsScreen(LobbyPage):
    """The questions about what is really in the box. When Start has asked them, the last answer `starts`."""

    question = StringProperty()
    last = BooleanProperty(True)
    picks_a_hand = BooleanProperty(False)
    why_not_yet = StringProperty()
    starts = BooleanProperty(False)

    def enter(
        self, hand: HandRule | None = None, number: int = 0, answers: dict[str, Value] | None = None
    ) -> None:
        """Asks each question from that `number` on. With no guide, it asks only about the `hand`."""
        self._questions = self.form.box_questions or (self.form.question_about(needed(hand)),)
        self._answers, self.starts = answers or {}, hand is None
        self._ask(number)

    def go_back(self) -> None:
        self.app.send(Plan(rules={}), self._close)

    def keep(self) -> None:
        self._answer(self._value)

    def skip(self) -> None:
        """On the way to a game, it skips every question that is left."""
        if self.starts:
            self._start(Start(skip_box=True))
        else:
            self._answer(self._rule.default)

    def _answer(self, value: Value) -> None:
        self._answers[self._rule.name] = value
        if not self.last:
            self._ask(self._number + 1)
        elif self.starts:
            self._start(Start())
        else:
            self.app.send(Plan(rules=self._answers), self._close)

    def _start(self, start: Start) -> None:
        self.app.send(Plan(rules=self._answers), lambda: self.app.send(start))

    def _close(self) -> None:
        if self.open:
            self.app.back()

    def _ask(self, number: int) -> None:
        question = self._questions[number]
        self.app.remember(number=number, answers=self._answers)
        self._number, self._options = number, question.options
        self._rule = next(rule for rule in self.game.rules.HOUSE_RULES if rule.name == question.rule)
        self.question = question.question
        self.ids.keep.meaning, self.ids.skip.meaning = ("keep", number), ("skip", number)
        self.picks_a_hand = isinstance(self._rule, HandRule)
        self.ids.options.clear_widgets()
        for option in question.options:
            if self.picks_a_hand:
                self.ids.options.add_widget(CardKey(option=option, meaning=option, on_tap=self._add_card))
            else:
                self.ids.options.add_widget(OptionKey(option=option, fill=theme.PANEL, on_tap=self._choose))
        places = range(self._rule.size if isinstance(self._rule, HandRule) else 0)
        hand = [CardKey(fill=theme.PAPER, meaning=place, on_tap=self._remove_card) for place in places]
        set_children(self.ids.hand, hand)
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
        full = _("The hand is full. Tap a card in it to take it out.")
        for key in self.ids.options.children:
            key.chosen = key.option.value == value
            key.why = full if places and not missing else ""
        more = ngettext("Add {count} more card.", "Add {count} more cards.", missing).format(count=missing)
        self.why_not_yet = more if missing else ""
