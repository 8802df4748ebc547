import statistics

import pytest

from companion.bots import EASY
from companion.core.house_rules import ChoiceRule, NumberRule, defaults
from companion.core.parts.guide import Source, guide_of
from companion.engine.view.house_form import changed_rules
from companion.games import GAMES
from tests.benchmarks.strength.matches import self_play, stepping, turns

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def points(game, count_on_screen=False, **changed):
    topics = guide_of(game).topics({**defaults(game.rules.HOUSE_RULES), **changed}, count_on_screen)
    return [point for topic in topics for point in topic.points]


@every_game
def test_a_preset_takes_about_as_many_turns_as_it_says(game):
    presets = guide_of(game).presets()
    assert [preset.rules for preset in presets[:2]] == [{}, game.quick]
    for preset in presets:
        assert list(preset.turns) == list(game.players)
        ends = self_play(game, stepping(game, EASY, 0), 3, 8, preset.rules)
        assert statistics.fmean(turns(game, end) for end in ends) == pytest.approx(preset.turns[3], rel=0.25)


@every_game
def test_each_house_rule_is_marked_in_the_reference(game):
    printed = defaults(game.rules.HOUSE_RULES)
    assert Source.HOUSE not in {point.source for point in points(game)}
    for rule in game.rules.HOUSE_RULES:
        if isinstance(rule, NumberRule | ChoiceRule):
            change = {rule.name: 3 if isinstance(rule, NumberRule) else min({*rule.choices} - {rule.default})}
            marked = [point for point in points(game, **change) if point.source is Source.HOUSE]
            assert len(marked) == len(changed_rules(game, {**printed, **change}))
            assert points(game, **change) != points(game)


@every_game
def test_counting_on_screen_leaves_out_what_stays_in_the_box(game):
    def mentions(on_screen):
        return any("sack" in point.text or "time card" in point.text for point in points(game, on_screen))

    assert (mentions(False), mentions(True)) == (True, False)
