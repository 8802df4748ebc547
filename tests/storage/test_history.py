import pytest

from companion.core.names import BadName
from companion.core.rules import Move
from companion.storage.history import (
    correct_seat,
    count_past_games,
    last_game_of_group,
    past_games,
    unfinished_games,
)
from companion.storage.model import PlayedMove, Progress, Seat, plain_seats
from companion.storage.players import (
    WouldMerge,
    add_player,
    change_player,
    last_merge,
    remove_player,
    saved_players,
)
from companion.storage.standings import Rivalry, standings
from tests.games.every_game import EVERY_GAME
from tests.storage.evenings import RACE, commit, create, play, start, won_by


def ids(summaries):
    return [summary.id for summary in summaries]


def wins(store):
    return {standing.name: (standing.wins, standing.games) for standing in standings(store)}


def last_of(store, *names):
    return last_game_of_group(store, RACE.setup(names), plain_seats(len(names)))


def test_past_games_are_paged_and_unfinished_ones_listed_apart(store):
    finished = [won_by(store, 2) for _ in range(4)]
    waiting, abandoned = start(store, moves=3), start(store)
    commit(store, abandoned=abandoned)
    assert ids(unfinished_games(store)) == [waiting]
    assert count_past_games(store) == 5
    assert ids(past_games(store, 0, 2)) == [abandoned, finished[3]]
    assert ids(past_games(store, 4, 2)) == [finished[0]]
    assert [(game.abandoned, game.progress) for game in past_games(store, 0, 2)] == [
        (True, Progress()),
        (False, Progress(1, 10.0, (2,))),
    ]


def test_the_order_is_that_of_play_whatever_the_dates(store):
    first, second = start(store, date="2030-01-01"), start(store, date="1970-01-01")
    assert ids(unfinished_games(store)) == [second, first]
    play(store, first, "1 funds")
    assert ids(unfinished_games(store)) == [first, second]


def test_wins_streaks_and_head_to_head(store):
    for winner in (1, 1, 1, 2, 1):
        won_by(store, winner, "Ana", "Bo")
    won_by(store, 1, "Cy", "bo")
    commit(store, abandoned=start(store, "Ana", "Bo"))
    ana, cy, bo = standings(store)
    assert (ana.name, ana.wins, ana.games, ana.streak, ana.best_streak) == ("Ana", 4, 5, 1, 3)
    assert (cy.wins, cy.games, bo.streak, bo.best_streak) == (1, 1, 0, 1)
    assert bo.rivalries == (Rivalry("Ana", 5, 1, 4), Rivalry("Cy", 1, 0, 1))
    assert standings(store, "gobomb") == []


def test_a_shared_win_counts_for_both_and_against_neither(store):
    setup = EVERY_GAME["gobomb"].setup(("Ana", "Bo"), {"entry": "count", "explosions": 1})
    entries = [PlayedMove(Move.from_spelling(move)) for move in ("1 holds 0", "1 score 3", "2 score 3")]
    store.load(create(store, setup, plain_seats(2), entries, Progress(3, 0, (1, 2))))
    assert wins(store) == {"Ana": (1, 1), "Bo": (1, 1)}
    assert standings(store)[0].rivalries == (Rivalry("Bo", 1, 0, 0),)


def test_nameless_players_and_stand_ins_are_not_counted(store):
    won_by(store, 2, "Ana", "Player 2", "Robo", seats=(*plain_seats(2), Seat(2, 2, None, "easy")))
    assert wins(store) == {"Ana": (0, 1)}


def test_renaming_keeps_the_games_played_under_the_old_name(store):
    won_by(store, 1, "ana", "Bo")
    ana = add_player(store, "Ana", 2, 3)
    won_by(store, 1, "Ana", "Bo", seats=(Seat(2, 3, player=ana.id), Seat(1, 1)))
    anna = change_player(store, ana._replace(name="Anna", colour=5))
    won_by(store, 2, "Ana", "Bo")
    assert saved_players(store) == [anna]
    assert wins(store) == {"Anna": (2, 2), "Bo": (1, 3), "Ana": (0, 1)}
    assert [game.setup.players[0] for game in past_games(store)] == ["Ana", "Anna", "Anna"]


def test_a_removed_player_keeps_their_history_and_finds_it_on_return(store):
    won_by(store, 1, "Ana", "Bo")
    anna = change_player(store, add_player(store, "Ana", 0, 0)._replace(name="Anna"))
    remove_player(store, anna.id)
    assert (saved_players(store), wins(store)["Anna"]) == ([], (1, 1))
    annie = change_player(store, add_player(store, "Anna", 1, 1)._replace(name="Annie"))
    assert standings(store)[0][:4] == ("Annie", annie, 1, 1)


@pytest.mark.parametrize("name", ["ZOË", "", "Bo\x07", "x" * 25])
def test_a_taken_or_bad_name_is_refused(store, name):
    players = [add_player(store, "Bo", 0, 0), add_player(store, "Zoë", 1, 1)]
    with pytest.raises(BadName):
        add_player(store, name, 2, 2)
    with pytest.raises(BadName):
        change_player(store, players[0]._replace(name=name))
    assert saved_players(store) == players


def test_a_group_finds_its_last_finished_game_however_it_sits(store):
    won_by(store, 1, "Ana", "Bo", "Cy")
    last = won_by(store, 1, "Cy", "Ana", "Bo")
    won_by(store, 1, "Ana", "Bo")
    won_by(store, 1, "Ana", "Bo", "Cy", "Player 4")
    start(store, "Ana", "Bo", "Cy")
    found = last_of(store, "bo", "Ana", "Cy")
    assert (found.saved.id, found.seats_then) == (last, (3, 2, 1))
    assert last_of(store, "Ana", "Cy") is None
    assert last_of(store, "Ana", "Bo", "Cy", "Player 4") is None


def test_a_group_is_the_same_after_a_renaming(store):
    game_id = won_by(store, 1, "Ana", "Bo")
    change_player(store, add_player(store, "Ana", 0, 0)._replace(name="Anna"))
    assert last_of(store, "Anna", "Bo").saved.id == game_id
    assert last_of(store, "Ana", "Bo") is None


@pytest.fixture
def dan(store):
    won_by(store, 1, "Dan", "Bo")
    won_by(store, 1, "Dani", "Bo")
    won_by(store, 2, "Dani", "Bo")
    return add_player(store, "Dan", 0, 0)


def test_a_name_with_games_of_its_own_is_asked_about(store, dan):
    with pytest.raises(WouldMerge) as asked:
        change_player(store, dan._replace(name="dani"))
    assert (asked.value.merge.games, saved_players(store), last_merge(store, dan.id)) == (2, [dan], None)


@pytest.mark.parametrize("removed", [False, True])
@pytest.mark.parametrize("detour", [[], ["Daniel"]])
def test_the_name_from_before_undoes_a_merge(store, dan, detour, removed):
    if removed:
        remove_player(
            store, change_player(store, add_player(store, "D", 1, 1)._replace(name="Dani"), may_merge=True).id
        )
    before = wins(store)
    for name in ("Dani", *detour):
        change_player(store, dan._replace(name=name), may_merge=name == "Dani")
        assert wins(store) == {name: (2, 3), "Bo": (1, 3)}
    change_player(store, dan._replace(name=last_merge(store, dan.id).name_before))
    assert (wins(store), saved_players(store), last_merge(store, dan.id)) == (before, [dan], None)


def test_undoing_a_merge_leaves_a_seat_that_was_corrected_since(store, dan):
    for name in ("Dani", "Daniel"):
        change_player(store, dan._replace(name=name), may_merge=True)
    correct_seat(store, past_games(store)[1].id, 1, "Daniel")
    change_player(store, dan)
    assert wins(store) == {"Dan": (2, 2), "Dani": (0, 1), "Bo": (1, 3)}


@pytest.mark.parametrize(
    "spelling", ["O’Neil", "o\u02bcneil", "O'Ne\u200bil", "\u200eO'Neil\ufe0f", "O'Ne\u00adil"]
)
def test_names_that_look_the_same_are_one_person(store, spelling):
    won_by(store, 1, spelling, "Bo")
    won_by(store, 1, "O'Neil", "Bo")
    add_player(store, "O'Neil", 0, 0)
    assert wins(store)["O'Neil"] == (2, 2)
    with pytest.raises(BadName):
        add_player(store, spelling, 1, 1)
