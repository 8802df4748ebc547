import pytest

from companion.engine.commands import Pause, StartDemo
from companion.engine.timers import RESULT_SECONDS
from tests.harness import Evening


@pytest.fixture
def evening():
    """The demo, at the moment when its first game is won."""
    with Evening() as evening:
        evening.send(StartDemo(("gobomb", "race"), repeat=True))
        began = evening.clock.now
        while not evening.live.winners:
            assert evening.clock.now < began + 1000
            evening.wait(0.5, step=0.5)
        yield evening


def test_it_totals_the_tokens_and_shows_the_result_before_the_next_game(evening):
    assert "score" in evening.moves[-1]
    evening.wait(RESULT_SECONDS - 1, step=0.5)
    assert evening.live.winners
    evening.wait(10, step=0.5)
    assert evening.live.game.key == "race"
    assert evening.store.last_played() is None


def test_it_waits_while_the_table_is_out_of_view(evening):
    evening.send(Pause(True))
    evening.wait(60, step=0.5)
    assert evening.live.winners
    evening.send(Pause(False))
    evening.wait(RESULT_SECONDS + 1, step=0.5)
    assert evening.live.game.key == "race"


def test_it_leaves_alone_a_game_that_somebody_else_starts(evening):
    evening.start("gobomb", 2, ["2 play burn2", "1 reveal burn2"], explosions=1)
    evening.wait(60, step=0.5)
    assert evening.moves == ["2 play burn2", "1 reveal burn2"]


@pytest.mark.parametrize("game", ["race", "gobomb"])
def test_the_card_follows_the_moves_though_nobody_clears_it(game):
    with Evening() as evening:
        evening.send(StartDemo((game,), repeat=False))
        while evening.live.position.number < 6:
            evening.wait(0.5, step=0.5)
        card = evening.game.card
        assert card.notice == ""
        assert len(card.steps) <= 5
