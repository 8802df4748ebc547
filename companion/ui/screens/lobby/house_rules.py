"""The house rules, on a form built from the game's own declaration."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from kivy.properties import BooleanProperty

from companion.core.house_rules import HandRule, HouseRule, NumberRule, Value
from companion.core.language import _
from companion.engine import turn_clock
from companion.engine.commands import ChangeHouseRules, PlanHints
from companion.ui.screens.lobby.lobby_page import LobbyPage
from companion.ui.widgets.rule_cards import PairCard, RuleCard, RuleOption, StepperCard
from companion.view.model import View
from kv import theme

CARDS_A_PAGE = 8


class FormCard(NamedTuple):
    """One card of the form. `read` gives the values on offer, and the present one."""

    kind: type[RuleCard]
    words: tuple[str, str]
    usual: object
    read: Callable[[], tuple[Sequence[RuleOption], object]]
    pick: Callable[[Any], object]


class HouseRulesScreen(LobbyPage):
    has_box = BooleanProperty(False)
    has_quick = BooleanProperty(False)

    def enter(self, page: int = 0) -> None:
        self.has_box, self.has_quick = bool(self.form.box_questions), bool(self.game.quick)
        self._presets = {"printed": self.form.preset({}), "quick": self.form.preset(self.game.quick)}
        self._entries = [*map(self._rule_entry, self.game.rules.HOUSE_RULES), *self._table_entries()]
        self._cards: list[tuple[RuleCard, FormCard]] = []
        self.ids.pager.page = page
        self.ids.pager.bind(page=self._lay_cards)
        self._lay_cards()

    def show(self, view: View) -> None:
        self._show()

    def use_preset(self, name: str) -> None:
        self.app.send(ChangeHouseRules(self._presets[name]))

    def check_the_box(self) -> None:
        self.app.go("check_cards")

    def _lay_cards(self, *_args: object) -> None:
        entries = [self._entries[index] for index in self.ids.pager.count(len(self._entries), CARDS_A_PAGE)]
        self.app.remember(page=self.ids.pager.page)
        self._cards = [(entry.kind(entry.pick), entry) for entry in entries]
        self.ids.cards.clear_widgets()
        for card, entry in self._cards:
            card.title, card.sentence = entry.words
            self.ids.cards.add_widget(card)
        self._show()

    def _show(self) -> None:
        for card, entry in self._cards:
            offers, current = entry.read()
            card.changed = current != entry.usual
            card.show(offers, current)
        for name, rules in self._presets.items():
            key = self.ids[name]
            key.chosen, key.why = self.form.holds(rules), self.form.why_not(rules)
            key.fill = theme.GOLD if key.chosen else theme.PANEL

    def _rule_entry(self, rule: HouseRule) -> FormCard:
        words = self.game.words.house_rule(rule.name)
        if isinstance(rule, HandRule):
            return FormCard(
                PairCard, words, rule.default, partial(self._read_hand, rule), partial(self._pick_hand, rule)
            )
        values = range(rule.lowest, rule.highest + 1) if isinstance(rule, NumberRule) else rule.choices
        kind = PairCard if len(values) == 2 else StepperCard
        return FormCard(
            kind, words, rule.default, partial(self._read, rule.name, values), partial(self._pick, rule.name)
        )

    def _read(self, name: str, values: Sequence[Value]) -> tuple[list[RuleOption], Value]:
        form, words = self.form, self.game.words
        offers = [
            RuleOption(
                value, words.house_value(name, value), form.why_not({name: value}), form.blames(name, value)
            )
            for value in values
        ]
        return offers, self.lobby.house_rules[name]

    def _pick(self, name: str, value: Value) -> None:
        self.app.send(ChangeHouseRules({name: value}))
        self.app.say(self.form.blames(name, value))

    def _read_hand(self, rule: HandRule) -> tuple[list[RuleOption], Value]:
        offers, hand = self._read(rule.name, [rule.default])
        if not isinstance(hand, tuple):
            return [*offers, RuleOption((), _("Pick cards"))], hand
        art_of = {option.value: option.art for option in self.form.question_about(rule).options}
        pictures = tuple(art for card in hand for art in art_of[card])
        return [*offers, RuleOption(hand, _("Pick cards"), pictures=pictures)], hand

    def _pick_hand(self, rule: HandRule, value: Value) -> None:
        if value == rule.default:
            self._pick(rule.name, value)
        else:
            self.app.go("check_cards", only=rule)

    def _table_entries(self) -> list[FormCard]:
        hints = _("Hints"), _("A key that shows a strong move, and why.")
        clock = _("Turn clock"), _("Counts a turn’s last five seconds down. It never makes a move.")
        return [
            FormCard(PairCard, hints, False, self._read_hints, self._pick_hints),
            FormCard(StepperCard, clock, 0, self._read_clock, self._pick_clock),
        ]

    def _read_hints(self) -> tuple[list[RuleOption], bool]:
        return [
            RuleOption(False, _("No")),
            RuleOption(True, _("Yes"), self.form.why_no_hints()),
        ], self.lobby.hints

    def _pick_hints(self, offered: bool) -> None:
        self.app.send(PlanHints(offered))

    def _read_clock(self) -> tuple[list[RuleOption], int]:
        current = self.app.settings.turn_clock
        lengths = sorted({*turn_clock.LENGTHS, current})
        return [RuleOption(seconds, turn_clock.length_title(seconds)) for seconds in lengths], current

    def _pick_clock(self, seconds: int) -> None:
        self.change(turn_clock=seconds)
