from random import Random

import pytest

from companion.games import GAMES
from tests.feedback.test_cues import flashes
from tests.games.every_game import random_game
from tests.harness import STEP


def most_in_a_second(starts):
    return max(
        (sum(start <= other < start + 1 / STEP - 1 for other in starts) for start in starts), default=0
    )


@pytest.mark.parametrize(("key", "players"), [("race", 2), ("race", 4), ("gobomb", 2), ("gobomb", 6)])
@pytest.mark.parametrize(("no_flashing", "dims"), [(False, True), (False, False), (True, True)])
def test_no_light_flashes_more_than_three_times_a_second(evening, key, players, no_flashing, dims):
    evening.panel.status = evening.panel.status._replace(dims=dims)
    evening.change(no_flashing=no_flashing)
    evening.start(key, players)
    worst = 0
    for move in random_game(GAMES[key], evening.game.setup, Random(players), 50).moves():
        evening.seen.clear()
        evening.play(str(move))
        evening.wait(evening.game.ends - evening.clock.now + 1)
        worst = max(worst, *(most_in_a_second(flashes(evening.levels(seat + 1))) for seat in range(players)))
    assert worst <= (1 if no_flashing else 3)
