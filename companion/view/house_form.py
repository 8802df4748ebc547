"""What the house-rules form needs to know: the presets, and what stands in the way of a change."""

from collections.abc import Mapping

from companion.core.game import Game
from companion.core.house_rules import HandRule, Value, defaults
from companion.parts.guide import BoxQuestion, Option, guide_of
from companion.store.model import HUMAN
from companion.view.availability import why_no_hints, why_no_stand_ins
from companion.view.model import LobbyView

RuleChange = Mapping[str, Value]


class HouseForm:
    def __init__(self, game: Game, lobby: LobbyView) -> None:
        self.game = game
        self.lobby = lobby
        guide = guide_of(game)
        self.box_questions: tuple[BoxQuestion, ...] = guide.box_questions() if guide else ()

    def preset(self, changed: RuleChange) -> dict[str, Value]:
        """Gives the printed rules but for those given. What is in the box is no preset's business."""
        in_the_box = {question.rule for question in self.box_questions}
        rules = {**defaults(self.game.rules.HOUSE_RULES), **changed}
        return {name: value for name, value in rules.items() if name not in in_the_box}

    def holds(self, rules: RuleChange) -> bool:
        return all(self.lobby.house_rules[name] == value for name, value in rules.items())

    def blames(self, name: str, value: Value) -> str:
        """Says why that value, whatever else is chosen, rules stand-ins out."""
        return self._objection({**defaults(self.game.rules.HOUSE_RULES), name: value})

    def why_not(self, change: RuleChange) -> str:
        """Says why a change would shut out a stand-in who has joined."""
        joined = any(seat.controller != HUMAN for seat in self.lobby.seats)
        return self._objection(change) if joined and not self._objection({}) else ""

    def why_no_hints(self) -> str:
        return why_no_hints(self.game, self.lobby.house_rules)

    def question_about(self, rule: HandRule) -> BoxQuestion:
        """Gives the guide's question, with its pictures, or else one in words alone."""
        words = self.game.words
        cards = tuple(Option(card, (), words.house_value(rule.name, card)) for card in rule.cards)
        plain = BoxQuestion(rule.name, words.house_rule(rule.name)[0], cards, ())
        return next((question for question in self.box_questions if question.rule == rule.name), plain)

    def _objection(self, change: RuleChange) -> str:
        rules = {**self.lobby.house_rules, **change}
        return why_no_stand_ins(self.game, rules) if "standin" in self.game.parts else ""
