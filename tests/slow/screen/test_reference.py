import pytest

from companion.core.parts.guide import Source, guide_of
from companion.core.setup import COLOUR_NAMES
from companion.engine.commands import OpenLobby
from companion.games import GAMES
from tests.games.manual import printed_topics
from tests.slow.screen.driver import Driver
from tests.slow.screen.inspection import faults


@pytest.mark.parametrize("language", ["en", "pt_BR"])
@pytest.mark.parametrize("key", GAMES)
def test_every_point_of_the_rules_is_on_a_page_that_fits(key, language):
    with Driver(language=language) as ui:
        guide, seen = guide_of(GAMES[key]), []
        ui.go("rules", game=GAMES[key])
        for _page in range(ui.screen.ids.pager.pages):
            seen += ui.texts()
            assert not faults(ui)
            ui.tap("next", rest=False)
        assert {
            guide.credit(),
            *(point.text for topic in printed_topics(GAMES[key]) for point in topic.points),
        } <= set(seen)


def test_a_ruling_is_marked_with_a_word(ui):
    (topic,) = (topic for topic in printed_topics(GAMES["race"]) if topic.title == "Firing")
    ui.go("rules", game=GAMES["race"])
    ui.tap("Firing")
    assert ui.texts().count("Ruling") == sum(point.source is Source.RULING for point in topic.points) > 0


def test_the_rules_are_those_of_the_game_on_the_table_or_else_the_remembered_ones(ui):
    ui.join("race", funds=5)
    ui.send(OpenLobby(None))
    ui.go("rules", game=GAMES["race"])
    assert {"House rule", "Funds gives 5 gold. Build adds 2 blocks to your wall."} <= set(ui.texts())
    ui.start("race", 2)
    ui.go("rules", game=GAMES["race"])
    assert "House rules" not in ui.texts()


def test_the_cards_are_those_in_the_box(ui):
    ui.start("gobomb", 3, deck=("left1", "left1", "right2", "burn2", "copy"))
    ui.go("rules", game=GAMES["gobomb"])
    ui.tap("The cards")
    assert [point.title for point in ui.screen.ids.page.leaf.points] == [
        "Left 1 ×2",
        "Right 2",
        "Burn 2",
        "Copy",
    ]


def test_in_a_game_the_rules_offer_its_own_set_up_and_no_lesson(ui):
    ui.start("gobomb", 5)
    ui.go("rules", game=GAMES["gobomb"])
    assert "Learn to play" not in ui.texts()
    ui.tap("Winning")
    ui.tap("Set-up")
    assert {*ui.names[:5], "6…0"} <= set(ui.texts())
    ui.tap(ui.screen.ids.picture)
    assert ui.find("Winning").chosen


@pytest.mark.parametrize("key", GAMES)
def test_away_from_a_game_the_set_up_is_shown_for_any_number(ui, key):
    ui.go("rules", game=GAMES[key])
    ui.tap("Set-up")
    for count in GAMES[key].players:
        ui.tap(str(count))
        assert len({*ui.texts()} & {*COLOUR_NAMES}) == count
        assert not faults(ui)
