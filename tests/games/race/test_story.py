import pytest

from companion.core.parts.guide import Mark
from companion.games.race import story
from tests.games.race.play import NAMES, after, example_game

WON = "1 set agents engineer treasurer general strategist"


def test_the_standings_go_by_agents_and_then_by_what_is_saved():
    end = after(f"2 set agents general; 3 set gold 80; 4 leave; {WON}")
    assert story.story(end).standings == (
        (1, "built the bomb"),
        (2, "1 agent, 0 gold"),
        (3, "0 agents, 80 gold"),
        (4, "not in the game"),
    )


def test_the_chart_has_a_point_for_each_turn_and_a_mark_for_each_agent():
    end = after("1 funds; 1 hire engineer; 2 funds; 2 build; 1 funds", 2, {"start-gold": 18})
    chart = story.story(end).chart
    assert [round(90 * point) for point in chart.lines[1]] == [18, 20, 20, 22]
    assert (chart.steps, chart.marks) == ("3 turns", (Mark(1, 1, "engineer"),))


def test_only_the_winner_reaches_the_top():
    lines = story.story(after(f"2 set gold 999; {WON}")).chart.lines
    assert [seat for seat, line in lines.items() if max(line) == 1] == [1]


def test_the_rarest_feats_are_honoured():
    honours = story.story(example_game()).honours
    assert [honour.title for honour in honours] == ["Spymaster", "Raider", "Mind reader"]
    assert honours[0][2:] == ((4,), "1 agent captured")


def test_a_feat_that_all_share_is_no_honour():
    honours = story.story(after("1 fire 2; 1 build; 2 fire 1", 2)).honours
    assert [(honour.title, honour.seats) for honour in honours] == [("Mason", (1,))]


def test_a_game_abandoned_before_its_first_move_has_a_story():
    told = story.story(after())
    assert (told.chart.lines[1], told.honours) == ((0,), ())


@pytest.mark.parametrize(
    ("line", "starter"),
    [
        ("2 set agents general", 3),
        ("2 set agents general; 3 set agents general", 3),
        ("3 set agents general; 2 set agents general", 2),
        (
            "3 set agents general; 2 set agents general; 3 set agents general engineer; 3 set agents general",
            2,
        ),
        ("2 set agents general; 2 set agents none", 2),
    ],
)
def test_who_starts_next(line, starter):
    found = story.next_starter(after(f"{line}; {WON}", 3), NAMES)
    assert found[0] == starter
    assert NAMES[starter] in found[1]


@pytest.mark.parametrize(
    ("line", "starter"), [("2 set agents", 3), ("4 set agents", 1), ("3 set agents general; 2 set agents", 4)]
)
def test_a_tie_goes_to_the_first_of_the_tied_on_the_winners_left(line, starter):
    assert story.next_starter(after(f"{line} engineer treasurer general strategist"), NAMES)[0] == starter
