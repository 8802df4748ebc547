from random import Random

import pytest

from companion.core.parts.view import Scene, final_offers
from companion.core.rules import Move
from companion.games.race import rules, view
from companion.games.race.rules import can_win
from companion.games.race.rules.state import AGENTS
from tests.games.race.play import DEFENCELESS, PLAYERS, after

THREE = "set agents engineer general strategist"


def scene(position, seat=None):
    return Scene(position, dict(enumerate(PLAYERS, 1)), seat)


def offers(script="", players=4, seat=None):
    found = view.offers(scene(after(script, players), seat))
    return {offer.id: offer for offer in found if not offer.button_only}


def stops(position, seat):
    """A button's round, as the engine makes it."""
    found = [offer for offer in final_offers(view.offers(scene(position, seat))) if offer.stop]
    allowed = [offer for offer in found if rules.check(position.state, offer.move) is None]
    return sorted(allowed, key=lambda offer: (offer.muted, offer.stop.rank))


def tables(count):
    """Random positions near the end of a game, each followed through a few moves of random play."""
    dice = Random(1)
    for _ in range(count):
        players = dice.randint(2, 4)
        script = [
            f"{seat} set agents {' '.join(dice.sample(AGENTS, dice.randint(1, 3)))}; "
            f"{seat} set wall {dice.choice((0, 0, 1, 2, 4))}; "
            f"{seat} set gold {dice.choice((0, 0, 0, 2, 18, 19, 23, 24, 25, 45))}"
            for seat in range(1, players + 1)
        ]
        house = {"funds": dice.choice((1, 2, 5)), "capture-to-win": dice.choice(("yes", "yes", "no"))}
        position = after(";".join(script), players, house)
        for _ in range(8):
            yield position
            position = position.after(rules, dice.choice(rules.legal(position.state)))
            if position.state.winner:
                break


def wins_by_any_moves(state, seat):
    if state.winner or state.turn.seat != seat:
        return state.winner == seat
    own = (move for move in rules.legal(state) if move.seat == seat)
    return any(wins_by_any_moves(rules.apply(state, move)[0], seat) for move in own)


def test_can_win_agrees_with_trying_every_move():
    answers = []
    for position in tables(25):
        state = position.state
        for _ in state.seats:
            seat = state.turn.seat
            answers.append(can_win(position.state, seat))
            assert answers[-1] == wins_by_any_moves(state, seat), (position.state, seat)
            state = rules.apply(state, Move(state.left_of(seat), "set turn"))[0]
    assert 30 < sum(answers) < len(answers) - 30


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (f"3 {THREE}; 3 set gold 23", True),
        (f"3 {THREE}; 3 set gold 22", False),
        (f"3 {THREE}; {DEFENCELESS}", True),
        (f"3 {THREE}; 4 set agents treasurer; 4 set wall 0; 4 set compass 3", False),
        (f"3 {THREE}; {DEFENCELESS}; 2 set compass 3", True),
        (f"3 set agents engineer strategist; 3 set gold 25; {DEFENCELESS}", True),
        (f"1 {THREE}; 1 set gold 23; 1 guard", False),
        (f"1 {THREE}; 1 set gold 25; 1 volley; 1 build", True),
    ],
    ids=[
        "Funds and a hire",
        "one gold short",
        "a capture",
        "a compass that will still be there",
        "a compass that will be put away",
        "a capture and a hire",
        "one action after a guard",
        "by withdrawing a volley",
    ],
)
def test_can_win(script, expected):
    nations = view.board(scene(after(script))).nations
    assert nations[int(script[0]) - 1].can_win is expected


def test_every_legal_move_is_a_stop_once_and_its_word_is_spoken_ahead():
    for position in tables(30):
        offered = [offer for seat in position.state.seats for offer in stops(position, seat)]
        assert sorted(str(offer.move) for offer in offered) == sorted(map(str, rules.legal(position.state)))
        assert {offer.stop.word for offer in offered} <= {*view.stop_words()}


@pytest.mark.parametrize(
    ("script", "order"),
    [
        ("", "funds; fire 2; fire 4; build; defend 2; defend 4; defend 3"),
        (
            f"1 set agents treasurer engineer; 1 set gold 25; {DEFENCELESS}; 4 set compass 1",
            "tax; funds; fire 2 take general; fire 2; build; hire general; hire strategist; fortify; "
            "defend 2; defend 4; defend 3; fire 4",
        ),
        (
            f"1 {THREE}; 1 set gold 25; 1 set wall 6; 3 leave; 4 leave",
            "hire treasurer; funds; fire 2; guard; volley; build; fortify",
        ),
        (f"1 {THREE}; 1 volley; 1 set turn", "fire 2; fire 4; withdraw; pass"),
    ],
)
def test_the_order_of_the_stops(script, order):
    assert "; ".join(str(offer.move)[2:] for offer in stops(after(script), 1)) == order


@pytest.mark.parametrize(("players", "right"), [(2, 2), (3, 3), (4, 4)])
def test_the_colour_keys(players, right):
    keys = {offer.colour_key: str(offer.move) for offer in view.offers(scene(after("", players), 1))}
    assert [keys[key] for key in (1, 2, 3, 4)] == ["1 fire 2", f"1 fire {right}", "1 funds", "1 build"]


@pytest.mark.parametrize(
    ("players", "aimed"),
    [
        (2, ["fire-left"]),
        (3, ["fire-left", "fire-right", "defend-left", "defend-right"]),
        (4, ["fire-left", "fire-right", "defend-left", "defend-right", "defend-far"]),
    ],
)
def test_the_keys_are_the_same_on_every_turn_and_for_every_seat(players, aimed):
    for seat in range(1, players + 1):
        for script, viewer in ((f"{seat} set agents general; {seat} set turn", None), ("", seat)):
            assert list(offers(script, players, viewer)) == ["funds", "build", *aimed, *AGENTS]


@pytest.mark.parametrize(
    ("script", "key", "detail", "muted"),
    [
        ("", "fire-left", "−2 wall", False),
        ("2 set wall 0; 2 set gold 1", "fire-left", "+1 gold", False),
        ("2 set wall 0", "fire-left", "no effect", True),
        ("2 set compass 1", "fire-left", "blocked", True),
        (DEFENCELESS, "fire-left", "capture", False),
        ("2 set agents general; 2 set turn; 2 guard; 1 set turn", "fire-left", "guarded", False),
        ("1 set wall 6", "build", "wall is full", True),
        ("1 set agents engineer", "engineer", "+2 wall", False),
        ("1 set gold 22", "general", "3 gold short", False),
        ("1 set gold 0", "general", "costs 25", False),
        ("", "defend-right", "from " + PLAYERS[3], False),
        ("", "defend-far", "far", False),
        ("1 set gold 45; 1 hire engineer", "general", "one hire a turn", False),
        (f"1 {THREE}; 1 set gold 25", "treasurer", "wins the game!", False),
        (f"1 {THREE}; {DEFENCELESS}", "fire-left", "wins!", False),
    ],
)
def test_a_key_says_what_it_would_do(script, key, detail, muted):
    offer = offers(script)[key]
    assert (offer.detail, offer.muted) == (detail, muted)


@pytest.mark.parametrize(
    ("script", "at_risk"),
    [
        ("", True),
        ("1 guard", False),
        ("1 funds", False),
        (f"1 {THREE}; 1 set gold 25; 1 hire treasurer", False),
    ],
)
def test_agents_are_at_risk_only_where_a_shot_could_take_one(script, at_risk):
    position = after(f"1 set wall 0; 1 set agents general; {script}")
    assert view.board(scene(position)).nations[0].at_risk is at_risk
