from collections import Counter
from random import Random

import pytest

from companion.core.parts.secrets import Audience, TimeLimit
from companion.core.rules import Move
from companion.games.gobomb import rules, secrets
from tests.games.gobomb.playing import after

BLAST = "2 play burn2, 3 play burn2, 1 reveal burn1"
FIVE = "1 holds 0, 1 holds 0, 2 holds 0, 3 holds 0, 3 holds 0"


def dealt(position, secret):
    while move := secrets.due(position, lambda name: Random(f"{secret} {name}")):
        position = position.after(rules, move)
    return position


def test_every_length_of_fuse_is_as_likely():
    lengths = Counter(dealt(after(fuse="hidden"), secret).state.timer for secret in range(1000))
    assert sorted(lengths) == [2, 3, 4, 5, 6]
    assert all(160 < times < 240 for times in lengths.values())


def test_a_fuse_is_one_secret_however_it_is_reached_and_the_next_is_another():
    def lengths(script, players):
        return [dealt(after(script, players, fuse="hidden"), secret).state.timer for secret in range(30)]

    second = lengths(f"fuse 2, {BLAST}", 3)
    assert second == lengths("fuse 3, 2 play burn1, 3 play left1, 1 reveal burn2", 3)
    assert second != lengths("", 3) == [length - 1 for length in lengths("", 4)]


@pytest.mark.parametrize("secret", range(5))
def test_the_table_deals_each_token_once_and_the_reveal_adds_up(secret):
    state = dealt(after(FIVE, entry="count", tokens="dealt"), secret).state
    deal = secrets.shown_deal(state)
    assert [sum(deal[seat]) for seat in state.seats] == [player.score for player in state.players]
    assert sorted(sum(deal.values(), ())) == [1, 1, 2, 2, 2, 3, 3, 4, 5, 6]


def test_the_deal_starts_over_when_corrections_have_made_more_than_five():
    state = dealt(after(f"2 set shrapnel 4, {FIVE}", entry="count", tokens="dealt"), 1).state
    assert 20 + 9 + 6 <= sum(player.score for player in state.players) <= 20 + 9 + 8


def test_totals_that_no_deal_gives_are_shown_without_tokens():
    end = after("1 holds 0, 1 score 40, 2 score 1", entry="count", tokens="dealt", explosions=1)
    assert secrets.shown_deal(end.state) == {}


def test_only_the_table_enters_a_dealt_total():
    move = Move(1, "score", (3,))
    assert [secrets.makes(after(tokens=how).state, move) for how in ("drawn", "dealt")] == [False, True]


def test_the_clock_runs_once_for_each_face_up_card():
    scripts = ("", "2 late", "2 late, 2 play copy", "2 play copy, 3 play copy")
    limits = [secrets.time_limit(after(script, clock=8).state) for script in scripts]
    assert limits == [TimeLimit(2, 8, Move(2, "late")), None, TimeLimit(3, 8, Move(3, "late")), None]
    assert secrets.time_limit(after().state) is None


def test_the_log_hides_a_fuse_until_people_have_seen_it_explode():
    def hidden(now, draws_shown):
        return [
            secrets.hides(now, Move(None, "fuse", (4,)), at, Audience(None, False, draws_shown))
            for at in (1, 5)
        ]

    second = after(f"fuse 4, {BLAST}, fuse 4", fuse="hidden")
    assert hidden(second, 1) == [False, True]
    assert hidden(second, 2) == [False, False]
    assert hidden(second.before.before, 0) == [True, True]
    assert hidden(second.before.before, 1) == [False, True]
