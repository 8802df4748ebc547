import statistics

import pytest

from companion.bots import EASY
from companion.core.parts.guide import Source, guide_of
from companion.core.setup import ChoiceRule, NumberRule, defaults
from companion.engine.view.lobby import changed_rules
from companion.games import GAMES
from tests.benchmarks.strength.matches import self_play, stepping, turns

SECONDS_A_TURN = {"race": 15, "gobomb": 10}

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def points(game, count_on_screen=False, **changed):
    topics = guide_of(game).topics({**defaults(game.rules.HOUSE_RULES), **changed}, count_on_screen)
    return [point for topic in topics for point in topic.points]


@every_game
def test_a_presets_minutes_are_its_stand_ins_turns_at_the_games_pace(game):
    presets = guide_of(game).presets()
    assert presets[0].rules == {}
    assert game.quick in [preset.rules for preset in presets]
    for preset in presets:
        assert list(preset.minutes) == list(game.players)
        if "clock" not in preset.rules:
            ends = self_play(game, stepping(game, EASY, 0), 3, 6, preset.rules)
            minutes = statistics.fmean(turns(game, end) for end in ends) * SECONDS_A_TURN[game.key] / 60
            assert minutes == pytest.approx(preset.minutes[3], rel=0.25, abs=0.5)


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
