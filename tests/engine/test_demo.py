import pytest

from companion.engine.autoplay.demo import RESULT_SECONDS
from companion.engine.commands import Pause, StartDemo
from tests.engine.company import Company


@pytest.fixture
def company():
    """The demo, at the moment when its first game is won."""
    with Company() as company:
        company.send(StartDemo(("gobomb", "race"), repeat=True))
        began = company.clock.now
        while not company.table.now.winners:
            assert company.clock.now < began + 1000
            company.pass_time(0.5)
        yield company


def test_it_totals_the_tokens_and_shows_the_result_before_the_next_game(company):
    assert "score" in company.moves[-1]
    company.pass_time(RESULT_SECONDS - 1)
    assert company.table.now.winners
    company.pass_time(10)
    assert company.table.now.game.key == "race"
    assert company.store.last_played() is None


def test_it_waits_while_the_table_is_out_of_view(company):
    company.send(Pause(True))
    company.pass_time(60)
    assert company.table.now.winners
    company.send(Pause(False))
    company.pass_time(RESULT_SECONDS + 1)
    assert company.table.now.game.key == "race"


def test_it_leaves_alone_a_game_that_somebody_else_starts(company):
    company.start("gobomb", 2, ["2 play burn2", "1 reveal burn2"], explosions=1)
    company.pass_time(60)
    assert company.moves == ["2 play burn2", "1 reveal burn2"]


@pytest.mark.parametrize("game", ["race", "gobomb"])
def test_the_card_follows_the_moves_though_nobody_clears_it(game):
    with Company() as company:
        company.send(StartDemo((game,), repeat=False))
        while company.table.now.position.number < 6:
            company.pass_time(0.5)
        card = company.view.game.card
        assert card.outcome != "Set the table like this"
        assert len(card.steps) <= 5
