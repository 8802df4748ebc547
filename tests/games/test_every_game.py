"""What every game must do, over seeded random games with house rules, corrections and awkward names."""

import json
import pickle
from functools import cache
from importlib.resources import files
from random import Random

import pytest

from companion.core.game import facts
from companion.core.rules import Move, Refused
from companion.records.notation import read_move
from companion.records.reading import Record
from companion.records.writing import write_record
from tests.games.every_game import (
    EVERY_GAME,
    accepted,
    random_game,
    random_setup,
    spellable,
    takes_latecomers,
    with_latecomer,
)
from tests.records.reader import read

GAMES_PLAYED = 30
MOST_MOVES = 120
POSITIONS_PROBED = 3
UNLISTED = {"score", "late", "holds"}
"""Plays that a game may accept without listing them."""

pytestmark = pytest.mark.parametrize("game", EVERY_GAME.values(), ids=list(EVERY_GAME))


@cache
def played(game):
    records = []
    for seed in range(GAMES_PLAYED):
        dice = Random(seed)
        setup = random_setup(game, dice)
        last = random_game(game, setup, dice, MOST_MOVES, corrections=dice.choice([0.0, 0.1, 0.3]))
        records.append(Record(game, setup, last))
    return records


def positions(game):
    return [(setup, position) for _, setup, last, *_ in played(game) for position in last.line()]


def probes(game):
    """A few states of each game, its last among them, on which to try every move there is."""
    for seed, (_, setup, last, *_) in enumerate(played(game)):
        for position in [*Random(seed).choices(last.line(), k=POSITIONS_PROBED), last]:
            yield setup, position.state


def is_words(text, setup):
    """Whether it is one line with every field filled in. Names may look like fields, so they go first."""
    for name in sorted(setup.players, key=len, reverse=True):
        text = text.replace(name, "N")
    return bool(text.strip()) and not any(mark in text for mark in ("{", "}", "\n", "%"))


def test_the_legal_list_is_exactly_what_is_accepted(game):
    for setup, state in probes(game):
        legal = game.rules.legal(state)
        left_out = UNLISTED - {move.verb for move in legal}
        plays = [move for move in accepted(game, setup, state) if not move.is_correction]
        assert sorted(legal, key=str) == sorted(
            (move for move in plays if move.verb not in left_out), key=str
        )


def test_apply_agrees_with_check(game):
    """By `repr`, since tuples of different types can be equal."""
    for setup, state in probes(game):
        for move in spellable(game, setup.seats):
            try:
                after, _events = game.rules.apply(state, move)
                reason = None
                assert move.is_correction or after != state, move
            except Refused as refusal:
                reason = refusal.reason
                assert reason is not None
            assert repr(reason) == repr(game.rules.check(state, move)), move


def test_random_play_makes_every_kind_of_move(game):
    made = {position.move.verb for _, position in positions(game) if position.move}
    assert made == {form.verb for form in game.rules.FORMS}


def test_a_latecomer_leaves_every_earlier_position_as_it_was(game):
    if not takes_latecomers(game):
        pytest.skip("it has no move to join by")

    def told(position, names):
        said = [game.words.move(move, names) for move in game.rules.legal(position.state)]
        outcome = game.words.outcome(position, names) if position.move else []
        return game.words.prompt(position.state, names), sorted(said), outcome

    roomy = [record for record in played(game) if len(record.setup.players) < game.players[-1]]
    assert roomy
    for seed, (_, setup, last, *_) in enumerate(roomy):
        place = Random(seed).randint(1, len(setup.players) + 1)
        wider, moves = with_latecomer(game, setup, last.moves(), place)
        names, wider_names = (dict(enumerate(each.players, 1)) for each in (setup, wider))
        again = game.opening(wider)
        for position, move in zip(last.line(), [None, *moves], strict=True):
            again = again.after(game.rules, move) if move else again
            assert told(again, wider_names) == told(position, names)
            if place > len(setup.players):
                found = facts(game, wider, again)
                assert not found["players"].pop()["in"]
                assert found == facts(game, setup, position)


def test_joining_brings_in_that_seat_alone(game):
    joins = [position for _, position in positions(game) if position.move and position.move.verb == "join"]
    assert bool(joins) == takes_latecomers(game)
    for position in joins:
        before, seat = game.rules.seats_in(position.before.state), position.move.seat
        assert seat not in before
        assert game.rules.seats_in(position.state) == tuple(sorted((*before, seat)))


def test_there_is_always_a_way_forward(game):
    for setup, position in positions(game):
        if not game.rules.winners(position.state) and not game.rules.legal(position.state):
            assert any(not move.is_correction for move in accepted(game, setup, position.state))


def test_random_play_comes_to_an_end(game):
    for seed in range(10):
        dice = Random(seed)
        assert game.rules.winners(random_game(game, random_setup(game, dice), dice, 20_000).state)


def test_a_finished_game_takes_no_move(game):
    finished = [(setup, last.state) for _, setup, last, *_ in played(game) if game.rules.winners(last.state)]
    assert finished
    for setup, state in finished:
        assert accepted(game, setup, state) == game.rules.legal(state) == []
        assert game.rules.turn(state) is None


def test_only_seats_in_the_game_act_or_win(game):
    rules = game.rules
    for setup, position in positions(game):
        seats_in, winners = rules.seats_in(position.state), rules.winners(position.state)
        assert list(seats_in) == [seat for seat in setup.seats if seat in seats_in]
        assert list(winners) == [seat for seat in seats_in if seat in winners]
        assert rules.turn(position.state) in (None, *seats_in)
        assert {move.seat for move in rules.legal(position.state)} <= {None, *seats_in}


def test_a_record_reads_back_the_same(game):
    for _, setup, last, *_ in played(game):
        text = write_record(game, setup, last.moves())
        again = read(text)
        assert (again.setup, again.position.state) == (setup, last.state)
        assert write_record(again.game, again.setup, again.position.moves()) == text


def test_every_move_reads_back_from_its_spelling(game):
    setup = game.setup(tuple("ABCDEF"[: game.players[-1]]))
    for move in spellable(game, setup.seats):
        assert read_move(str(move), game, setup) == Move.from_spelling(str(move)) == move


def test_states_hash_and_pickle(game):
    for _, state in probes(game):
        assert pickle.loads(pickle.dumps(state)) in {state}


def test_every_position_is_plain_json(game):
    for record in played(game):
        for position in record.position.line():
            told = facts(record.game, record.setup, position)
            assert json.loads(json.dumps(told)) == told


def test_every_position_and_move_has_words(game):
    words = game.words
    for setup, position in positions(game):
        names = setup.names
        picture = words.picture(position.state, names)
        said = [words.prompt(position.state, names), *picture]
        assert picture
        if position.move:
            said += [words.move(position.move, names), *words.outcome(position, names)]
        assert all(is_words(text, setup) for text in said), said


def test_every_refusal_has_words(game):
    for setup, state in probes(game):
        reasons = [game.rules.check(state, move) for move in spellable(game, setup.seats)]
        for reason in {repr(reason): reason for reason in reasons if reason is not None}.values():
            assert is_words(game.words.refusal(reason, setup.names), setup), reason


def test_every_house_rule_has_words(game):
    for _, setup, *_ in played(game):
        for name, value in setup.house_rules.items():
            said = [*game.words.house_rule(name), game.words.house_value(name, value)]
            assert all(is_words(text, setup) for text in said), said


def test_the_examples_are_finished_games(game):
    examples = [read(path.read_bytes()) for path in (files(game.package) / "examples").iterdir()]
    assert examples
    assert all(example.game is game and game.rules.winners(example.position.state) for example in examples)
