import pytest

from companion.games import GAMES
from companion.parts.guide import Source, guide_of
from tests.ui.driver import Driver
from tests.ui.inspection import faults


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
        assert {guide.credit(), *(point.text for topic in guide.topics() for point in topic.points)} <= set(
            seen
        )


@pytest.mark.parametrize(
    ("key", "title", "source"),
    [("race", "Firing", Source.RULING), ("gobomb", "The cards", Source.RECONSTRUCTED)],
)
def test_what_is_not_printed_is_marked_with_a_word(ui, key, title, source):
    (topic,) = (topic for topic in guide_of(GAMES[key]).topics() if topic.title == title)
    ui.go("rules", game=GAMES[key])
    ui.tap(title)
    assert ui.texts().count(source.name.title()) == sum(point.source is source for point in topic.points) > 0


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
        assert sum(text.startswith("Player ") and text[-1].isdigit() for text in ui.texts()) == count
        assert not faults(ui)
