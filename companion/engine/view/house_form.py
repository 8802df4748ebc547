"""What the house-rules form needs to know: the presets, and what stands in the way of a change."""

from collections.abc import Mapping

from companion.core.game import Game
from companion.core.house_rules import HandRule, Value, defaults
from companion.core.parts.guide import BoxQuestion, Option, Preset, guide_of
from companion.engine.view.availability import why_no_hints, why_no_stand_ins
from companion.engine.view.model import LobbyView
from companion.storage.model import HUMAN

RuleChange = Mapping[str, Value]


def box_rules(game: Game, rules: RuleChange) -> dict[str, Value]:
    """Picks the rules that say what is in the box, and not how the group likes to play."""
    guide = guide_of(game)
    return {question.rule: rules[question.rule] for question in (guide.box_questions() if guide else ())}


def changed_rules(game: Game, rules: RuleChange) -> dict[str, Value]:
    """Picks the rules that the group has changed from the printed ones."""
    printed, in_the_box = defaults(game.rules.HOUSE_RULES), box_rules(game, rules)
    return {name: rules[name] for name in printed if rules[name] != printed[name] and name not in in_the_box}


class HouseForm:
    def __init__(self, game: Game, lobby: LobbyView) -> None:
        self.game = game
        self.lobby = lobby
        guide = guide_of(game)
        self.box_questions: tuple[BoxQuestion, ...] = guide.box_questions() if guide else ()
        self.presets: tuple[Preset, ...] = guide.presets() if guide else ()

    def as_printed(self) -> dict[str, Value]:
        """Gives the change that ends every house rule. What is in the box stays as it is."""
        printed = defaults(self.game.rules.HOUSE_RULES)
        return {name: printed[name] for name in changed_rules(self.game, self.lobby.house_rules)}

    def change_to(self, preset: Preset) -> dict[str, Value]:
        """Gives the change that a preset makes. It leaves alone any rule that no preset names."""
        printed = defaults(self.game.rules.HOUSE_RULES)
        return {name: preset.rules.get(name, printed[name]) for each in self.presets for name in each.rules}

    def changed_besides_the_preset(self) -> int:
        chosen = next((each.rules for each in self.presets if self.holds(self.change_to(each))), {})
        return len(changed_rules(self.game, self.lobby.house_rules).keys() - chosen.keys())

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
