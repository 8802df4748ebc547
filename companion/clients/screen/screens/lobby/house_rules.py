"""The house rules, on a form built from the game's own declaration."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from companion.clients.screen.screens.lobby.lobby_page import LobbyPage
from companion.clients.screen.widgets.rule_cards import PairCard, RuleCard, RuleOption, StepperCard
from companion.core.house_rules import HandRule, HouseRule, NumberRule, Value
from companion.core.language import _
from companion.engine.commands import ChangeHouseRules, PlanHints
from companion.engine.view.house_form import box_rules
from companion.engine.view.model import View

CARDS_A_PAGE = 8


class FormCard(NamedTuple):
    """One card of the form. `read` gives the values on offer, and the present one."""

    kind: type[RuleCard]
    words: tuple[str, str]
    usual: object
    read: Callable[[], tuple[Sequence[RuleOption], object]]
    pick: Callable[[Any], object]


class HouseRulesScreen(LobbyPage):
    def enter(self, page: int = 0) -> None:
        # The card of the hand leads to every question about the box.
        asked = box_rules(self.game, self.lobby.house_rules)
        rules = (
            rule
            for rule in self.game.rules.HOUSE_RULES
            if isinstance(rule, HandRule) or rule.name not in asked
        )
        hints = _("Hints"), _("A key that shows a strong move, and why.")
        self._entries = [
            *map(self._rule_entry, rules),
            FormCard(PairCard, hints, False, self._read_hints, self._pick_hints),
        ]
        self._cards: list[tuple[RuleCard, FormCard]] = []
        self.ids.pager.page = page
        self.ids.pager.bind(page=self._lay_cards)
        self._lay_cards()

    def show(self, view: View) -> None:
        self._show()

    def reset(self) -> None:
        self.app.send(ChangeHouseRules(self.form.as_printed()))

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
        self.ids.printed.why = "" if self.form.as_printed() else _("No rule is changed.")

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
            return [*offers, RuleOption((), _("Check your box"))], hand
        art_of = {option.value: option.art for option in self.form.question_about(rule).options}
        pictures = tuple(art for card in hand for art in art_of[card])
        return [*offers, RuleOption(hand, _("Check your box"), pictures=pictures)], hand

    def _pick_hand(self, rule: HandRule, value: Value) -> None:
        if value == rule.default:
            self._pick(rule.name, value)
        else:
            self.app.go("check_cards", hand=rule)

    def _read_hints(self) -> tuple[list[RuleOption], bool]:
        return [
            RuleOption(False, _("No")),
            RuleOption(True, _("Yes"), self.form.why_no_hints()),
        ], self.lobby.hints

    def _pick_hints(self, offered: bool) -> None:
        self.app.send(PlanHints(offered))
