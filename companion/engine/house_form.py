"""Changes a plan's house rules, and says what stands in the way of a change."""

from collections.abc import Mapping

from companion.core.house_rules import HandRule, Value, defaults
from companion.engine.engine import Engine
from companion.engine.lobby.plan import Plan, remember_rules
from companion.parts.guide import BoxQuestion, Option, guide_of
from companion.store.model import HUMAN
from companion.view.availability import why_no_hints, why_no_stand_ins

Rules = Mapping[str, Value]


class HouseForm:
    def __init__(self, plan: Plan, engine: Engine) -> None:
        self.plan = plan
        self._station = engine
        guide = guide_of(plan.game)
        self.box_questions: tuple[BoxQuestion, ...] = guide.box_questions() if guide else ()

    def preset(self, changed: Rules) -> dict[str, Value]:
        """The printed rules but for those given. What is in the box is no preset's business."""
        in_the_box = {question.rule for question in self.box_questions}
        rules = {**defaults(self.plan.game.rules.HOUSE_RULES), **changed}
        return {name: value for name, value in rules.items() if name not in in_the_box}

    def holds(self, rules: Rules) -> bool:
        return all(self.plan.house_rules[name] == value for name, value in rules.items())

    def objection(self, change: Rules) -> str:
        """Why stand-ins could not play after that change."""
        game = self.plan.game
        return why_no_stand_ins(game, {**self.plan.house_rules, **change}) if "standin" in game.parts else ""

    def blames(self, name: str, value: Value) -> str:
        """Why that value, whatever else is chosen, rules stand-ins out."""
        return self.objection({**defaults(self.plan.game.rules.HOUSE_RULES), name: value})

    def why_not(self, change: Rules) -> str:
        """A change that would shut out a stand-in who has joined is not made."""
        joined = any(seat.controller != HUMAN for seat in self.plan.seats)
        return self.objection(change) if joined and not self.objection({}) else ""

    def why_no_hints(self) -> str:
        return why_no_hints(self.plan.game, self.plan.house_rules)

    def change(self, change: Rules) -> None:
        """In place, and remembered for the next game."""
        plan, engine = self.plan, self._station
        plan.house_rules.update(change)
        plan.hints = plan.hints and not self.why_no_hints()
        rules = dict(plan.house_rules)
        engine.do(lambda: remember_rules(engine.store, plan.game, rules))

    def question_about(self, rule: HandRule) -> BoxQuestion:
        """The guide's, with its pictures, or else one in words alone."""
        words = self.plan.game.words
        cards = tuple(Option(card, (), words.house_value(rule.name, card)) for card in rule.cards)
        plain = BoxQuestion(rule.name, words.house_rule(rule.name)[0], cards, ())
        return next((question for question in self.box_questions if question.rule == rule.name), plain)
